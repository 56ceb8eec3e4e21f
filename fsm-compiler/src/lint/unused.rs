//! Declarations that nothing in the machine uses.

use super::{Lint, Linter};
use crate::diagnostic::{Diagnostic, quoted};
use crate::model::{Action, Amount, Assignment, Effects, Expr, Machine, Moment, Node, ROOT};
use crate::syntax::Name;

impl Linter<'_> {
    pub(super) fn unused_declarations(&mut self) {
        let machine = self.machine;
        let used = self.uses();
        for (parameter, used) in machine.parameters.iter().zip(used.parameters) {
            if !used && !parameter.allow.contains(&Lint::UnusedParameter) {
                let help = "use it or remove it, unless the game's code reads it";
                let what = "no condition reads the parameter";
                self.unused(Lint::UnusedParameter, what, &parameter.name, help);
            }
        }
        for (formula, used) in machine.formulas.iter().zip(used.formulas) {
            if !used {
                let help = "use it or remove it, unless the game's code reads it";
                let what = "nothing reads the formula";
                self.unused(Lint::UnusedFormula, what, &formula.name, help);
            }
        }
        for (event, used) in machine.events.iter().zip(used.events) {
            if !used {
                let name = &event.name.value;
                let emit = machine
                    .dialect
                    .pick(format!("emit = \"{name}\""), format!("emit {name}"));
                let help = format!("add {} to a transition, or remove the event", quoted(&emit));
                let what = "no transition emits the event";
                self.unused(Lint::UnusedEvent, what, &event.name, &help);
            }
        }
    }

    fn unused(&mut self, lint: Lint, what: &str, name: &Name, help: &str) {
        if !self.state_allows(lint, ROOT) {
            let message = format!("{what} {}", quoted(&name.value));
            self.warnings
                .push(Diagnostic::warning(lint, name.span, message).help(help));
        }
    }

    fn uses(&self) -> Uses {
        let machine = self.machine;
        let mut uses = Uses::none(machine);
        for (id, parameter) in machine.parameters.iter().enumerate() {
            if let Some((carried, _)) = parameter.carries {
                (uses.parameters[id], uses.parameters[carried.0]) = (true, true);
            }
        }
        for formula in &machine.formulas {
            uses.expr(&formula.value);
        }
        for state in &machine.states {
            uses.effects(&state.on_enter);
            uses.effects(&state.on_exit);
            uses.assignments(&state.rates);
        }
        for entry in &self.entries.all {
            let it = entry.requirements;
            let waits = [
                &it.minimum_time,
                &it.maximum_time,
                &it.held_for,
                &it.cooldown,
            ];
            let moment = it
                .moment
                .iter()
                .map(|(Moment::At(wait) | Moment::Every(wait))| wait);
            uses.amounts(waits.into_iter().flatten().chain(moment));
            it.conditions
                .iter()
                .chain(&it.chance)
                .for_each(|it| uses.expr(it));
            uses.effects(entry.effects);
        }
        for transition in &machine.transitions {
            if let Action::To(targets) | Action::Best(targets, _) = &transition.action {
                uses.amounts(targets.iter().map(|it| &it.weight));
            }
            if let Action::Best(_, Some(inertia)) = &transition.action {
                uses.expr(inertia);
            }
        }
        uses
    }
}

/// By declaration: whether anything names it.
struct Uses {
    parameters: Vec<bool>,
    formulas: Vec<bool>,
    events: Vec<bool>,
}

impl Uses {
    fn none(machine: &Machine) -> Self {
        Self {
            parameters: vec![false; machine.parameters.len()],
            formulas: vec![false; machine.formulas.len()],
            events: vec![false; machine.events.len()],
        }
    }

    fn expr(&mut self, expr: &Expr) {
        expr.walk(&mut |part| match part.node {
            Node::Parameter(parameter) => self.parameters[parameter.0] = true,
            Node::Formula(formula) => self.formulas[formula.0] = true,
            _ => {}
        });
    }

    fn amounts<'a>(&mut self, amounts: impl Iterator<Item = &'a Amount>) {
        for amount in amounts {
            if let Amount::Computed(expr) = amount {
                self.expr(expr);
            }
        }
    }

    fn assignments(&mut self, assignments: &[Assignment]) {
        for assignment in assignments {
            self.parameters[assignment.parameter.0] = true;
            self.expr(&assignment.value);
        }
    }

    fn effects(&mut self, effects: &Effects) {
        self.assignments(&effects.set);
        if let Some(event) = effects.emit {
            self.events[event.0] = true;
        }
    }
}
