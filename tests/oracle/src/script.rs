//! Random commands, for any machine.

use fastrand::Rng;
use fsm_compiler::model::{Kind, Machine, Node, ParameterId, StateId};

use crate::agent::{Command, Input};
use crate::value::Value;

/// `length` commands of every kind. Most updates are at one rate, so that waits end exactly.
pub fn script(machine: &Machine, seed: u64, length: usize) -> Vec<Command> {
    let rng = &mut Rng::with_seed(seed);
    let rate = pick(rng, &[2.0, 4.0, 4.0, 7.0, 10.0, 20.0, 35.0, 60.0]);
    let pushed: Vec<StateId> = machine
        .state_ids()
        .filter(|&it| machine[it].pushed)
        .collect();
    let mut commands = vec![Command::Seed(seed)];
    while commands.len() < length {
        let dt = match rng.u8(..5) {
            0 => odd_dt(machine, rng),
            _ => 1.0 / rate,
        };
        let state = any_state(machine, rng);
        let likely_pushed = *rng
            .choice(&pushed)
            .filter(|_| rng.u8(..5) > 0)
            .unwrap_or(&state);
        commands.extend(match rng.u8(..100) {
            0..42 => input(machine, rng).map(Command::Input),
            42..46 => Some(Command::Force(state)),
            46..50 => Some(Command::Push(likely_pushed)),
            50..52 => Some(Command::Pop(likely_pushed)),
            52 => Some(Command::Clear),
            53 => Some(Command::Stop),
            54..60 => Some(Command::Settle(dt)),
            _ => Some(Command::Update(dt)),
        });
    }
    commands
}

pub fn pick<T: Copy>(rng: &mut Rng, items: &[T]) -> T {
    items[rng.usize(..items.len())]
}

pub fn any_state(machine: &Machine, rng: &mut Rng) -> StateId {
    StateId(rng.usize(1..machine.states.len()))
}

fn odd_dt(machine: &Machine, rng: &mut Rng) -> f32 {
    let transitions = machine.transitions.iter().map(|it| &it.requirements);
    let reactions = machine.reactions.iter().map(|it| &it.requirements);
    // The manual does not say what remainder an `every` keeps of a `dt` that fills its clock.
    let has_moments = transitions.chain(reactions).any(|it| it.moment.is_some());
    match rng.u8(..12) {
        0 if !has_moments => pick(rng, &[4000.0, 1e9, f32::INFINITY]),
        0 | 1 => pick(rng, &[40.0, 3000.0]),
        2..5 => pick(rng, &[0.0, -0.0, -1.0, f32::NAN, 1e-9]),
        5..8 => rng.f32(),
        _ => pick(rng, &[0.25, 0.5, 1.0, 3.0, 1.0 / 144.0]),
    }
}

fn input(machine: &Machine, rng: &mut Rng) -> Option<Input> {
    let id = ParameterId(rng.choice(0..machine.parameters.len())?);
    let parameter = &machine[id];
    Some(match (parameter.kind, parameter.carries, rng.u8(..8)) {
        (Kind::Trigger, Some((carried, _)), 2..) => {
            Input::FireWith(id, value(machine, carried, rng))
        }
        (Kind::Trigger, _, 0) => Input::Set(id, Value::Bool(true)),
        (Kind::Trigger, ..) => Input::Fire(id),
        _ => Input::Set(id, value(machine, id, rng)),
    })
}

/// Leaves out the triggers that carry a value.
pub fn input_from_callback(machine: &Machine, rng: &mut Rng) -> Option<Input> {
    input(machine, rng).filter(|input| {
        let (Input::Set(id, _) | Input::Fire(id) | Input::FireWith(id, _)) = *input;
        machine[id].carries.is_none()
    })
}

fn value(machine: &Machine, parameter: ParameterId, rng: &mut Rng) -> Value {
    let number = match rng.u8(..12) {
        0 => pick(
            rng,
            &[f64::NAN, f64::INFINITY, f64::NEG_INFINITY, -0.0, 1e30],
        ),
        1 | 2 => rng.f64() * 4.0 - 1.0,
        3..7 => threshold(machine, rng) + pick(rng, &[-1.0, 0.0, 0.0, 1.0]),
        _ => pick(rng, &[-1.0, 0.0, 0.0, 0.1, 0.3, 0.5, 1.0, 1.0, 2.0, 3.0]),
    };
    match machine[parameter].kind {
        Kind::Float | Kind::Timer => Value::Float(number as f32),
        Kind::Int => Value::Int(number as i32),
        Kind::Bool | Kind::Trigger => Value::Bool(rng.bool()),
        Kind::Enum => Value::Enum(rng.usize(..machine[parameter].values.len()) as u8),
    }
}

/// A number that some transition's conditions mention.
fn threshold(machine: &Machine, rng: &mut Rng) -> f64 {
    let mut numbers = Vec::new();
    let transition = rng.choice(&machine.transitions);
    for condition in transition.iter().flat_map(|it| &it.requirements.conditions) {
        condition.walk(&mut |expr| {
            if let Node::Constant(constant) = expr.node {
                numbers.push(Value::from(constant).rank());
            }
        });
    }
    rng.choice(numbers).unwrap_or(0.0)
}
