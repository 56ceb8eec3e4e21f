//! A program of its own, because it counts what every thread allocates.

#![cfg(debug_assertions)]

use std::alloc::System;
use std::io::{Read, Write};
use std::net::TcpListener;

use fsm_link::Link;
use fsm_link::wire::{self, Command, GREETING, Report};
use stats_alloc::{INSTRUMENTED_SYSTEM, Region, StatsAlloc};

#[global_allocator]
static ALLOCATOR: &StatsAlloc<System> = &INSTRUMENTED_SYSTEM;

fsm_macros::fsm! {
    mod wolf {
        params { hunger: f32 }
        initial Roam;
        state Roam { -> Hunt if hunger > 5.0; }
        state Hunt { -> Roam if hunger < 1.0; }
    }
}

#[test]
fn a_studio_that_reads_nothing_neither_holds_up_the_game_nor_fills_its_memory() {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let link = Link::on_port(listener.local_addr().unwrap().port());
    let (mut brain, mut tap) = (wolf::Machine::new(), link.tap("alpha"));
    let mut play = |updates: u32| {
        for update in 0..updates {
            brain.set_hunger(update as f32);
            tap.update(&mut brain, 0.1, &mut ());
        }
    };
    play(20_000);
    let (mut stream, _) = listener.accept().unwrap();
    stream.read_exact(&mut [0; GREETING.len()]).unwrap();
    stream.write_all(&GREETING).unwrap();
    let agent = loop {
        if let Report::Listed(listings) = wire::receive(&stream).unwrap() {
            break listings[0].agent;
        }
    };
    // Each of these asks for the whole recording, and together they fill the socket.
    (0..200).for_each(|_| wire::send(&stream, &Command::Watch(agent)).unwrap());

    let region = Region::new(ALLOCATOR);
    play(400_000);
    let change = region.change();
    let kept = (change.bytes_allocated).saturating_sub(change.bytes_deallocated);
    // Keeping all of those updates would take 6.4 MB.
    assert!(kept < 2_000_000, "{kept}");
}
