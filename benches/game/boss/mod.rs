//! The warden, which counts, draws and works out its waits. One input is its distance from the
//! player, and a change of the other is a hit.

mod by_hand;

use std::cell::Cell;
use std::sync::LazyLock;

use fsm_table::{Definition, Instance, Param, Value};
use warden::{Crowd, Machine, State};

use crate::Contest;
use crate::contestants::{Agent, Contestant, many};
use crate::workload::{AGENTS, Write};

fsm_runtime::include_fsm!(warden);

const FURTHEST: f32 = 12.0;
const DAMAGE: i32 = 5;
const LEAST_HEALTH: i32 = 200;

pub const CONTEST: Contest = Contest {
    name: "The warden",
    entrants: &[
        ("By hand", "By hand", many::<by_hand::Warden>),
        ("Machine", "By hand", many::<Machine>),
        ("Crowd", "By hand", crowd),
        ("Interpreter", "By hand", interpreted),
    ],
    starts: 700,
    inputs: 2,
    agree: have_like_shares,
};

/// The hand-written one draws in its own way, so only the share of each state can agree.
fn have_like_shares(ours: &[usize], theirs: &[usize]) -> bool {
    let count = |states: &[usize], state: usize| states.iter().filter(|&&it| it == state).count();
    (0..State::ALL.len()).all(|it| count(ours, it).abs_diff(count(theirs, it)) < AGENTS / 40)
}

fn health(number: usize) -> i32 {
    LEAST_HEALTH + number as i32
}

fn next_seed() -> u64 {
    thread_local!(static SEED: Cell<u64> = const { Cell::new(0) });
    SEED.replace(SEED.get() + 1)
}

/// Its place among the leaves. A parent's name starts that of the next state.
fn leaf(state: State) -> usize {
    static LEAVES: LazyLock<Vec<State>> = LazyLock::new(|| {
        let is_leaf =
            |pair: &&[State]| !format!("{:?}", pair[1]).starts_with(&format!("{:?}", pair[0]));
        State::ALL
            .windows(2)
            .filter(is_leaf)
            .map(|pair| pair[0])
            .collect()
    });
    LEAVES.partition_point(|&it| it < state)
}

impl Agent for by_hand::Warden {
    fn in_state(number: usize) -> Self {
        Self::new(health(number), next_seed())
    }

    fn write(&mut self, input: u32, value: f32) {
        match input {
            0 => self.distance = value * FURTHEST,
            _ => (self.health, self.hit) = (self.health - DAMAGE, true),
        }
    }

    #[inline(always)]
    fn update(&mut self, dt: f32) {
        self.update(dt);
    }

    fn state(&self) -> usize {
        self.leaf()
    }
}

impl Agent for Machine {
    fn in_state(number: usize) -> Self {
        let mut machine = Self::with_seed(next_seed());
        machine.set_health(health(number));
        machine
    }

    fn write(&mut self, input: u32, value: f32) {
        if input == 0 {
            self.set_distance(value * FURTHEST);
        } else {
            self.set_health(self.params().health - DAMAGE);
            self.fire_hit();
        }
    }

    #[inline(always)]
    fn update(&mut self, dt: f32) {
        self.update(dt, &mut ());
    }

    fn state(&self) -> usize {
        leaf(self.state())
    }
}

fn crowd(numbers: &[usize]) -> Box<dyn Contestant> {
    let mut crowd = Crowd::new(0);
    for &number in numbers {
        crowd.push(Machine::in_state(number));
    }
    Box::new(crowd)
}

impl Contestant for Crowd {
    fn write(&mut self, writes: &[Write]) {
        let columns = self.columns();
        for write in writes {
            let agent = write.agent as usize;
            if write.input == 0 {
                columns.distance[agent] = write.value * FURTHEST;
            } else {
                columns.health[agent] -= DAMAGE;
                columns.hit[agent] = true;
            }
        }
    }

    fn update(&mut self, dt: f32) {
        self.update(dt);
    }

    fn states(&self) -> Vec<usize> {
        self.states().map(leaf).collect()
    }
}

struct Interpreted {
    agents: Vec<Instance>,
    distance: Param,
    health: Param,
    hit: Param,
}

fn interpreted(numbers: &[usize]) -> Box<dyn Contestant> {
    let bytes = include_bytes!(concat!(env!("OUT_DIR"), "/warden.fsmb"));
    let definition = Definition::load(bytes).unwrap();
    let param = |name: &str| definition.param(name).unwrap();
    let agent = |&number: &usize| {
        let mut agent = Instance::with_seed(&definition, next_seed());
        agent.set(param("health"), health(number)).unwrap();
        agent
    };
    Box::new(Interpreted {
        agents: numbers.iter().map(agent).collect(),
        distance: param("distance"),
        health: param("health"),
        hit: param("hit"),
    })
}

impl Contestant for Interpreted {
    fn write(&mut self, writes: &[Write]) {
        for write in writes {
            let agent = &mut self.agents[write.agent as usize];
            if write.input == 0 {
                agent.set(self.distance, write.value * FURTHEST).unwrap();
            } else if let Ok(Value::Int(health)) = agent.get(self.health) {
                agent.set(self.health, health - DAMAGE).unwrap();
                agent.fire(self.hit).unwrap();
            }
        }
    }

    fn update(&mut self, dt: f32) {
        for agent in &mut self.agents {
            agent.update(dt, &mut ());
        }
    }

    fn states(&self) -> Vec<usize> {
        let state =
            |agent: &Instance| State::from_name(agent.definition().state_name(agent.state())?);
        self.agents.iter().filter_map(state).map(leaf).collect()
    }
}
