//! The inputs that every contestant gets.

pub const AGENTS: usize = 10_000;
pub const INPUTS: usize = 8;

/// Exact in `f32`, so that a contestant who sums seconds waits as long as those who count ticks.
pub const DT: f32 = 1.0 / 64.0;

/// A script repeats after this many ticks.
pub const TICKS: usize = 256;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Workload {
    /// 2% of all inputs change on each tick.
    Busy,
    /// None does.
    Resting,
}

/// A new value for one input of one agent.
#[derive(Clone, Copy)]
pub struct Write {
    pub agent: u32,
    pub input: u32,
    pub value: f32,
}

pub struct Script {
    /// For each agent, the number of its first state.
    pub states: Vec<usize>,
    /// The first value of every input.
    pub start: Vec<Write>,
    pub ticks: Vec<Vec<Write>>,
}

impl Script {
    pub fn new(states: usize, workload: Workload) -> Self {
        let mut random = fastrand::Rng::with_seed(1);
        let states = (0..AGENTS).map(|_| random.usize(..states)).collect();
        let mut writes = |percent: u8| {
            let places = (0..AGENTS as u32)
                .flat_map(|agent| (0..INPUTS as u32).map(move |input| (agent, input)));
            let write = |(agent, input)| {
                (random.u8(..100) < percent).then(|| Write {
                    agent,
                    input,
                    value: random.f32(),
                })
            };
            places.filter_map(write).collect()
        };
        let percent = if workload == Workload::Busy { 2 } else { 0 };
        Self {
            states,
            start: writes(100),
            ticks: (0..TICKS).map(|_| writes(percent)).collect(),
        }
    }
}
