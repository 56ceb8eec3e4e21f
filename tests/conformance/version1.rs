//! Binary definitions of version 1 run as the same machines do when compiled today.

use std::path::{Path, PathBuf};

use fsm_chart::prefilter::Prefilter;
use fsm_oracle::{Agent, Game, script};
use fsm_table::{Definition, Instance};

use crate::agent::Executor;
use crate::corpus::{CORPUS, Case};
use crate::interpreted::Interpreted;
use crate::traces::assert_trace;

fn path(name: &str) -> PathBuf {
    Path::new("tests/fixtures/v1/cases").join(format!("{name}.fsmb"))
}

pub fn binary(name: &str) -> Vec<u8> {
    std::fs::read(path(name)).unwrap()
}

/// The cases that have such a file.
pub fn cases() -> impl Iterator<Item = &'static Case> {
    let cases = CORPUS.iter().filter(|case| path(case.name).exists());
    assert_eq!(cases.clone().count(), 15);
    cases
}

fn upgraded(case: &Case) -> Definition {
    Definition::load(&binary(case.name)).unwrap()
}

#[test]
fn each_gives_its_trace() {
    for case in cases().filter(|case| case.path.starts_with("tests/cases")) {
        assert_trace(case, &mut Interpreted::new(&upgraded(case)));
    }
}

#[test]
fn each_agrees_with_todays_in_callbacks_answers_and_snapshots() {
    for case in cases() {
        let mut agents = [&upgraded(case), &case.definition].map(Interpreted::new);
        let mut games = [(); 2].map(|()| Game::meddling(&case.model, 1));
        for command in script(&case.model, 1, 300) {
            let [old, new] = [0, 1].map(|which| {
                let (agent, game) = (&mut agents[which], &mut games[which]);
                agent.apply(command, game);
                (
                    std::mem::take(&mut game.calls),
                    agent.answers(&case.model),
                    agent.save(),
                )
            });
            assert_eq!(old, new, "{}: {command:?}", case.name);
        }
    }
}

#[test]
fn each_has_a_prefilter() {
    for case in cases() {
        let prefilter = Prefilter::of(upgraded(case).plan());
        assert!(!prefilter.is_useless(), "{}", case.name);
    }
}

#[test]
fn explanations_have_live_values() {
    let mut agent = Instance::new(&upgraded(crate::corpus::case("held_for")));
    let seen = agent.definition().param("seen").unwrap();
    agent.set(seen, false).unwrap();
    agent.update(0.5, &mut ());
    let explanation = agent.explain().to_string();
    for line in [
        "[x] not seen (seen is false)",
        "[ ] held for 3 s (0.50 s so far)",
    ] {
        assert!(explanation.contains(line), "{explanation}");
    }
}
