//! What a save keeps when states and parameters are renamed, moved or changed, and what is reported.

use std::collections::BTreeSet;

use fsm_table::{Definition, Dropped, Instance, RestoreError, Value};

use crate::definition;

/// An agent of the machine with these keys, after this many updates of a second.
fn after(updates: usize, keys: &str) -> Instance {
    let mut agent = Instance::new(&definition(keys));
    (0..updates).for_each(|_| _ = agent.update(1.0, &mut ()));
    agent
}

/// `agent` in the machine with these keys, which must lose nothing.
fn patched(agent: &Instance, keys: &str) -> Instance {
    let (definition, snapshot) = (definition(keys), agent.snapshot());
    assert_eq!(Instance::restore_reporting(&definition, &snapshot).1, []);
    Instance::restore(&definition, &snapshot).unwrap()
}

/// The innermost state after each of some updates.
fn path(agent: &mut Instance, updates: usize) -> String {
    let definition = agent.definition().clone();
    let mut next = |_| {
        agent.update(1.0, &mut ());
        definition.state_name(agent.state()).unwrap()
    };
    (0..updates).map(&mut next).collect::<Vec<_>>().join(" ")
}

fn get(agent: &Instance, name: &str) -> Value {
    agent.get(agent.definition().param(name).unwrap()).unwrap()
}

fn time_in(agent: &Instance, path: &str) -> Option<f32> {
    agent.time_in(agent.definition().state(path).unwrap())
}

/// It has been on duty for three seconds, and fleeing for two.
fn fleeing() -> Instance {
    after(
        3,
        r#"initialState = "Duty", states = { Duty = { initialState = "Patrol", states = {
            Patrol = { transitions = { { to = "Flee" } } }, Flee = {},
        } } }"#,
    )
}

#[test]
fn a_lost_state_is_reported_with_its_stand_in() {
    let definition = definition(
        r#"initialState = "Duty",
        states = { Duty = { initialState = "Patrol", states = { Patrol = {}, Run = {} } } }"#,
    );
    let (_, dropped) = Instance::restore_reporting(&definition, &fleeing().snapshot());
    let (saved, instead) = ("Duty.Flee".into(), "Duty.Patrol".into());
    assert_eq!(dropped, [Dropped::State { saved, instead }]);
}

