//! Hits a guard, and prints whether it gives chase.

use std::hint::black_box;

fsm_runtime::include_fsm!(guard);

fn main() {
    let mut brain = black_box(guard::Machine::new());
    brain.fire_was_hit();
    brain.update(black_box(1.0 / 60.0), &mut ());
    println!("chasing: {}", brain.is_in(guard::State::Chase));
}
