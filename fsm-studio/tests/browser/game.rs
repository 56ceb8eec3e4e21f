//! The game of the browser tests: `pack PORT COUNT`. Its wolves grow hungry, hunt and roam again.
//!
//! It prints the number of each tick, so that a test can tell whether it is running.

#[path = "../studio/inline.rs"]
mod inline;

use std::time::Duration;
use std::{env, thread};

use fsm_link::Link;
use inline::wolf::Machine;

fn main() {
    let argument = |position| env::args().nth(position).and_then(|it| it.parse().ok());
    let (port, count): (u16, u16) = argument(1).zip(argument(2)).expect("a port and a count");
    let link = Link::on_port(port);
    let wolf = |number| (Machine::new(), link.tap(format_args!("wolf {number}")));
    let (mut pack, mut ticks) = (Vec::from_iter((0..count).map(wolf)), 0);
    loop {
        if link.may_advance() {
            ticks += 1;
            for (number, (brain, tap)) in pack.iter_mut().enumerate() {
                // The first never gets hungry by itself.
                let hunger = (ticks + 7 * number) % 120 * usize::from(number > 0);
                brain.set_hunger(hunger as f32 / 12.0);
                tap.update(brain, 1.0 / 60.0, &mut ());
            }
            println!("{ticks}");
        }
        thread::sleep(Duration::from_millis(if count > 100 { 250 } else { 16 }));
    }
}
