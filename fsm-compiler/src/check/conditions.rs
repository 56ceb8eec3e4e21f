//! Conditions, and whether they suit their parameters' types.

use super::Checker;
use crate::diagnostic::{Diagnostic, quoted, suggest};
use crate::model::{Constant, Expr, Kind, Node, Operator, ParameterId, StateId, Type};
use crate::syntax::{self, Dialect, Name, Operand, Span, Spanned};

impl Checker<'_> {
    pub(super) fn condition(
        &mut self,
        scope: StateId,
        written: &Spanned<syntax::Condition>,
    ) -> Option<Expr> {
        let test = |node| Expr {
            node,
            ty: Type::Bool,
            span: written.span,
        };
        let not = |node| Node::Not(Box::new(test(node)));
        Some(test(match &written.value {
            syntax::Condition::InState(name) => Node::InState(self.resolve_state(scope, name)?),
            syntax::Condition::NotInState(name) => {
                not(Node::InState(self.resolve_state(scope, name)?))
            }
            syntax::Condition::Flag(name) => self.flag(name)?,
            &syntax::Condition::NotFlag(span, ref name) => {
                let flag = self.flag(name)?;
                let (parameter, value) = (self.parameter(name)?, Operator::Equal);
                self.can_compare(parameter, Spanned { value, span })
                    .then(|| not(flag))?
            }
            syntax::Condition::Compare(name, operator, operand) => {
                self.comparison(name, *operator, operand)?
            }
            syntax::Condition::Expr(_) => return None,
        }))
    }

    fn read(&self, parameter: ParameterId, span: Span) -> Box<Expr> {
        Box::new(Expr {
            node: Node::Parameter(parameter),
            ty: self.machine.type_of(parameter),
            span,
        })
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

    fn flag(&mut self, name: &Name) -> Option<Node> {
        let parameter = self.parameter(name)?;
        let kind = self.machine[parameter].kind;
        if matches!(kind, Kind::Bool | Kind::Trigger) {
            return Some(Node::Parameter(parameter));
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
    ) -> Option<Node> {
        let left = self.parameter(name);
        let left = left.filter(|&left| self.can_compare(left, operator));
        match operand {
            Operand::Literal(literal) => {
                let (left, operator) = (left?, operator.value);
                Some(
                    match self.constant(name, self.machine[left].kind, *literal)? {
                        Constant::Bool(right) if right == (operator == Operator::Equal) => {
                            Node::Parameter(left)
                        }
                        Constant::Bool(_) => Node::Not(self.read(left, name.span)),
                        right => {
                            let left = self.read(left, name.span);
                            let right = Expr {
                                node: Node::Constant(right),
                                ty: left.ty,
                                span: literal.span,
                            };
                            Node::Compare(left, operator, Box::new(right))
                        }
                    },
                )
            }
            Operand::Name(other) => {
                let right = self.other_parameter(other);
                let (left, right) = (left?, right?);
                let kinds = [left, right].map(|parameter| self.machine[parameter].kind);
                if kinds[0] == kinds[1] {
                    return Some(Node::Compare(
                        self.read(left, name.span),
                        operator.value,
                        self.read(right, other.span),
                    ));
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
