//! Waits that repeat, and fall behind because each starts from 0 when an update ends the last.

use std::collections::HashSet;

use super::entry::{Entry, lasts};
use super::reactions::draws;
use super::runaway::accumulates;
use super::{LISTED, Lint, Linter, TICKS_AT_60_HZ};
use crate::diagnostic::Diagnostic;
use crate::model::{
    Amount, Assignment, Constant, Effects, Kind, List, Machine, Moment, Node, Operator,
    TransitionId,
};

const TICKS_A_MINUTE: f64 = 3_600.0 * TICKS_AT_60_HZ as f64;

impl Linter<'_> {
    pub(super) fn drifting_waits(&mut self) {
        let (machine, lint) = (self.machine, Lint::DriftingWait);
        let mut reported = HashSet::new();
        for id in machine.transition_ids() {
            if has_period(machine, self.entry(id))
                && !reported.contains(&id)
                && self.examine(self.entry(id))
                && let Some(cycle) = self.cycle_from(id, Self::restarts_its_wait)
                && let steps = cycle.steps()
                && self.is_beat(&steps)
                && !(steps.len() == 1 && self.disables_itself(self.entry(id)))
                && !self.allows(lint, &steps)
            {
                let entries: Vec<&Entry> = steps.iter().map(|&it| self.entry(it)).collect();
                self.warnings.push(self.drift_warning(&entries));
                reported.extend(steps);
            }
        }
        for reaction in self.entries.reactions() {
            if has_period(machine, reaction)
                && !reaction.needs_trigger
                && !reaction.is_rationed()
                && self.examine(reaction)
                && !self.entry_allows(lint, reaction)
                && self.repeats(reaction)
            {
                self.warnings.push(self.drift_warning(&[reaction]));
            }
        }
    }

    /// Whether taking `id` starts its wait again. In `anyState` the clock is that of a child.
    fn restarts_its_wait(&self, id: TransitionId) -> bool {
        let transition = &self.machine[id];
        waits(self.machine, self.entry(id)).is_some()
            && (transition.list == List::Transitions
                || self.machine.innermost_level(id) == transition.owner
                || !lasts(&transition.requirements.minimum_time))
    }

    /// Whether a cycle is there to keep time. A patrol between two posts is not.
    fn is_beat(&self, steps: &[TransitionId]) -> bool {
        let machine = self.machine;
        let is_felt = steps.iter().any(|&id| {
            let mut entered = machine[id]
                .action
                .targets()
                .into_iter()
                .map(|it| &machine[it]);
            machine[id].effects != Effects::default()
                || entered.any(|it| it.on_enter.emit.or(it.on_exit.emit).is_some())
        });
        let entries: Vec<&Entry> = steps.iter().map(|&it| self.entry(it)).collect();
        let is_noticeable = periods(machine, &entries).is_some_and(|it| is_noticeable(&it));
        let first = &machine[steps[0]];
        match steps.len() {
            1 => is_felt || is_noticeable && machine[first.owner].transitions == steps,
            length => {
                is_felt
                    && is_noticeable
                    && (length == 2 || first.requirements.conditions.is_empty())
                    && steps
                        .iter()
                        .all(|&it| !lasts(&machine[it].requirements.cooldown))
            }
        }
    }

    /// Whether the writes of `entry` make its own conditions false, other than by winding a timer.
    fn disables_itself(&mut self, entry: &Entry) -> bool {
        let again = self.guard_after(&entry.effects.set, entry, false);
        rewinding(self.machine, entry).is_none() && !self.solver.admits(vec![again])
    }

    /// Whether `reaction` has an effect each time, and does not end its own run.
    fn repeats(&mut self, reaction: &Entry) -> bool {
        let writes = &reaction.effects.set;
        let is_felt = reaction.effects.emit.is_some()
            || writes.iter().any(|it| accumulates(self.machine, it));
        is_felt && (rewinding(self.machine, reaction).is_some() || self.runs_again(reaction))
    }

    fn drift_warning(&self, entries: &[&Entry]) -> Diagnostic {
        let periods = periods(self.machine, entries);
        let loss = periods.as_deref().and_then(shortfall);
        let loss = loss
            .as_deref()
            .unwrap_or("this falls behind whenever the wait ends between two updates");
        let message = format!("{loss}, because each round drops its remainder");
        let every = periods.map_or("`every`".to_owned(), |periods| {
            let seconds = fsm_runtime::internal::seconds(periods.iter().sum::<u64>());
            self.machine.dialect.pick(
                format!("`every = {seconds}`"),
                format!("`every {seconds}s`"),
            )
        });
        let help = match entries {
            [only] if only.is_reaction => format!("use {every}, which keeps the remainder"),
            [_] => format!("use a reaction with {every}, which keeps the remainder"),
            _ => format!(
                "replace the last step by an {} entry around these states, with {every}, which keeps the remainder",
                self.any_state()
            ),
        };
        let mut warning = Diagnostic::warning(Lint::DriftingWait, entries[0].span, message);
        for entry in entries[1..].iter().take(LISTED) {
            warning = warning.related(entry.span, "part of the same round");
        }
        warning.help(help)
    }
}

