//! What to say about a value of the wrong type.

use crate::check::Checker;
use crate::diagnostic::quoted;
use crate::model::{Expr, Node, ParameterId, Type};

impl Checker {
    pub(super) fn type_text(&self, ty: Type) -> String {
        match ty {
            Type::Bool => "a bool".to_owned(),
            Type::Int => self.dialect.pick("an int", "an i32").to_owned(),
            Type::Float => self.dialect.pick("a float", "an f32").to_owned(),
            Type::Enum(parameter) => {
                format!("a value of {}", quoted(&self.machine[parameter].name.value))
            }
        }
    }

    /// "`health` is a float", or "this is a float".
    pub(super) fn description(&self, value: &Expr) -> String {
        let (name, ty) = match value.node {
            Node::Parameter(id) => (
                quoted(&self.machine[id].name.value),
                self.kind_text(self.machine[id].kind).to_owned(),
            ),
            Node::Formula(id) => (
                quoted(&self.machine[id].name.value),
                self.type_text(value.ty),
            ),
            _ => ("this".to_owned(), self.type_text(value.ty)),
        };
        format!("{name} is {ty}")
    }

    /// How to make something of the type `wanted` out of `value`.
    pub(super) fn conversion(&self, value: &Expr, wanted: Type) -> String {
        let name = match value.node {
            Node::Parameter(_) | Node::Formula(_) => self.machine.expr_text(value),
            _ => "...".to_owned(),
        };
        let first = |parameter: ParameterId| &self.machine[parameter].values[0].value;
        let (advice, example) = match (value.ty, wanted) {
            (_, Type::Enum(parameter)) => ("name one of its values", first(parameter).clone()),
            (Type::Enum(parameter), Type::Bool) => (
                "compare it with a value",
                format!("{name} == {}", first(parameter)),
            ),
            (Type::Enum(parameter), _) => (
                "give each value a number",
                self.dialect.pick(
                    format!("lookup({name}, {} = 1, ...)", first(parameter)),
                    format!("match {name} {{ {} => 1, ... }}", first(parameter)),
                ),
            ),
            (_, Type::Bool) => ("compare it with something", format!("{name} > 0")),
            (Type::Bool, _) => (
                "choose between two numbers",
                self.dialect.pick(
                    format!("if({name}, 1, 0)"),
                    format!("if {name} {{ 1 }} else {{ 0 }}"),
                ),
            ),
            _ => (
                "make it whole with `floor` or `round`",
                format!("round({name})"),
            ),
        };
        format!("{advice}, as in {}", quoted(&example))
    }
}
