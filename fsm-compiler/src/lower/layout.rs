//! Decides what an agent stores, so that it pays only for the features that it uses.
//!
//! The active child of a state sits in a *lane*, beside its clock. States that are never active
//! together share lanes, and regions take none. Pausing a state moves it, and everything active
//! inside it, from lanes to stacks. So "is it active?" is always one comparison.

use std::collections::{BTreeMap, HashMap};

use fsm_runtime::internal::wait_ticks;

use crate::model::{self, Action, Constant, History, Machine, ROOT, Shape, StateId, TransitionId};
use crate::plan::{Field, Kind, Layout, Role, Seat, Slot, Stack, Timers, Width};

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

pub(super) struct Registers {
    pub(super) layout: Layout,
    levels: HashMap<StateId, Level>,
    timers: Vec<Timers>,
}

impl Registers {
    pub(super) fn allocate(machine: &Machine) -> Self {
        let mut fields = Fields::default();
        for parameter in &machine.parameters {
            fields.add_param(parameter);
        }
        let levels = levels(machine, &mut fields);
        let timers = machine
            .transition_ids()
            .map(|id| timers(machine, id, &mut fields))
            .collect();
        let draws = |action: &Action| matches!(action, Action::To(targets) if targets.len() > 1);
        let has_chance = machine
            .transitions
            .iter()
            .any(|transition| draws(&transition.action));
        let waits = machine
            .transitions
            .iter()
            .flat_map(|it| [it.minimum_time(), it.held_for(), it.cooldown()]);
        let is_long = waits
            .flatten()
            .any(|seconds| wait_ticks(seconds) > u32::MAX.into());
        let mut registers = Self {
            layout: Layout {
                random: has_chance.then(|| fields.add(Role::Random)),
                started: fields.add(Role::Started),
                clock: if is_long { Width::Wide } else { Width::Narrow },
                registers: fields.next,
                fields: fields.all,
            },
            levels,
            timers,
        };
        registers.seat_initial_states(machine, ROOT);
        registers
    }

    /// Until the first update, questions are answered as if the initial states had been entered.
    fn seat_initial_states(&mut self, machine: &Machine, state: StateId) {
        if let Some(&Level { initial, lane, .. }) = self.levels.get(&state) {
            self.layout
                .fields
                .entry(lane)
                .and_modify(|field| field.initial = initial.0 as u64);
            self.seat_initial_states(machine, initial);
        } else {
            for &region in &machine[state].children {
                self.seat_initial_states(machine, region);
            }
        }
    }

    pub(super) fn level(&self, state: StateId) -> Level {
        self.levels[&state]
    }

    pub(super) fn timers(&self, transition: TransitionId) -> Timers {
        self.timers[transition.0]
    }

    pub(super) fn seat(&self, machine: &Machine, state: StateId) -> Seat {
        let (level, occupant) = machine.levels_around(state).next().unwrap_or((ROOT, ROOT));
        let Level {
            lane, clock, stack, ..
        } = self.level(level);
        Seat {
            occupant: occupant.into(),
            lane,
            clock,
            stack,
        }
    }
}

#[derive(Default)]
struct Fields {
    all: BTreeMap<Slot, Field>,
    next: u32,
}

impl Fields {
    fn add(&mut self, role: Role) -> Slot {
        self.insert(Field { role, initial: 0 }, 1)
    }

    fn add_param(&mut self, parameter: &model::Parameter) {
        let kind = match parameter.kind {
            model::Kind::Float | model::Kind::Timer => Kind::Float,
            model::Kind::Int | model::Kind::Enum => Kind::Int,
            model::Kind::Bool => Kind::Bool,
            model::Kind::Trigger => Kind::Trigger,
        };
        let initial = match parameter.default {
            Constant::Float(value) => value.to_bits().into(),
            Constant::Int(value) => value.cast_unsigned().into(),
            Constant::Bool(value) => value.into(),
            Constant::Enum(value) => value.into(),
        };
        self.insert(
            Field {
                role: Role::Param(kind),
                initial,
            },
            1,
        );
    }

    fn add_stack(&mut self, number: usize, capacity: usize) -> Stack {
        let stack = Stack {
            slot: Slot(self.next),
            capacity: capacity as u32,
        };
        self.insert(
            Field {
                role: Role::Stack(number, stack),
                initial: 0,
            },
            stack.size() as u32,
        );
        stack
    }

    fn insert(&mut self, field: Field, size: u32) -> Slot {
        let slot = Slot(self.next);
        self.all.insert(slot, field);
        self.next += size;
        slot
    }
}

fn levels(machine: &Machine, fields: &mut Fields) -> HashMap<StateId, Level> {
    let mut sharing = Sharing {
        machine,
        lanes: HashMap::new(),
        stacks: HashMap::new(),
        capacities: Vec::new(),
    };
    let lane_count = sharing.assign_lanes(ROOT, 0);
    sharing.assign_stacks(ROOT, 0, false);
    let lanes: Vec<_> = (0..lane_count)
        .map(|n| (fields.add(Role::Lane(n)), fields.add(Role::Clock(n))))
        .collect();
    let stacks: Vec<_> = sharing
        .capacities
        .iter()
        .enumerate()
        .map(|(n, &most)| fields.add_stack(n, most))
        .collect();

    let level = |state: StateId| {
        let Shape::Exclusive { initial } = machine[state].shape else {
            return None;
        };
        let (lane, clock) = lanes[sharing.lanes[&state]];
        let stack = sharing.stacks.get(&state).map(|&number| stacks[number]);
        let remembers = machine[state].history.is_some()
            || machine
                .lineage(state)
                .any(|outer| machine[outer].history == Some(History::Deep));
        let history = remembers.then(|| fields.add(Role::History(state.into())));
        let covered = stack.filter(|_| most_covered(machine, state) > 0);
        let is_final = |&child: &StateId| machine[child].shape == Shape::Final;
        Some((
            state,
            Level {
                initial,
                lane,
                clock,
                stack,
                covered,
                history,
                has_final_child: machine[state].children.iter().any(is_final),
            },
        ))
    };
    machine.state_ids().filter_map(level).collect()
}

/// How many children of `level` can be paused under a sibling. Each covers at most once.
fn most_covered(machine: &Machine, level: StateId) -> usize {
    let children = &machine[level].children;
    children
        .iter()
        .filter(|&&child| machine[child].pushed)
        .count()
        .min(children.len() - 1)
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

fn timers(machine: &Machine, id: TransitionId, fields: &mut Fields) -> Timers {
    let mut clock = |seconds: Option<f64>, role: Role| {
        let ticks = seconds.map(wait_ticks).filter(|&ticks| ticks > 0)?;
        Some((fields.add(role), ticks))
    };
    Timers {
        held: clock(machine[id].held_for(), Role::Held(id.into())),
        cooldown: clock(machine[id].cooldown(), Role::Cooldown(id.into())),
        spent: machine[id]
            .once()
            .then(|| fields.add(Role::Spent(id.into()))),
    }
}
