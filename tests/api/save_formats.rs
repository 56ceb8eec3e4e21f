//! Snapshots in the formats that games store them in.

use fsm_table::{Definition, Instance, Snapshot};
use serde_json::{Value, json};

use crate::definition;

/// Floats that some format or other would change.
const FLOATS: [f32; 7] = [
    -0.0,
    0.1,
    7.038531e-26,
    1e-45,
    f32::MAX,
    f32::NEG_INFINITY,
    -f32::NAN,
];

fn extreme() -> Definition {
    definition(
        r#"initialState = "A", wideClocks = true,
        parameters = {
            { name = "x", type = "float" },
            { name = "least", type = "int", default = -2147483648 },
            { name = "mood", type = "enum", values = { "Calm", "Angry" }, default = "Angry" },
            { name = "fuse", type = "timer", default = 3 },
            { name = "hit", type = "trigger", buffer = 1 },
            { name = "forever", type = "float", default = math.huge },
        },
        states = {
            A = { transitions = { { to = { B = 1, C = 1 }, maxInARow = 2, cooldown = "forever" } } },
            B = {}, C = {},
        }"#,
    )
}

/// Its generator, its clock and its cooldown are all beyond 2^53.
fn ancient(definition: &Definition, x: f32) -> Instance {
    let mut agent = Instance::with_seed(definition, 7);
    agent.update(0.1, &mut ());
    agent.update(1e11, &mut ());
    agent.update(1.0 / 720_000.0, &mut ());
    agent.set(definition.param("x").unwrap(), x).unwrap();
    agent.set(definition.param("fuse").unwrap(), 0.1).unwrap();
    agent.fire(definition.param("hit").unwrap()).unwrap();
    agent
}

/// As JavaScript holds it: every number is an `f64`.
fn with_floats(value: Value) -> Value {
    match value {
        Value::Number(number) => number.as_f64().into(),
        Value::Array(items) => items.into_iter().map(with_floats).collect(),
        Value::Object(fields) => (fields.into_iter())
            .map(|(key, value)| (key, with_floats(value)))
            .collect(),
        other => other,
    }
}

/// The fields in alphabetical order, which puts the version last.
fn sorted(snapshot: &Value) -> String {
    let mut snapshot = snapshot.clone();
    snapshot.sort_all_objects();
    snapshot.to_string()
}

#[test]
fn a_snapshot_comes_back_exactly_from_each_format() {
    let definition = extreme();
    for x in FLOATS {
        let agent = ancient(&definition, x);
        let snapshot = agent.snapshot();
        let tree = serde_json::to_value(&snapshot).unwrap();
        let copies: [Snapshot; 5] = [
            serde_json::from_str(&serde_json::to_string(&snapshot).unwrap()).unwrap(),
            serde_json::from_str(&sorted(&tree)).unwrap(),
            serde_json::from_value(with_floats(tree)).unwrap(),
            postcard::from_bytes(&postcard::to_allocvec(&snapshot).unwrap()).unwrap(),
            toml::from_str(&toml::to_string(&snapshot).unwrap()).unwrap(),
        ];
        for copy in copies {
            assert_eq!(Instance::restore(&definition, &copy).unwrap(), agent);
        }
    }
}

/// Then no format's numbers matter, and BSON's lack of a `u64` least of all.
#[test]
fn but_for_its_version_a_snapshot_is_text_and_flags_in_maps_and_uniform_lists() {
    fn is_plain(value: &Value) -> bool {
        let kind = std::mem::discriminant::<Value>;
        match value {
            Value::Null | Value::Number(_) => false,
            Value::Bool(_) | Value::String(_) => true,
            Value::Array(all) => all
                .iter()
                .all(|it| is_plain(it) && kind(it) == kind(&all[0])),
            Value::Object(fields) => fields.values().all(is_plain),
        }
    }
    let plain = definition(r#"initialState = "A", states = { A = {} }"#);
    for agent in [ancient(&extreme(), 1.0), Instance::new(&plain)] {
        let mut tree = serde_json::to_value(agent.snapshot()).unwrap();
        assert_eq!(
            tree.as_object_mut().unwrap().remove("version"),
            Some(json!(2))
        );
        assert!(is_plain(&tree), "{tree}");
    }
}

#[test]
fn version_1_opens_with_its_fields_in_any_order() {
    let text = std::fs::read_to_string("tests/fixtures/v1/knight.json").unwrap();
    let reordered = sorted(&serde_json::from_str(&text).unwrap());
    assert!(reordered.ends_with(r#""version":1}"#));
    assert_eq!(
        serde_json::from_str::<Snapshot>(&reordered).unwrap(),
        serde_json::from_str::<Snapshot>(&text).unwrap()
    );
}

#[test]
fn version_1_opens_from_toml_which_left_out_a_missing_generator() {
    let text = r#"
        version = 1
        params = [["health", { float = 2.5 }]]
        states = [{ path = "B", ticks = 720000 }]
        history = []
        transitions = []
    "#;
    let definition = definition(
        r#"initialState = "A", parameters = { { name = "health", type = "float" } },
        states = { A = {}, B = {} }"#,
    );
    let agent = Instance::restore(&definition, &toml::from_str(text).unwrap()).unwrap();
    assert_eq!(agent.time_in(definition.state("B").unwrap()), Some(1.0));
    assert_eq!(
        agent.get(definition.param("health").unwrap()),
        Ok(2.5.into())
    );
}

#[test]
fn a_newer_or_incomplete_snapshot_is_refused() {
    let error = |json| {
        serde_json::from_str::<Snapshot>(json)
            .unwrap_err()
            .to_string()
    };
    let newer = "format version 3, but this build reads versions up to 2";
    assert!(error(r#"{ "version": 3, "entered": 5 }"#).contains(newer));
    assert!(error(r#"{ "novelty": [1], "version": 3 }"#).contains(newer));
    assert!(error("[3, 5]").contains(newer));
    assert!(error(r#"{ "version": 2 }"#).contains("missing field `parameters`"));
    assert!(error("{}").contains("missing field `version`"));
}
