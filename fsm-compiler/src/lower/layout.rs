//! Decides where an agent keeps its parameters and its states.
//!
//! The active child of a state sits in a *lane*, beside its clock. States that are never active
//! together share lanes, and regions take none. Pausing a state moves it, and everything active
//! inside it, from lanes to stacks. So "is it active?" is always one comparison.

use std::collections::HashMap;

use fsm_chart::{Role, Seat, Slot, Stack, Type};
use fsm_runtime::Timer;

use super::code::Code;
use super::expressions::bits;
use crate::model::{Constant, History, Kind, Machine, ROOT, Shape, StateId};
use crate::names;

/// The registers of a state whose children are active one at a time.
#[derive(Clone, Copy)]
pub(super) struct Level {
    pub(super) initial: StateId,
    pub(super) lane: Slot,
    pub(super) clock: Slot,
    /// Present if a child can be paused, by a sibling or along with this state.
    pub(super) stack: Option<Stack>,
    /// The same stack, if a child can be covered by a sibling.
    pub(super) covered: Option<Stack>,
    pub(super) history: Option<Slot>,
    pub(super) has_final_child: bool,
}

pub(super) struct Layout {
    pub(super) started: Slot,
    levels: HashMap<StateId, Level>,
}

impl Layout {
    pub(super) fn allocate(machine: &Machine, code: &Code) -> Self {
        for id in machine.parameter_ids() {
            let (ty, initial) = match (machine[id].kind, machine[id].default) {
                (Kind::Timer, Constant::Float(seconds)) => {
                    (Type::Timer, Timer::new(seconds).ticks())
                }
                (_, default @ Constant::Float(_)) => (Type::Float, bits(default)),
                (_, default @ Constant::Int(_)) => (Type::Int, bits(default)),
                (_, default @ Constant::Bool(_)) => (Type::Bool, bits(default)),
                (_, default @ Constant::Enum(_)) => (Type::Enum(id.into()), bits(default)),
            };
            code.allocate(
                names::field(&machine[id].name.value),
                ty,
                Role::Param,
                initial,
            );
        }
        Self {
            levels: levels(machine, code),
            started: code.allocate("started".to_owned(), Type::Bool, Role::Started, 0),
        }
    }

    pub(super) fn level(&self, state: StateId) -> Level {
        self.levels[&state]
    }

    pub(super) fn seat(&self, machine: &Machine, state: StateId) -> Seat {
        let (level, occupant) = machine.levels_around(state).next().unwrap_or((ROOT, ROOT));
        let Level {
            lane, clock, stack, ..
        } = self.level(level);
        let occupant = occupant.into();
        Seat {
            occupant,
            lane,
            clock,
            stack,
        }
    }
}

/// `state`, `state_1`, `state_2` and so on.
pub(super) fn numbered(name: &str, number: usize) -> String {
    match number {
        0 => name.to_owned(),
        _ => format!("{name}_{number}"),
    }
}

fn levels(machine: &Machine, code: &Code) -> HashMap<StateId, Level> {
    let mut sharing = Sharing {
        machine,
        lanes: HashMap::new(),
        stacks: HashMap::new(),
        capacities: Vec::new(),
    };
    let mut occupants = vec![0; sharing.assign_lanes(ROOT, 0)];
    sharing.seat_initial_states(ROOT, &mut occupants);
    sharing.assign_stacks(ROOT, 0, false);
    let lane = |(number, initial): (usize, u64)| {
        let ty = if number == 0 {
            Type::State
        } else {
            Type::MaybeState
        };
        let lane = code.allocate(numbered("state", number), ty, Role::Lane, initial);
        (
            lane,
            code.allocate(numbered("clock", number), Type::Ticks, Role::Clock, 0),
        )
    };
    let lanes: Vec<_> = occupants.into_iter().enumerate().map(lane).collect();
    let capacities = sharing.capacities.iter().enumerate();
    let stacks: Vec<_> = capacities
        .map(|(number, &most)| stack(code, number, most as u32))
        .collect();

    let level = |state: StateId| {
        let Shape::Exclusive { initial } = machine[state].shape else {
            return None;
        };
        let (lane, clock) = lanes[sharing.lanes[&state]];
        let stack = sharing.stacks.get(&state).map(|&number| stacks[number]);
        let remembers = machine[state].history.is_some()
            || (machine.lineage(state)).any(|outer| machine[outer].history == Some(History::Deep));
        let history = remembers.then(|| {
            let name = format!("history_{}", names::snake(&machine[state].path));
            code.allocate(name, Type::MaybeState, Role::History, 0)
        });
        let is_final = |&child: &StateId| machine[child].shape == Shape::Final;
        let level = Level {
            initial,
            lane,
            clock,
            stack,
            covered: stack.filter(|_| most_covered(machine, state) > 0),
            history,
            has_final_child: machine[state].children.iter().any(is_final),
        };
        Some((state, level))
    };
    machine.state_ids().filter_map(level).collect()
}

