//! The words of the grammar, and how to tell them from names. None is reserved.

use proc_macro2::Delimiter;

use super::cursor::Cursor;

/// The words that start an item.
pub const ITEMS: [&str; 15] = [
    "state", "parallel", "final", "initial", "history", "any", "params", "events", "formulas",
    "rates", "clocks", "push", "pop", "react", "on",
];

/// The words that start a clause.
pub const CLAUSES: [&str; 15] = [
    "if",
    "for",
    "after",
    "before",
    "at",
    "every",
    "when",
    "cooldown",
    "once",
    "chance",
    "reenter",
    "max_in_a_row",
    "inertia",
    "set",
    "emit",
];

pub fn starts_transition(input: &Cursor) -> bool {
    input.at_any(&["->", "push", "pop"])
}

/// Whether an item starts here, as far as one can tell after an error.
pub fn starts_item(input: &Cursor) -> bool {
    const BEFORE_A_WORD: [&str; 7] = [
        "state", "parallel", "final", "initial", "history", "clocks", "react",
    ];
    const BEFORE_BRACES: [&str; 5] = ["any", "params", "events", "formulas", "rates"];
    input.at("#")
        || starts_transition(input)
        || (input.at_any(&BEFORE_A_WORD) && input.word(1).is_some())
        || (input.at_any(&BEFORE_BRACES) && input.has_group(1, Delimiter::Brace))
        || (input.at("on") && input.has_any(1, &["enter", "exit"]))
}

/// Whether what came before has ended.
pub fn ends_item(input: &Cursor) -> bool {
    input.is_empty() || input.at(";") || starts_item(input)
}

/// Whether `name:` stands here.
pub fn starts_field(input: &Cursor) -> bool {
    input.word(0).is_some() && input.has(1, ":") && !input.has(1, "::")
}

/// Whether the next word stands alone, and so is a name even if it could start an operand.
pub fn is_lone_word(input: &Cursor) -> bool {
    const FOLLOWERS: [&str; 13] = [
        ";", ",", "&&", "||", "==", "!=", "<", ">", "+", "*", "/", "%", ".",
    ];
    input.peek(1).is_none() || input.has_any(1, &FOLLOWERS) || input.has_any(1, &CLAUSES)
}

/// Whether `keyword`, which is `if` or `match`, starts an expression here.
///
/// It is a name in `if match cooldown 1s;`, and a keyword in `if match cooldown { ... };`.
pub fn starts_branching(input: &Cursor, keyword: &str) -> bool {
    /// More tokens than clauses without braces need. It keeps parsing linear.
    const SIGHT: usize = 256;
    let has_braces = || {
        (1..SIGHT)
            .take_while(|&ahead| !input.has_any(ahead, &[";", "->"]))
            .any(|ahead| input.has_group(ahead, Delimiter::Brace))
    };
    input.at(keyword) && (!is_lone_word(input) || (input.has_any(1, &CLAUSES) && has_braces()))
}
