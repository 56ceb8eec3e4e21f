//! The functions that a scenario can call, and what their arguments must be.

use std::collections::HashMap;
use std::sync::Arc;

use fsm_compiler::check::ConditionChecker;
use fsm_compiler::diagnostic::{Diagnostic, closest, quoted, suggest};
use fsm_compiler::model::{Constant, Expr, Kind, Machine, Parameter, ParameterId, StateId};
use fsm_compiler::names;
use fsm_compiler::syntax::Span;
use mlua::Value;
use unicode_normalization::UnicodeNormalization;

use super::session::Complaint;
use crate::limits;
use crate::scenario::Command;
use crate::source::SourceMap;

#[derive(Clone, Copy)]
pub(super) enum Verb {
    Set,
    Fire,
    Update,
    Settle,
    Force,
    Push,
    Pop,
    Clear,
    Stop,
    Restore,
    During,
    Seed,
    Expect,
    ExpectThat,
}

impl Verb {
    pub const ALL: [Self; 14] = [
        Self::Set,
        Self::Fire,
        Self::Update,
        Self::Settle,
        Self::Force,
        Self::Push,
        Self::Pop,
        Self::Clear,
        Self::Stop,
        Self::Restore,
        Self::During,
        Self::Seed,
        Self::Expect,
        Self::ExpectThat,
    ];

    pub fn name(self) -> &'static str {
        self.usage().split('(').next().unwrap_or_default()
    }

    pub fn usage(self) -> &'static str {
        match self {
            Self::Set => "set(parameter, value)",
            Self::Fire => "fire(trigger [, value])",
            Self::Update => "update(seconds [, count])",
            Self::Settle => "settle(seconds)",
            Self::Force => "force(state)",
            Self::Push => "push(state)",
            Self::Pop => "pop(state)",
            Self::Clear => "clear()",
            Self::Stop => "stop()",
            Self::Restore => "restore(snapshot)",
            Self::During => "during(callback [, run], call, ...)",
            Self::Seed => "seed(number)",
            Self::Expect => "expect(state)",
            Self::ExpectThat => "expectThat(condition)",
        }
    }
}

/// The names of one machine.
pub(super) struct Vocabulary {
    checker: ConditionChecker,
    /// By Rust's spelling, in which `wasHit` and `was_hit` are one.
    parameters: HashMap<String, ParameterId>,
    /// By full path, and by each shorter end of it.
    states: HashMap<String, Vec<StateId>>,
}

impl Vocabulary {
    pub fn new(machine: Machine) -> Self {
        let key = |id: ParameterId| (names::snake(&machine[id].name.value), id);
        let mut states: HashMap<String, Vec<StateId>> = HashMap::new();
        for id in machine.state_ids().skip(1) {
            let path = &machine[id].path;
            let starts = path.match_indices('.').map(|(dot, _)| dot + 1);
            for start in starts.chain([0]) {
                states.entry(path[start..].to_owned()).or_default().push(id);
            }
        }
        Self {
            parameters: machine.parameter_ids().map(key).collect(),
            states,
            checker: ConditionChecker::new(machine),
        }
    }

    pub fn machine(&self) -> &Machine {
        self.checker.machine()
    }

    /// What a call on `line` asks for, or else its errors.
    pub fn command(
        &mut self,
        verb: Verb,
        arguments: &[Value],
        line: Span,
        sources: &mut SourceMap,
    ) -> Result<Command, Vec<Diagnostic>> {
        let (Verb::ExpectThat, [Value::String(text)]) = (verb, arguments) else {
            return self
                .simple_command(verb, arguments)
                .map_err(|complaint| vec![complaint.at(line)]);
        };
        self.condition(&text.to_string_lossy(), line, sources)
            .map(Command::ExpectThat)
    }

