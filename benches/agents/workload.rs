//! The inputs that every contestant gets.

/// Exact in `f32`, so that contestants who sum seconds wait as long as those who count ticks.
pub const DT: f32 = 1.0 / 64.0;

/// A script repeats after this many ticks.
pub const TICKS: usize = 512;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Enemy {
    Guard,
    Mob,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Workload {
    /// Agents are in all states, and about 1% change on each tick. Only changed inputs are written.
    Mixed,
    /// Every agent stays in its initial state.
    Idle,
    /// As `Mixed`, but every input of every agent is written on every tick.
    AllInputs,
}

/// What one agent knows.
#[derive(Clone, Copy)]
pub struct Senses {
    pub distance: f32,
    pub health: f32,
    pub sees_foe: bool,
    pub was_hit: bool,
}

/// For each tick, the agents whose senses change.
pub struct Script {
    pub start: Vec<Senses>,
    pub ticks: Vec<Vec<(u32, Senses)>>,
}

impl Script {
    pub fn new(enemy: Enemy, workload: Workload, agents: usize) -> Self {
        // Tuned to change 1% of states per tick, which `contest` checks.
        let news_per_thousand = match (workload, enemy) {
            (Workload::Idle, _) => return Self::idle(agents),
            (_, Enemy::Guard) => 27,
            (_, Enemy::Mob) => 14,
        };
        let mut random = fastrand::Rng::with_seed(1);
        let healths = [100.0, 100.0, 100.0, 100.0, 100.0, 100.0, 10.0, 0.0];
        let start: Vec<Senses> = (0..agents)
            .map(|_| senses(healths[random.usize(..healths.len())], &mut random))
            .collect();
        let mut tick = || {
            let mut news: Vec<_> = (0..agents * news_per_thousand / 1_000)
                .map(|_| {
                    let agent = random.usize(..agents);
                    (agent as u32, senses(start[agent].health, &mut random))
                })
                .collect();
            news.sort_by_key(|&(agent, _)| agent);
            news.dedup_by_key(|&mut (agent, _)| agent);
            news
        };
        let ticks = (0..TICKS).map(|_| tick()).collect();
        Self { start, ticks }
    }

    fn idle(agents: usize) -> Self {
        let quiet = Senses {
            distance: 50.0,
            health: 100.0,
            sees_foe: false,
            was_hit: false,
        };
        Self {
            start: vec![quiet; agents],
            ticks: vec![Vec::new(); TICKS],
        }
    }
}

fn senses(health: f32, random: &mut fastrand::Rng) -> Senses {
    let distance = [1.0, 6.0, 50.0, 50.0][random.usize(..4)];
    Senses {
        distance,
        health,
        sees_foe: distance < 10.0,
        was_hit: random.u8(..8) == 0,
    }
}
