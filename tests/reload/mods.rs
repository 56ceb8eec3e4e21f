//! Definitions that are loaded at run time.

use std::fs;

use fsm_build::output::Output;
use fsm_reload::LiveDefinition;
use fsm_table::{Definition, Instance, Value};

use crate::desk::{Desk, wait_for_error, wait_until};

const WOLF: &str = r#"return {
    initialState = "Sleep",
    parameters = { { name = "hunger", type = "int" } },
    states = { Sleep = {} },
}"#;

const HOWLING_WOLF: &str = r#"return {
    initialState = "Sleep",
    parameters = { { name = "moon", type = "bool", default = true }, { name = "hunger", type = "int" } },
    states = {
        Howl = {},
        Sleep = { transitions = { { to = "Howl", conditions = { { "moon" } }, minimumTimeInState = 3 } } },
    },
}"#;

#[test]
fn any_edit_reloads_until_the_definition_is_dropped() {
    let _desk = Desk::new();
    let directory = tempfile::tempdir().unwrap();
    let path = directory.path().join("wolf.fsm");
    fs::write(&path, WOLF).unwrap();
    let bytes = Output::of(&fsm_lua::load(&path, &[])).unwrap().definition();
    let wolf = LiveDefinition::new(Definition::load(&bytes).unwrap(), &path);
    let mut brain = Instance::new(&wolf.current());
    let hunger = wolf.current().param("hunger").unwrap();
    brain.set(hunger, 7).unwrap();
    brain.update(2.0, &mut ());

    fs::write(&path, HOWLING_WOLF).unwrap();
    wait_until(|_| wolf.current().state("Howl").is_ok());
    fs::write(&path, "return 1").unwrap();
    wait_for_error("wolf.fsm");
    brain.migrate(&wolf.current());
    brain.update(1.0, &mut ());
    assert_eq!(Ok(brain.state()), wolf.current().state("Howl"));
    assert_eq!(brain.get(hunger), Ok(Value::Int(7)));

    let renamed = HOWLING_WOLF
        .replace("Howl = {}", "Bay = { formerly = 'Howl' }")
        .replace(r#""Howl""#, "'Bay'")
        .replace(r#""hunger""#, "'appetite', formerly = 'hunger'");
    fs::write(&path, renamed).unwrap();
    wait_until(|_| wolf.current().state("Bay").is_ok());
    brain.migrate(&wolf.current());
    assert_eq!(Ok(brain.state()), wolf.current().state("Bay"));
    let appetite = wolf.current().param("appetite").unwrap();
    assert_eq!(brain.get(appetite), Ok(Value::Int(7)));

    fs::write(&path, "return 1").unwrap();
    wait_for_error("wolf.fsm");
    drop(wolf);
    wait_until(|status| status.error().is_none());
}
