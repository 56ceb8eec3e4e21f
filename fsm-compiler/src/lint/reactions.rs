//! Reactions and triggers that meet at the wrong step of an update.

use super::entry::{Entry, is_buffered, lasts};
use super::solver::{Given, Proposition, clamped};
use super::{Lint, Linter};
use crate::diagnostic::Diagnostic;
use crate::model::{Amount, Assignment, Expr, Function, Machine, Moment, Node, ParameterId};

impl Linter<'_> {
    pub(super) fn blocking_reactions(&mut self) {
        let (machine, lint) = (self.machine, Lint::BlockingReaction);
        // By trigger: the reactions that wait for it, and write something.
        let mut by_trigger = vec![Vec::new(); machine.parameters.len()];
        for reaction in self.entries.reactions() {
            for trigger in reaction
                .awaited
                .iter()
                .filter(|_| !reaction.effects.set.is_empty())
            {
                by_trigger[trigger.0].push(reaction);
            }
        }
        for id in machine.transition_ids() {
            let (entries, transition) = (self.entries, self.entry(id));
            if !self.examine(transition) || self.entry_allows(lint, transition) {
                continue;
            }
            let for_trigger = transition.awaited.iter().flat_map(|&trigger| {
                by_trigger[trigger.0]
                    .iter()
                    .map(move |&it| (it, Some(trigger)))
            });
            let period = &transition.requirements.moment;
            let own = period
                .iter()
                .flat_map(|_| &machine[transition.owner].reactions);
            let for_period = own
                .map(|&it| (&entries[it], None))
                .filter(|(it, _)| is_same_period(machine, period, &it.requirements.moment));
            for (reaction, trigger) in for_trigger.chain(for_period) {
                if !self.solver.budget.spend(1 + transition.conditions.len()) {
                    return;
                }
                if !self.entry_allows(lint, reaction) && self.rules_out(reaction, transition) {
                    let occasion = trigger.map_or("period".to_owned(), |it| self.name(it));
                    let message = format!(
                        "a reaction to the same {occasion} runs first, and rules this transition out"
                    );
                    let help = "reactions run before transitions are chosen; move the `set` to the transition, or to its target";
                    let warning = Diagnostic::warning(lint, transition.span, message)
                        .related(reaction.span, "what this writes rules it out");
                    self.warnings.push(warning.help(help));
                    break;
                }
            }
        }
    }

    /// Whether `transition` could pass along with `reaction`, but for what that writes.
    fn rules_out(&mut self, reaction: &Entry, transition: &Entry) -> bool {
        let runs = Proposition::all([self.enabled(reaction), self.solver.active(transition.owner)]);
        let after = self.guard_after(&reaction.effects.set, transition, true);
        self.solver.refutes(vec![runs.clone(), after])
            && self.solver.admits(vec![runs, transition.guard()])
    }

    /// That the conditions of `entry` hold after `writes`, in terms of the values before them.
    pub(super) fn guard_after(
        &mut self,
        writes: &[Assignment],
        entry: &Entry,
        benefit: bool,
    ) -> Proposition {
        let machine = self.machine;
        let written = |parameter| writes.iter().rfind(|it| it.parameter == parameter);
        let given = |node: &Node| match *node {
            Node::Parameter(parameter) => {
                match written(parameter).map(|it| plain(machine, &it.value)) {
                    None => Given::Free,
                    Some(&Node::Constant(value)) => Given::Is(clamped(machine, parameter, value)),
                    Some(_) => Given::Unknown,
                }
            }
            _ => Given::Free,
        };
        let conditions = entry
            .requirements
            .conditions
            .iter()
            .zip(entry.conditions.iter());
        Proposition::all(conditions.map(|(expr, unchanged)| {
            let read = machine.parameters_in(expr);
            self.solver.budget.spend(read.len() * writes.len());
            match read.into_iter().find_map(written) {
                Some(_) => self
                    .solver
                    .restate(std::slice::from_ref(expr), &given, benefit),
                None => unchanged.clone(),
            }
        }))
    }

    pub(super) fn late_triggers(&mut self) {
        let (machine, lint) = (self.machine, Lint::LateTrigger);
        // By trigger: its last reader. A transition comes after every reaction.
        let mut last_readers = vec![None; machine.parameters.len()];
        let transitions = machine.transition_ids().map(|it| self.entry(it));
        for entry in self.entries.reactions().iter().chain(transitions) {
            for trigger in entry.awaited.iter().chain(&entry.negated) {
                last_readers[trigger.0] = Some(entry);
            }
        }
        for (trigger, reader) in machine.parameter_ids().zip(last_readers) {
            let writers = self.writers.of(trigger).iter().map(|it| it.reaction());
            if let Some(reader) = reader.filter(|it| it.is_reaction)
                && let Some(&[first, ..]) = writers.collect::<Option<Vec<_>>>().as_deref()
                && let writer = &self.entries[first]
                && reader.number < writer.number
                && !machine[trigger].allow.contains(&lint)
                && ![reader, writer]
                    .iter()
                    .any(|it| self.entry_allows(lint, it))
            {
                let message = format!(
                    "nothing sees this reaction fire {}: it is cleared before its reader runs again",
                    self.name(trigger)
                );
                let help = "reactions run from the outside in, and each list from the top; put the reader after this one";
                let warning = Diagnostic::warning(lint, writer.span, message)
                    .related(reader.span, "this reads it, but runs earlier");
                self.warnings.push(warning.help(help));
            }
        }
    }

    pub(super) fn unseen_triggers(&mut self) {
        let (machine, lint) = (self.machine, Lint::UnseenTrigger);
        for entry in self
            .entries
            .all
            .iter()
            .filter(|it| lasts(&it.requirements.held_for))
        {
            if !self.examine(entry) || self.entry_allows(lint, entry) {
                continue;
            }
            let unseen = entry.negated.iter().find_map(|&trigger| {
                let writers = self.writers.of(trigger);
                self.solver.budget.spend(writers.len()).then_some(())?;
                let mut reactions = writers
                    .iter()
                    .filter_map(|it| Some(&self.entries[it.reaction()?]));
                let writer = reactions.find(|it| {
                    machine.fork(it.owner, entry.owner).is_none() && !self.entry_allows(lint, it)
                })?;
                // A buffer keeps the trigger for a transition until the next update.
                (entry.is_reaction || !is_buffered(machine, trigger)).then_some((trigger, writer))
            });
            if let Some((trigger, writer)) = unseen {
                let held_for = machine.dialect.pick("`heldFor`", "`for`");
                let message = format!(
                    "{held_for} does not start again when a reaction fires {}",
                    self.name(trigger)
                );
                let help = "its conditions are tested before reactions run; have the reaction set a timer, and wait for that to reach 0";
                let warning = Diagnostic::warning(lint, entry.span, message)
                    .related(writer.span, "this fires it after the test");
                self.warnings.push(warning.help(help));
            }
        }
    }

    pub(super) fn negated_buffers(&mut self) {
        let (machine, lint) = (self.machine, Lint::NegatedBuffer);
        let is_kept = |&&trigger: &&ParameterId| {
            is_buffered(machine, trigger) && !machine[trigger].allow.contains(&lint)
        };
        for id in machine.transition_ids() {
            if let Some(&trigger) = self.entry(id).negated.iter().find(is_kept)
                && !self.dead[id.0]
                && !self.allows(lint, &[id])
            {
                let message = format!(
                    "taking this transition uses up the buffered trigger {}, even under {}",
                    self.name(trigger),
                    machine.dialect.pick("`not`", "`!`")
                );
                let help = "put the transition that waits for the trigger above this one, and drop the test";
                let warning = Diagnostic::warning(lint, machine[id].span, message)
                    .related(machine[trigger].name.span, "this has a `buffer`");
                self.warnings.push(warning.help(help));
            }
        }
    }
}

/// The operation of `expr`, or of the formula that it names.
pub(super) fn plain<'a>(machine: &'a Machine, expr: &'a Expr) -> &'a Node {
    match expr.node {
        Node::Formula(formula) => plain(machine, &machine[formula].value),
        ref node => node,
    }
}

/// Whether two entries of one state come due together.
fn is_same_period(machine: &Machine, one: &Option<Moment>, other: &Option<Moment>) -> bool {
    let (Some(Moment::Every(one)), Some(Moment::Every(other))) = (one, other) else {
        return false;
    };
    match (one.ticks(), other.ticks()) {
        (None, None) => {
            let text = machine.amount_text(one);
            // Each entry makes its own draws.
            text == machine.amount_text(other) && !draws(one)
        }
        (one, other) => one == other,
    }
}

/// Whether `wait` has a `random` or a `randomInt`.
pub(super) fn draws(wait: &Amount) -> bool {
    let mut found = false;
    if let Amount::Computed(expr) = wait {
        expr.walk(&mut |it| {
            found |= matches!(
                it.node,
                Node::Call(Function::Random | Function::RandomInt, _)
            );
        });
    }
    found
}
