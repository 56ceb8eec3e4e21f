//! What is done to an agent.

use fsm_runtime::Value;
use fsm_table::{Definition, Instance};

#[derive(Clone, Copy, Debug)]
pub enum Command<'a> {
    Set(&'a str, Value),
    Fire(&'a str),
    FireWith(&'a str, Value),
    Update(f32),
    Settle(f32),
    Force(&'a str),
    Clear,
    Seed(u64),
    Expect(&'a str),
}

/// Floats that processors and libraries are likeliest to treat differently, among ordinary ones.
const FLOATS: [f32; 12] = [
    0.0,
    -0.0,
    1e-40,
    0.1,
    0.5,
    1.0,
    2.5,
    25.0,
    -1.0,
    f32::MAX,
    f32::INFINITY,
    f32::NAN,
];
const INTS: [i32; 7] = [0, 1, 2, 3, -1, i32::MIN, i32::MAX];

/// Draws commands, in a sequence that does not depend on the width of `usize`.
pub struct Dice<'a> {
    random: fastrand::Rng,
    states: Vec<&'a str>,
    /// For each parameter, the commands that give it a value.
    inputs: Vec<Vec<Command<'a>>>,
}

impl<'a> Dice<'a> {
    pub fn new(definition: &'a Definition, seed: u64) -> Self {
        let states = definition.states();
        Self {
            random: fastrand::Rng::with_seed(seed),
            states: states.flat_map(|it| definition.state_name(it)).collect(),
            inputs: inputs(definition),
        }
    }

    pub fn command(&mut self) -> Command<'a> {
        let dt = self.seconds();
        let random = &mut self.random;
        match random.u8(..20) {
            0..8 if !self.inputs.is_empty() => {
                let commands = pick(random, &self.inputs);
                *pick(random, commands)
            }
            8 => Command::Force(pick::<&str>(random, &self.states)),
            9 => Command::Settle(dt),
            _ => Command::Update(dt),
        }
    }

    pub fn seconds(&mut self) -> f32 {
        match self.random.u8(..8) {
            0 => *pick(&mut self.random, &FLOATS),
            _ => f32::from(self.random.u16(..1_000)) / 997.0,
        }
    }
}

fn inputs(definition: &Definition) -> Vec<Vec<Command<'_>>> {
    let (plan, fresh) = (definition.plan(), Instance::new(definition));
    let name = |slot| plan.text(plan.param(slot).label.name);
    let values = |slot| match fresh.get(definition.param(name(slot)).unwrap()).unwrap() {
        Value::Float(_) => FLOATS.map(Value::Float).to_vec(),
        Value::Int(_) => INTS.map(Value::Int).to_vec(),
        Value::Bool(_) => vec![false.into(), true.into()],
        _ => {
            let labels = plan.list(plan.param(slot).values);
            labels.map(|it| plan.text(it.name).into()).collect()
        }
    };
    let commands = plan.params().map(|(slot, param)| {
        let set = values(slot)
            .into_iter()
            .map(|it| Command::Set(name(slot), it));
        let carried = param.carries.into_iter().flat_map(|(it, _)| values(it));
        set.chain(carried.map(|it| Command::FireWith(name(slot), it)))
            .collect()
    });
    commands.collect()
}

fn pick<'a, T>(random: &mut fastrand::Rng, items: &'a [T]) -> &'a T {
    &items[random.u32(..items.len() as u32) as usize]
}
