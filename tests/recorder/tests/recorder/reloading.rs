//! Recording across a hot reload.

use std::path::Path;
use std::time::{Duration, Instant};

use fsm_recorder::{ChangeKind, Recorder, Recording};
use fsm_table::Instance;

use crate::edited;
use crate::replays::{assert_same, replayed, simulated};
use crate::subject::{Seen, Source, play};

const SCOUT: &str = include_str!("../../machines/scout.fsm");

/// The scout with another threshold, and with a parameter and a transition that move the others.
fn edit(threshold: u32) -> String {
    SCOUT
        .replace("health < 20", &format!("health < {threshold}"))
        .replace(
            "parameters = {",
            "parameters = { { name = 'nerve', type = 'int', default = 4 },",
        )
        .replace(
            "anyState = {",
            "anyState = { { to = 'Flee', conditions = 'hits > nerve' },",
        )
}

fn save(path: &Path, text: &str) {
    std::fs::write(path, text).unwrap();
    let start = Instant::now();
    while fsm_reload::poll().reloaded().is_empty() {
        assert!(start.elapsed().as_secs() < 120, "{:?}", fsm_reload::poll());
        std::thread::sleep(Duration::from_millis(5));
    }
}

fn assert_replays_across_two_edits(recorder: &Recorder, runs: &[Vec<Seen>; 3], latest: &Source) {
    let recording = Recording::load(&recorder.recording().to_bytes()).unwrap();
    let replay = Vec::from_iter(recording.moments().map(replayed));
    let (first, rest) = replay.split_at(runs[0].len());
    let (second, third) = rest.split_at(runs[1].len());
    for (replay, original) in [first, second, third].into_iter().zip(runs) {
        assert_same(replay, original, "the replay");
    }
    let changes = recording.changes();
    assert_eq!(
        changes
            .iter()
            .filter(|it| it.kind == ChangeKind::Reload)
            .count(),
        2
    );

    let simulated = simulated(latest, &recording.scenario());
    let outline =
        |run: &[Seen]| Vec::from_iter(run.iter().map(|it| (it.trace.clone(), it.snapshot.clone())));
    assert_eq!(outline(&simulated), outline(third));
}

#[test]
fn a_generated_agent_replays_across_edits() {
    let path = Path::new(env!("OUT_DIR")).join("edited.fsm");
    std::fs::write(&path, SCOUT).unwrap();
    let (mut agent, mut recorder, built) =
        (edited::Machine::new(), Recorder::new(), Source::scout());
    let runs = [None, Some(2), Some(1)].map(|threshold| {
        threshold.inspect(|&it| save(&path, &edit(it)));
        play(
            &mut agent,
            &mut recorder,
            &built,
            threshold.unwrap_or(0).into(),
            120,
        )
    });
    assert_replays_across_two_edits(&recorder, &runs, &Source::written(&edit(1)));

    agent.force_state(edited::State::Patrol, &mut ());
    agent.set_hits(5);
    let taken = agent.update(0.0, &mut ())[0];
    assert_eq!(agent.describe(taken).unwrap().line(), 15);
}

#[test]
fn an_interpreted_agent_replays_across_migrations() {
    let sources = [
        Source::scout(),
        Source::written(&edit(2)),
        Source::written(&edit(1)),
    ];
    let (mut agent, mut recorder) = (Instance::new(&sources[0].definition), Recorder::new());
    let runs = [0, 1, 2].map(|version| {
        agent.migrate(&sources[version].definition);
        play(
            &mut agent,
            &mut recorder,
            &sources[version],
            version as u64,
            120,
        )
    });
    assert_replays_across_two_edits(&recorder, &runs, &sources[2]);
}
