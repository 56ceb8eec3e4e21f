//! The entries of a plan. Version 1 left the order of an update to the interpreter.

use alloc::collections::BTreeMap;
use alloc::vec;
use alloc::vec::Vec;

use fsm_chart::{
    Arithmetic, Comparison, Entries, EventId, Expr, Job, Kind, RuleId, Slot, Stmt, Type,
};

use super::Old;
use super::code::{Code, add_routine};
use super::values::Values;

/// Adds all routines. Only they say which event each transition announces.
pub(super) fn add(values: &mut Values, old: &Old) -> Option<(Entries, BTreeMap<RuleId, EventId>)> {
    let from = old.summary.entries;
    let mut code = Code::new(values, &old.code, old.drawn());
    let timers = from.timers.map_or(Some(Vec::new()), |at| code.body(at))?;
    let choose = code.entry(Job::Choose, from.choose)?;
    let claim = code.entry(Job::Claim, from.claim)?;
    let take = code.entry(Job::Take, from.take)?;
    let mut entries = Entries {
        start: code.entry(Job::Start, from.start)?,
        run: code.entry(Job::Run, from.run)?,
        force: code.entry(Job::Force, from.force)?,
        push: code.entry(Job::Push, from.push)?,
        pop: code.entry(Job::Pop, from.pop)?,
        clear_paused: code.entry(Job::ClearPaused, from.clear)?,
        stop: code.entry(Job::Stop, from.stop)?,
        ..Entries::default()
    };
    let events = code.events;

    // Cooldowns run down in `Tick`, or the prefilter would have to let every agent through.
    let is_cooldown = |statement: &Stmt| {
        matches!(*statement, Stmt::Assign(_, value)
            if matches!(values.plan.get(value), Expr::Arithmetic(Arithmetic::Subtract, ..)))
    };
    let (cooldowns, held): (Vec<_>, Vec<_>) = timers.into_iter().partition(is_cooldown);
    let tick = [lane_clocks(values, old)?, cooldowns].concat();
    let params = (0..).map(Slot).zip(&old.params);
    let triggers = params.filter(|(_, param)| param.kind == Kind::Trigger);
    let clear = triggers.map(|(slot, _)| values.set(slot, 0)).collect();

    entries.tick = add_routine(values, Job::Tick, tick);
    entries.clamp = add_routine(values, Job::Clamp, Vec::new());
    entries.clear_triggers = add_routine(values, Job::ClearTriggers, clear);
    let round = vec![
        Stmt::Call(add_routine(values, Job::Advance, held), None),
        Stmt::Call(choose, None),
        Stmt::Arbitrate(Some(claim)),
        Stmt::Call(entries.clear_triggers, None),
        Stmt::EachChosen(take),
    ];
    entries.round = add_routine(values, Job::Round, round);
    Some((entries, events))
}

/// Runs the clock of each lane that holds a state.
fn lane_clocks(values: &mut Values, old: &Old) -> Option<Vec<Stmt>> {
    let never_empty = old.states.first()?.seat.lane;
    let run = |&(lane, clock): &(Slot, Slot)| {
        let moved = values.moved(clock, Arithmetic::Add);
        if lane == never_empty {
            return Stmt::Assign(clock, moved);
        }
        let is_occupied = values.compare(lane, Comparison::NotEqual, 0);
        let zero = values.add(Expr::Const(Type::Ticks, 0));
        Stmt::Assign(clock, values.add(Expr::Select(is_occupied, moved, zero)))
    };
    Some(old.lanes.iter().map(run).collect())
}
