//! Mistakes in the keys that let a machine compute.

use super::{parameter, state, transition};
use crate::support::computing;

fn reaction(keys: &str) -> String {
    computing(&format!("reactions = {{ {{ {keys} }} }},"))
}

messages! {
    enum_without_values: parameter(r#"{ name = "time", type = "enum" }"#),
    values_that_collide: parameter(r#"{ name = "time", type = "enum", values = { "Day", "day" } }"#),
    too_many_enum_values: parameter(r#"{ name = "time", type = "enum", values = { table.unpack((function(t) for i = 1, 257 do t[i] = "V" .. i end return t end)({})) } }"#),
    misspelt_default_value: parameter(r#"{ name = "time", type = "enum", values = { "Day" }, default = "Dya" }"#),
    values_of_an_int: parameter(r#"{ name = "time", type = "int", values = { "Day" } }"#),
    bound_of_a_timer: parameter(r#"{ name = "stun", type = "timer", max = 3 }"#),
    timer_too_long: parameter(r#"{ name = "stun", type = "timer", default = 5001 }"#),
    crossed_bounds: parameter(r#"{ name = "hp", type = "int", min = 5, max = 1 }"#),
    default_above_max: parameter(r#"{ name = "hp", type = "float", max = 1, default = 2 }"#),
    zero_below_min: parameter(r#"{ name = "level", type = "int", min = 1 }"#),
    buffer_as_expression: parameter(r#"{ name = "jump", type = "trigger", buffer = "grace" }"#),
    carried_trigger: parameter(r#"{ name = "hit", type = "trigger", carries = "hit" }"#),
    combine_without_carries: parameter(r#"{ name = "hit", type = "trigger", combine = "sum" }"#),
    sum_of_bools: parameter(r#"{ name = "hit", type = "trigger", carries = "hard", combine = "sum" }, { name = "hard", type = "bool" }"#),
    former_parameter_in_use: parameter(r#"{ name = "hp", type = "int", formerly = "max_hp" }, { name = "maxHp", type = "int" }"#),
    former_state_in_use: state(r#"Flee = { formerly = "Combat.Aim" }"#),
    former_state_claimed_twice: state(r#"Flee = { formerly = "Duty.Run" }, Hide = { formerly = { "Duty.Run" } }"#),
    impossible_former_name: state(r#"Flee = { formerly = "Duty..Run" }"#),
    final_with_reactions: state(r#"Dead = { final = true, reactions = { { at = 1, emit = "alarm" } } }"#),
    parameter_in_on_enter: state(r#"Flee = { onEnter = { ammo = 0 } }"#),
    set_in_state: state(r#"Flee = { set = { ammo = 0 } }"#),
    rate_of_an_int: state(r#"Flee = { rates = { ammo = 1 } }"#),
    description_too_long: state(r#"Flee = { description = ("x"):rep(4097) }"#),
    lone_maximum: transition(r#"{ to = "Chase", maximumTimeInState = 2 }"#),
    maximum_below_minimum: transition(r#"{ to = "Chase", minimumTimeInState = 2, maximumTimeInState = 1 }"#),
    shortened_maximum: transition(r#"{ to = "Chase", maxTimeInState = 2 }"#),
    at_in_transition: transition(r#"{ to = "Chase", at = 2 }"#),
    chance_in_percent: transition(r#"{ to = "Chase", chance = 60 }"#),
    misspelt_once: transition(r#"{ to = "Chase", once = "per entry" }"#),
    run_without_weights: transition(r#"{ to = "Chase", maxInARow = 2 }"#),
    run_of_zero: transition(r#"{ to = { Chase = 1, Patrol = 1 }, maxInARow = 0 }"#),
    inertia_without_best: transition(r#"{ to = "Chase", inertia = 0.1 }"#),
    empty_best: transition(r#"{ best = {} }"#),
    best_with_reenter: computing(r#"anyState = { { best = { Idle = 1 }, reenter = true } },"#),
    misspelt_value_in_braces: computing(r#"anyState = { { to = "Idle", conditions = { { "time", "==", "Nigth" } } } },"#),
    formula_in_braces: computing(r#"formulas = { low = "ammo < 2" }, anyState = { { to = "Idle", conditions = { { "low" } } } },"#),
    list_contains_itself: computing(r#"anyState = (function(list) list[1] = list return list end)({}),"#),
    idle_reaction: reaction(r#"conditions = "hit""#),
    reaction_with_target: reaction(r#"to = "Idle""#),
    at_and_every: reaction(r#"at = 1, every = 2, emit = "roar""#),
}

#[test]
fn a_name_never_draws_its_opposite() {
    let near_misses = [
        "maximumTimeInStat",
        "maximumTime",
        "maxmumTimeInState",
        "MaximumTimeInState",
        "max_time_in_state",
    ];
    for key in near_misses {
        let text = super::only_error(transition(&format!("{{ to = 'Chase', {key} = 1 }}")));
        assert!(
            text.ends_with("did you mean `maximumTimeInState`?"),
            "{text}"
        );
    }
    let text = super::only_error(computing(
        "formulas = { minSpeed = 1, fast = 'maxSpeed > 2' },",
    ));
    assert!(!text.contains("did you mean"), "{text}");
}
