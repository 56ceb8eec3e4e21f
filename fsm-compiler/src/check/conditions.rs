//! Conditions, and whether they suit their parameters' types.

use super::Checker;
use crate::diagnostic::{Diagnostic, quoted, suggest};
use crate::model::{Condition, Constant, Kind, Operator, ParameterId, StateId};
use crate::syntax::{self, Dialect, Name, Operand, Spanned};

impl Checker<'_> {
    pub(super) fn condition(
        &mut self,
        scope: StateId,
        written: &syntax::Condition,
    ) -> Option<Condition> {
        match written {
            syntax::Condition::InState(name) => {
                Some(Condition::Active(self.resolve_state(scope, name)?, true))
            }
            syntax::Condition::NotInState(name) => {
                Some(Condition::Active(self.resolve_state(scope, name)?, false))
            }
            syntax::Condition::Flag(name) => self.flag(name),
            &syntax::Condition::NotFlag(span, ref name) => {
                self.flag(name)?;
                let (parameter, value) = (self.parameter(name)?, Operator::Equal);
                self.can_compare(parameter, Spanned { value, span })
                    .then_some(Condition::Flag(parameter, false))
            }
            syntax::Condition::Compare(name, operator, operand) => {
                self.comparison(name, *operator, operand)
            }
        }
    }

    fn parameter(&mut self, name: &Name) -> Option<ParameterId> {
        if let Some(&parameter) = self.parameters.get(name.value.as_str()) {
            return parameter;
        }
        self.unknown("parameter", name, |checker| {
            checker.suggest_parameter(&name.value)
        });
        None
    }

    fn suggest_parameter(&self, written: &str) -> String {
        // The closest name to `!seen` is `seen`, which means the opposite.
        let negated = ["!", "~", "not "]
            .into_iter()
            .find_map(|not| written.strip_prefix(not));
        if let Some(name) = negated {
            let example = format!("{{ \"{}\", \"==\", false }}", name.trim());
            return format!("to test that a bool is false, write {}", quoted(&example));
        }
        if matches!(written, "timeInState" | "time_in_state") {
            let wait = self.dialect.pick("minimumTimeInState = 3", "after 3s");
            return format!("to wait, give the transition `{wait}`");
        }
        let declared = self.source.parameters.iter();
        let names = declared.map(|parameter| parameter.name.value.as_str());
        suggest(written, "parameters", names)
    }

    fn flag(&mut self, name: &Name) -> Option<Condition> {
        let parameter = self.parameter(name)?;
        let kind = self.machine[parameter].kind;
        if matches!(kind, Kind::Bool | Kind::Trigger) {
            return Some(Condition::Flag(parameter, true));
        }
        let text = &name.value;
        let example = self
            .dialect
            .pick(format!("{{ \"{text}\", \">\", 0 }}"), format!("{text} > 0"));
        self.error(
            name.span,
            format!(
                "{} is {}, so it needs a comparison",
                quoted(text),
                self.kind_text(kind)
            ),
            format!("compare it with something, as in {}", quoted(&example)),
        );
        None
    }

    fn comparison(
        &mut self,
        name: &Name,
        operator: Spanned<Operator>,
        operand: &Operand,
    ) -> Option<Condition> {
        let left = self.parameter(name);
        let left = left.filter(|&left| self.can_compare(left, operator));
        match operand {
            Operand::Literal(literal) => {
                let (left, operator) = (left?, operator.value);
                Some(
                    match self.constant(name, self.machine[left].kind, *literal)? {
                        Constant::Float(right) => Condition::Float(left, operator, right),
                        Constant::Int(right) => Condition::Int(left, operator, right),
                        Constant::Bool(right) => {
                            Condition::Flag(left, right == (operator == Operator::Equal))
                        }
                    },
                )
            }
            Operand::Parameter(other) => {
                let right = self.other_parameter(other);
                let (left, right) = (left?, right?);
                let kinds = [left, right].map(|parameter| self.machine[parameter].kind);
                if kinds[0] == kinds[1] {
                    return Some(Condition::Pair(left, operator.value, right));
                }
                let [left_kind, right_kind] = kinds.map(|kind| self.kind_text(kind));
                self.error(
                    other.span,
                    format!(
                        "{} is {left_kind}, but {} is {right_kind}",
                        quoted(&name.value),
                        quoted(&other.value)
                    ),
                    "only parameters of the same type can be compared",
                );
                None
            }
        }
    }

    /// In a file, text on the right is a parameter's name, so `"20"` and `"true"` arrive here.
    fn other_parameter(&mut self, name: &Name) -> Option<ParameterId> {
        let text = name.value.trim();
        let number = text.replace(',', ".");
        let literal = match text {
            _ if self.dialect == Dialect::Rust
                || self.parameters.contains_key(name.value.as_str()) =>
            {
                None
            }
            "true" | "false" => Some(text),
            _ => number
                .parse()
                .is_ok_and(f64::is_finite)
                .then_some(number.as_str()),
        };
        let Some(literal) = literal else {
            return self.parameter(name);
        };
        self.error(
            name.span,
            format!(
                "{} is in quotes, so it is read as the name of a parameter",
                quoted(text)
            ),
            format!("write {} without quotes", quoted(literal)),
        );
        None
    }

    fn can_compare(&mut self, parameter: ParameterId, operator: Spanned<Operator>) -> bool {
        let declared = &self.machine[parameter];
        let (name, shown) = (&declared.name.value, quoted(&declared.name.value));
        let is_equality = matches!(operator.value, Operator::Equal | Operator::NotEqual);
        let (message, help) = match declared.kind {
            Kind::Trigger => {
                let alone = self
                    .dialect
                    .pick(format!("{{ \"{name}\" }}"), format!("if {name}"));
                (
                    format!("{shown} is a trigger, so it can only be waited for"),
                    format!(
                        "write {}; for something that can also be false, use a bool",
                        quoted(&alone)
                    ),
                )
            }
            Kind::Bool if !is_equality => (
                format!(
                    "{shown} is a bool, so it cannot be compared with `{}`",
                    operator.value.symbol(self.dialect)
                ),
                format!("use `==` or `{}`", Operator::NotEqual.symbol(self.dialect)),
            ),
            _ => return true,
        };
        let error =
            Diagnostic::error(operator.span, message).related(declared.name.span, "declared here");
        self.errors.push(error.help(help));
        false
    }
}
