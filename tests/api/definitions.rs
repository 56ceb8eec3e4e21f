//! Machines that are loaded at run time.

use fsm_table::{Callbacks, Definition, Error, Instance, Value};

use crate::definition;

fn mob() -> Definition {
    Definition::load(include_bytes!(concat!(env!("OUT_DIR"), "/mob.fsmb"))).unwrap()
}

#[test]
fn callbacks_are_registered_once_and_get_each_agents_data() {
    let mob = mob();
    let [acting, hurt, dying] = ["Acting", "Hurt", "Dying"].map(|it| mob.state(it).unwrap());
    let was_hit = mob.param("wasHit").unwrap();
    let mut callbacks = Callbacks::<Vec<&str>>::new();
    callbacks
        .on_enter(hurt, |diary, _| diary.push("enter"))
        .on_exit(hurt, |diary, _| diary.push("exit"))
        .on_pause(acting, |diary, _| diary.push("pause"))
        .on_resume(acting, |diary, _| diary.push("resume"))
        .on_update(acting, move |diary, cx, _| {
            diary.push("update");
            if diary.contains(&"resume") {
                cx.go_to(dying);
            }
        });

    let mut agents = [(); 2].map(|()| (Instance::new(&mob), Vec::new()));
    agents[0].0.fire(was_hit).unwrap();
    for (agent, diary) in &mut agents {
        agent.update(0.5, &mut callbacks.with(diary));
        agent.update(0.5, &mut callbacks.with(diary));
    }
    assert_eq!(agents[0].1, ["pause", "enter", "exit", "resume", "update"]);
    assert_eq!(agents[1].1, ["update", "update"]);
    assert_eq!(agents.map(|(agent, _)| agent.is_in(dying)), [true, false]);
}

#[test]
fn unknown_names_and_wrong_values_are_errors() {
    let mob = mob();
    assert_eq!(mob.state("Idle"), Err(Error::UnknownState("Idle".into())));
    assert_eq!(mob.param("mana"), Err(Error::UnknownParam("mana".into())));
    assert_eq!(mob.event("roar"), Err(Error::UnknownEvent("roar".into())));

    let (mut agent, health) = (Instance::new(&mob), mob.param("health").unwrap());
    assert!(matches!(agent.set(health, true), Err(Error::WrongType(_))));
    assert_eq!(agent.fire(health), Err(Error::NotATrigger));
    assert_eq!(agent.get(health), Ok(Value::Float(100.0)));
}

#[test]
fn a_handle_from_another_definition_goes_by_its_name() {
    let other = definition(
        r#"initialState = "Moon", states = { Moon = {}, Hurt = {} },
        parameters = { { name = "health", type = "float" }, { name = "mana", type = "int" } }"#,
    );
    let mut agent = Instance::new(&mob());
    agent.set(other.param("health").unwrap(), 7.0).unwrap();
    agent
        .force_state(other.state("Hurt").unwrap(), &mut ())
        .unwrap();
    assert_eq!(
        agent.get(mob().param("health").unwrap()),
        Ok(Value::Float(7.0))
    );
    assert!(agent.is_in(mob().state("Hurt").unwrap()));

    assert_eq!(
        agent.set(other.param("mana").unwrap(), 1),
        Err(Error::ForeignHandle)
    );
    assert_eq!(
        agent.force_state(other.state("Moon").unwrap(), &mut ()),
        Err(Error::ForeignHandle)
    );
}

#[test]
fn states_that_differ_only_in_where_words_break_have_handles_of_their_own() {
    let twins = definition(r#"initialState = "Xy", states = { Xy = {}, ["X Y"] = {} }"#);
    let [joined, apart] = ["Xy", "X Y"].map(|path| twins.state(path).unwrap());
    assert_ne!(joined, apart);

    let swapped = definition(r#"initialState = "Xy", states = { ["X Y"] = {}, Xy = {} }"#);
    assert_eq!(swapped.state_name(joined), Some("Xy"));
    assert_eq!(swapped.state_name(apart), Some("X Y"));
}

/// A ring of states. Each leads to the next once the ints `p1`, `p2`... are all above 0. Any state
/// leads back to the first once `alarm` is above 0 and all of `q1`, `q2`...
fn ring(states: usize, conditions: usize, thresholds: usize) -> Definition {
    // In a pattern, `#` counts from 1, and `@` is the next number round the ring.
    let list = |count: usize, pattern: &str| -> String {
        let item = |n: usize| {
            let next = (n % count + 1).to_string();
            pattern.replace('#', &n.to_string()).replace('@', &next) + ","
        };
        (1..=count).map(item).collect()
    };
    let parameters = list(conditions, "{ name = 'p#', type = 'int' }")
        + &list(thresholds, "{ name = 'q#', type = 'int' }");
    let onward = list(conditions, "{ 'p#', '>', 0 }");
    let back = list(thresholds, "{ 'alarm', '>', 'q#' }") + "{ 'alarm', '>', 0 }";
    let state =
        format!("S# = {{ transitions = {{ {{ to = 'S@', conditions = {{ {onward} }} }} }} }}");
    definition(&format!(
        "initialState = 'S1', parameters = {{ {parameters} {{ name = 'alarm', type = 'int' }} }},
         anyState = {{ {{ to = 'S1', conditions = {{ {back} }} }} }}, states = {{ {} }}",
        list(states, &state)
    ))
}

/// The interpreter has a short cut for small flat machines. These lie on both sides of its limits.
#[test]
fn flat_machines_run_alike_whatever_their_size() {
    for (states, conditions, thresholds) in [(31, 3, 1), (32, 3, 1), (3, 4, 1), (3, 1, 7)] {
        let ring = ring(states, conditions, thresholds);
        let mut agent = Instance::new(&ring);
        let mut update_with = |param: &str, value: i32| {
            agent.set(ring.param(param).unwrap(), value).unwrap();
            agent.update(0.5, &mut ());
            let state = ring.state_name(agent.state()).unwrap();
            format!("{state} for {} s", agent.time_in_state())
        };
        for n in 2..=conditions {
            update_with(&format!("p{n}"), 1);
        }
        for n in 2..=states {
            assert_eq!(update_with("p1", 1), format!("S{n} for 0 s"));
            assert_eq!(update_with("p1", 0), format!("S{n} for 0.5 s"));
        }
        assert_eq!(update_with("alarm", 1), "S1 for 0 s");
    }
}
