//! What a machine writes and announces.

use std::collections::HashMap;

use super::expr::Place;
use super::{Checker, Symbol};
use crate::diagnostic::{Diagnostic, quoted, suggest};
use crate::model::{
    Assignment, Constant, Effects, EventId, Expr, Kind, Node, ParameterId, ROOT, StateId, Type,
};
use crate::syntax::{self, Literal, Name};

impl Checker {
    /// The `onEnter`, `onExit` and `rates` of `state`.
    pub(super) fn check_writes(&mut self, state: StateId, written: &syntax::State) {
        let [on_enter, on_exit] = [&written.on_enter, &written.on_exit].map(|effects| {
            let effects = effects.as_ref()?;
            if state == ROOT {
                let message = "the machine itself is never entered or left";
                return self.refuse(effects.span, message, "move this into a state");
            }
            Some(self.effects(&effects.value))
        });
        let rates = self.rates(self.scope_around(state), &written.rates);
        let state = &mut self.machine.states[state.0];
        (state.on_enter, state.on_exit) =
            (on_enter.unwrap_or_default(), on_exit.unwrap_or_default());
        state.rates = rates;
    }

    pub(super) fn effects(&mut self, written: &syntax::Effects) -> Effects {
        Effects {
            set: written
                .set
                .iter()
                .filter_map(|it| self.assignment(it))
                .collect(),
            emit: written.emit.as_ref().and_then(|name| self.event(name)),
        }
    }

    fn assignment(&mut self, written: &syntax::Assignment) -> Option<Assignment> {
        let syntax::Assignment { name, value } = written;
        let parameter = self.written_parameter(name)?;
        let (kind, ty, span) = (
            self.machine[parameter].kind,
            self.machine.type_of(parameter),
            value.span,
        );
        let constant = |constant| Expr {
            node: Node::Constant(constant),
            ty,
            span,
        };
        let value = match (kind, &value.value) {
            (_, syntax::Node::Unreadable) => self.assigned(parameter, value)?,
            (
                Kind::Trigger,
                syntax::Node::Plain(Literal::Bool(true)) | syntax::Node::Bool(true),
            ) => constant(Constant::Bool(true)),
            (Kind::Trigger, _) => {
                let message = format!(
                    "{} is a trigger, so it can only be set to `true`",
                    quoted(&name.value)
                );
                let help = "that fires it, and it clears itself; to fire it only sometimes, use a reaction with conditions";
                return self.refuse(span, message, help);
            }
            (_, &syntax::Node::Plain(value)) => {
                constant(self.constant(name, kind, syntax::Spanned { value, span })?)
            }
            _ => self.assigned(parameter, value)?,
        };
        Some(Assignment {
            parameter,
            span: name.span,
            value,
        })
    }

    fn rates(&mut self, scope: StateId, written: &[syntax::Assignment]) -> Vec<Assignment> {
        let mut seen = HashMap::new();
        let rate = |syntax::Assignment { name, value }: &syntax::Assignment| {
            let value = self.float(scope, Place::Number, value);
            let parameter = self.written_parameter(name)?;
            let (shown, kind) = (quoted(&name.value), self.machine[parameter].kind);
            if kind != Kind::Float {
                let help = match self.machine.type_of(parameter) {
                    Type::Float => "a timer runs down by itself; for another speed, use a float",
                    _ => "only a float can; to change this in steps, use a reaction with `every`",
                };
                return self.refuse(
                    name.span,
                    format!(
                        "{shown} is {}, so it cannot have a rate",
                        self.kind_text(kind)
                    ),
                    help,
                );
            }
            if let Some(first) = seen.insert(parameter, name.span) {
                let error = Diagnostic::error(name.span, format!("{shown} has two rates here"));
                self.errors.push(
                    error
                        .related(first, "the other one is here")
                        .help("add them up and keep one"),
                );
            }
            Some(Assignment {
                parameter,
                span: name.span,
                value: value?,
            })
        };
        written.iter().filter_map(rate).collect()
    }

    /// A key of `set` or `rates`, which may be spelt as it is in an expression.
    fn written_parameter(&mut self, name: &Name) -> Option<ParameterId> {
        self.vocabulary
            .parameter(&name.value)
            .inspect(|&id| self.mention(&name.value, name.span, Symbol::Parameter(id)))
            .or_else(|| self.parameter(name))
    }

    fn event(&mut self, name: &Name) -> Option<EventId> {
        let event = self.events.get(name.value.as_str()).copied();
        if event.is_none() {
            self.unknown("event", name, |checker| {
                match checker.machine.events.as_slice() {
                    [] => format!("add {} to the machine's `events`", quoted(&name.value)),
                    events => suggest(
                        &name.value,
                        "events",
                        events.iter().map(|event| event.name.value.as_str()),
                    ),
                }
            });
        }
        event.inspect(|&id| self.mention(&name.value, name.span, Symbol::Event(id)))
    }
}
