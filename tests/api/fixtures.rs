//! Files in version 1 of each format, which must open forever.

use std::fmt::Write;
use std::path::Path;

use fsm_table::{Definition, Instance, Snapshot};

fn read(name: &str) -> Vec<u8> {
    std::fs::read(Path::new("tests/fixtures/v1").join(name)).unwrap()
}

/// The active leaves and the events, for each of some updates.
fn go_on(mut knight: Instance) -> String {
    let (definition, mut trace) = (knight.definition().clone(), String::new());
    for tick in 0..40 {
        knight
            .set(
                definition.param("isTired").unwrap(),
                (22..24).contains(&tick),
            )
            .unwrap();
        let taken = knight.update(0.5, &mut ());
        let events = taken
            .iter()
            .filter_map(|it| definition.event_name(it.event()?));
        let states = knight.active().filter_map(|it| definition.state_name(it));
        let names: Vec<_> = states
            .map(|path| path.rsplit('.').next().unwrap())
            .chain(events)
            .collect();
        writeln!(trace, "{}", names.join(", ")).unwrap();
    }
    trace
}

#[test]
fn version_1_of_every_format_opens_whole() {
    let source = crate::compile(&fsm_lua::load(
        Path::new("tests/fixtures/v1/knight.fsm"),
        &[],
    ));
    let binary = Definition::load(&read("knight.fsmb")).unwrap();
    let json: Snapshot = serde_json::from_slice(&read("knight.json")).unwrap();
    let compact: Snapshot = postcard::from_bytes(&read("knight.postcard")).unwrap();
    let expected = String::from_utf8(read("knight.trace")).unwrap();
    for definition in [source, binary] {
        for snapshot in [&json, &compact] {
            let knight = Instance::restore(&definition, snapshot).unwrap();
            assert_eq!(&knight.snapshot(), snapshot);
            assert_eq!(go_on(knight), expected);
        }
    }
}
