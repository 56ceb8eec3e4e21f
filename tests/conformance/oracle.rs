//! Every executor does what the naive interpreter of the manual does.

use std::ops::Range;

use fsm_build::output::Output;
use fsm_compiler::model::Machine;
use fsm_oracle::{Agent, COMPARED, Game, assert_agrees, generate, script};
use fsm_table::Definition;

use crate::corpus::{CORPUS, Case};
use crate::interpreted::Interpreted;

/// Every third run has no callbacks, which lets an update take short cuts.
fn game(machine: &Machine, seed: u64) -> Game<'_> {
    match seed % 3 {
        0 => Game::absent(machine),
        _ => Game::meddling(machine, seed),
    }
}

fn check_random_machines(seeds: Range<u64>) {
    for &keys in COMPARED {
        for seed in seeds.clone() {
            let sample = generate(seed, keys);
            let file = sample.load();
            let definition = Definition::load(&Output::of(&file).unwrap().definition()).unwrap();
            let machine = file.machine.as_ref().unwrap();
            let (commands, game) = (script(machine, seed, 150), game(machine, seed));
            assert_agrees(
                &mut Interpreted::new(&definition),
                &commands,
                &game,
                &sample,
            );
        }
    }
}

#[test]
fn the_interpreter_agrees_on_random_machines() {
    check_random_machines(0..100);
}

#[test]
#[ignore = "slow"]
fn the_interpreter_agrees_on_many_more() {
    check_random_machines(100..800);
}

fn check_corpus(agent: fn(&Case) -> Box<dyn Agent>, adapt: fn(Game) -> Game) {
    for case in &*CORPUS {
        for seed in 30..33 {
            let commands = script(&case.model, seed, 200);
            let game = adapt(game(&case.model, seed));
            let context = format!("{}, seed {seed}", case.path.display());
            assert_agrees(&mut *agent(case), &commands, &game, &context);
        }
    }
}

#[test]
fn the_interpreter_agrees_on_the_corpus() {
    check_corpus(|case| case.interpreted(), |game| game);
}

#[test]
fn generated_code_agrees_on_the_corpus() {
    check_corpus(|case| (case.generated)(), |game| game);
}

#[test]
fn crowds_agree_on_the_corpus() {
    check_corpus(|case| (case.in_crowd)(), |game| game.of_crowd());
}
