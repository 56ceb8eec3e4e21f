//! What a flight recorder costs. See `docs/recorder.md`.
//!
//! Recorded and unrecorded agents take turns, so that other work on the processor slows them alike,
//! and each one's best turn counts.

use std::hint::black_box;
use std::time::Instant;

use fsm_recorder::Recorder;
use fsm_table::{Definition, Instance, Param};

fsm_runtime::include_fsm!(guard);
fsm_runtime::include_fsm!(mob);

const DT: f32 = 1.0 / 60.0;
const POPULATIONS: [usize; 3] = [1, 100, 1_000];
/// Enough to fill a recorder, which from then on has to forget too.
const WARMING_TICKS: usize = 20_000;
/// A turn has at least this many ticks, so that it includes the snapshots.
const TICKS_PER_TURN: usize = 512;
const UPDATES_PER_TURN: usize = 50_000;
const TURNS: usize = 60;

/// The distance of a foe who comes and goes every 17 seconds. Each agent starts at another point.
fn distance(tick: usize, agent: usize) -> f32 {
    ((tick + agent * 389) % 1024).abs_diff(512) as f32 * 0.04
}

/// A game's side of an agent, with a callback in each state.
#[derive(Clone, Default)]
struct Body {
    walked: f32,
}

impl guard::Behavior for Body {
    fn update(&mut self, state: guard::State, _: &mut guard::UpdateContext, dt: f32) {
        self.walked += dt * f32::from(state as u8);
    }
}

impl mob::Behavior for Body {
    fn update(&mut self, state: mob::State, _: &mut mob::UpdateContext, dt: f32) {
        self.walked += dt * f32::from(state as u8);
    }
}

impl fsm_table::Behavior for Body {
    fn update(&mut self, _: fsm_table::State, _: &mut fsm_table::UpdateContext, dt: f32) {
        self.walked += dt;
    }
}

/// Agents of one machine, each with its behavior and a recorder that may go unused.
struct Team<A, B> {
    members: Vec<(A, B, Recorder)>,
    ticks: usize,
}

impl<A: Clone, B: Clone + Default> Team<A, B> {
    fn new(agent: &A, size: usize, recorder: Recorder) -> Self {
        let members = vec![(agent.clone(), B::default(), recorder); size];
        Self { members, ticks: 0 }
    }

    /// Returns the nanoseconds of one update.
    #[inline(never)]
    fn play(&mut self, ticks: usize, update: impl Fn(&mut (A, B, Recorder), f32, f32)) -> f64 {
        let start = Instant::now();
        for tick in self.ticks..self.ticks + ticks {
            let dt = black_box(DT);
            for (index, member) in black_box(&mut self.members).iter_mut().enumerate() {
                update(member, distance(tick, index), dt);
            }
        }
        self.ticks += ticks;
        start.elapsed().as_secs_f64() * 1e9 / (ticks * self.members.len()) as f64
    }
}

/// Prints a row: for each population, the time without a recorder, and the ratios with one that is
/// off and one that is on.
macro_rules! race {
    ($name:literal, $agent:expr, $behavior:ty, $set:expr) => {{
        print!("{:30}", $name);
        for size in POPULATIONS {
            let [mut plain, mut off, mut on] = [Recorder::off(), Recorder::off(), Recorder::new()]
                .map(|recorder| Team::<_, $behavior>::new(&$agent, size, recorder));
            let mut turn = |ticks: usize| {
                let bare = plain.play(ticks, |(agent, body, _), distance, dt| {
                    $set(agent, distance);
                    agent.update(dt, body);
                });
                let [off, on] = [&mut off, &mut on].map(|team| {
                    team.play(ticks, |(agent, body, recorder), distance, dt| {
                        $set(agent, distance);
                        recorder.update(agent, dt, body);
                    })
                });
                [bare, off, on]
            };
            turn(WARMING_TICKS);
            let turns = Vec::from_iter(
                (0..TURNS).map(|_| turn(TICKS_PER_TURN.max(UPDATES_PER_TURN / size))),
            );
            let [bare, off_time, on_time] =
                [0, 1, 2].map(|team| turns.iter().map(|it| it[team]).fold(f64::MAX, f64::min));
            print!("{bare:9.1} ns{:6.2}{:6.2}", off_time / bare, on_time / bare);
            assert!(
                plain
                    .members
                    .iter()
                    .zip(&on.members)
                    .all(|(it, twin)| it.0 == twin.0)
            );
            assert!(on.members[0].2.recording().updates().start > 1);
        }
        println!();
    }};
}

fn interpreted(bytes: &[u8], input: &str) -> (Instance, Param) {
    let definition = Definition::load(bytes).unwrap();
    (Instance::new(&definition), definition.param(input).unwrap())
}

fn main() {
    let headings = POPULATIONS.map(|size| format!("{:>12}   off    on", format!("{size} agents")));
    println!("{:30}{}", "", headings.concat());

    let mut alert = guard::Machine::new();
    alert.set_can_see_player(true);
    race!("guard", alert, (), guard::Machine::set_distance_to_player);
    race!(
        "guard, callbacks",
        alert,
        Body,
        guard::Machine::set_distance_to_player
    );
    race!(
        "mob",
        mob::Machine::new(),
        (),
        mob::Machine::set_foe_distance
    );
    race!(
        "mob, callbacks",
        mob::Machine::new(),
        Body,
        mob::Machine::set_foe_distance
    );

    let setter =
        |param: Param| move |agent: &mut Instance, value: f32| agent.set(param, value).unwrap();
    let (mut guard, input) = interpreted(
        include_bytes!(concat!(env!("OUT_DIR"), "/guard.fsmb")),
        "distanceToPlayer",
    );
    guard
        .set(guard.definition().param("canSeePlayer").unwrap(), true)
        .unwrap();
    race!("interpreted guard", guard, (), setter(input));
    race!("interpreted guard, callbacks", guard, Body, setter(input));
    let (mob, input) = interpreted(
        include_bytes!(concat!(env!("OUT_DIR"), "/mob.fsmb")),
        "foeDistance",
    );
    race!("interpreted mob", mob, (), setter(input));

    let mut recorder = Recorder::new();
    for tick in 0..3_600 {
        alert.set_distance_to_player(distance(tick, 0));
        recorder.update(&mut alert, DT, &mut ());
    }
    let bytes = recorder.recording().to_bytes().len();
    println!("\nA minute of a guard is a file of {bytes} bytes.");
}
