//! Large crowds of the 40-state machine: on all cores, and against a loop that only moves as many bytes.

use std::hint::black_box;
use std::time::Instant;

use fsm_runtime::internal::crowd::{Level, dispatch};

use crate::contestants::Contestant;
use crate::medium;
use crate::workload::{DT, INPUTS, Write};

/// The words of an agent that an update reads: its inputs, and a range for each and for one clock.
const WORDS_READ: usize = INPUTS + 2 * (INPUTS + 1);
/// Its clocks, which an update also writes.
const WORDS_WRITTEN: usize = 2;

pub fn report() {
    let threads = std::thread::available_parallelism().unwrap();
    println!(
        "{:26}{:>17}{:>17}{:>17}",
        "Busy crowds", "Moving the bytes", "update", "par_update"
    );
    for agents in [10_000, 100_000, 1_000_000] {
        let [bytes, alone, parallel] = race(agents);
        println!(
            "{:26}{bytes:14.1} ns{alone:7.1} ns {:6.2}{parallel:7.1} ns {:6.2}",
            format!("{agents}, {threads} threads"),
            alone / bytes,
            parallel / bytes,
        );
    }
}

/// The nanoseconds that an agent takes in each of the three ways, without the writing of its inputs.
fn race(agents: usize) -> [f64; 3] {
    let random = &mut fastrand::Rng::with_seed(1);
    let states: Vec<usize> = (0..agents)
        .map(|_| random.usize(..medium::STATES))
        .collect();
    let mut crowd = medium::crowd(&states);
    let mut write = |crowd: &mut dyn Contestant, percent: usize| {
        let write = |_| Write {
            agent: random.u32(..agents as u32),
            input: random.u32(..INPUTS as u32),
            value: random.f32(),
        };
        crowd.write(&Vec::from_iter(
            (0..agents * INPUTS * percent / 100).map(write),
        ));
    };
    write(&mut crowd, 300);
    (0..200).for_each(|_| crowd.update(DT));

    let read = vec![[1_u32; WORDS_READ * 64]; agents / 64];
    let mut written = vec![[1_u32; WORDS_WRITTEN * 64]; agents / 64];
    let mut best = [f64::MAX; 3];
    for turn in 0..240 {
        // Several ticks in a row, so that each way finds its own data in the cache.
        let way = turn / 8 % 3;
        write(&mut crowd, 2);
        let start = Instant::now();
        match way {
            0 => move_bytes(black_box(&read), black_box(&mut written)),
            1 => crowd.update(DT),
            _ => crowd.par_update(DT),
        }
        best[way] = best[way].min(start.elapsed().as_secs_f64() * 1e9 / agents as f64);
    }
    best
}

fn move_bytes(read: &[[u32; WORDS_READ * 64]], written: &mut [[u32; WORDS_WRITTEN * 64]]) {
    dispatch!(Level::new(), _simd => {
        for (read, written) in read.iter().zip(written) {
            let sum = read.iter().fold(0, |sum, word| sum ^ word);
            written.iter_mut().for_each(|word| *word ^= sum);
        }
    });
}
