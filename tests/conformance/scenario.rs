//! What a test does to an agent: read from a scenario file, or drawn at random.

use std::path::Path;

use fsm_compiler::model::Machine;
use fsm_lua::scenario::Scenario;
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

pub fn read(path: &Path, machine: &Machine) -> Vec<Command> {
    use fsm_lua::scenario::Command::*;
    let mut commands = Vec::new();
    for step in Scenario::load(path, machine).unwrap().steps {
        let (command, count) = match step.command {
            Set(id, constant) => (
                Command::Set(machine[id].name.value.clone(), constant.into()),
                1,
            ),
            Fire(id) => (Command::Fire(machine[id].name.value.clone()), 1),
            FireWith(..) | ExpectThat(_) => panic!("no executor runs {:?}", step.command),
            Update { dt, count } => (Command::Update(dt), count as usize),
            Settle(dt) => (Command::Settle(dt), 1),
            Force(id) => (Command::Force(machine[id].path.clone()), 1),
            Clear => (Command::Clear, 1),
            Seed(seed) => (Command::Seed(seed), 1),
            Expect(id) => (Command::Expect(machine[id].path.clone()), 1),
        };
        commands.extend(vec![command; count]);
    }
    commands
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
