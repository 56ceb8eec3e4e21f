//! Warnings about machines that are valid but probably mistaken.
//!
//! Every "never" is a proof. It holds for all inputs and, `unreachable_state` aside, wherever the
//! game may force the machine. What cannot be proved within the budget draws no warning, other than
//! the one that says so.
//!
//! A transition is *dead* once it is known never to be taken. The passes that find dead ones come
//! first, and the others leave those alone.

mod already_entered;
mod competing;
mod cycle;
mod drift;
mod entry;
mod flicker;
mod impossible;
mod lost_triggers;
mod pauses;
mod reactions;
mod regions;
mod runaway;
mod scene;
mod shadowed;
mod solver;
mod starved;
mod swallowed;
mod tree;
mod unreachable;
mod unused;
mod writers;

use self::entry::{Entries, Entry};
use self::solver::{Proposition, RIVALS, Solver};
use self::writers::Writers;
use crate::diagnostic::{Diagnostic, quoted};
use crate::model::{Action, Amount, Machine, ParameterId, StateId, TransitionId};
pub use crate::warning::Lint;

/// The warnings for `machine`, less those that it allows, in no particular order.
pub fn lint(machine: &Machine) -> Vec<Diagnostic> {
    let mut solver = Solver::new(machine);
    solver.budget.begin_pass();
    let entries = Entries::new(machine, &mut solver);
    let writers = Writers::new(machine);
    let mut linter = Linter::new(machine, &entries, &writers, solver);
    let passes = [
        Linter::never_done,
        Linter::contradictory_conditions,
        Linter::shadowed_transitions,
        Linter::flicker,
        Linter::lost_triggers,
        Linter::discarded_pauses,
        Linter::unreachable_states,
        Linter::unused_declarations,
        Linter::runaway_reactions,
        Linter::blocking_reactions,
        Linter::late_triggers,
        Linter::unseen_triggers,
        Linter::negated_buffers,
        // What `deny_warnings` denies must not depend on the advisory passes, so those come last.
        Linter::already_entered,
        Linter::starved_transitions,
        Linter::swallowed_triggers,
        Linter::restarted_regions,
        Linter::exited_sources,
        Linter::drifting_waits,
        Linter::unfinished_analysis,
    ];
    for pass in passes {
        linter.solver.budget.begin_pass();
        pass(&mut linter);
    }
    linter.warnings
}

/// The most places that one part of a message lists.
const LISTED: usize = 5;

/// The length of one update at 60 Hz.
const TICKS_AT_60_HZ: u64 = 12_000;

const TICK: &str = "clocks count in ticks of 1/720,000 s";

struct Linter<'a> {
    machine: &'a Machine,
    entries: &'a Entries<'a>,
    writers: &'a Writers,
    solver: Solver<'a>,
    /// By transition: the outermost level that it may have.
    levels: Vec<StateId>,
    /// By parallel state: the transitions inside it that may reach beyond their region.
    leavers: Vec<Vec<TransitionId>>,
    /// By entry: whether it is known never to be taken.
    dead: Vec<bool>,
    /// By transition: whether it has been reported as losing its trigger.
    loses_trigger: Vec<bool>,
    warnings: Vec<Diagnostic>,
}

impl<'a> Linter<'a> {
    fn new(
        machine: &'a Machine,
        entries: &'a Entries<'a>,
        writers: &'a Writers,
        solver: Solver<'a>,
    ) -> Self {
        let (mut levels, mut leavers) = (Vec::new(), vec![Vec::new(); machine.states.len()]);
        for id in machine.transition_ids() {
            let level = machine.outermost_level(id);
            let around = machine.regions_around(machine[id].owner);
            for (parallel, _) in around.filter(|&(parallel, _)| parallel > level) {
                leavers[parallel.0].push(id);
            }
            levels.push(level);
        }
        Self {
            machine,
            entries,
            writers,
            solver,
            levels,
            leavers,
            dead: vec![false; entries.all.len()],
            loses_trigger: vec![false; machine.transitions.len()],
            warnings: Vec::new(),
        }
    }

