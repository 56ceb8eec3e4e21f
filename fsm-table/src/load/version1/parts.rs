//! Registers, states, parameters and transitions.

use alloc::collections::BTreeMap;
use alloc::vec;
use alloc::vec::Vec;

use fsm_chart::{
    Check, Event, EventId, Expr, Kind, Label, Lifetime, List, Memory, Param, Reading, Register,
    Role, Rule, RuleId, RuleKind, Shape, Slot, State, Style, TextId, Type,
};

use super::Old;
use super::records::{self, Test};
use super::values::Values;

/// Version 1 stored no types, so each register gets that of whatever refers to it.
pub(super) fn registers(old: &Old) -> Option<Vec<Register>> {
    let blank = |&initial: &u64| Register {
        name: TextId::default(),
        ty: Type::Ticks,
        role: Role::Memory,
        initial,
    };
    let mut registers: Vec<_> = old.registers.iter().chain(&[0]).map(blank).collect();
    let mut mark = |slot: Option<Slot>, ty, role| {
        if let Some(slot) = slot {
            let register = registers.get_mut(slot.index())?;
            (register.ty, register.role) = (ty, role);
        }
        Some(())
    };
    let mut stacks = BTreeMap::new();
    for state in &old.states {
        mark(Some(state.seat.lane), Type::MaybeState, Role::Lane)?;
        mark(Some(state.seat.clock), Type::Ticks, Role::Clock)?;
        mark(state.history, Type::MaybeState, Role::History)?;
        stacks.extend(state.seat.stack.map(|stack| (stack.slot, stack.capacity)));
    }
    let mut free = 0;
    for (slot, capacity) in stacks {
        mark(Some(slot), Type::Stack(capacity), Role::Stack).filter(|()| slot.0 >= free)?;
        free = slot.0 + 1;
        for ty in (0..capacity).flat_map(|_| [Type::MaybeState, Type::Ticks]) {
            mark(Some(Slot(free)), ty, Role::Paused)?;
            free += 1;
        }
    }
    for memory in old.rules.iter().filter_map(|rule| rule.memory) {
        mark(memory.spent, Type::Bool, Role::Memory)?;
    }
    for (slot, param) in (0..).map(Slot).zip(&old.params) {
        let ty = match param.kind {
            Kind::Float => Type::Float,
            Kind::Int => Type::Int,
            _ => Type::Bool,
        };
        mark(Some(slot), ty, Role::Param)?;
    }
    mark(Some(old.states.first()?.seat.lane), Type::State, Role::Lane)?;
    mark(Some(old.summary.started), Type::Bool, Role::Started)?;
    mark(old.summary.random, Type::Random, Role::Random)?;
    mark(Some(old.drawn()), Type::Draw, Role::Local)?;
    Some(registers)
}

fn label(name: TextId, key: TextId) -> Label {
    Label {
        name,
        key,
        ..Label::default()
    }
}

pub(super) fn states(old: &Old) -> impl Iterator<Item = State> {
    old.states.iter().enumerate().map(|(id, state)| State {
        label: label(
            if id == 0 {
                old.summary.name
            } else {
                state.name
            },
            state.key,
        ),
        parent: state.parent,
        end: state.end,
        shape: state.shape,
        seat: state.seat,
        history: state.history,
        pushed: state.pushed,
    })
}

/// The most transitions that can be chosen at once, and the most states that can be active.
pub(super) fn most_at_once(old: &Old) -> Option<(u32, u32)> {
    // For each state: the leaves and the states that can be active inside it.
    let mut inside = vec![(0_u32, 0_u32); old.states.len()];
    for (id, state) in old.states.iter().enumerate().skip(1).rev() {
        let (leaves, states) = (inside[id].0.max(1), inside[id].1 + 1);
        let parent = inside[..id].get_mut(state.parent.index())?;
        *parent = match old.states[state.parent.index()].shape {
            Shape::Parallel => (parent.0 + leaves, parent.1 + states),
            _ => (parent.0.max(leaves), parent.1.max(states)),
        };
    }
    inside.first().copied()
}

pub(super) fn param(param: &records::Param) -> Param {
    Param {
        label: label(param.name, param.key),
        kind: param.kind,
        values: List::EMPTY,
        min: None,
        max: None,
        write: None,
        carries: None,
        memories: List::EMPTY,
    }
}

pub(super) fn event(name: TextId) -> Event {
    let label = label(name, name);
    Event { label }
}

pub(super) fn add_rules(values: &mut Values, old: &Old, events: &BTreeMap<RuleId, EventId>) {
    add_checks(values, old);
    let keys = ["held", "cooldown", "spent"].map(|key| values.plan.add_text(key));
    for (id, rule) in (0..).map(RuleId).zip(&old.rules) {
        let memories = rule.memory.map(|it| memories(it, keys, old));
        let memories = values.plan.add_all(memories.into_iter().flatten());
        let (route, detail) = (rule.memory.map(|it| (it.route, it.detail))).unwrap_or_default();
        values.plan.add_all([Rule {
            name: rule.name,
            place: rule.place,
            docs: TextId::default(),
            owner: rule.owner,
            kind: if rule.any_state {
                RuleKind::AnyState
            } else {
                RuleKind::Transition
            },
            event: events.get(&id).copied(),
            checks: List::new(rule.first_check, rule.checks),
            route,
            detail,
            memories,
        }]);
    }
}

fn memories(
    from: records::Memory,
    [held, cooldown, spent]: [TextId; 3],
    old: &Old,
) -> impl Iterator<Item = Memory> {
    let all = [
        (
            held,
            from.held,
            Lifetime::WhileEntered,
            old.summary.clock_limit,
        ),
        (
            cooldown,
            from.cooldown,
            Lifetime::WhileStarted,
            from.cooldown_length,
        ),
        (spent, from.spent, Lifetime::WhileStarted, 1),
    ];
    all.into_iter().filter_map(|(key, slot, lifetime, most)| {
        slot.map(|slot| Memory {
            key,
            slot,
            lifetime,
            most,
        })
    })
}

fn add_checks(values: &mut Values, old: &Old) {
    let [so_far, left] = ["so far", "left"].map(|words| values.plan.add_text(words));
    let named = |slot: Slot| {
        let param = old.params.get(slot.index())?;
        let is_trigger = param.kind == Kind::Trigger;
        Some((
            slot,
            param.name,
            if is_trigger {
                Style::Trigger
            } else {
                Style::Named
            },
        ))
    };
    for check in &old.checks {
        let shown = match check.test {
            Test::Flag(slot, _) | Test::Float(slot, ..) | Test::Int(slot, ..) => {
                [named(slot), None]
            }
            Test::Floats(one, _, other) | Test::Ints(one, _, other) => [one, other].map(named),
            Test::Reached(clock, _) => [Some((clock, so_far, Style::Measured)), None],
            Test::Expired(clock) => [Some((clock, left, Style::Measured)), None],
            _ => [None, None],
        };
        let mut reading = |(slot, words, style)| {
            let value = values.add(Expr::Register(slot));
            Reading {
                words,
                style,
                value,
            }
        };
        let readings = shown.map(|it| it.map(&mut reading));
        let check = Check {
            text: check.text,
            purpose: check.purpose,
            test: values.test(check.test),
            readings: values.plan.add_all(readings.into_iter().flatten()),
        };
        values.plan.add_all([check]);
    }
}
