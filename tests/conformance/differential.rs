//! Generated code and the interpreter agree, also across saves.

use fsm_oracle::{Command, Game, Seen, script};
use fsm_runtime::Snapshot;

use crate::agent::Executor;
use crate::corpus::{CORPUS, Case};

fn assert_agree(agents: &mut [Box<dyn Executor>], commands: &[Command], seed: u64, case: &Case) {
    let mut games = vec![Game::meddling(&case.model, seed); agents.len()];
    for (step, &command) in commands.iter().enumerate() {
        let context = format!("{}, seed {seed}, step {step}: {command:?}", case.name);
        let mut outcomes = agents.iter_mut().zip(&mut games).map(|(agent, game)| {
            let seen = Seen::after(command, &mut **agent, game);
            let thorough = (step % 8 == 0).then(|| (agent.explanation(), agent.save()));
            (seen, thorough)
        });
        let first = outcomes.next().unwrap();
        for other in outcomes {
            assert_eq!(first, other, "{context}");
        }
    }
}

#[test]
fn executors_agree_tick_for_tick() {
    for case in &*CORPUS {
        for seed in 0..3 {
            let commands = script(&case.model, seed, 300);
            assert_agree(
                &mut [(case.generated)(), case.interpreted()],
                &commands,
                seed,
                case,
            );
        }
    }
}

/// An update without callbacks goes its own way, to the same end.
#[test]
fn callbacks_that_do_nothing_change_nothing() {
    for case in &*CORPUS {
        let pairs = [
            [(case.generated)(), (case.generated)()],
            [case.interpreted(), case.interpreted()],
        ];
        for [mut heard, mut unheard] in pairs {
            for (step, command) in script(&case.model, 5, 300).into_iter().enumerate() {
                let with = heard.apply(command, &mut Game::watching(&case.model));
                let without = unheard.apply(command, &mut Game::absent(&case.model));
                assert_eq!(
                    (with, heard.save()),
                    (without, unheard.save()),
                    "{}, step {step}: {command:?}",
                    case.name
                );
            }
        }
    }
}

fn through_json(snapshot: &Snapshot) -> Snapshot {
    serde_json::from_str(&serde_json::to_string(snapshot).unwrap()).unwrap()
}

fn through_postcard(snapshot: &Snapshot) -> Snapshot {
    postcard::from_bytes(&postcard::to_allocvec(snapshot).unwrap()).unwrap()
}

#[test]
fn restored_agents_go_on_as_if_never_saved() {
    for case in &*CORPUS {
        for seed in 10..16 {
            let commands = script(&case.model, seed, 140);
            let (before, after) = commands.split_at(fastrand::Rng::with_seed(seed).usize(..100));
            let mut agents = vec![(case.generated)(), case.interpreted()];
            assert_agree(&mut agents, before, seed, case);

            // Each executor reads the other's snapshot.
            let mut restored = [case.interpreted(), (case.generated)()];
            let carry = if seed % 2 == 0 {
                through_json
            } else {
                through_postcard
            };
            for (saved, fresh) in agents.iter().zip(&mut restored) {
                fresh.load(&carry(&saved.save()));
            }
            agents.truncate(1);
            agents.extend(restored);
            assert_agree(&mut agents, after, seed, case);
        }
    }
}
