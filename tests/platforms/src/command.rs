//! What is done to an agent.

use fsm_runtime::Value;
use fsm_table::{Definition, Instance};

#[derive(Clone, Copy, Debug)]
pub enum Command<'a> {
    Set(&'a str, Value),
    Fire(&'a str),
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
    params: Vec<(&'a str, Value)>,
}

impl<'a> Dice<'a> {
    pub fn new(definition: &'a Definition, seed: u64) -> Self {
        let (states, fresh) = (definition.states(), Instance::new(definition));
        let with_default = |param| definition.param_name(param).zip(fresh.get(param).ok());
        Self {
            random: fastrand::Rng::with_seed(seed),
            states: states.flat_map(|it| definition.state_name(it)).collect(),
            params: definition.params().flat_map(with_default).collect(),
        }
    }

    pub fn command(&mut self) -> Command<'a> {
        let dt = self.seconds();
        let random = &mut self.random;
        match random.u8(..20) {
            0..8 if !self.params.is_empty() => {
                let (name, default) = pick(random, &self.params);
                let value = match default {
                    Value::Float(_) => Value::Float(pick(random, &FLOATS)),
                    Value::Int(_) => Value::Int(pick(random, &INTS)),
                    _ => Value::Bool(random.bool()),
                };
                Command::Set(name, value)
            }
            8 => Command::Force(pick(random, &self.states)),
            9 => Command::Settle(dt),
            _ => Command::Update(dt),
        }
    }

    pub fn seconds(&mut self) -> f32 {
        match self.random.u8(..8) {
            0 => pick(&mut self.random, &FLOATS),
            _ => f32::from(self.random.u16(..1_000)) / 997.0,
        }
    }
}

fn pick<T: Copy>(random: &mut fastrand::Rng, items: &[T]) -> T {
    items[random.u32(..items.len() as u32) as usize]
}
