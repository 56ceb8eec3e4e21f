//! Waits that repeat, and fall behind because each starts from 0 when an update ends the last.

use std::collections::HashSet;

use super::entry::{Entry, lasts, ticks};
use super::runaway::accumulates;
use super::{LISTED, Lint, Linter, TICKS_AT_60_HZ};
use crate::diagnostic::Diagnostic;
use crate::model::{Effects, List, TransitionId};

const UPDATES_A_MINUTE: u64 = 3_600;

impl Linter<'_> {
    pub(super) fn drifting_waits(&mut self) {
        let (machine, lint) = (self.machine, Lint::DriftingWait);
        let mut reported = HashSet::new();
        for id in machine.transition_ids() {
            if period(self.entry(id)) > Some(0)
                && !reported.contains(&id)
                && self.examine(self.entry(id))
                && let Some(cycle) = self.cycle_from(id, Self::restarts_its_wait)
                && let steps = cycle.steps()
                && self.is_beat(&steps)
                && !self.allows(lint, &steps)
            {
                let entries: Vec<&Entry> = steps.iter().map(|&it| self.entry(it)).collect();
                self.warnings.push(self.drift_warning(&entries));
                reported.extend(steps);
            }
        }
        for reaction in self.entries.reactions() {
            if period(reaction) > Some(0)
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
        period(self.entry(id)).is_some()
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
        let waits = steps.iter().filter_map(|&it| period(self.entry(it)));
        let lost: u64 = waits
            .clone()
            .map(|it| it.next_multiple_of(TICKS_AT_60_HZ) - it)
            .sum();
        let is_noticeable = lost * 100 >= waits.sum();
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

    /// Whether `reaction` has an effect each time, and does not end its own run.
    fn repeats(&mut self, reaction: &Entry) -> bool {
        let writes = &reaction.effects.set;
        let is_felt = reaction.effects.emit.is_some()
            || writes.iter().any(|it| accumulates(self.machine, it));
        is_felt && self.runs_again(reaction)
    }

    fn drift_warning(&self, entries: &[&Entry]) -> Diagnostic {
        let waits: Vec<u64> = entries.iter().filter_map(|it| period(it)).collect();
        let updates: u64 = waits
            .iter()
            .map(|it| it.div_ceil(TICKS_AT_60_HZ).max(1))
            .sum();
        let round: u64 = waits.iter().sum();
        let real = UPDATES_A_MINUTE as f64 / updates as f64;
        let meant = (UPDATES_A_MINUTE * TICKS_AT_60_HZ) as f64 / round as f64;
        let [real, meant] = [real, meant].map(|it| (it * 10.0).round() / 10.0);
        let message = match real < meant {
            true => format!("this repeats {real} times a minute at 60 Hz, not {meant}, because each round drops its remainder"),
            false => "this falls behind whenever the wait ends between two updates, because each round drops its remainder".to_owned(),
        };
        let seconds = fsm_runtime::internal::seconds(round);
        let every = self.machine.dialect.pick(
            format!("`every = {seconds}`"),
            format!("`every {seconds}s`"),
        );
        let help = match entries {
            [only] if only.is_reaction => format!("use {every}, which keeps the remainder"),
            [_] => format!("use a reaction with {every}, which keeps the remainder"),
            _ => format!(
                "start each round from the {} of a state around these, with {every}, which keeps the remainder",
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

/// The ticks from one taking of `entry` to the next, if only fixed waits decide that. With
/// conditions, a cooldown is a limit and not a beat.
fn period(entry: &Entry) -> Option<u64> {
    let needs = entry.requirements;
    let is_limit = lasts(&needs.cooldown) && !needs.conditions.is_empty();
    if is_limit || needs.moment.is_some() || needs.maximum_time.is_some() {
        return None;
    }
    // A reaction does not restart its owner's clock.
    let in_state = if entry.is_reaction {
        0
    } else {
        ticks(&needs.minimum_time)?
    };
    Some(
        in_state
            .max(ticks(&needs.held_for)?)
            .max(ticks(&needs.cooldown)?),
    )
}