    /// An expression that is given on `line`.
    pub fn condition(
        &mut self,
        text: &str,
        line: Span,
        sources: &mut SourceMap,
    ) -> Result<Expr, Vec<Diagnostic>> {
        let text: Arc<str> = text.nfc().collect::<String>().into();
        let span = &mut |bytes| sources.span_inside(line, &text, bytes);
        crate::condition(&mut self.checker, &text, span)
    }

    pub fn simple_command(&self, verb: Verb, arguments: &[Value]) -> Result<Command, Complaint> {
        Ok(match (verb, arguments) {
            (Verb::Set, [name, value]) => {
                let parameter = self.parameter(&text(name)?)?;
                Command::Set(parameter, self.constant(parameter, value)?)
            }
            (Verb::Fire, [name]) => Command::Fire(self.trigger(&text(name)?)?),
            (Verb::Fire, [name, value]) => {
                let trigger = self.trigger(&text(name)?)?;
                Command::FireWith(trigger, self.constant(self.carried(trigger)?, value)?)
            }
            (Verb::Update, [dt] | [dt, Value::Nil]) => Command::Update {
                dt: seconds(dt)?,
                count: 1,
            },
            (Verb::Update, [dt, count]) => Command::Update {
                dt: seconds(dt)?,
                count: whole(count)
                    .ok_or_else(|| mismatch("a count is a whole number, 0 or more", count))?,
            },
            (Verb::Settle, [dt]) => Command::Settle(seconds(dt)?),
            (Verb::Force, [name]) => Command::Force(self.state(&text(name)?)?),
            (Verb::Push, [name]) => Command::Push(self.state(&text(name)?)?),
            (Verb::Pop, [name]) => Command::Pop(self.state(&text(name)?)?),
            (Verb::Clear, []) => Command::Clear,
            (Verb::Stop, []) => Command::Stop,
            (Verb::Restore, [Value::String(json)]) => Command::Restore(json.to_string_lossy()),
            (Verb::Restore, [other]) => {
                return Err(mismatch("a snapshot is JSON in quotes", other));
            }
            (Verb::During, [callback, rest @ ..]) => self.during(callback, rest)?,
            // Lua reads a hexadecimal literal with its top bit set as a negative number.
            (Verb::Seed, [seed]) => Command::Seed(
                whole(seed)
                    .map(i64::cast_unsigned)
                    .ok_or_else(|| mismatch("a seed is a whole number", seed))?,
            ),
            (Verb::Expect, [name]) => Command::Expect(self.state(&text(name)?)?),
            (Verb::ExpectThat, [other]) => {
                return Err(mismatch("a condition is an expression in quotes", other));
            }
            _ => {
                return Err(Complaint::new(
                    format!("`{}` has the wrong number of arguments", verb.name()),
                    format!("write `{}`", verb.usage()),
                ));
            }
        })
    }

    pub fn parameter(&self, name: &str) -> Result<ParameterId, Complaint> {
        let known = self
            .machine()
            .parameters
            .iter()
            .map(|it| it.name.value.as_str());
        let found = self.parameters.get(&names::snake(name)).copied();
        found.ok_or_else(|| unknown("parameter", name, suggest(name, "parameters", known)))
    }

    fn trigger(&self, name: &str) -> Result<ParameterId, Complaint> {
        let parameter = self.parameter(name)?;
        match self.machine()[parameter].kind {
            Kind::Trigger => Ok(parameter),
            _ => Err(Complaint::new(
                format!("{} is not a trigger", quoted(name)),
                "give it a value with `set`",
            )),
        }
    }

    fn carried(&self, trigger: ParameterId) -> Result<ParameterId, Complaint> {
        let trigger = &self.machine()[trigger];
        trigger.carries.map(|(carried, _)| carried).ok_or_else(|| {
            Complaint::new(
                format!("{} carries no value", quoted(&trigger.name.value)),
                "leave the value out, or give the trigger `carries`",
            )
        })
    }

