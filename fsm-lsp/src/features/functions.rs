//! The functions of expressions, for people.

use fsm_compiler::model::Function;

/// How a function is called, and what it gives.
pub type Described = (&'static str, &'static str);

pub fn all() -> impl Iterator<Item = Described> {
    let in_state = ("inState(state)", "Whether that state is active.");
    Function::ALL.into_iter().map(describe).chain([in_state])
}

pub fn name((signature, _): Described) -> &'static str {
    signature.split('(').next().unwrap_or_default()
}

fn describe(function: Function) -> Described {
    match function {
        Function::Min => ("min(a, b)", "The lower of the two."),
        Function::Max => ("max(a, b)", "The higher of the two."),
        Function::Abs => ("abs(x)", "`x` without its sign."),
        Function::Clamp => ("clamp(x, low, high)", "`x`, kept from `low` to `high`."),
        Function::Floor => ("floor(x)", "The int at or below `x`."),
        Function::Round => ("round(x)", "The nearest int."),
        Function::If => (
            "if(condition, a, b)",
            "`a` if the condition holds, otherwise `b`.",
        ),
        Function::Lookup => (
            "lookup(key, a, b, ...)",
            "The entry at an int, counting from 1. For an enum, write `lookup(time, Day = a, Night = b)`.",
        ),
        Function::Random => (
            "random(low, high)",
            "A float, drawn evenly. Only in `set` and waits.",
        ),
        Function::RandomInt => (
            "randomInt(low, high)",
            "An int from `low` to `high`, both included. Only in `set` and waits.",
        ),
    }
}
