//! Declarations that nothing in the machine uses.

use super::{Lint, Linter};
use crate::diagnostic::{Diagnostic, quoted};
use crate::model::{Condition, ParameterId, ROOT};

impl Linter<'_> {
    pub(super) fn unused_parameters(&mut self) {
        let (machine, lint) = (self.machine, Lint::UnusedParameter);
        let mut used = vec![self.state_allows(lint, ROOT); machine.parameters.len()];
        for condition in machine.transitions.iter().flat_map(|it| it.conditions()) {
            for parameter in parameters_in(condition.value).into_iter().flatten() {
                used[parameter.0] = true;
            }
        }
        for (parameter, used) in machine.parameters.iter().zip(used) {
            if !used && !parameter.allow.contains(&lint) {
                let message = format!(
                    "no condition reads the parameter {}",
                    quoted(&parameter.name.value)
                );
                let help = "use it or remove it, unless the game's code reads it";
                self.warnings
                    .push(Diagnostic::warning(lint, parameter.name.span, message).help(help));
            }
        }
    }

    pub(super) fn unused_events(&mut self) {
        let (machine, lint) = (self.machine, Lint::UnusedEvent);
        let mut used = vec![self.state_allows(lint, ROOT); machine.events.len()];
        for event in machine.transitions.iter().filter_map(|it| it.emit()) {
            used[event.0] = true;
        }
        for (event, used) in machine.events.iter().zip(used) {
            if !used {
                let name = &event.name.value;
                let message = format!("no transition emits the event {}", quoted(name));
                let emit = machine
                    .dialect
                    .pick(format!("emit = \"{name}\""), format!("emit {name}"));
                let help = format!("add {} to a transition, or remove the event", quoted(&emit));
                self.warnings
                    .push(Diagnostic::warning(lint, event.name.span, message).help(help));
            }
        }
    }
}

/// The parameters on the two sides of `condition`.
pub(super) fn parameters_in(condition: Condition) -> [Option<ParameterId>; 2] {
    match condition {
        Condition::Flag(left, _) | Condition::Float(left, ..) | Condition::Int(left, ..) => {
            [Some(left), None]
        }
        Condition::Pair(left, _, right) => [Some(left), Some(right)],
        Condition::Active(..) => [None; 2],
    }
}
