//! Machines of a game's size, against the `match` that one would write. See `docs/performance.md`.
//!
//! Contestants take turns, so that other work on the processor slows them alike, and each one's best
//! turn counts.

#[macro_use]
mod contestants;
mod boss;
mod scale;
mod workload;

use std::hint::black_box;
use std::time::Instant;

use contestants::{Contestant, Entrant};
use workload::{AGENTS, DT, INPUTS, Script, TICKS, Workload, Write};

include!(concat!(env!("OUT_DIR"), "/contests.rs"));

const TICKS_PER_TURN: usize = 16;
const TURNS: usize = 2 * TICKS / TICKS_PER_TURN;

/// Contestants that get the same inputs.
struct Contest {
    name: &'static str,
    entrants: &'static [Entrant],
    /// Each agent is made from a number below this.
    starts: usize,
    inputs: usize,
    /// Whether two contestants ended alike, given the state of each agent.
    agree: fn(&[usize], &[usize]) -> bool,
}

fn main() {
    let sized = |name: &'static str, entrants: &'static [Entrant], starts: usize| Contest {
        name,
        entrants,
        starts,
        inputs: INPUTS,
        agree: |ours, theirs| ours == theirs,
    };
    for contest in [
        sized("8 states", small::ENTRANTS, small::STATES),
        sized("40 states", medium::ENTRANTS, medium::STATES),
        sized("400 states", large::ENTRANTS, large::STATES),
        boss::CONTEST,
    ] {
        report(&contest);
    }
    scale::report();
}

fn report(contest: &Contest) {
    let headings = Workload::ALL.map(|it| format!("{:>17}", format!("{it:?}")));
    println!("{:26}{}", contest.name, headings.concat());
    let script = |workload: Workload| Script::new(contest.starts, contest.inputs, workload);
    let times = Workload::ALL.map(|it| race(contest, &script(it)));
    for (row, (name, yardstick, _)) in contest.entrants.iter().enumerate() {
        let yardstick = contest.entrants.iter().position(|it| it.0 == *yardstick);
        let cell = |it: &Vec<f64>| {
            format!(
                "{:7.1} ns {:6.2}",
                it[row],
                it[row] / it[yardstick.unwrap()]
            )
        };
        println!("{name:26}{}", times.each_ref().map(cell).concat());
    }
    println!();
}

/// For each entrant, the nanoseconds that one agent takes on one tick.
fn race(contest: &Contest, script: &Script) -> Vec<f64> {
    let entrants = contest.entrants;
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
    let expected = contestants[0].states();
    for (contestant, (name, ..)) in contestants.iter().zip(entrants) {
        let agrees = (contest.agree)(&contestant.states(), &expected);
        assert!(agrees, "{name} ends in other states");
    }
    best
}

fn play(contestant: &mut dyn Contestant, ticks: &[Option<Vec<Write>>]) {
    for writes in ticks {
        if let Some(writes) = writes {
            contestant.write(writes);
        }
        contestant.update(black_box(DT));
    }
}
