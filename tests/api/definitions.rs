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
