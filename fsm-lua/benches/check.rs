//! Checking takes time in proportion to the file: ten times the states, about ten times as long.

use std::fmt::Write;
use std::path::Path;
use std::time::{Duration, Instant};

/// Prints the time for each size. Sizes can be given as arguments.
fn main() {
    const ROUNDS: usize = 10;
    let mut sizes: Vec<usize> = std::env::args().flat_map(|it| it.parse()).collect();
    if sizes.is_empty() {
        sizes = vec![200, 2_000];
    }
    let sources: Vec<String> = sizes.iter().map(|&states| machine(states)).collect();
    // The sizes take turns of equal length, so that a busy computer slows them all alike.
    let largest = sizes.iter().copied().max().unwrap_or_default();
    let mut best = vec![Duration::MAX; sizes.len()];
    for _ in 0..ROUNDS {
        for ((best, source), states) in best.iter_mut().zip(&sources).zip(&sizes) {
            let repeats = (largest / states) as u32;
            let total: Duration = (0..repeats).map(|_| check(source)).sum();
            *best = (total / repeats).min(*best);
        }
    }
    for (states, time) in sizes.iter().zip(&best) {
        let ratio = time.div_duration_f64(best[0]);
        println!("{states:>5} states {time:>9.1?} {ratio:>6.1}x");
    }
}

/// Runs, checks and lints a file.
fn check(source: &str) -> Duration {
    let start = Instant::now();
    let loaded = fsm_lua::load_source(Path::new("large.fsm"), source.as_bytes(), &[]);
    let time = start.elapsed();
    assert!(loaded.machine.is_some());
    assert_eq!(loaded.reports, []);
    time
}

/// A ring of states with three transitions each, all reachable, so that every analysis has work.
fn machine(states: usize) -> String {
    let mut source = r#"return {
    initialState = "S0",
    parameters = {
        { name = "health", type = "float", default = 100 },
        { name = "distance", type = "float" },
        { name = "canSee", type = "bool" },
        { name = "wasHit", type = "trigger" },
    },
    anyState = { { to = "Dead", conditions = { { "health", "<=", 0 } } } },
    states = {
        Dead = {},
"#
    .to_owned();
    for state in 0..states {
        let [next, back, far] =
            [state + 1, state + states - 1, state + states / 2].map(|target| target % states);
        writeln!(
            source,
            r#"        S{state} = {{ transitions = {{
            {{ to = "S{far}", conditions = {{ {{ "wasHit" }} }} }},
            {{ to = "S{next}", conditions = {{ {{ "distance", "<", {state} }}, {{ "canSee" }} }}, minimumTimeInState = 1 }},
            {{ to = "S{back}", conditions = {{ {{ "distance", ">", {state}.5 }} }} }},
        }} }},"#
        )
        .unwrap();
    }
    source + "    },\n}\n"
}
