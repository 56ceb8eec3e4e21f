//! Recordings as files: stored ones, damaged ones and forged ones.

use std::fmt::Write;

use fsm_chart::format::checksum;
use fsm_recorder::{LoadError, Recording};

use crate::questions::skirmish;

const HEADER: usize = 24;

/// All that a recording says, in a form that does not depend on any wording.
fn summary(recording: &Recording) -> String {
    let mut text = String::new();
    for moment in recording.moments() {
        let (agent, definition) = (moment.after(), moment.after().definition());
        let states = Vec::from_iter(agent.active().filter_map(|it| definition.state_name(it)));
        let values = definition.params().map(|it| {
            let value = agent.get(it).unwrap();
            definition
                .value_name(it, value)
                .map_or(value.to_string(), str::to_owned)
        });
        let (update, values) = (moment.update(), Vec::from_iter(values).join(" "));
        writeln!(
            text,
            "{update} {:.3} {}: {values}",
            moment.seconds(),
            states.join(" ")
        )
        .unwrap();
    }
    text
}

#[test]
fn a_recording_of_version_1_still_replays() {
    let recording =
        Recording::load(&std::fs::read("../fixtures/recordings/v1/duelist.fsmrec").unwrap())
            .unwrap();
    let expected = std::fs::read_to_string("../fixtures/recordings/v1/duelist.steps").unwrap();
    assert_eq!(
        Vec::from_iter(summary(&recording).lines()),
        Vec::from_iter(expected.lines())
    );
}

#[test]
fn a_damaged_file_gets_a_clear_error() {
    let bytes = skirmish().to_bytes();
    let error = |bytes: &[u8]| Recording::load(bytes).unwrap_err();
    for length in (0..40).chain((40..bytes.len()).step_by(97)) {
        assert_eq!(error(&bytes[..length]), LoadError::Truncated, "{length}");
    }
    for at in (0..40).chain((40..bytes.len()).step_by(41)) {
        let mut flipped = bytes.clone();
        flipped[at] ^= 1 << (at % 8);
        error(&flipped);
    }
    let with = |at: usize, byte: u8| [&bytes[..at], &[byte], &bytes[at + 1..]].concat();
    let definition = skirmish().at(1).unwrap().definition().plan().to_bytes();
    assert_eq!(
        [
            &definition,
            &with(8, 2),
            &with(500, !bytes[500]),
            &bytes[..500]
        ]
        .map(|it| error(it).to_string()),
        [
            "not a recording; `Recording::to_bytes` makes one",
            "the recording has format version 2, but this build reads up to version 1",
            "the recording is damaged, in its checksum",
            "the recording is cut short",
        ]
    );
}

#[test]
fn a_forged_file_is_refused_or_replays_without_a_panic() {
    let bytes = std::fs::read("../fixtures/recordings/v1/duelist.fsmrec").unwrap();
    let number = |at: usize| u64::from_le_bytes(bytes[at..at + 8].try_into().unwrap()) as usize;
    // The definitions have checksums, and tests, of their own.
    let steps = (0..number(HEADER)).fold(HEADER + 8, |at, _| at + 8 + number(at));
    let (mut rng, mut opened) = (fastrand::Rng::with_seed(1), 0);
    for _ in 0..80 {
        let mut forged = bytes.clone();
        for _ in 0..rng.u8(1..4) {
            // Mostly the first snapshot, where any value gets through.
            let end = if rng.bool() { steps + 300 } else { bytes.len() };
            forged[rng.usize(steps..end)] = [rng.u8(..), rng.u8(..12), 255][rng.usize(..3)];
        }
        let sum = checksum(&forged[HEADER..]);
        forged[12..16].copy_from_slice(&sum.to_le_bytes());
        if let Ok(recording) = Recording::load(&forged) {
            opened += 1;
            drop((recording.changes(), recording.scenario()));
            let first = recording.moments().next().unwrap();
            drop((
                first.to_string(),
                first.after().explain().to_string(),
                first.after().state(),
            ));
        }
    }
    assert!((10..70).contains(&opened), "{opened}");
}
