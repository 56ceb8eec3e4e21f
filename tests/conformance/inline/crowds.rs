//! An inline machine has a crowd, wherever it stands.

use super::guard;

#[test]
fn a_crowd_reports_who_changed() {
    let mut crowd = guard::Crowd::new(70);
    let columns: guard::Columns = crowd.columns();
    columns.health[65] = 5.0;
    crowd.update(0.1);
    let changes: &[guard::Change] = crowd.changes();
    assert_eq!(Vec::from_iter(changes.iter().map(|it| it.agent)), [65]);
    assert_eq!(crowd.state(65), guard::State::Flee);
    assert_eq!(crowd.state(64), guard::State::Patrol);
}

/// The caller's names have another hygiene than the macro's, and are ones that a crowd uses itself.
#[test]
fn a_crowd_comes_from_macro_rules_inside_a_function() {
    macro_rules! alarm {
        ($module:ident, $level:ident, $trigger:ident, $target:ident) => {
            fsm_macros::fsm! {
                mod $module {
                    params { $level: f32, $trigger: trigger, len: i32 = 1 }
                    initial Columns;
                    state Columns { -> $target if $level > 1.0 && $trigger && len == 1 after 1s; }
                    state $target;
                }
            }
        };
    }
    alarm!(siren, dt, agent, Crowd);

    let mut crowd = siren::Crowd::new(3);
    let siren::Columns { dt, agent, .. } = crowd.columns();
    dt.copy_from_slice(&[2.0, 0.0, 2.0]);
    agent.copy_from_slice(&[true, true, false]);
    crowd.in_chunks(1, |chunks| {
        chunks.for_each(|mut chunk: siren::Chunk| chunk.update(1.0))
    });
    let moved = [0, 1, 2].map(|agent| crowd.state(agent) == siren::State::Crowd);
    assert_eq!(moved, [true, false, false]);
}
