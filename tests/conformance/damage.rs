//! Damaged definitions and snapshots give errors, and whatever loads can be run.

use fsm_chart::format::{HEADER, checksum};
use fsm_oracle::{Game, script};
use fsm_table::{Behavior, Definition, Instance, LoadError, Snapshot};

use crate::corpus::{CORPUS, case};
use crate::version1;

/// Makes the interpreter run every routine, which `()` lets it skip.
struct Listening;

impl Behavior for Listening {
    fn before_update(&mut self, cx: &mut fsm_table::Context, _: f32) {
        assert!(cx.time_in_state() >= 0.0);
    }

    fn exit(&mut self, _: fsm_table::State, cx: &mut fsm_table::Context) {
        assert!(cx.time_in_state() >= 0.0);
    }
}

pub fn exercise(mut agent: Instance, random: &mut fastrand::Rng) {
    let definition = agent.definition().clone();
    let states: Vec<_> = definition.states().collect();
    for _ in 0..4 {
        for param in definition.params() {
            let _ = agent
                .set(param, random.bool())
                .or(agent.set(param, random.f32() * 3.0))
                .or(agent.fire_with(param, random.f32()));
            agent.get(param).unwrap();
        }
        let state = *random.choice(&states).unwrap();
        agent.update(0.5, &mut Listening);
        agent.push_state(state, &mut Listening);
        agent.settle(1.0, &mut Listening);
        agent.pop_state(state, &mut Listening);
        agent.force_state(state, &mut Listening).unwrap();
    }
    assert!(!agent.explain().to_string().is_empty());
    agent = Instance::restore_nearest(&definition, &agent.snapshot());
    agent.clear_paused(&mut Listening);
    agent.stop(&mut Listening);
}

fn flip(bytes: &[u8], random: &mut fastrand::Rng) -> Vec<u8> {
    let mut bytes = bytes.to_vec();
    let at = random.usize(..bytes.len());
    bytes[at] ^= 1 << random.u8(..8);
    bytes
}

/// One machine in each version of the format.
fn both_versions(name: &str) -> [Vec<u8>; 2] {
    [version1::binary(name), case(name).bytes.clone()]
}

#[test]
fn a_flipped_or_truncated_definition_is_an_error() {
    let mut random = fastrand::Rng::with_seed(1);
    for bytes in both_versions("mob") {
        for _ in 0..500 {
            assert!(Definition::load(&flip(&bytes, &mut random)).is_err());
        }
        for length in 0..bytes.len() {
            let error = Definition::load(&bytes[..length]).unwrap_err();
            assert_eq!(error, LoadError::Truncated);
        }
        let error = Definition::load(&[&bytes[..], &[0; 8]].concat()).unwrap_err();
        assert_eq!(error, LoadError::Corrupt("checksum"));
    }
}

#[test]
fn another_kind_of_file_or_a_newer_one_is_an_error() {
    let error = Definition::load(b"return {}").unwrap_err();
    assert_eq!(error, LoadError::NotADefinition);
    let mut newer = case("mob").bytes.clone();
    newer[8] = 3;
    let error = Definition::load(&newer).unwrap_err();
    assert_eq!(error, LoadError::UnknownVersion(3));
}

#[test]
fn a_definition_loads_at_any_alignment() {
    for bytes in both_versions("stack") {
        for offset in 0..8 {
            let shifted = [&vec![0; offset], &bytes[..]].concat();
            let definition = Definition::load(&shifted[offset..]).unwrap();
            assert_eq!(definition.name(), "stack");
        }
    }
}

/// `bytes` with a few words changed, and the checksum that ends its header made right.
fn forge(bytes: &[u8], header: usize, random: &mut fastrand::Rng) -> Vec<u8> {
    let mut bytes = bytes.to_vec();
    // Small numbers in place of used words are the likeliest to get past validation.
    let words = (header..bytes.len() - 3).step_by(4);
    let used: Vec<_> = words.filter(|&at| bytes[at] != 0).collect();
    for _ in 0..random.usize(1..4) {
        let at = *random.choice(&used).unwrap();
        match random.u8(..8) {
            0 => bytes[at..at + 4].fill(u8::MAX),
            1..4 => bytes[at] = random.u8(..),
            _ => bytes[at] = random.u8(..12),
        }
    }
    let sum = checksum(&bytes[header..]);
    bytes[header - 4..header].copy_from_slice(&sum.to_le_bytes());
    bytes
}

fn assert_forgeries_are_refused_or_run(files: impl Iterator<Item = Vec<u8>>, header: usize) {
    let mut random = fastrand::Rng::with_seed(2);
    let (mut refused, mut ran) = (0, 0);
    for bytes in files.filter(|bytes| bytes.len() < 20_000) {
        for _ in 0..40 {
            match Definition::load(&forge(&bytes, header, &mut random)) {
                Ok(definition) => {
                    exercise(Instance::new(&definition), &mut random);
                    ran += 1;
                }
                Err(_) => refused += 1,
            }
        }
    }
    assert!(refused > 100 && ran > 100, "{refused} refused, {ran} ran");
}

#[test]
fn a_forged_definition_is_refused_or_runs() {
    assert_forgeries_are_refused_or_run(CORPUS.iter().map(|it| it.bytes.clone()), HEADER);
}

#[test]
fn a_forged_definition_of_version_1_is_refused_or_runs() {
    let files = version1::cases().map(|case| version1::binary(case.name));
    assert_forgeries_are_refused_or_run(files, 16);
}

#[test]
fn a_damaged_snapshot_is_refused_or_runs() {
    let mut random = fastrand::Rng::with_seed(3);
    let (mut refused, mut ran) = (0, 0);
    for case in &*CORPUS {
        let mut agent = (case.generated)();
        for command in script(&case.model, 4, 60) {
            agent.apply(command, &mut Game::watching(&case.model));
        }
        let (json, compact) = (
            serde_json::to_vec(&agent.save()).unwrap(),
            postcard::to_allocvec(&agent.save()).unwrap(),
        );
        for _ in 0..10 {
            assert!(
                serde_json::from_slice::<Snapshot>(&json[..random.usize(..json.len())]).is_err()
            );
            assert!(
                postcard::from_bytes::<Snapshot>(&compact[..random.usize(..compact.len())])
                    .is_err()
            );
            let from_json = serde_json::from_slice(&flip(&json, &mut random)).ok();
            for snapshot in [
                from_json,
                postcard::from_bytes(&flip(&compact, &mut random)).ok(),
            ] {
                let Some(snapshot) = snapshot else {
                    refused += 1;
                    continue;
                };
                let nearest = Instance::restore_nearest(&case.definition, &snapshot);
                agent.load(&nearest.snapshot());
                assert_eq!(agent.save(), nearest.snapshot());
                exercise(nearest, &mut random);
                ran += 1;
            }
        }
    }
    assert!(refused > 100 && ran > 100, "{refused} refused, {ran} ran");
}