fn stack(code: &Code, number: usize, capacity: u32) -> Stack {
    let name = numbered("paused", number);
    let slot = code.allocate(name.clone(), Type::Stack(capacity), Role::Stack, 0);
    for position in 0..capacity {
        for (part, ty) in [("state", Type::MaybeState), ("clock", Type::Ticks)] {
            code.allocate(format!("{name}[{position}].{part}"), ty, Role::Paused, 0);
        }
    }
    Stack { slot, capacity }
}

/// How many children of `level` can be paused under a sibling. Each covers at most once.
fn most_covered(machine: &Machine, level: StateId) -> usize {
    let children = &machine[level].children;
    let pushed = children.iter().filter(|&&child| machine[child].pushed);
    pushed.count().min(children.len() - 1)
}

/// Numbers lanes and stacks. Each walk starts at the first free number and returns the next.
struct Sharing<'a> {
    machine: &'a Machine,
    lanes: HashMap<StateId, usize>,
    stacks: HashMap<StateId, usize>,
    capacities: Vec<usize>,
}

impl Sharing<'_> {
    fn assign_lanes(&mut self, state: StateId, free: usize) -> usize {
        let children = self.machine[state].children.iter();
        if self.machine.is_exclusive(state) {
            self.lanes.insert(state, free);
            children.fold(free + 1, |next, &child| {
                next.max(self.assign_lanes(child, free + 1))
            })
        } else {
            children.fold(free, |next, &region| self.assign_lanes(region, next))
        }
    }

    /// Until the first update, questions are answered as if the initial states had been entered.
    fn seat_initial_states(&self, state: StateId, occupants: &mut [u64]) {
        if let Shape::Exclusive { initial } = self.machine[state].shape {
            occupants[self.lanes[&state]] = initial.0 as u64;
            return self.seat_initial_states(initial, occupants);
        }
        for &region in &self.machine[state].children {
            self.seat_initial_states(region, occupants);
        }
    }

    fn assign_stacks(&mut self, state: StateId, mut free: usize, can_pause: bool) -> usize {
        let machine = self.machine;
        let children = machine[state].children.iter().copied();
        if !machine.is_exclusive(state) {
            return children.fold(free, |next, region| {
                self.assign_stacks(region, next, can_pause)
            });
        }
        let capacity = most_covered(machine, state) + usize::from(can_pause);
        if capacity > 0 {
            self.stacks.insert(state, free);
            self.capacities
                .resize(self.capacities.len().max(free + 1), 0);
            self.capacities[free] = self.capacities[free].max(capacity);
            free += 1;
        }
        // Of the children that nothing pushes, only one is entered at a time.
        let (pushed, plain): (Vec<_>, Vec<_>) = children.partition(|&child| machine[child].pushed);
        let after_plain = plain.iter().fold(free, |next, &child| {
            next.max(self.assign_stacks(child, free, can_pause || !pushed.is_empty()))
        });
        pushed.iter().fold(after_plain, |next, &child| {
            self.assign_stacks(child, next, can_pause || pushed.len() > 1)
        })
    }
}
