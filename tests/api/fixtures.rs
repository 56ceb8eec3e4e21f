//! Files in each version of the stored formats, which must open forever.

use std::fmt::Write;
use std::path::Path;

use fsm_table::{Behavior, Context, Definition, Event, Instance, Snapshot, Value};

/// Opens each snapshot in the machine and in its binary, and compares what `trace_of` it is.
fn assert_opens_whole(name: &str, trace_of: fn(Instance) -> String) {
    let path = |extension| {
        Path::new("tests/fixtures")
            .join(name)
            .with_extension(extension)
    };
    let read = |extension| std::fs::read(path(extension)).unwrap();
    let source = crate::compile(&fsm_lua::load(&path("fsm"), &[]));
    let binary = Definition::load(&read("fsmb")).unwrap();
    let json: Snapshot = serde_json::from_slice(&read("json")).unwrap();
    let compact: Snapshot = postcard::from_bytes(&read("postcard")).unwrap();
    let expected = String::from_utf8(read("trace")).unwrap();
    for definition in [source, binary] {
        for snapshot in [&json, &compact] {
            let agent = Instance::restore(&definition, snapshot).unwrap();
            assert_eq!(&agent.snapshot(), snapshot);
            assert_eq!(trace_of(agent), expected);
        }
    }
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
    assert_opens_whole("v1/knight", go_on);
}

/// Collects the names of events.
struct Events<'a>(&'a Definition, Vec<&'a str>);

impl Behavior for Events<'_> {
    fn emit(&mut self, event: Event, _: &mut Context) {
        self.1.extend(self.0.event_name(event));
    }
}

/// The leaf, the parameters and the events, for each of some updates.
fn fight_on(mut duelist: Instance) -> String {
    let (definition, mut trace) = (duelist.definition().clone(), String::new());
    let hit = definition.param("hit").unwrap();
    for tick in 0..100 {
        if tick % 40 == 39 {
            duelist.fire_with(hit, 6.0).unwrap();
        }
        let mut events = Events(&definition, Vec::new());
        duelist.update(0.25, &mut events);
        trace += definition.state_name(duelist.state()).unwrap();
        for param in definition.params() {
            match duelist.get(param).unwrap() {
                Value::Float(number) => write!(trace, " {number}"),
                Value::Int(number) => write!(trace, " {number}"),
                Value::Bool(flag) => write!(trace, " {flag}"),
                value => write!(trace, " {}", definition.value_name(param, value).unwrap()),
            }
            .unwrap();
        }
        writeln!(trace, " {:?}", events.1).unwrap();
    }
    trace
}

#[test]
fn version_2_of_every_format_opens_whole() {
    assert_opens_whole("v2/duelist", fight_on);
}
