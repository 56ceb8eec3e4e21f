//! The built-in functions.

use super::{Expected, shared_type, widened};
use crate::check::Checker;
use crate::diagnostic::{Diagnostic, quoted, suggest};
use crate::model::{Expr, Function, Node, ParameterId, StateId, Type};
use crate::syntax::{self, Argument, Dialect, Name};

impl Checker {
    pub(super) fn call(
        &mut self,
        scope: StateId,
        expected: Expected,
        name: &Name,
        arguments: &[Argument],
    ) -> Option<(Node, Type)> {
        let function = self.function(name)?;
        self.check_arguments(function, name, arguments)?;
        let values = arguments.iter().map(|argument| &argument.value);
        let (checked, ty) = match function {
            Function::Min | Function::Max | Function::Abs | Function::Clamp => {
                let numbers = self.each(scope, values, Self::number)?;
                self.unify(numbers)?
            }
            Function::Floor | Function::Round => {
                (self.each(scope, values, Self::number)?, Type::Int)
            }
            Function::Random => {
                let numbers = self.each(scope, values, Self::number)?.into_iter();
                (
                    numbers.map(|it| widened(it, Type::Float)).collect(),
                    Type::Float,
                )
            }
            Function::RandomInt => (self.each(scope, values, Self::int)?, Type::Int),
            Function::If => {
                let condition = self.boolean(scope, &arguments[0].value);
                let (mut branches, ty) = self.branches(scope, expected, &arguments[1..])?;
                branches.insert(0, condition?);
                (branches, ty)
            }
            Function::Lookup => self.lookup(scope, expected, name, arguments)?,
        };
        Some((Node::Call(function, checked), ty))
    }

    fn function(&mut self, name: &Name) -> Option<Function> {
        let dialect = self.dialect;
        let found = Function::ALL
            .into_iter()
            .find(|it| it.name(dialect) == name.value);
        found.or_else(|| {
            let known = Function::ALL.into_iter().map(|it| it.name(dialect));
            let known = known.chain((dialect == Dialect::Lua).then_some("inState"));
            let help = match name.value.as_str() {
                "notInState" => "write `not inState(...)`".to_owned(),
                written => suggest(written, "functions", known),
            };
            self.refuse(
                name.span,
                format!("unknown function {}", quoted(&name.value)),
                help,
            )
        })
    }

    fn check_arguments(
        &mut self,
        function: Function,
        name: &Name,
        arguments: &[Argument],
    ) -> Option<()> {
        let (counts, takes, example) = match function {
            Function::Abs | Function::Floor | Function::Round => (1..=1, "1 argument", "x"),
            Function::Min | Function::Max => (2..=2, "2 arguments", "a, b"),
            Function::Random | Function::RandomInt => (2..=2, "2 arguments", "low, high"),
            Function::Clamp => (3..=3, "3 arguments", "x, low, high"),
            Function::If => (3..=3, "3 arguments", "condition, a, b"),
            Function::Lookup => (2..=usize::MAX, "at least 2 arguments", "level, a, b, ..."),
        };
        let help = || format!("write `{}({example})`", name.value);
        if !counts.contains(&arguments.len()) {
            let message = format!(
                "`{}` takes {takes}, but this has {}",
                name.value,
                arguments.len()
            );
            return self.refuse(name.span, message, help());
        }
        let unlabelled = if function == Function::Lookup {
            &arguments[..1]
        } else {
            arguments
        };
        match unlabelled
            .iter()
            .find_map(|argument| argument.label.as_ref())
        {
            Some(label) => self.refuse(
                label.span,
                "this argument cannot have a name",
                format!("{}; to compare, use `==`", help()),
            ),
            None => Some(()),
        }
    }

    /// The alternatives of an `if` or a `lookup`, and their type.
    fn branches(
        &mut self,
        scope: StateId,
        expected: Expected,
        written: &[Argument],
    ) -> Option<(Vec<Expr>, Type)> {
        let expected = match expected {
            Expected::NoEnum => self.enum_among(written),
            _ => expected,
        };
        let values = written.iter().map(|argument| &argument.value);
        let check =
            |checker: &mut Self, scope, value: &syntax::Expr| checker.expr(scope, expected, value);
        let branches = self.each(scope, values, check)?;
        self.unify(branches)
    }

