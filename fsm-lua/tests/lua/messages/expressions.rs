//! Mistakes in expressions.

use crate::support::computing;

fn when(condition: &str) -> String {
    computing(&format!(
        "anyState = {{ {{ to = \"Idle\", conditions = \"{condition}\" }} }},"
    ))
}

fn set(assignments: &str) -> String {
    computing(&format!(
        "reactions = {{ {{ at = 1, set = {{ {assignments} }} }} }},"
    ))
}

fn formulas(formulas: &str) -> String {
    computing(&format!("formulas = {{ {formulas} }},"))
}

messages! {
    empty_expression: computing(r#"anyState = { { to = "Idle", conditions = " " } },"#),
    double_ampersand: when(r#"seen && hit"#),
    double_bar: when(r#"seen || hit"#),
    bang: when(r#"!seen"#),
    lone_equals: when(r#"ammo = 3"#),
    chained_comparison: when(r#"1 < ammo < 5"#),
    missing_operand: when(r#"health <"#),
    unclosed_parenthesis: when(r#"(seen or hit"#),
    unopened_parenthesis: when(r#"seen or hit)"#),
    name_with_space: when(r#"look around"#),
    quoted_value: when(r#"phase == 'Calm'"#),
    math_prefix: when(r#"math.abs(health) > 1"#),
    lua_if: when(r#"if seen then hit else seen"#),
    state_of_two_words: when(r#"inState(Wind Up)"#),
    misspelt_name: when(r#"seen and helth < 20"#),
    state_as_name: when(r#"Combat"#),
    value_without_enum: when(r#"Angry"#),
    misspelt_value: when(r#"phase == Angy"#),
    misspelt_enum: when(r#"phse == Angry"#),
    misspelt_function: when(r#"flor(health) > 1"#),
    misspelt_state_in_expression: when(r#"inState(Combat.Am)"#),
    number_as_condition: when(r#"seen and health"#),
    bool_as_number: when(r#"seen + 1 > 1"#),
    bool_against_number: when(r#"seen == 1"#),
    two_enums: when(r#"phase == time"#),
    ordered_bools: when(r#"seen < true"#),
    not_before_comparison: when(r#"not health < 20"#),
    remainder_of_float: when(r#"health % 2 == 0"#),
    int_literal_too_large: when(r#"ammo < 2147483648"#),
    float_literal_too_large: when(r#"health < 1e39"#),
    too_few_arguments: when(r#"clamp(health, 1) > 1"#),
    named_argument: when(r#"if(ammo = 1, seen, hit)"#),
    mixed_alternatives: when(r#"if(seen, 1, true)"#),
    lookup_by_float: when(r#"lookup(health, 1, 2) > 1"#),
    lookup_lacks_value: when(r#"lookup(time, Day = 1) > 1"#),
    lookup_repeats_value: when(r#"lookup(time, Day = 1, Day = 2) > 1"#),
    lookup_without_names: when(r#"lookup(time, 1, 2) > 1"#),
    lookup_by_int_with_names: when(r#"lookup(ammo, Day = 1) > 1"#),
    random_in_condition: when(r#"random(0, 1) < 0.5"#),
    float_into_int: set(r#"ammo = "health / 2""#),
    number_into_enum: set(r#"phase = "ammo""#),
    trigger_in_set: set(r#"seen = "hit""#),
    state_in_set: set(r#"seen = "inState(Aim)""#),
    trigger_set_to_false: set(r#"hit = false"#),
    set_of_unknown: set(r#"amo = 1"#),
    set_without_name: set(r#""ammo = 1""#),
    set_of_formula: computing(r#"formulas = { low = "ammo < 2" }, reactions = { { at = 1, set = { low = true } } },"#),
    trigger_through_formula: computing(r#"formulas = { hurt = "hit" }, rates = { health = "if(hurt, 1, 0)" },"#),
    state_in_cooldown: computing(r#"formulas = { busy = "inState(Aim)" }, anyState = { { to = "Idle", cooldown = "if(busy, 1, 2)" } },"#),
    held_trigger_through_formula: computing(r#"formulas = { hurt = "hit" }, anyState = { { to = "Idle", conditions = "hurt", heldFor = 1 } },"#),
    random_in_formula: formulas(r#"roll = "randomInt(1, 6)""#),
    formula_uses_itself: formulas(r#"a = "a + 1""#),
    formulas_in_a_circle: formulas(r#"a = "b", b = "c == 1", c = "if(a, 1, 2)", d = "a and b""#),
    broken_formula_is_used: formulas(r#"a = "b == Calm", b = "1 +""#),
    formula_named_as_parameter: formulas(r#"look_around = "seen""#),
    formula_named_as_function: formulas(r#"round = "ammo""#),
    formulas_that_collide: formulas(r#"lowAmmo = "ammo < 2", low_ammo = "ammo < 3""#),
    formula_is_table: formulas(r#"low = { "ammo", "<", 2 }"#),
    after_escapes: formulas(r#"a = "inState(\"Aim\")\x20and\t\z   sen""#),
    in_long_brackets: formulas(r#"a = [==[seen and helth > 1]==]"#),
    through_a_helper: formulas(r#"a = (function(text) return text end)("seen and helth > 1")"#),
    in_a_variable: format!("local low = 'ammo < 2 and sen'\n{}", formulas("a = low")),
    in_joined_text: formulas(r#"a = "helth < " .. 20"#),
}
