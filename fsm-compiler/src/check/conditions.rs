//! Conditions, and whether the simple ones suit their parameters' types.

use super::expr::Place;
use super::scope::Spelling;
use super::{Checker, Symbol};
use crate::diagnostic::{Diagnostic, quoted, suggest};
use crate::model::{Constant, Expr, Kind, Node, Operator, ParameterId, StateId, Type};
use crate::syntax::{self, Condition, Dialect, Name, Operand, Span, Spanned};

impl Checker {
    /// Those without errors, with each outermost `and` split.
    pub(super) fn conditions(
        &mut self,
        scope: StateId,
        written: &[Spanned<Condition>],
    ) -> Vec<Expr> {
        let mut conditions = Vec::new();
        for condition in written {
            match &condition.value {
                Condition::Expr(expr) => self.split(scope, expr, &mut conditions),
                _ => conditions.extend(self.simple_condition(scope, condition)),
            }
        }
        conditions
    }

    fn split(&mut self, scope: StateId, written: &syntax::Expr, conditions: &mut Vec<Expr>) {
        let mut pending = vec![written];
        while let Some(part) = pending.pop() {
            if let syntax::Node::All(parts) = &part.value {
                pending.extend(parts.iter().rev());
            } else if let Some(condition) = self.boolean(scope, part) {
                conditions.extend(self.admit(Place::Condition, condition));
            }
        }
    }

    fn simple_condition(&mut self, scope: StateId, written: &Spanned<Condition>) -> Option<Expr> {
        let test = |node| Expr {
            node,
            ty: Type::Bool,
            span: written.span,
        };
        let not = |node| Node::Not(Box::new(test(node)));
        let mut active = |name| {
            self.resolve_state(scope, name, Spelling::Declared)
                .map(Node::InState)
        };
        Some(test(match &written.value {
            Condition::InState(name) => active(name)?,
            Condition::NotInState(name) => not(active(name)?),
            Condition::Flag(name) => self.flag(name)?,
            Condition::NotFlag(_, name) => not(self.flag(name)?),
            Condition::Compare(name, operator, operand) => {
                self.simple_comparison(name, *operator, operand)?
            }
            Condition::Expr(_) => return None,
        }))
    }

    fn read(&self, parameter: ParameterId, span: Span) -> Box<Expr> {
        Box::new(Expr {
            node: Node::Parameter(parameter),
            ty: self.machine.type_of(parameter),
            span,
        })
    }

    /// The parameter that was declared as `name`.
    pub(super) fn parameter(&mut self, name: &Name) -> Option<ParameterId> {
        if let Some(&parameter) = self.parameters.get(&name.value) {
            self.mention(&name.value, name.span, Symbol::Parameter(parameter?));
            return parameter;
        }
        if self.vocabulary.is_formula(&name.value) {
            let message = format!("{} is a formula, not a parameter", quoted(&name.value));
            let example = quoted(&format!("conditions = \"{}\"", name.value));
            let help = self.dialect.pick(
                format!("a formula can only be read, in an expression such as {example}"),
                "a formula can only be read".to_owned(),
            );
            return self.refuse(name.span, message, help);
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
            let example = format!("\"not {}\"", name.trim());
            return format!("write {}, without braces of its own", quoted(&example));
        }
        if written.contains(" and ") || written.contains(" or ") {
            return "an expression has no braces of its own; remove them".to_owned();
        }
        let declared = self.machine.parameters.iter();
        let names = declared.map(|parameter| parameter.name.value.as_str());
        self.advice_on_time(written)
            .unwrap_or_else(|| suggest(written, "parameters", names))
    }

    /// For the name that other tools give to a state's clock.
    pub(super) fn advice_on_time(&self, written: &str) -> Option<String> {
        let wait = self.dialect.pick("minimumTimeInState = 3", "after 3s");
        matches!(written, "timeInState" | "time_in_state")
            .then(|| format!("to wait, give the transition `{wait}`"))
    }

    fn flag(&mut self, name: &Name) -> Option<Node> {
        let parameter = self.parameter(name)?;
        let kind = self.machine[parameter].kind;
        if matches!(kind, Kind::Bool | Kind::Trigger) {
            return Some(Node::Parameter(parameter));
        }
        let text = &name.value;
        let example = match (self.machine[parameter].values.first(), self.dialect) {
            (None, Dialect::Lua) => format!("{{ \"{text}\", \">\", 0 }}"),
            (None, Dialect::Rust) => format!("{text} > 0"),
            (Some(first), Dialect::Lua) => format!("{{ \"{text}\", \"==\", \"{}\" }}", first.value),
            (Some(first), Dialect::Rust) => format!("{text} == {}", first.value),
        };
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

    fn simple_comparison(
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
                if let Some(left) = left.filter(|&left| self.machine[left].kind == Kind::Enum) {
                    let value = Constant::Enum(self.enum_value(left, other)?);
                    let left = self.read(left, name.span);
                    let right = Expr {
                        node: Node::Constant(value),
                        ty: left.ty,
                        span: other.span,
                    };
                    return Some(Node::Compare(left, operator.value, Box::new(right)));
                }
                // What follows a broken or misspelt enum may be one of its values.
                if left.is_none()
                    && (self.parameters.get(&name.value) == Some(&None)
                        || self.enum_with(&other.value).is_some())
                {
                    return None;
                }
                let right = self.other_parameter(other);
                let (left, right) = (left?, right?);
                let kinds = [left, right].map(|parameter| self.machine[parameter].kind);
                if kinds[0] == kinds[1]
                    || kinds
                        .iter()
                        .all(|kind| matches!(kind, Kind::Float | Kind::Timer))
                {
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
                    self.dialect.pick("in braces, both need the same type; an expression such as `\"ammo < range\"` can mix numbers", "only parameters of the same type can be compared"),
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
                let [fired, unfired] = self
                    .dialect
                    .pick(
                        [format!("\"{name}\""), format!("\"not {name}\"")],
                        [format!("if {name}"), format!("if !{name}")],
                    )
                    .map(|example| quoted(&example));
                (
                    format!("{shown} is a trigger, so it has no value to compare"),
                    format!("write {fired} or {unfired}"),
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
