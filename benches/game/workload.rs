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
    /// None does, but a crowd cannot know that, since the game still asks for its columns.
    Resting,
    /// None does, and the game only updates.
    Untouched,
    /// One input of every agent moves a little on each tick, as a distance would, besides the 2%.
    Drifting,
}

impl Workload {
    pub const ALL: [Self; 4] = [Self::Busy, Self::Resting, Self::Untouched, Self::Drifting];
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
    pub ticks: Vec<Option<Vec<Write>>>,
}

impl Script {
    pub fn new(states: usize, inputs: usize, workload: Workload) -> Self {
        let mut random = fastrand::Rng::with_seed(1);
        let states = (0..AGENTS).map(|_| random.usize(..states)).collect();
        let mut writes = |percent: u8| {
            let places = (0..AGENTS as u32)
                .flat_map(|agent| (0..inputs as u32).map(move |input| (agent, input)));
            let write = |(agent, input)| {
                (random.u8(..100) < percent).then(|| Write {
                    agent,
                    input,
                    value: random.f32(),
                })
            };
            places.filter_map(write).collect()
        };
        let start: Vec<Write> = writes(100);
        let tick = |tick: usize| match workload {
            Workload::Busy => Some(writes(2)),
            Workload::Resting => Some(Vec::new()),
            Workload::Untouched => None,
            Workload::Drifting => {
                let drift = |write: &Write| {
                    let turn = write.value + tick as f32 / TICKS as f32;
                    let value = (2.0 * turn.fract() - 1.0).abs();
                    Write { value, ..*write }
                };
                let others = writes(2).into_iter().filter(|it| it.input != 0);
                Some(
                    start
                        .iter()
                        .step_by(inputs)
                        .map(drift)
                        .chain(others)
                        .collect(),
                )
            }
        };
        Self {
            states,
            ticks: (0..TICKS).map(tick).collect(),
            start,
        }
    }
}