    fn constant(&self, parameter: ParameterId, value: &Value) -> Result<Constant, Complaint> {
        let parameter = &self.machine()[parameter];
        let (constant, takes) = match parameter.kind {
            Kind::Float | Kind::Timer => (float(value).map(Constant::Float), "a number"),
            Kind::Enum if value.is_string() => return enum_value(parameter, &text(value)?),
            Kind::Enum => (None, "one of its values, in quotes"),
            Kind::Int => (whole(value).map(Constant::Int), "a whole number of 32 bits"),
            Kind::Bool | Kind::Trigger => {
                (value.as_boolean().map(Constant::Bool), "`true` or `false`")
            }
        };
        let rule = || format!("{} takes {takes}", quoted(&parameter.name.value));
        constant.ok_or_else(|| mismatch(&rule(), value))
    }

    /// A full path, or else an end of a path that only one state has.
    pub fn state(&self, name: &str) -> Result<StateId, Complaint> {
        let path = |id: StateId| self.machine()[id].path.as_str();
        let candidates = self.states.get(name).map_or(&[][..], Vec::as_slice);
        match (candidates.iter().find(|&&id| path(id) == name), candidates) {
            (Some(&state), _) | (None, &[state]) => Ok(state),
            (None, &[one, other, ..]) => Err(Complaint::new(
                format!("more than one state is called {}", quoted(name)),
                format!(
                    "write its path, such as {} or {}",
                    quoted(path(one)),
                    quoted(path(other))
                ),
            )),
            (None, []) => {
                let states = self.machine().states[1..].iter();
                let help = match closest(name, states.clone().map(|it| it.name.value.as_str())) {
                    Some(similar) => format!("did you mean {}?", quoted(similar)),
                    None => suggest(name, "states", states.map(|it| it.path.as_str())),
                };
                Err(unknown("state", name, help))
            }
        }
    }
}

/// In Unicode's composed form, as a machine's names are.
pub(super) fn text(value: &Value) -> Result<String, Complaint> {
    let text = value
        .as_string()
        .filter(|text| text.as_bytes().len() <= limits::NAME);
    let text = text.ok_or_else(|| mismatch("a name is a short text in quotes", value))?;
    Ok(text.to_string_lossy().nfc().collect())
}

fn enum_value(parameter: &Parameter, name: &str) -> Result<Constant, Complaint> {
    let values = parameter.values.iter().map(|value| value.value.as_str());
    let is_meant = |value: &str| value == name || names::variant(value) == name;
    let found = values
        .clone()
        .zip(0..=u8::MAX)
        .find(|&(value, _)| is_meant(value));
    found
        .map(|(_, position)| Constant::Enum(position))
        .ok_or_else(|| {
            let things = format!("values of {}", quoted(&parameter.name.value));
            unknown("value", name, suggest(name, &things, values))
        })
}

fn seconds(value: &Value) -> Result<f32, Complaint> {
    float(value).ok_or_else(|| mismatch("a time is a number of seconds", value))
}

fn float(value: &Value) -> Option<f32> {
    match *value {
        Value::Integer(number) => Some(number as f32),
        Value::Number(number) => Some(number as f32),
        _ => None,
    }
}

pub(super) fn whole<T: TryFrom<i64>>(value: &Value) -> Option<T> {
    match *value {
        Value::Integer(number) => number.try_into().ok(),
        Value::Number(number) if number as i64 as f64 == number => (number as i64).try_into().ok(),
        _ => None,
    }
}

pub(super) fn unknown(thing: &str, name: &str, help: String) -> Complaint {
    Complaint::new(format!("unknown {thing} {}", quoted(name)), help)
}

pub(super) fn mismatch(rule: &str, value: &Value) -> Complaint {
    let found = match value {
        Value::Nil => "`nil`".to_owned(),
        Value::Boolean(flag) => format!("`{flag}`"),
        Value::Integer(number) => number.to_string(),
        Value::Number(number) => format!("{number:?}"),
        Value::String(text) => format!("the text {}", quoted(&text.to_string_lossy())),
        _ => format!("a {}", value.type_name()),
    };
    Complaint {
        message: format!("{rule}, but this is {found}"),
        help: None,
    }
}
