//! Times one tick of 10,000 guards in Bevy, on one thread. Run it with
//! `cargo run --release --features peers`.
//!
//! Each guard has a component with what it senses. Changing that is not timed. Reading it, choosing
//! a transition and telling other systems are.

mod by_hand;
#[cfg(feature = "peers")]
mod gearbox;
mod plugin;
#[cfg(feature = "peers")]
mod seldom;

use std::time::{Duration, Instant};

use fastrand::Rng;

const GUARDS: usize = 10_000;
const TICK: Duration = Duration::from_micros(15_625);
/// Three seconds.
const CHASE_TICKS: u32 = 192;
const TURNS: usize = 30;
const TICKS_IN_A_TURN: u32 = 50;

#[derive(Clone, Copy)]
struct Senses {
    sees: bool,
    distance: f32,
    health: f32,
}

impl Senses {
    const CALM: Self = Self {
        sees: false,
        distance: 50.0,
        health: 100.0,
    };

    fn random(rng: &mut Rng) -> Self {
        Self {
            sees: rng.bool(),
            distance: rng.f32() * 6.0,
            health: rng.f32() * 100.0,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Mode {
    Patrol,
    Chase,
    Attack,
    Flee,
}

/// A world of guards, which are numbered from 0.
trait Contestant {
    fn sense(&mut self, guard: usize, senses: Senses);
    fn tick(&mut self);
    fn mode(&self, guard: usize) -> Mode;
}

/// The time of a tick, where this many guards sense something new before each.
fn take_turn(contestant: &mut dyn Contestant, rng: &mut Rng, news: usize) -> Duration {
    let mut total = Duration::ZERO;
    for _ in 0..TICKS_IN_A_TURN {
        (0..news).for_each(|_| contestant.sense(rng.usize(..GUARDS), Senses::random(rng)));
        let start = Instant::now();
        contestant.tick();
        total += start.elapsed();
    }
    total / TICKS_IN_A_TURN
}

fn main() {
    let mut contestants: Vec<(&str, Box<dyn Contestant>)> = vec![
        ("by hand", Box::new(by_hand::Game::new())),
        (
            "fsm-bevy",
            Box::new(plugin::Game::new(plugin::Markers::None)),
        ),
        (
            "fsm-bevy, with markers",
            Box::new(plugin::Game::new(plugin::Markers::All)),
        ),
        #[cfg(feature = "peers")]
        ("seldom_state", Box::new(seldom::Game::new())),
        #[cfg(feature = "peers")]
        ("bevy_gearbox", Box::new(gearbox::Game::new())),
    ];
    for (title, news) in [("Busy", GUARDS / 50), ("Resting", 0)] {
        let mut best = vec![Duration::MAX; contestants.len()];
        for turn in 0..TURNS {
            for ((_, contestant), best) in contestants.iter_mut().zip(&mut best) {
                let time = take_turn(&mut **contestant, &mut Rng::with_seed(turn as u64), news);
                // The first turns spread the guards over their states, or let them come to rest.
                if turn >= TURNS / 3 {
                    *best = time.min(*best);
                }
            }
        }
        println!("{title}");
        for ((name, contestant), time) in contestants.iter().zip(&best) {
            let agrees = |guard: usize| contestant.mode(guard) == contestants[0].1.mode(guard);
            assert!((0..GUARDS).all(agrees), "{name} behaves differently");
            println!(
                "  {name:24}{time:10.1?}{:8.2}",
                time.div_duration_f64(best[0])
            );
        }
    }
}