/// The waits that decide when `entry` is taken again, if nothing else does. With conditions, a
/// cooldown is a limit and not a beat.
fn waits(machine: &Machine, entry: &Entry) -> Option<Vec<Amount>> {
    let needs = entry.requirements;
    // A reaction does not restart its owner's clock.
    let in_state = needs.minimum_time.iter().filter(|_| !entry.is_reaction);
    let keys = in_state.chain(&needs.held_for).chain(&needs.cooldown);
    let mut waits = Vec::from_iter(keys.cloned().chain(rewinding(machine, entry)));
    match &needs.moment {
        Some(Moment::Every(period)) if waits.is_empty() && exits_owner(machine, entry) => {
            waits.push(period.clone());
        }
        Some(_) => return None,
        None => {}
    }
    let is_limit = lasts(&needs.cooldown) && !needs.conditions.is_empty();
    let is_steady = !waits.iter().any(draws);
    (is_steady && !is_limit && needs.maximum_time.is_none()).then_some(waits)
}

/// If it does, its `every` starts again from 0.
fn exits_owner(machine: &Machine, entry: &Entry) -> bool {
    !entry.is_reaction
        && !machine.contains(
            entry.owner,
            machine.innermost_level(TransitionId(entry.number)),
        )
}

/// What `entry` sets a timer to, if all that it asks is that this timer has run out.
fn rewinding(machine: &Machine, entry: &Entry) -> Option<Amount> {
    let [condition] = &entry.requirements.conditions[..] else {
        return None;
    };
    let Node::Compare(timer, Operator::Equal | Operator::LessOrEqual, end) = &condition.node else {
        return None;
    };
    let rewinds = |it: &&Assignment| {
        machine[it.parameter].kind == Kind::Timer && timer.node == Node::Parameter(it.parameter)
    };
    let value = &entry.effects.set.iter().find(rewinds)?.value;
    (end.node == Node::Constant(Constant::Float(0.0))).then(|| match value.node {
        Node::Constant(Constant::Float(seconds)) => Amount::Fixed(seconds.into()),
        _ => Amount::Computed(value.clone()),
    })
}

fn has_period(machine: &Machine, entry: &Entry) -> bool {
    waits(machine, entry).is_some_and(|waits| waits.iter().any(|it| it.ticks() != Some(0)))
}

/// The ticks that each step of a round waits, if they are all fixed.
fn periods(machine: &Machine, entries: &[&Entry]) -> Option<Vec<u64>> {
    let longest = |entry: &&Entry| {
        waits(machine, entry)?
            .iter()
            .try_fold(0, |most, it| Some(it.ticks()?.max(most)))
    };
    entries.iter().map(longest).collect()
}

/// Whether rounding each of `periods` up to whole updates at 60 Hz adds 1% or more.
fn is_noticeable(periods: &[u64]) -> bool {
    let lost = periods
        .iter()
        .map(|it| it.next_multiple_of(TICKS_AT_60_HZ) - it);
    lost.sum::<u64>() * 100 >= periods.iter().sum()
}

/// The message, if the rate of a round at 60 Hz shows the loss.
fn shortfall(periods: &[u64]) -> Option<String> {
    let updates = periods.iter().map(|it| it.div_ceil(TICKS_AT_60_HZ).max(1));
    let rounds = [updates.sum::<u64>() * TICKS_AT_60_HZ, periods.iter().sum()];
    let [real, meant] = rounds.map(|it| (TICKS_A_MINUTE / it as f64 * 10.0).round() / 10.0);
    (real < meant).then(|| format!("this repeats {real} times a minute at 60 Hz, not {meant}"))
}