    /// Gives `values`, of which there is at least one, the type that they share.
    fn unify(&mut self, values: Vec<Expr>) -> Option<(Vec<Expr>, Type)> {
        let first = &values[0];
        let mut ty = first.ty;
        for value in &values[1..] {
            let Some(shared) = shared_type(ty, value.ty) else {
                let [one, other] = [first.ty, value.ty].map(|ty| self.type_text(ty));
                self.errors.push(
                    Diagnostic::error(
                        value.span,
                        format!("this is {other}, but the first alternative is {one}"),
                    )
                    .related(first.span, "the first one is here")
                    .help("all must be numbers, or bools, or values of one enum"),
                );
                return None;
            };
            ty = shared;
        }
        Some((values.into_iter().map(|it| widened(it, ty)).collect(), ty))
    }

    fn lookup(
        &mut self,
        scope: StateId,
        expected: Expected,
        name: &Name,
        arguments: &[Argument],
    ) -> Option<(Vec<Expr>, Type)> {
        let (key, entries) = (&arguments[0].value, &arguments[1..]);
        let key = self.expr(scope, Expected::NoEnum, key);
        let branches = self.branches(scope, expected, entries);
        let key = key?;
        let positions = match (
            key.ty,
            entries.iter().find_map(|entry| entry.label.as_ref()),
        ) {
            (Type::Enum(parameter), _) => self.positions(parameter, name, entries)?,
            (Type::Int, None) => (0..entries.len()).collect(),
            (Type::Int, Some(label)) => {
                let message = format!(
                    "the key is {}, so its entries have no names",
                    self.type_text(key.ty)
                );
                return self.refuse(
                    label.span,
                    message,
                    "list them in order, as in `lookup(level, 10, 20, 40)`",
                );
            }
            (Type::Bool | Type::Float, _) => {
                let noun = format!("{} or an enum", self.type_text(Type::Int));
                self.mismatch(&key, &noun, Type::Int);
                return None;
            }
        };
        let (branches, ty) = branches?;
        let mut placed: Vec<_> = positions.into_iter().zip(branches).collect();
        placed.sort_by_key(|&(position, _)| position);
        let entries = placed.into_iter().map(|(_, entry)| entry);
        Some(([key].into_iter().chain(entries).collect(), ty))
    }

    /// For each of `entries`, the position of the value of `parameter` that it is for.
    fn positions(
        &mut self,
        parameter: ParameterId,
        call: &Name,
        entries: &[Argument],
    ) -> Option<Vec<usize>> {
        let mut named = vec![None; self.machine[parameter].values.len()];
        let mut positions = Vec::new();
        for entry in entries {
            let Some(label) = &entry.label else {
                let first = &self.machine[parameter].values[0].value;
                let example = self.dialect.pick(
                    format!("{first} = 1"),
                    format!("match ... {{ {first} => 1, ... }}"),
                );
                let help = format!(
                    "with an enum as the key, write each as in {}",
                    quoted(&example)
                );
                return self.refuse(
                    entry.value.span,
                    "this entry does not say which value it is for",
                    help,
                );
            };
            let position = usize::from(self.enum_value(parameter, label)?);
            if let Some(first) = named[position].replace(label.span) {
                let error = Diagnostic::error(
                    label.span,
                    format!("{} has two entries", quoted(&label.value)),
                );
                self.errors.push(
                    error
                        .related(first, "the other one is here")
                        .help("remove one of them"),
                );
                return None;
            }
            positions.push(position);
        }
        let Some(missing) = named.iter().position(Option::is_none) else {
            return Some(positions);
        };
        let declared = &self.machine[parameter];
        let message = format!(
            "there is no entry for {}",
            quoted(&declared.values[missing].value)
        );
        self.refuse(
            call.span,
            message,
            format!(
                "each value of {} needs exactly one",
                quoted(&declared.name.value)
            ),
        )
    }
}
