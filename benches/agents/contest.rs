//! Checks a contestant against the hand-written code, then times its ticks.

use std::hint::black_box;
use std::sync::{Arc, Mutex};

use divan::Bencher;

use crate::hand_written;
use crate::workload::{DT, Enemy, Script, Senses, TICKS, Workload};

/// One agent, in some library.
pub trait Agent {
    fn new() -> Self;
    fn sense(&mut self, senses: Senses);
    fn update(&mut self, dt: f32);
    /// The name of its active leaf, without its parents.
    fn leaf(&self) -> &'static str;
}

/// Many agents.
pub trait Contestant {
    const HAS_STATES: bool = true;

    fn new(agents: usize) -> Self;
    fn sense(&mut self, news: &[(u32, Senses)]);
    fn sense_all(&mut self, senses: &[Senses]);
    fn update(&mut self, dt: f32);
    fn leaves(&self) -> Vec<&str>;
}

impl<A: Agent> Contestant for Vec<A> {
    fn new(agents: usize) -> Self {
        (0..agents).map(|_| A::new()).collect()
    }

    fn sense(&mut self, news: &[(u32, Senses)]) {
        for &(agent, senses) in news {
            self[agent as usize].sense(senses);
        }
    }

    fn sense_all(&mut self, senses: &[Senses]) {
        for (agent, &senses) in self.iter_mut().zip(senses) {
            agent.sense(senses);
        }
    }

    #[inline(never)]
    fn update(&mut self, dt: f32) {
        for agent in self {
            agent.update(dt);
        }
    }

    fn leaves(&self) -> Vec<&str> {
        self.iter().map(A::leaf).collect()
    }
}

/// A contestant, part-way through a script.
struct Run<'a, C> {
    contestant: C,
    script: &'a Script,
    /// Every agent's senses, if they are all written on every tick.
    world: Option<Vec<Senses>>,
    tick: usize,
}

impl<'a, C: Contestant> Run<'a, C> {
    fn new(script: &'a Script, workload: Workload) -> Self {
        let mut contestant = C::new(script.start.len());
        contestant.sense_all(&script.start);
        Self {
            contestant,
            script,
            world: (workload == Workload::AllInputs).then(|| script.start.clone()),
            tick: 0,
        }
    }

    fn sense(&mut self) {
        let news = &self.script.ticks[self.tick % TICKS];
        self.tick += 1;
        let Some(world) = &mut self.world else {
            return self.contestant.sense(news);
        };
        for &(agent, senses) in news {
            world[agent as usize] = senses;
        }
        self.contestant.sense_all(world);
        for &(agent, _) in news {
            world[agent as usize].was_hit = false;
        }
        if self.tick == 1 {
            world.iter_mut().for_each(|senses| senses.was_hit = false);
        }
    }

    fn tick(&mut self) {
        self.sense();
        self.contestant.update(black_box(DT));
    }

    /// Plays the script once, after which states change at a steady rate.
    fn warmed_up(mut self) -> Self {
        (0..TICKS).for_each(|_| self.tick());
        self
    }
}

/// A script, and where the hand-written agents are after playing it once.
struct Contest {
    key: (Enemy, Workload, usize),
    script: Script,
    leaves: Vec<&'static str>,
}

impl Contest {
    fn get(enemy: Enemy, workload: Workload, agents: usize) -> Arc<Self> {
        static KNOWN: Mutex<Vec<Arc<Contest>>> = Mutex::new(Vec::new());
        let (mut known, key) = (KNOWN.lock().unwrap(), (enemy, workload, agents));
        known.retain(|contest| (contest.key.0, contest.key.1) == (enemy, workload));
        if let Some(contest) = known.iter().find(|contest| contest.key == key) {
            return contest.clone();
        }
        let script = Script::new(enemy, workload, agents);
        let leaves = match enemy {
            Enemy::Guard => reference::<hand_written::Guard>(&script, workload),
            Enemy::Mob => reference::<hand_written::Mob>(&script, workload),
        };
        let contest = Arc::new(Self {
            key,
            script,
            leaves,
        });
        known.push(contest.clone());
        contest
    }
}

/// Also checks that states change as often as the workload says.
fn reference<A: Agent>(script: &Script, workload: Workload) -> Vec<&'static str> {
    let watched = (2_000_000 / script.start.len()).min(TICKS);
    let mut run = Run::<Vec<A>>::new(script, workload).warmed_up();
    let leaves = |run: &Run<Vec<A>>| run.contestant.iter().map(A::leaf).collect::<Vec<_>>();
    let (reference, mut changes) = (leaves(&run), 0);
    for _ in 0..watched {
        let before = leaves(&run);
        run.tick();
        changes += before
            .iter()
            .zip(leaves(&run))
            .filter(|(old, new)| *old != new)
            .count();
    }
    let percent = 100.0 * changes as f64 / (watched * reference.len()) as f64;
    let expected = if workload == Workload::Idle {
        0.0..=0.0
    } else {
        0.85..=1.15
    };
    assert!(expected.contains(&percent), "{percent}% change per tick");
    reference
}

/// Times one tick: writing the inputs, then updating every agent.
pub fn run<C: Contestant>(bencher: Bencher, enemy: Enemy, workload: Workload, agents: usize) {
    let contest = Contest::get(enemy, workload, agents);
    let mut run = Run::<C>::new(&contest.script, workload).warmed_up();
    assert!(
        !C::HAS_STATES || run.contestant.leaves() == contest.leaves,
        "it ends in other states"
    );
    bencher.bench_local(|| run.tick());
}

/// Plays the mixed script for 1,000 guards, with `update` for a profiler to watch.
pub fn count<C: Contestant>(update: fn(&mut C, f32)) {
    let script = Script::new(Enemy::Guard, Workload::Mixed, 1_000);
    let mut run = Run::<C>::new(&script, Workload::Mixed);
    for _ in 0..TICKS {
        run.sense();
        update(&mut run.contestant, black_box(DT));
    }
}
