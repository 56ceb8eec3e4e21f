//! What holds for every machine, whatever is done to it.

use std::collections::BTreeSet;

use fsm_compiler::model::{Machine, ROOT, Shape, StateId};

use crate::agent::{Answers, Call, Recorder};
use crate::corpus::CORPUS;
use crate::scenario::{self, Command};

/// The entered states, as the callbacks alone tell them.
#[derive(Default, Debug)]
struct Ledger {
    active: BTreeSet<String>,
    paused: BTreeSet<String>,
}

impl Ledger {
    fn enter(&mut self, Call { verb, name, .. }: Call) -> bool {
        match verb {
            "enter" => !self.paused.contains(&name) && self.active.insert(name),
            "exit" => self.active.remove(&name) || self.paused.remove(&name),
            "pause" => self.active.remove(&name) && self.paused.insert(name),
            "resume" => self.paused.remove(&name) && self.active.insert(name),
            "update" => self.active.contains(&name),
            "while_paused" => self.paused.contains(&name),
            _ => true,
        }
    }
}

fn is_legal(machine: &Machine, answers: &Answers) -> bool {
    let is_active = |state: StateId| state == ROOT || answers.active.contains(&machine[state].path);
    let is_entered = |state| is_active(state) || answers.paused.contains(&machine[state].path);
    machine.state_ids().all(|state| {
        let children = machine[state].children.iter().copied();
        let active = children.clone().filter(|&child| is_active(child)).count();
        let entered = children.clone().filter(|&child| is_entered(child)).count();
        let expected = if machine[state].shape == Shape::Parallel {
            children.len()
        } else {
            children.len().min(1)
        };
        match (is_active(state), is_entered(state)) {
            (true, _) => active == expected,
            (false, true) => active == 0 && entered >= expected,
            (false, false) => entered == 0,
        }
    })
}

#[test]
fn callbacks_balance_and_the_active_states_are_legal() {
    let mut resumes = 0;
    for case in &*CORPUS {
        for seed in 20..25 {
            let (mut agent, mut recorder, mut ledger) = (
                (case.generated)(),
                Recorder::meddling(seed),
                Ledger::default(),
            );
            let commands = scenario::random(&case.definition, seed, 300)
                .into_iter()
                .chain([Command::Stop]);
            for (step, command) in commands.enumerate() {
                let context = format!("{}, seed {seed}, step {step}", case.name);
                agent.apply(&command, &mut recorder);
                for call in recorder.calls.drain(..) {
                    resumes += usize::from(call.verb == "resume");
                    assert!(
                        ledger.enter(call.clone()),
                        "{context}: {call:?} in {ledger:?}"
                    );
                }
                let answers = agent.answers();
                assert!(is_legal(&case.model, &answers), "{context}: {answers:?}");
                if !ledger.active.is_empty() {
                    assert_eq!(
                        ledger.active,
                        BTreeSet::from_iter(answers.active),
                        "{context}"
                    );
                    assert_eq!(
                        ledger.paused,
                        BTreeSet::from_iter(answers.paused),
                        "{context}"
                    );
                }
            }
            assert!(
                ledger.active.is_empty() && ledger.paused.is_empty(),
                "{}: {ledger:?} after stop",
                case.name
            );
        }
    }
    assert!(resumes > 100, "the runs hardly used the stack");
}
