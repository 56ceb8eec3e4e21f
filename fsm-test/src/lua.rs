//! Commands as the Lua of a scenario, which reads back to exactly the same.

use fsm_compiler::model::{Constant, Machine, ParameterId};
use fsm_lua::scenario::Command;

/// The call that gives `command`.
pub fn lua(machine: &Machine, command: &Command) -> String {
    let name = |id: ParameterId| lua_string(&machine[id].name.value);
    let value = |id: ParameterId, constant: Constant| match constant {
        Constant::Float(float) => number(float),
        Constant::Int(int) => int.to_string(),
        Constant::Bool(flag) => flag.to_string(),
        Constant::Enum(at) => lua_string(&machine[id].values[usize::from(at)].value),
    };
    match *command {
        Command::Set(id, constant) => format!("set({}, {})", name(id), value(id, constant)),
        Command::Fire(id) => format!("fire({})", name(id)),
        Command::FireWith(id, constant) => {
            let carried = machine[id].carries.map_or(id, |it| it.0);
            format!("fire({}, {})", name(id), value(carried, constant))
        }
        Command::Update { dt, count: 1 } => format!("update({})", seconds(dt)),
        Command::Update { dt, count } => format!("update({}, {count})", seconds(dt)),
        Command::Settle(dt) => format!("settle({})", seconds(dt)),
        Command::Force(state) => format!("force({})", lua_string(&machine[state].path)),
        Command::Push(state) => format!("push({})", lua_string(&machine[state].path)),
        Command::Pop(state) => format!("pop({})", lua_string(&machine[state].path)),
        Command::Clear => "clear()".to_owned(),
        Command::Stop => "stop()".to_owned(),
        Command::Restore(ref snapshot) => format!("restore({})", lua_string(snapshot)),
        Command::During(ref during) => {
            let call = lua(machine, &during.command);
            let (verb, arguments) = call.split_once('(').expect("it is a call");
            let verb = if verb == "force" { "goTo" } else { verb };
            let (callback, run) = (lua_string(&during.callback), during.run);
            format!("during({callback}, {run}, \"{verb}\", {arguments}")
        }
        Command::Seed(seed) => match i64::try_from(seed) {
            Ok(seed) => format!("seed({seed})"),
            Err(_) => format!("seed({seed:#x})"),
        },
        Command::Expect(state) => format!("expect({})", lua_string(&machine[state].path)),
        Command::ExpectThat(ref condition) => expect_that(&machine.expr_source(condition)),
    }
}

pub(crate) fn expect_that(condition: &str) -> String {
    format!("expectThat({})", lua_string(condition))
}

/// `text` in quotes, on one line.
pub fn lua_string(text: &str) -> String {
    let escaped = text.chars().map(|character| match character {
        '"' | '\\' => format!("\\{character}"),
        '\n' => "\\n".to_owned(),
        _ if character.is_control() => character.escape_unicode().to_string(),
        _ => character.to_string(),
    });
    format!("\"{}\"", escaped.collect::<String>())
}

/// As a frame rate where that is shorter: `1/60`.
pub(crate) fn seconds(dt: f32) -> String {
    let rate = (1.0 / f64::from(dt)).round();
    let (plain, fraction) = (number(dt), format!("1/{rate}"));
    match (1.0 / rate) as f32 == dt && fraction.len() < plain.len() {
        true => fraction,
        false => plain,
    }
}

fn number(float: f32) -> String {
    // Lua reads an `f64`, and rounding twice can differ from rounding once.
    let is_exact = |text: &String| text.parse().is_ok_and(|it: f64| it as f32 == float);
    match float {
        _ if float.is_nan() => "0/0".to_owned(),
        f32::INFINITY => "math.huge".to_owned(),
        f32::NEG_INFINITY => "-math.huge".to_owned(),
        0.0 if float.is_sign_negative() => "-0.0".to_owned(),
        _ => match Some(format!("{float:?}")).filter(is_exact) {
            Some(text) => text.strip_suffix(".0").unwrap_or(&text).to_owned(),
            None => format!("{:?}", f64::from(float)),
        },
    }
}
