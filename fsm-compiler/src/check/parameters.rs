//! Parameters, and which keys suit which type.

use super::Checker;
use super::declarations::Namespace;
use crate::diagnostic::{Diagnostic, quoted};
use crate::limits;
use crate::model::{Combine, Constant, Kind, Parameter, ParameterId};
use crate::syntax::{self, Name, Operand, Reading, Span};

impl Checker {
    pub(super) fn declare_parameters(&mut self, parameters: &[syntax::Parameter]) {
        let mut namespace = Namespace::of("parameter");
        let mut declared = Vec::new();
        for written in parameters {
            let name = &written.name;
            self.errors
                .extend(namespace.declare(name, &name.value).err());
            let Some(parameter) = self.declare_parameter(written) else {
                self.reading = Reading::Damaged;
                self.parameters.insert(name.value.clone(), None);
                self.vocabulary.declare_broken(&name.value);
                continue;
            };
            let id = ParameterId(self.machine.parameters.len());
            self.machine.parameters.push(parameter);
            self.learn_parameter(id);
            self.check_default(id, written);
            declared.push((id, written));
        }
        // A trigger may carry a parameter that is declared after it.
        for (id, written) in declared {
            if self.machine[id].kind == Kind::Trigger {
                self.machine.parameters[id.0].carries = self.carried(written);
            }
        }
    }

    /// Lets references find `id`.
    pub(super) fn learn_parameter(&mut self, id: ParameterId) {
        let parameter = &self.machine[id];
        // Uses of a name declared twice could mean either type, so they go unchecked.
        self.parameters
            .entry(parameter.name.value.clone())
            .and_modify(|id| *id = None)
            .or_insert(Some(id));
        self.vocabulary.declare_parameter(id, parameter);
    }

    /// `None` if its type is unknown, or is an enum whose values are.
    fn declare_parameter(&mut self, written: &syntax::Parameter) -> Option<Parameter> {
        let allow = self.allowed(&written.allow);
        let (name, kind) = (&written.name, written.kind?);
        self.check_keys(written, kind);
        let [min, max] = [written.min, written.max].map(|bound| {
            let bound = bound.filter(|_| matches!(kind, Kind::Float | Kind::Int))?;
            self.constant(name, kind, bound)
        });
        let buffer = written.buffer.filter(|_| kind == Kind::Trigger);
        Some(Parameter {
            name: name.clone(),
            docs: written.docs.clone(),
            kind,
            default: match kind {
                Kind::Float | Kind::Timer => Constant::Float(0.0),
                Kind::Int => Constant::Int(0),
                Kind::Bool | Kind::Trigger => Constant::Bool(false),
                Kind::Enum => Constant::Enum(0),
            },
            values: match kind {
                Kind::Enum => self.values(written)?,
                _ => Vec::new(),
            },
            min,
            max,
            buffer: buffer.and_then(|seconds| self.seconds(seconds)),
            carries: None,
            formerly: written
                .formerly
                .iter()
                .map(|name| name.value.clone())
                .collect(),
            allow,
        })
    }

    fn check_keys(&mut self, written: &syntax::Parameter, kind: Kind) {
        let numbers = (
            matches!(kind, Kind::Float | Kind::Int),
            self.dialect.pick("floats and ints", "f32 and i32"),
        );
        let (enums, triggers) = (
            (kind == Kind::Enum, "enums"),
            (kind == Kind::Trigger, "triggers"),
        );
        let keys = [
            ("values", written.values.as_ref().map(|it| it.span), enums),
            ("min", written.min.map(|it| it.span), numbers),
            ("max", written.max.map(|it| it.span), numbers),
            ("buffer", written.buffer.map(|it| it.span), triggers),
            (
                "carries",
                written.carries.as_ref().map(|it| it.span),
                triggers,
            ),
            ("combine", written.combine.map(|it| it.span), triggers),
        ];
        for (key, span, (suits, kinds)) in keys {
            if let Some(span) = span.filter(|_| !suits) {
                let (name, kind) = (quoted(&written.name.value), self.kind_text(kind));
                let message = format!("{name} is {kind}, so it cannot have `{key}`");
                self.error(
                    span,
                    message,
                    format!("`{key}` is for {kinds}; remove it, or change the type"),
                );
            }
        }
    }

