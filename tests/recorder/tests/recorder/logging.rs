//! The log is a view of the account, whichever way an agent is run.

use std::cell::RefCell;

use fsm_recorder::Recorder;
use fsm_recorder::account::Fact;
use fsm_table::Instance;

use crate::subject::{Source, Subject, for_each_generated, play};
use crate::{gate, scout};

thread_local!(static LINES: RefCell<Option<Vec<String>>> = const { RefCell::new(None) });

/// Reads the log only for a thread that is inside `logged`.
struct Reader;

impl log::Log for Reader {
    fn enabled(&self, _: &log::Metadata) -> bool {
        LINES.with_borrow(Option::is_some)
    }

    fn log(&self, record: &log::Record) {
        LINES.with_borrow_mut(|it| it.as_mut().unwrap().push(record.args().to_string()));
    }

    fn flush(&self) {}
}

fn logged(work: impl FnOnce()) -> Vec<String> {
    _ = log::set_logger(&Reader);
    log::set_max_level(log::LevelFilter::Debug);
    LINES.set(Some(Vec::new()));
    work();
    LINES.take().unwrap()
}

fn assert_logs_its_account(mut agent: impl Subject, source: &Source) {
    let (mut recorder, mut told) = (Recorder::new(), Vec::new());
    let lines = logged(|| {
        play(&mut agent, &mut recorder, source, 5, 150);
        // A replay adds nothing to the log.
        for moment in recorder.recording().moments() {
            moment.account(|fact| {
                if let Fact::Changed(_) | Fact::Unused(_) | Fact::Expired(_) = fact {
                    told.push(format!("{}: {fact}", source.definition.name()));
                }
            });
        }
    });
    assert!(!lines.is_empty());
    assert_eq!(lines, told);
}

#[test]
fn the_log_has_the_changes_of_the_account() {
    for_each_generated!(assert_logs_its_account);
    for (_, source) in Source::random(6) {
        assert_logs_its_account(Instance::new(&source.definition), &source);
    }
}

#[test]
fn the_log_gives_values_as_they_were_compared_and_unused_triggers() {
    let mut scout = scout::Machine::new();
    let lines = logged(|| {
        scout.fire_was_hit();
        scout.update(0.5, &mut ());
        scout.set_distance(7.5);
        scout.update(0.5, &mut ());
        scout.fire_noise();
        for _ in 0..3 {
            scout.fire_was_hit();
            scout.update(0.4, &mut ());
        }
    });
    assert_eq!(
        lines,
        [
            "scout: starts in Patrol",
            "scout: wasHit is fired, but goes unused",
            "scout: Patrol -> Chase when distance < 10 (machines/scout.fsm:21); distance is 7.5",
            "scout: Chase: set hits when wasHit and hits < 5 (machines/scout.fsm:27); hits is 0",
            "scout: Chase: set hits when wasHit and hits < 5 (machines/scout.fsm:27); hits is 1",
            "scout: Chase: set hits when wasHit and hits < 5 (machines/scout.fsm:27); hits is 2",
            "scout: noise leaves its buffer, unused by any transition",
            // By the time of this line, `onExit` has set `hits` to 0 and the clock is gone.
            "scout: Chase -> Flee when hits >= 2 and 1 s in state (machines/scout.fsm:29); hits is 3; 1.20 s so far",
        ]
    );
}

#[test]
fn the_log_of_a_small_machine_has_its_unused_triggers_too() {
    let mut gate = gate::Machine::new();
    let lines = logged(|| {
        for _ in 0..2 {
            gate.fire_knock();
            gate.update(0.1, &mut ());
        }
    });
    assert_eq!(
        lines,
        [
            "gate: starts in Shut",
            "gate: Shut -> Open when knock (machines/gate.fsm:6)",
            "gate: knock is fired, but goes unused",
        ]
    );
}
