//! Generated code and the interpreter agree, also across saves.

use fsm_runtime::Snapshot;

use crate::agent::{Agent, Recorder};
use crate::corpus::CORPUS;
use crate::scenario::{self, Command};

fn assert_agree(agents: &mut [Box<dyn Agent>], commands: &[Command], seed: u64, context: &str) {
    let mut recorders = vec![Recorder::meddling(seed); agents.len()];
    for (step, command) in commands.iter().enumerate() {
        let mut outcomes = agents
            .iter_mut()
            .zip(&mut recorders)
            .map(|(agent, recorder)| {
                agent.apply(command, recorder);
                let thorough =
                    (step % 8 == 0).then(|| (agent.answers(), agent.explanation(), agent.save()));
                (std::mem::take(&mut recorder.calls), thorough)
            });
        let first = outcomes.next().unwrap();
        for other in outcomes {
            assert_eq!(
                first, other,
                "{context}, seed {seed}, step {step}: {command:?}"
            );
        }
    }
}

#[test]
fn executors_agree_tick_for_tick() {
    for case in &*CORPUS {
        for seed in 0..3 {
            let commands = scenario::random(&case.definition, seed, 300);
            assert_agree(
                &mut [(case.generated)(), case.interpreted()],
                &commands,
                seed,
                case.name,
            );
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
            let commands = scenario::random(&case.definition, seed, 140);
            let (before, after) = commands.split_at(fastrand::Rng::with_seed(seed).usize(..100));
            let mut agents = vec![(case.generated)(), case.interpreted()];
            assert_agree(&mut agents, before, seed, case.name);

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
            assert_agree(&mut agents, after, seed, case.name);
        }
    }
}
