//! Machines of a game's size, against the `match` that one would write. See `docs/performance.md`.
//!
//! Contestants take turns, so that other work on the processor slows them alike, and each one's best
//! turn counts.

#[macro_use]
mod contestants;
mod workload;

use std::hint::black_box;
use std::time::Instant;

use contestants::{Contestant, Entrant};
use workload::{AGENTS, DT, Script, TICKS, Workload};

include!(concat!(env!("OUT_DIR"), "/contests.rs"));

const TICKS_PER_TURN: usize = 16;
const TURNS: usize = 2 * TICKS / TICKS_PER_TURN;

fn main() {
    println!("{:26} {:>6} {:>18} {:>18}", "", "States", "Busy", "Resting");
    for (states, entrants) in [
        (small::STATES, small::ENTRANTS),
        (medium::STATES, medium::ENTRANTS),
        (large::STATES, large::ENTRANTS),
    ] {
        let times =
            [Workload::Busy, Workload::Resting].map(|it| race(entrants, &Script::new(states, it)));
        for (row, (name, yardstick, _)) in entrants.iter().enumerate() {
            let yardstick = entrants.iter().position(|it| it.0 == *yardstick).unwrap();
            let [busy, resting] = times
                .each_ref()
                .map(|it| format!("{:.1} ns {:6.2}", it[row], it[row] / it[yardstick]));
            println!("{name:26} {states:6} {busy:>18} {resting:>18}");
        }
    }
}

/// For each entrant, the nanoseconds that one agent takes on one tick.
fn race(entrants: &[Entrant], script: &Script) -> Vec<f64> {
    let mut contestants: Vec<_> = entrants.iter().map(|it| it.2(&script.states)).collect();
    for contestant in &mut contestants {
        contestant.write(&script.start);
        play(&mut **contestant, &script.ticks);
    }
    let mut best = vec![f64::MAX; entrants.len()];
    for turn in script.ticks.chunks(TICKS_PER_TURN).cycle().take(TURNS) {
        for (contestant, best) in contestants.iter_mut().zip(&mut best) {
            let start = Instant::now();
            play(&mut **contestant, turn);
            *best = best.min(start.elapsed().as_secs_f64() * 1e9 / (AGENTS * turn.len()) as f64);
        }
    }
    for (contestant, (name, ..)) in contestants.iter().zip(entrants) {
        assert!(
            contestant.states() == contestants[0].states(),
            "{name} ends in other states"
        );
    }
    best
}

fn play(contestant: &mut dyn Contestant, ticks: &[Vec<workload::Write>]) {
    for writes in ticks {
        contestant.write(writes);
        contestant.update(black_box(DT));
    }
}
