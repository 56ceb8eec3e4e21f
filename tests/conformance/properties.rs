//! What holds for every machine, whatever is done to it.

use std::collections::BTreeSet;

use fsm_compiler::model::{Machine, ROOT, Shape, StateId};
use fsm_oracle::{Answers, Command, Game, Occasion, script};

use crate::corpus::CORPUS;

/// The entered states, as the callbacks alone tell them.
#[derive(Default, Debug)]
struct Ledger {
    active: BTreeSet<StateId>,
    paused: BTreeSet<StateId>,
}

impl Ledger {
    fn enter(&mut self, occasion: Occasion) -> bool {
        match occasion {
            Occasion::Enter(state) => !self.paused.contains(&state) && self.active.insert(state),
            Occasion::Exit(state) => self.active.remove(&state) || self.paused.remove(&state),
            Occasion::Pause(state) => self.active.remove(&state) && self.paused.insert(state),
            Occasion::Resume(state) => self.paused.remove(&state) && self.active.insert(state),
            Occasion::Update(state) => self.active.contains(&state),
            Occasion::WhilePaused(state) => self.paused.contains(&state),
            _ => true,
        }
    }
}

fn is_legal(machine: &Machine, answers: &Answers) -> bool {
    let is_active = |state: StateId| state == ROOT || answers.active.contains(&state);
    let is_entered = |state| is_active(state) || answers.paused.contains(&state);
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
            let (mut agent, mut game, mut ledger) = (
                (case.generated)(),
                Game::meddling(&case.model, seed),
                Ledger::default(),
            );
            let commands = script(&case.model, seed, 300)
                .into_iter()
                .chain([Command::Stop]);
            for (step, command) in commands.enumerate() {
                let context = format!("{}, seed {seed}, step {step}", case.name);
                agent.apply(command, &mut game);
                for call in game.calls.drain(..) {
                    resumes += usize::from(matches!(call.occasion, Occasion::Resume(_)));
                    assert!(
                        ledger.enter(call.occasion),
                        "{context}: {call:?} in {ledger:?}"
                    );
                }
                let answers = agent.answers(&case.model);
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