    fn values(&mut self, written: &syntax::Parameter) -> Option<Vec<Name>> {
        let values = written.values.as_ref().map_or(&[][..], |it| &it.value);
        if written.reading == Reading::Damaged {
            return None;
        }
        if values.is_empty() {
            let span = written
                .values
                .as_ref()
                .map_or(written.name.span, |it| it.span);
            let example = self
                .dialect
                .pick("values = { \"Day\", \"Night\" }", "enum { Day, Night }");
            let message = format!("the enum {} has no values", quoted(&written.name.value));
            return self.refuse(span, message, format!("list them, as in `{example}`"));
        }
        if let Some(extra) = values.get(limits::ENUM_VALUES) {
            let message = format!("an enum can have at most {} values", limits::ENUM_VALUES);
            return self.refuse(extra.span, message, "number them, and use an int");
        }
        let mut namespace = Namespace::of("value");
        for value in values {
            self.errors
                .extend(namespace.declare(value, &value.value).err());
        }
        Some(values.to_vec())
    }

    fn check_default(&mut self, id: ParameterId, written: &syntax::Parameter) {
        let (name, kind) = (&written.name, self.machine[id].kind);
        let (default, span) = match &written.default {
            // The default may be the key that could not be read.
            None if written.reading == Reading::Damaged => return,
            None => (Some(self.machine[id].default), name.span),
            Some(Operand::Literal(literal)) => (self.constant(name, kind, *literal), literal.span),
            Some(Operand::Name(value)) if kind == Kind::Enum => {
                (self.enum_value(id, value).map(Constant::Enum), value.span)
            }
            Some(Operand::Name(value)) => {
                let message = format!(
                    "{} is {}, but this is a name",
                    quoted(&name.value),
                    self.kind_text(kind)
                );
                return self.error(value.span, message, "only an enum starts as a named value");
            }
        };
        if let Some(default) = default {
            self.machine.parameters[id.0].default = default;
            self.check_bounds(id, written, span);
        }
    }

    /// `span` is that of the default, or of the name if there is none.
    fn check_bounds(&mut self, id: ParameterId, written: &syntax::Parameter, span: Span) {
        let parameter = &self.machine[id];
        let name = quoted(&parameter.name.value);
        if let (Kind::Timer, Constant::Float(seconds)) = (parameter.kind, parameter.default)
            && !(0.0..=limits::TIMER_SECONDS).contains(&seconds)
        {
            let message = format!("{name} is a timer, which cannot hold {seconds}");
            return self.error(
                span,
                message,
                format!("it holds from 0 to {} seconds", limits::TIMER_SECONDS),
            );
        }
        let text = |constant| {
            self.machine
                .constant_text(constant, self.machine.type_of(id))
        };
        let min = parameter.min.zip(written.min.map(|it| it.span));
        let max = parameter.max.zip(written.max.map(|it| it.span));
        let (side, (bound, bound_span)) = match (min, max) {
            (Some((min, min_span)), Some((max, max_span))) if is_below(max, min) => {
                let message = format!("the `max` of {name} is below its `min`");
                let error =
                    Diagnostic::error(max_span, message).related(min_span, "the `min` is here");
                return self.errors.push(error.help("swap them"));
            }
            (Some(min), _) if is_below(parameter.default, min.0) => ("below its `min`", min),
            (_, Some(max)) if is_below(max.0, parameter.default) => ("above its `max`", max),
            _ => return,
        };
        let message = format!(
            "{name} starts as {}, which is {side}",
            text(parameter.default)
        );
        let help = format!(
            "give it a default within its bounds, such as {}",
            text(bound)
        );
        self.errors.push(
            Diagnostic::error(span, message)
                .related(bound_span, "the bound is here")
                .help(help),
        );
    }

    fn carried(&mut self, written: &syntax::Parameter) -> Option<(ParameterId, Combine)> {
        let Some(name) = &written.carries else {
            let combine = written
                .combine
                .filter(|_| written.reading == Reading::Whole)?;
            return self.refuse(
                combine.span,
                "`combine` needs `carries`",
                "name the parameter whose values it combines, or remove this",
            );
        };
        let carried = self.parameter(name)?;
        let (shown, kind) = (quoted(&name.value), self.machine[carried].kind);
        match (kind, written.combine) {
            (Kind::Trigger, _) => self.refuse(
                name.span,
                format!("{shown} is a trigger, so it cannot be carried"),
                "name a parameter that holds a value; to fire a second trigger, use a reaction",
            ),
            (Kind::Bool | Kind::Enum, Some(combine)) if combine.value != Combine::Last => self
                .refuse(
                    combine.span,
                    format!(
                        "{shown} is {}, so its values cannot be combined in this way",
                        self.kind_text(kind)
                    ),
                    "`max`, `min` and `sum` are for numbers; remove this, and the last value wins",
                ),
            (_, combine) => Some((carried, combine.map(|it| it.value).unwrap_or_default())),
        }
    }
}

fn is_below(one: Constant, other: Constant) -> bool {
    match (one, other) {
        (Constant::Float(one), Constant::Float(other)) => one < other,
        (Constant::Int(one), Constant::Int(other)) => one < other,
        _ => false,
    }
}