    fn entry(&self, id: TransitionId) -> &'a Entry<'a> {
        &self.entries[id]
    }

    /// Turns to `entry`, and tells whether it is alive and there are steps left for it.
    fn examine(&mut self, entry: &Entry) -> bool {
        self.solver.budget.begin_subject(entry.number);
        !self.dead[entry.number] && self.solver.budget.spend(1)
    }

    /// That the owner of `entry` is active, and its conditions hold.
    fn enabled(&self, entry: &Entry) -> Proposition {
        Proposition::all([self.solver.active(entry.owner), entry.guard()])
    }

    /// That two transitions are enabled on the same update.
    fn both_enabled(&self, pair: [TransitionId; 2]) -> Vec<Proposition> {
        pair.map(|it| self.enabled(self.entry(it))).into()
    }

    /// Whether its conditions are all that `id` needs to pass, given a place to `push` or `pop`.
    fn is_immediate(&self, id: TransitionId) -> bool {
        let entry = self.entry(id);
        !entry.is_timed()
            && !entry.is_rationed()
            && self.machine[id].when_done.is_none()
            && has_target(&self.machine[id].action)
    }

    fn state_allows(&self, lint: Lint, state: StateId) -> bool {
        let mut around = self.machine.lineage(state);
        around.any(|state| self.machine[state].allow.contains(&lint))
    }

    fn entry_allows(&self, lint: Lint, entry: &Entry) -> bool {
        entry.allow.contains(&lint) || self.state_allows(lint, entry.owner)
    }

    /// Whether any of the transitions that a warning is about allows it.
    fn allows(&self, lint: Lint, places: &[TransitionId]) -> bool {
        let mut entries = places.iter().map(|&id| self.entry(id));
        entries.any(|entry| self.entry_allows(lint, entry))
    }

    fn path(&self, state: StateId) -> String {
        quoted(&self.machine[state].path)
    }

    fn name(&self, parameter: ParameterId) -> String {
        quoted(&self.machine[parameter].name.value)
    }

    fn any_state(&self) -> &'static str {
        self.machine.dialect.pick("`anyState`", "`any`")
    }

    /// The condition that `state` is active, as the machine's author would write it.
    fn in_state(&self, state: StateId) -> String {
        let path = &self.machine[state].path;
        let (lua, rust) = (format!("{{ inState = \"{path}\" }}"), format!("in {path}"));
        quoted(&self.machine.dialect.pick(lua, rust))
    }

    fn unfinished_analysis(&mut self) {
        let lint = Lint::UnfinishedAnalysis;
        let unfinished = self.solver.budget.unfinished.iter();
        let mut entries = unfinished.filter_map(|&number| self.entries.all.get(number));
        let first = entries.find(|it| !self.dead[it.number] && !self.entry_allows(lint, it));
        self.warnings.extend(first.map(|entry| {
            let message = format!(
                "the search for mistakes gave up at this {}, so warnings may be missing here and further on",
                entry.noun()
            );
            Diagnostic::warning(lint, entry.span, message).help(format!(
                "it reads {RIVALS} transitions of each list, and takes a fixed number of steps; shorten the longest lists and conditions"
            ))
        }));
    }
}

/// Whether weights and scores can never keep a transition with this action from passing.
fn has_target(action: &Action) -> bool {
    match action {
        Action::To(targets) => targets
            .iter()
            .any(|it| matches!(it.weight, Amount::Fixed(_))),
        Action::Best(..) => false,
        Action::Push(_) | Action::Pop(_) => true,
    }
}

/// "a", "a and b", or "a, b and c".
fn join(items: &[String]) -> String {
    match items {
        [rest @ .., last] if !rest.is_empty() => format!("{} and {last}", rest.join(", ")),
        _ => items.concat(),
    }
}
