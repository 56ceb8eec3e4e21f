//! Each example in the manual goes wrong as it says, and its cure goes right.

use fsm_compiler::lint::Lint::{self, *};
use fsm_oracle::{Agent, Command, Game, Input, Oracle, Value};

use super::load;
use super::manual::examples;

/// How often `line` is in the trace of the mistake and of its cure. Each word of `script` is a
/// trigger or a bool to set, or a number of updates at 60 Hz.
fn counts(lint: Lint, script: &str, line: &str) -> [usize; 2] {
    examples(lint)[0].map(|source| {
        let machine = &load(source).machine.unwrap();
        let (mut agent, mut game) = (Oracle::new(machine), Game::watching(machine));
        for word in script.split(' ') {
            let (name, number) = word.split_once('=').unwrap_or((word, ""));
            let value = number.parse().map_or(Value::Bool(true), Value::Int);
            let commands = match machine
                .parameter_ids()
                .find(|&it| machine[it].name.value == name)
            {
                Some(parameter) => vec![Command::Input(Input::Set(parameter, value))],
                None => vec![Command::Update(1.0 / 60.0); word.parse().unwrap()],
            };
            for command in commands {
                agent.apply(command, &mut game);
            }
        }
        let trace = game.calls.iter().map(|it| it.occasion.text(machine));
        trace.filter(|it| it == line).count()
    })
}

#[test]
fn each_cure_changes_what_happens() {
    for (lint, script, line, expected) in [
        (RunawayReaction, "hp=50 60", "emit roar", [60, 1]),
        (BlockingReaction, "hit 30 hit 5", "enter Flinch", [0, 1]),
        (LateTrigger, "hit 5", "emit crack", [0, 1]),
        (UnseenTrigger, "200 noise 200", "enter Calm", [1, 0]),
        (NegatedBuffer, "steep jump 5", "enter Leap", [0, 1]),
        (SwallowedTrigger, "29 alert 5", "enter Alert", [0, 1]),
        (SwallowedTrigger, "28 alert 5", "enter Alert", [1, 1]),
        (SwallowedTrigger, "30 alert 5", "enter Alert", [1, 1]),
        (CompetingTriggers, "hit killed 5", "enter Dead", [0, 1]),
        (
            CompetingTriggers,
            "hit 1 hit killed 5",
            "enter Dead",
            [0, 1],
        ),
        (StarvedTransition, "sees 60", "enter Chase", [0, 1]),
        (RestartedRegions, "90 go 1", "exit Body.Arms.Armed", [1, 0]),
        (DriftingWait, "3600", "emit tick", [450, 480]),
        (NegligibleWait, "60", "enter Off", [30, 1]),
        (DroppedValues, "dashes=1 dash 1", "enter Dash", [1, 0]),
    ] {
        assert_eq!(counts(lint, script, line), expected, "{lint:?}: {script}");
    }
}

#[test]
fn a_chance_hurts_where_a_draw_did_not() {
    let [mistake, cure] = counts(AlreadyEntered, &["hit 10"; 100].join(" "), "enter Pain");
    assert!(
        mistake == 0 && (65..95).contains(&cure),
        "{mistake}, {cure}"
    );
}

#[test]
fn a_region_that_comes_first_acts_before_it_is_left() {
    let firsts = examples(ExitedSource)[0].map(|source| {
        let machine = &load(source).machine.unwrap();
        let (mut agent, mut game) = (Oracle::new(machine), Game::watching(machine));
        let hit = machine.parameter_ids().next().unwrap();
        agent.apply(Command::Input(Input::Fire(hit)), &mut game);
        agent.apply(Command::Update(0.0), &mut game);
        let mut trace = game.calls.iter().map(|it| it.occasion.text(machine));
        trace.find(|it| it == "exit Body.Arms.Aim" || it == "enter Body.Gun.Shot")
    });
    assert_eq!(
        firsts.map(Option::unwrap),
        ["exit Body.Arms.Aim", "enter Body.Gun.Shot"]
    );
}
