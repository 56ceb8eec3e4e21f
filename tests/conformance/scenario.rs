//! What a test does to an agent: read from a scenario file, or drawn at random.

use std::cell::RefCell;
use std::path::Path;

use fsm_runtime::Value;
use fsm_table::{Definition, Instance};

#[derive(Clone, Debug)]
pub enum Command {
    Set(String, Value),
    Fire(String),
    Update(f32),
    Settle(f32),
    Force(String),
    Push(String),
    Pop(String),
    Clear,
    Stop,
    Seed(u64),
    Expect(String),
}

fn value_like(definition: &Definition, name: &str, number: f64) -> Value {
    match Instance::new(definition)
        .get(definition.param(name).unwrap())
        .unwrap()
    {
        Value::Float(_) => Value::Float(number as f32),
        Value::Int(_) => Value::Int(number as i32),
        _ => Value::Bool(number != 0.0),
    }
}

/// A scenario may leave out the start of a path, as a machine may.
fn full_path(definition: &Definition, name: &str) -> String {
    let paths = definition
        .states()
        .filter_map(|state| definition.state_name(state));
    let matching = paths.filter(|path| format!(".{path}").ends_with(&format!(".{name}")));
    matching.min_by_key(|path| path.len()).unwrap().to_owned()
}

pub fn read(path: &Path, definition: &Definition) -> Vec<Command> {
    let commands = RefCell::new(Vec::new());
    let lua = mlua::Lua::new();
    lua.scope(|scope| {
        for verb in [
            "set", "fire", "update", "settle", "force", "clear", "seed", "expect",
        ] {
            let commands = &commands;
            let record = move |_: &mlua::Lua, (first, second): (mlua::Value, mlua::Value)| {
                let number = |value: &mlua::Value| match *value {
                    mlua::Value::Boolean(flag) => f64::from(u8::from(flag)),
                    mlua::Value::Integer(integer) => integer as f64,
                    _ => value.as_f64().unwrap(),
                };
                let name = first.to_string()?;
                let command = match verb {
                    "set" => {
                        Command::Set(name.clone(), value_like(definition, &name, number(&second)))
                    }
                    "fire" => Command::Fire(name),
                    "update" => Command::Update(number(&first) as f32),
                    "settle" => Command::Settle(number(&first) as f32),
                    "force" => Command::Force(full_path(definition, &name)),
                    "clear" => Command::Clear,
                    "seed" => Command::Seed(number(&first) as u64),
                    _ => Command::Expect(full_path(definition, &name)),
                };
                let count = second.as_usize().filter(|_| verb == "update").unwrap_or(1);
                commands.borrow_mut().extend(vec![command; count]);
                Ok(())
            };
            lua.globals().set(verb, scope.create_function(record)?)?;
        }
        lua.load(path).exec()
    })
    .unwrap();
    commands.into_inner()
}

/// Commands of every kind, with values around the thresholds that the corpus uses.
pub fn random(definition: &Definition, seed: u64, length: usize) -> Vec<Command> {
    let mut random = fastrand::Rng::with_seed(seed);
    let states: Vec<&str> = definition
        .states()
        .filter_map(|state| definition.state_name(state))
        .collect();
    let params: Vec<&str> = definition
        .params()
        .filter_map(|param| definition.param_name(param))
        .collect();
    let numbers = [
        0.0,
        0.0,
        0.0,
        0.5,
        1.0,
        1.0,
        2.0,
        3.0,
        25.0,
        100.0,
        -1.0,
        f64::NAN,
        f64::INFINITY,
    ];
    let steps = [
        0.25,
        0.25,
        0.5,
        1.0,
        1.0 / 60.0,
        3.0,
        0.0,
        -1.0,
        f32::NAN,
        4000.0,
    ];
    let mut commands = vec![Command::Seed(seed)];
    while commands.len() < length {
        let state = random.choice(&states).unwrap().to_string();
        let dt = random.choice(steps).unwrap();
        commands.push(match (random.u8(..100), random.choice(&params)) {
            (0..30, Some(name)) => Command::Set(
                name.to_string(),
                value_like(definition, name, random.choice(numbers).unwrap()),
            ),
            (30..45, Some(name)) => Command::Fire(name.to_string()),
            (45..49, _) => Command::Force(state),
            (49..55, _) => Command::Push(state),
            (55..59, _) => Command::Pop(state),
            (59, _) => Command::Clear,
            (60, _) => Command::Stop,
            (61..66, _) => Command::Settle(dt),
            _ => Command::Update(dt),
        });
    }
    commands
}
