//! What a game sees of a machine that computes.

use fsm_runtime::{StateMachine, Timer, Value};
use fsm_table::{Error, Instance};
use insta::assert_snapshot;

use crate::definition;

fsm_macros::fsm! {
    mod ogre {
        params {
            distance: f32 = 10.0,
            mood: enum { Calm, Angry },
            hit: trigger carries damage combine sum,
            damage: i32,
            health: i32 = 10 in 0..=10,
            daze: timer,
        }
        formulas { close = distance < 3.0 }
        events { yawn, grunt, roar }

        initial Idle;
        react if hit set { health -= damage, daze = 0.5s } emit grunt;
        any { -> Dead if health == 0; }
        state Idle {
            on enter emit yawn;
            -> Smash if (close || mood == Angry) && daze == 0s after random(1s, 2s) chance 0.9 emit roar;
        }
        state Smash { -> Idle after 1s; }
        final state Dead;
    }
}

use ogre::values::Mood;
use ogre::{Crowd, Event, Machine, Param, State};

#[test]
fn an_enum_is_set_by_variant_or_by_name() {
    let mut agent = Machine::new();
    agent.set(Param::Mood, "angry").unwrap();
    assert_eq!(agent.params().mood, Mood::Angry);
    assert_eq!(agent.get(Param::Mood), Value::from(Mood::Angry));
    assert_eq!(Mood::try_from(agent.get(Param::Mood)), Ok(Mood::Angry));

    let errors = [agent.set(Param::Mood, "Sulky"), agent.set(Param::Mood, 1)];
    assert_eq!(
        errors.map(|it| it.unwrap_err().to_string()),
        [
            "the parameter cannot take this value",
            "the parameter has type enum, but the value has type int",
        ]
    );
}

#[test]
fn generic_code_fires_a_trigger_with_a_value() {
    let mut agent = Machine::new();
    agent.fire_hit(2);
    agent.fire_with(Param::Hit, 3).unwrap();
    assert!(
        agent.fire_with(Param::Hit, 0.5).is_err() && agent.fire_with(Param::Damage, 1).is_err()
    );
    agent.update(0.25, &mut ());
    agent.update(0.125, &mut ());
    assert_eq!((agent.params().health, agent.params().daze), (5, 0.375));
}

#[test]
fn an_instance_has_enums_formulas_and_carried_values() {
    let wolf = definition(
        "initialState = 'Idle', states = { Idle = {} }, formulas = { isLoud = 'volume > 1' },
        parameters = {
            { name = 'time', type = 'enum', values = { 'Day', 'Deep Night' } },
            { name = 'noise', type = 'trigger', carries = 'volume' },
            { name = 'volume', type = 'float', max = 2 },
        }",
    );
    let [time, noise, volume] = ["time", "noise", "volume"].map(|it| wolf.param(it).unwrap());
    let mut agent = Instance::new(&wolf);
    agent.set(time, "DeepNight").unwrap();
    assert_eq!(
        wolf.value_name(time, agent.get(time).unwrap()),
        Some("Deep Night")
    );
    assert!(agent.set(time, "Noon").is_err());

    agent.fire_with(noise, 7.0).unwrap();
    assert_eq!(agent.get(volume), Ok(Value::Float(2.0)));
    assert_eq!(
        agent.formula(wolf.formula("is_loud").unwrap()),
        Ok(Value::Bool(true))
    );
    assert_eq!(agent.fire_with(volume, 1.0), Err(Error::CarriesNothing));
    assert_eq!(
        wolf.formula("quiet"),
        Err(Error::UnknownFormula("quiet".into()))
    );
}

#[test]
fn a_crowd_clamps_its_columns_and_shows_what_its_agents_write() {
    let mut crowd = Crowd::new(70);
    let columns = crowd.columns();
    (columns.health[1], columns.health[69]) = (99, -5);
    (columns.hit[2], columns.damage[2]) = (true, 4);
    columns.daze[3] = Timer::new(1.0);
    assert_eq!(crowd.machine(1).params().health, 10);

    crowd.update(0.25);
    assert_eq!(crowd.state(69), State::Dead);
    let columns = crowd.columns();
    assert_eq!([1, 2, 69].map(|it| columns.health[it]), [10, 6, 0]);
    assert_eq!([2, 3].map(|it| columns.daze[it].seconds()), [0.5, 0.75]);
}

#[test]
fn a_crowd_lists_every_event_in_order_of_agents() {
    let events =
        |crowd: &Crowd| Vec::from_iter(crowd.events().iter().map(|it| (it.agent, it.event)));
    let mut crowd = Crowd::new(2);
    crowd.send(0, "hit");
    crowd.update(0.1);
    assert_eq!(
        events(&crowd),
        [(0, Event::Yawn), (0, Event::Grunt), (1, Event::Yawn)]
    );
    crowd.swap_remove(0);
    assert_eq!(events(&crowd), [(0, Event::Yawn)]);
    crowd.update(0.1);
    assert_eq!(events(&crowd), []);
}

#[test]
fn explain_shows_reactions_formulas_and_draws() {
    let mut agent = Machine::new();
    agent.update(0.5, &mut ());
    agent.fire_hit(3);
    let text = agent.explain().to_string();
    assert_snapshot!(text.replace('\\', "/"));
}

#[test]
fn explain_says_what_a_passing_transition_loses_to() {
    let archer = definition(
        "initialState = 'Fight', states = { Rest = {}, Fight = { parallel = true,
            transitions = { { to = 'Rest' } },
            states = {
                Legs = { initialState = 'Run', states = { Run = { transitions = { { to = 'Run' } } } } },
                Arms = { transitions = { { to = 'Rest' } } },
            },
        } }",
    );
    assert_eq!(
        Instance::new(&archer)
            .explain()
            .to_string()
            .lines()
            .skip(1)
            .collect::<Vec<_>>(),
        [
            "  Fight.Legs.Run -> Fight.Legs.Run (test.fsm:4): passes",
            "  Fight.Arms -> Rest (test.fsm:5): dropped, since it overlaps Fight.Legs.Run -> Fight.Legs.Run (test.fsm:4)",
            "  Fight -> Rest (test.fsm:2): loses to Fight.Legs.Run -> Fight.Legs.Run (test.fsm:4)",
        ]
    );
}
