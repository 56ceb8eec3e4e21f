//! Transitions that disturb another region in a way that is easy to overlook.

use super::{Lint, Linter};
use crate::diagnostic::Diagnostic;
use crate::model::{Action, IfEntered, List, Machine, StateId, TransitionId};

impl Linter<'_> {
    pub(super) fn restarted_regions(&mut self) {
        let (machine, lint) = (self.machine, Lint::RestartedRegions);
        for id in machine.transition_ids() {
            if self.dead[id.0] || self.allows(lint, &[id]) {
                continue;
            }
            let mut targets = machine[id].action.targets().into_iter();
            let found = targets.find_map(|it| Some((it, restarted(machine, id, it)?)));
            if let Some((target, (parallel, region))) = found {
                self.warnings
                    .push(self.restart_warning(id, target, parallel, region));
            }
        }
    }

    fn restart_warning(
        &self,
        id: TransitionId,
        target: StateId,
        parallel: StateId,
        region: StateId,
    ) -> Diagnostic {
        let (machine, owner) = (self.machine, self.machine[id].owner);
        let message = format!(
            "going to {} from here exits all of {}, and starts each of its regions again",
            self.path(target),
            self.path(parallel)
        );
        let (any_state, region_path) = (self.any_state(), self.path(region));
        let help = if target == region {
            format!(
                "to restart {region_path} alone, put its contents in one state inside it, and go to that from its {any_state}, with `reenter`"
            )
        } else if machine.contains(owner, region) {
            format!("move this transition to the {any_state} of {region_path}")
        } else {
            let condition = self.in_state(owner);
            format!(
                "move this transition to the {any_state} of {region_path}, with the condition {condition}"
            )
        };
        let mut warning = Diagnostic::warning(Lint::RestartedRegions, machine[id].span, message);
        if let Some(&other) = machine[parallel].children.iter().find(|&&it| it != region) {
            warning = warning.related(machine[other].name.span, "this is exited and entered too");
        }
        warning.help(help)
    }

    pub(super) fn exited_sources(&mut self) {
        let (machine, lint) = (self.machine, Lint::ExitedSource);
        for id in machine.transition_ids() {
            let (owner, level) = (machine[id].owner, machine.innermost_level(id));
            // Any other transition has its owner in its level, and is dropped along with it.
            let reaches_across = machine.parallel_between(owner, level).is_some();
            if !reaches_across || !self.examine(self.entry(id)) {
                continue;
            }
            let regions = machine.searched_before(id);
            for first in regions.flat_map(|it| machine.transitions_within(it)) {
                if !self.solver.budget.spend(1) {
                    return;
                }
                if !self.dead[first.0]
                    && exits(machine, first, owner)
                    && machine.precedence(first, id).is_none()
                    && !self.allows(lint, &[first, id])
                    && self.solver.admits(self.both_enabled([first, id]))
                {
                    let message = format!(
                        "this transition is taken even if an earlier region has just left {}",
                        self.path(owner)
                    );
                    let help = "all regions choose before any moves; write this one's region first, or change the conditions so that the two never pass together";
                    let warning = Diagnostic::warning(lint, machine[id].span, message)
                        .related(machine[first].span, "this leaves it first");
                    self.warnings.push(warning.help(help));
                    break;
                }
            }
        }
    }
}

/// The outermost parallel state that `id` exits only to enter it again for `target`, which lies
/// inside it, and its region around `target`.
fn restarted(machine: &Machine, id: TransitionId, target: StateId) -> Option<(StateId, StateId)> {
    let transition = &machine[id];
    let level = match transition.list {
        _ if matches!(transition.action, Action::Push(_)) => return None,
        List::Transitions => machine.level_between(transition.owner, target),
        List::AnyState if transition.reenter => machine.levels_around(target).next()?.0,
        List::AnyState => return None,
    };
    let around = machine.regions_around(target).filter(|&(parallel, _)| {
        parallel > level
            && machine.contains(parallel, transition.owner)
            && machine[parallel].children.len() > 1
    });
    around.last()
}

/// Whether taking `id` while `state` is active exits or pauses that.
fn exits(machine: &Machine, id: TransitionId, state: StateId) -> bool {
    let level = machine.innermost_level(id);
    let restarts = machine.if_entered(id) == IfEntered::Chosen
        && level != state
        && machine.contains(level, state);
    restarts
        || machine[id]
            .action
            .targets()
            .iter()
            .any(|&it| machine.fork(state, it).is_some())
}