#[test]
fn a_renamed_or_moved_state_is_followed() {
    let patches = [
        (
            r#"Duty = { initialState = "A", states = { A = {}, Run = { formerly = "Duty.Flee" } } }"#,
            "Duty.Run",
        ),
        (
            r#"Work = { formerly = "Duty", initialState = "A", states = { A = {}, Flee = {} } }"#,
            "Work.Flee",
        ),
        (
            r#"Work = { formerly = "Duty", initialState = "A", states = { A = {}, Run = { formerly = "Work.Flee" } } }"#,
            "Work.Run",
        ),
        (
            r#"Duty = {}, Flee = { formerly = { "Older", "Duty.Flee" } }"#,
            "Flee",
        ),
        (
            r#"Alarm = { initialState = "A", states = { A = {}, Flee = { formerly = "Duty.Flee" } } }"#,
            "Alarm.Flee",
        ),
    ];
    for (states, expected) in patches {
        let keys = format!(r#"initialState = "New", states = {{ New = {{}}, {states} }}"#);
        let agent = patched(&fleeing(), &keys);
        assert_eq!(agent.definition().state_name(agent.state()), Some(expected));
        assert_eq!(agent.time_in_state(), 2.0, "{expected}");
    }
}

#[test]
fn history_and_cooldowns_follow_new_names() {
    // Two transitions have one route, so only their conditions tell which has the cooldown.
    let mut agent = after(
        3,
        r#"initialState = "In", parameters = { { name = "a", type = "bool", default = true }, { name = "b", type = "bool", default = true } },
        states = {
            In = { initialState = "First", history = "shallow", states = {
                First = { transitions = { { to = "Second" } } },
                Second = { transitions = {
                    { to = "Out", conditions = { { "a", "==", false }, { "b" } }, cooldown = 4 },
                    { to = "Out", conditions = { { "a" }, { "b" } }, cooldown = 4 },
                } },
            } },
            Out = { transitions = { { to = "In", minimumTimeInState = 2 } } },
        }"#,
    );
    let mut renamed = patched(
        &agent,
        r#"initialState = "Home", parameters = { { name = "z", type = "bool", formerly = "a" }, { name = "b", type = "bool" } },
        states = {
            Home = { formerly = "In", initialState = "First", history = "shallow", states = {
                First = {},
                Second = { transitions = {
                    { to = "Away", conditions = { { "z" }, { "b" } }, cooldown = 4 },
                    { to = "Away", conditions = { { "z", "==", false }, { "b" } }, cooldown = 4 },
                } },
            } },
            Away = { formerly = "Out", transitions = { { to = "Home", minimumTimeInState = 2 } } },
        }"#,
    );
    assert_eq!(path(&mut agent, 3), "In.Second In.Second Out");
    assert_eq!(path(&mut renamed, 3), "Home.Second Home.Second Away");
}

#[test]
fn a_reaction_keeps_its_mark_when_what_it_sets_is_renamed() {
    let machine = |name: &str, formerly: &str| {
        format!(
            r#"initialState = "A", states = {{ A = {{}} }},
            parameters = {{ {{ name = "{name}", type = "int", {formerly} }}, {{ name = "m", type = "int" }} }},
            reactions = {{ {{ once = true, set = {{ {name} = "{name} + 1", m = 1 }} }} }}"#
        )
    };
    let mut agent = patched(
        &after(1, &machine("a", "")),
        &machine("z", r#"formerly = "a""#),
    );
    agent.update(1.0, &mut ());
    assert_eq!(get(&agent, "z"), Value::Int(1));
}

#[test]
fn a_run_follows_its_target() {
    let machine = |name: &str, formerly: &str| {
        format!(
            r#"initialState = "Idle", states = {{
                Idle = {{ transitions = {{ {{ to = {{ {name} = 1e9, Leap = 1 }}, maxInARow = 1 }} }} }},
                {name} = {{ transitions = {{ {{ to = "Idle" }} }}, {formerly} }}, Leap = {{}},
            }}"#
        )
    };
    let saved = after(2, &machine("Cut", ""));
    let mut agent = patched(&saved, &machine("Slash", r#"formerly = "Cut""#));
    assert_eq!(path(&mut agent, 1), "Leap");
}

#[test]
fn a_present_name_wins_over_a_former_one() {
    let saved = after(
        1,
        r#"initialState = "A", states = { A = {} },
        parameters = { { name = "speed", type = "int", default = 1 }, { name = "pace", type = "int", default = 2 } }"#,
    );
    let definition = definition(
        r#"initialState = "A", states = { A = {} },
        parameters = { { name = "speed", type = "int", formerly = "pace" } }"#,
    );
    let (agent, dropped) = Instance::restore_reporting(&definition, &saved.snapshot());
    assert_eq!(get(&agent, "speed"), Value::Int(1));
    assert_eq!(dropped, [Dropped::Parameter("pace".into())]);
}

fn with_parameters(parameters: &str) -> Definition {
    definition(&format!(
        r#"initialState = "A", states = {{ A = {{}} }}, parameters = {{ {parameters} }}"#
    ))
}

#[test]
fn an_enum_is_saved_by_name() {
    let mood = |values: &str| {
        with_parameters(&format!(
            r#"{{ name = "mood", type = "enum", values = {{ {values} }} }}"#
        ))
    };
    let saved = Instance::new(&mood(r#""Angry", "Calm""#)).snapshot();
    let agent = Instance::restore(&mood(r#""Calm", "Sad", "Angry""#), &saved).unwrap();
    assert_eq!(get(&agent, "mood"), "Angry".into());

    let gentler = mood(r#""Calm", "Sad""#);
    let (parameter, value) = ("mood".into(), "Angry".into());
    let error = Instance::restore(&gentler, &saved).unwrap_err();
    assert_eq!(error, RestoreError::MissingValue { parameter, value });
    let (agent, dropped) = Instance::restore_reporting(&gentler, &saved);
    assert_eq!(get(&agent, "mood"), "Calm".into());
    assert_eq!(dropped, [Dropped::Value("mood".into())]);
}

#[test]
fn values_are_brought_within_new_bounds() {
    let free = with_parameters(
        r#"{ name = "f", type = "float", default = 9 }, { name = "i", type = "int", default = -9 },
        { name = "within", type = "int", default = 1 }"#,
    );
    let bounded = with_parameters(
        r#"{ name = "f", type = "float", max = 2.5 }, { name = "i", type = "int", min = -1 },
        { name = "within", type = "int", min = 0, max = 1 }"#,
    );
    let (agent, dropped) = Instance::restore_reporting(&bounded, &Instance::new(&free).snapshot());
    let values = ["f", "i", "within"].map(|name| get(&agent, name));
    assert_eq!(values, [Value::Float(2.5), Value::Int(-1), Value::Int(1)]);
    assert_eq!(dropped, ["f", "i"].map(|it| Dropped::Clamped(it.into())));
}

#[test]
fn a_moved_state_gives_its_clock_to_its_new_parent() {
    let agent = patched(
        &fleeing(),
        r#"initialState = "All", states = { All = { initialState = "Duty", states = {
            Duty = { formerly = "Duty", initialState = "Flee", states = { Flee = {} } },
        } } }"#,
    );
    let times = ["All", "All.Duty", "All.Duty.Flee"].map(|path| time_in(&agent, path));
    assert_eq!(times, [3.0, 3.0, 2.0].map(Some));
}

/// The paths that copies of one waiting agent take once `transition` is added.
fn paths_after_adding(transition: &str, prepare: impl Fn(&mut Instance)) -> BTreeSet<String> {
    let saved = after(1, r#"initialState = "A", states = { A = {} }"#).snapshot();
    let definition = definition(&format!(
        r#"initialState = "A", states = {{ A = {{ transitions = {{ {transition} }} }}, B = {{}}, C = {{}} }}"#
    ));
    let go_on = |_| {
        let (mut agent, dropped) = Instance::restore_reporting(&definition, &saved);
        assert_eq!(dropped, [Dropped::Generator]);
        prepare(&mut agent);
        path(&mut agent, 1)
    };
    (0..64).map(go_on).collect()
}

#[test]
fn agents_differ_after_a_machines_first_draw_is_added_unless_they_are_reseeded() {
    let weighted = "{ to = { B = 1, C = 1 } }";
    assert_eq!(paths_after_adding(weighted, |_| {}).len(), 2);
    assert_eq!(paths_after_adding(weighted, |it| it.reseed(5)).len(), 1);
}

#[test]
fn a_chance_that_is_added_to_an_entered_state_is_drawn() {
    let paths = paths_after_adding(r#"{ to = "B", chance = 0.5 }"#, |_| {});
    assert_eq!(paths, ["A", "B"].map(String::from).into());
}
