//! Idle guards, with the loop at each of four places in a cache line.
//!
//! An idle update takes so few cycles that the place of its loop decides the time: the same code
//! was measured at 0.8 and 1.3 ns in two builds. One build alone would show only the linker's luck.

use std::hint::black_box;

use divan::Bencher;

use crate::contest::{Agent, Contestant};
use crate::hand_written::Guard;
use crate::ours::guard::Machine;
use crate::workload::DT;

#[inline(never)]
#[expect(unsafe_code, reason = "only assembly can place code")]
fn update<A: Agent, const OFFSET: usize>(agents: &mut [A], dt: f32) {
    // SAFETY: this is only padding, which does nothing.
    unsafe {
        std::arch::asm!(".p2align 6", ".nops {}", const OFFSET, options(nomem, nostack));
    }
    for agent in agents {
        agent.update(dt);
    }
}

#[divan::bench(types = [Guard, Machine], consts = [16, 32, 48, 64], min_time = 0.3)]
fn idle<A: Agent, const OFFSET: usize>(bencher: Bencher) {
    let mut agents = <Vec<A> as Contestant>::new(10_000);
    bencher.bench_local(|| update::<A, OFFSET>(&mut agents, black_box(DT)));
}
