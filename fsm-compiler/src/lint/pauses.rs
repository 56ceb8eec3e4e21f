//! A `to` that throws away what a `pop` expects to resume.

use super::{Lint, Linter};
use crate::diagnostic::Diagnostic;
use crate::model::{Action, StateId, TransitionId};

impl Linter<'_> {
    pub(super) fn discarded_pauses(&mut self) {
        let machine = self.machine;
        let alive = machine.transition_ids().filter(|it| !self.dead[it.0]);
        // By state: the first transition that pops it.
        let mut pops = vec![None; machine.states.len()];
        for id in alive.clone().rev() {
            if let Action::Pop(covering) = machine[id].action {
                pops[covering.0] = Some(id);
            }
        }
        for id in alive {
            let (Action::To(targets) | Action::Best(targets, _)) = &machine[id].action else {
                continue;
            };
            let warning = targets.iter().find_map(|target| {
                let (_, covering) = machine.fork(machine[id].owner, target.state)?;
                let (_, sibling) = machine.fork(target.state, covering)?;
                let pop = pops[sibling.0]?;
                (machine[covering].pushed && !self.allows(Lint::DiscardedPause, &[id, pop]))
                    .then(|| self.discarded([id, pop], covering, sibling))
            });
            self.warnings.extend(warning);
        }
    }

    fn discarded(
        &self,
        [id, pop]: [TransitionId; 2],
        covering: StateId,
        sibling: StateId,
    ) -> Diagnostic {
        let (covering, sibling) = (self.path(covering), self.path(sibling));
        let message = format!(
            "going to {sibling} discards what {covering} paused, so there is nothing to pop"
        );
        Diagnostic::warning(Lint::DiscardedPause, self.machine[id].span, message)
            .related(
                self.machine[pop].span,
                "this expects a paused state to resume",
            )
            .help(format!(
                "nest {covering} and {sibling} in one parent state, and push that"
            ))
    }
}
