//! The log and `explain()`.

use std::cell::RefCell;

use fsm_runtime::Observer;
use insta::assert_snapshot;

use crate::{boss, guard, mob, sentry};

thread_local!(static LINES: RefCell<String> = RefCell::default());

struct Logger;

impl log::Log for Logger {
    // Only the test that logs may allocate, since others count allocations.
    fn enabled(&self, _: &log::Metadata) -> bool {
        LINES.with_borrow(|lines| lines.capacity() > 0)
    }

    fn log(&self, record: &log::Record) {
        let (level, target) = (record.level(), record.target());
        LINES.with_borrow_mut(|lines| *lines += &format!("{level} {target}: {}\n", record.args()));
    }

    fn flush(&self) {}
}

#[test]
fn every_change_of_state_is_logged() {
    log::set_logger(&Logger).unwrap();
    log::set_max_level(log::LevelFilter::Debug);
    LINES.set(String::with_capacity(1));

    let mut ignore = |_| {};
    let (mut mob, grunt) = (
        mob::Machine::new(),
        &mut Observer::new(&mut ignore).named("grunt\n7"),
    );
    mob.set_foe_distance(1.0);
    mob.update(0.5, grunt);
    mob.fire_was_hit();
    mob.update(0.5, grunt);
    mob.update(0.5, grunt);
    mob.push_state(mob::State::Hurt, grunt);
    mob.pop_state(mob::State::Hurt, grunt);
    mob.push_state(mob::State::Hurt, grunt);
    mob.clear_paused(grunt);
    mob.force_state(mob::State::DyingDead, grunt);
    mob.stop(grunt);
    sentry::Machine::new().update(1.0, &mut ());
    assert_snapshot!(LINES.take());
}

#[test]
fn explain_names_what_blocks_each_transition() {
    let mut guard = guard::Machine::new();
    guard.fire_was_hit();
    guard.update(0.1, &mut ());
    guard.update(1.25, &mut ());

    let mut mob = mob::Machine::new();
    mob.fire_was_hit();
    mob.update(0.25, &mut ());

    let mut boss = boss::Machine::new();
    boss.set_health(10.0);
    (0..8).for_each(|_| _ = boss.update(0.5, &mut ()));

    assert_snapshot!(format!(
        "{}\n\n{}\n\n{}",
        guard.explain(),
        mob.explain(),
        boss.explain()
    ));
}
