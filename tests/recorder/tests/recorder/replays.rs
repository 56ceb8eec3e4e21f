//! A replay equals the original run: from memory, from a file, and as a scenario.

use fsm_lua::scenario::{Command, Scenario};
use fsm_recorder::account::Fact;
use fsm_recorder::{Moment, Recorder, Recording};
use fsm_scenario::Player;
use fsm_table::{Definition, Instance};

use crate::subject::{Seen, Source, Subject, for_each_generated, play};

fn trace(lines: &mut Vec<String>) -> impl FnMut(Fact) {
    |fact| {
        if let Fact::Moved(_) | Fact::Emitted(_) = fact {
            lines.push(fact.to_string());
        }
    }
}

pub fn replayed(moment: Moment) -> Seen {
    let mut lines = Vec::new();
    moment.account(trace(&mut lines));
    Seen::new(moment.after(), lines)
}

/// Runs `script`, whose expectations have to hold.
pub fn simulated(source: &Source, script: &str) -> Vec<Seen> {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, script).unwrap();
    let scenario = Scenario::load(file.path(), &source.machine).expect(script);
    let (mut player, mut steps) = (Player::new(&source.machine, &source.definition), Vec::new());
    for step in &scenario.steps {
        use Command::*;
        let times = match step.command {
            Update { count, .. } => count,
            Settle(_) | Force(_) | Push(_) | Pop(_) | Clear | Stop => 1,
            Expect(state) => {
                assert!(
                    player.instance.is_in(player.handles.state(state)),
                    "{script}"
                );
                0
            }
            _ => {
                player.obey(&step.command, &mut |_| {}).unwrap();
                0
            }
        };
        for _ in 0..times {
            let mut lines = Vec::new();
            player.obey(&step.command, &mut trace(&mut lines)).unwrap();
            steps.push(Seen::new(&player.instance, lines));
        }
    }
    steps
}

#[track_caller]
pub fn assert_same(found: &[Seen], original: &[Seen], context: &str) {
    assert_eq!(found.len(), original.len(), "{context}");
    for (number, (found, original)) in found.iter().zip(original).enumerate() {
        assert_eq!(found, original, "step {number} of {context}");
    }
}

/// Returns the scenario, and how many steps had been forgotten.
fn assert_replays(mut agent: impl Subject, source: &Source, seed: u64) -> (String, usize) {
    let capacity = [1 << 20, 6_000][seed as usize % 2];
    let mut recorder = Recorder::with_capacity(capacity);
    let original = play(&mut agent, &mut recorder, source, seed, 120);
    let recording = Recording::load(&recorder.recording().to_bytes()).unwrap();
    let (replay, script) = (
        Vec::from_iter(recording.moments().map(replayed)),
        recording.scenario(),
    );

    let forgotten = original.len() - replay.len();
    assert!(!replay.is_empty() && (forgotten == 0 || capacity < 1 << 20));
    let context = format!("{} with seed {seed}", source.definition.name());
    assert_same(&replay, &original[forgotten..], &context);
    assert_same(
        &simulated(source, &script),
        &replay,
        &format!("{context}:\n{script}"),
    );
    (script, forgotten)
}

#[test]
fn random_interpreted_machines_replay() {
    let (mut scripts, mut forgetful) = (String::new(), 0);
    for (seed, source) in Source::random(30) {
        let (script, forgotten) = assert_replays(Instance::new(&source.definition), &source, seed);
        // Only a seed or a forgotten start calls for a snapshot. Inputs are told as inputs.
        assert!(script.matches("\nrestore(").count() <= 1, "{script}");
        scripts += &script;
        forgetful += usize::from(forgotten > 0);
    }
    assert!(forgetful >= 10, "{forgetful}");
    let callbacks = [
        "enter ",
        "exit ",
        "pause ",
        "resume ",
        "update ",
        "while_paused ",
        "emit ",
        "transition",
    ];
    let calls = [
        "\"goTo\"",
        "\", 2, \"",
        "\npush(",
        "\npop(",
        "\nstop(",
        "\nsettle(",
        "0/0",
    ];
    for part in callbacks
        .map(|it| format!("during(\"{it}"))
        .iter()
        .map(String::as_str)
        .chain(calls)
    {
        assert!(scripts.contains(part), "no scenario has {part}");
    }
}

#[test]
fn generated_machines_replay() {
    fn test(agent: impl Subject + Clone, source: &Source) {
        (0..4).for_each(|seed| _ = assert_replays(agent.clone(), source, seed));
    }
    for_each_generated!(test);
}

#[test]
fn a_definition_of_version_1_replays() {
    let bytes = std::fs::read("../fixtures/v1/knight.fsmb").unwrap();
    let source = Source {
        definition: Definition::load(&bytes).unwrap(),
        ..Source::at("../fixtures/v1/knight.fsm")
    };
    (0..2).for_each(|seed| _ = assert_replays(Instance::new(&source.definition), &source, seed));
}

#[test]
fn recording_changes_nothing() {
    fn test(agent: impl Subject + Clone, source: &Source) {
        let run = |mut recorder| play(&mut agent.clone(), &mut recorder, source, 9, 100);
        assert_same(
            &run(Recorder::new()),
            &run(Recorder::off()),
            source.definition.name(),
        );
    }
    for_each_generated!(test);
}

#[test]
fn what_is_done_behind_the_recorders_back_is_picked_up() {
    fn test(mut agent: impl Subject, source: &Source) {
        let (mut recorder, mut original) = (Recorder::new(), Vec::new());
        for seed in 0..3 {
            original.extend(play(&mut agent, &mut recorder, source, seed, 25));
            play(&mut agent, &mut Recorder::off(), source, 10 + seed, 25);
        }
        let recording = recorder.recording();
        assert_same(
            &Vec::from_iter(recording.moments().map(replayed)),
            &original,
            "the replay",
        );
        assert_same(
            &simulated(source, &recording.scenario()),
            &original,
            "the scenario",
        );
    }
    for_each_generated!(test);
}
