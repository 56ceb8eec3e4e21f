//! New and renamed parts, which the game's code cannot name.

use crate::brute::{Crowd, Machine, State};
use crate::ring::{Ring, callbacks_of_update, started};

const PARAMETERS: &str = "parameters = {";

fn in_state(state: State) -> Machine {
    let mut brute = started();
    brute.force_state(state, &mut ());
    brute
}

#[test]
fn the_default_of_a_new_parameter_reaches_running_agents_unless_something_writes_it() {
    let ring = Ring::new();
    let mut brute = in_state(State::FightSlash);
    let tune = |base: u8, bonus: u8| {
        let parameters = format!(
            "{PARAMETERS} {{ name = 'base', type = 'int', default = {base} }},
            {{ name = 'bonus', type = 'int', default = {bonus} }},"
        );
        ring.edit(&[
            (PARAMETERS, &parameters),
            ("formulas = {", "formulas = { total = 'base + bonus',"),
            (r#"pick("loudness","#, r#"pick("total * 1.0","#),
            (r#"emit = "strike""#, "set = { bonus = 'bonus + 1' }"),
        ]);
    };
    tune(10, 100);
    brute.update(0.4, &mut ());
    assert_eq!(brute.formulas().threat, 111.0);
    tune(20, 200);
    brute.update(0.0, &mut ());
    assert_eq!(brute.formulas().threat, 121.0);
    assert_eq!(started().formulas().threat, 220.0);
}

#[test]
fn a_new_trigger_can_be_sent_and_a_new_event_is_not_told() {
    let ring = Ring::new();
    let mut brute = started();
    assert!(!brute.send("taunt"));
    ring.edit(&[
        (
            PARAMETERS,
            "parameters = { { name = 'taunt', type = 'trigger' },",
        ),
        ("events = {", "events = { 'sneer',"),
        (r#"or hit" }"#, r#"or taunt", emit = "sneer" }"#),
    ]);
    assert!(brute.send("taunt"));
    assert_eq!(
        callbacks_of_update(&mut brute, 0.0),
        [
            "Exit(Idle)",
            "Idle -> Fight",
            "Enter(Fight)",
            "Enter(FightSlash)"
        ]
    );
}

#[test]
fn a_new_state_is_its_nearest_compiled_ancestor_to_the_game() {
    let ring = Ring::new();
    let mut brute = in_state(State::FightSlash);
    let dodge = "Dodge = { transitions = { { to = 'Wait', minimumTimeInState = 1 } } }, Wait = {";
    ring.edit(&[(r#"to = "Wait""#, r#"to = "Dodge""#), ("Wait = {", dodge)]);
    assert_eq!(
        callbacks_of_update(&mut brute, 0.75),
        ["Emit(Strike)", "Exit(FightSlash)", "FightSlash -> Fight"]
    );
    assert_eq!((brute.state(), brute.time_in_state()), (State::Fight, 0.75));
    assert_eq!(brute.active().collect::<Vec<_>>(), [State::Fight]);

    let mut saved = Machine::restore(&brute.snapshot()).unwrap();
    assert_eq!(
        callbacks_of_update(&mut saved, 1.0),
        ["Fight -> FightWait", "Enter(FightWait)"]
    );
    ring.edit(&[]);
    assert_eq!(callbacks_of_update(&mut brute, 0.0), ["Enter(FightSlash)"]);
}

#[test]
fn renamed_parts_keep_their_rust_names_through_further_edits() {
    let ring = Ring::new();
    let mut brute = in_state(State::FightWait);
    brute.set_distance(7.0);
    brute.update(1.0, &mut ());
    for (state, parameter) in [("Brawl", "gap"), ("Melee", "range")] {
        ring.edit(&[
            (r#"to = "Fight""#, &format!("to = '{state}'")),
            ("Fight = {", &format!("{state} = {{ formerly = 'Fight',")),
            ("distance", parameter),
            ("default = 10,", "default = 10, formerly = 'distance',"),
        ]);
        assert_eq!(callbacks_of_update(&mut brute, 0.0), [""; 0]);
        assert_eq!(
            (brute.state(), brute.time_in_state()),
            (State::FightWait, 1.0)
        );
        assert_eq!(brute.params().distance, 7.0);
    }

    let mut crowd = Crowd::new(0);
    let index = crowd.push(brute.clone());
    assert_eq!(crowd.machine(index).state(), State::FightWait);
    let mut near = brute.clone();
    near.set_distance(1.0);
    assert_eq!(
        callbacks_of_update(&mut near, 0.0),
        [
            "Exit(FightWait)",
            "FightWait -> FightSlash",
            "Enter(FightSlash)"
        ]
    );

    ring.edit(&[]);
    assert_eq!(callbacks_of_update(&mut brute, 0.0), [""; 0]);
    assert_eq!(
        (brute.state(), brute.params().distance),
        (State::FightWait, 7.0)
    );
}

#[test]
fn a_state_can_move_into_a_new_one() {
    let ring = Ring::new();
    let mut brute = in_state(State::FightWait);
    brute.update(0.5, &mut ());
    ring.edit(&[
        (r#"to = "Wait""#, r#"to = "Guard""#),
        (
            "Wait = {",
            "Guard = { initialState = 'Wait', states = { Wait = { formerly = 'Fight.Wait' } },",
        ),
    ]);
    assert_eq!(callbacks_of_update(&mut brute, 0.0), [""; 0]);
    assert_eq!(
        (brute.state(), brute.time_in_state()),
        (State::FightWait, 0.5)
    );
    ring.edit(&[]);
    assert_eq!(callbacks_of_update(&mut brute, 0.0), [""; 0]);
    assert_eq!(
        (brute.state(), brute.time_in_state()),
        (State::FightWait, 0.5)
    );
}
