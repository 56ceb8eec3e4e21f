//! What to say about a token that is out of place.

use fsm_compiler::diagnostic::quoted;

use super::tokens::{Class, Token};

/// The message and the help for a spelling from another language, if `token` is one.
pub(super) fn foreign(token: Token<'_>) -> Option<(String, String)> {
    let instead = |ours: &str| format!("write `{ours}`");
    let help = match token.text {
        "&&" | "&" | "AND" => instead("and"),
        "||" | "|" | "OR" => instead("or"),
        "!" | "~" | "NOT" => instead("not"),
        "=" | "===" | "is" => "to compare, write `==`".to_owned(),
        "!==" | "<>" | "≠" => instead("~="),
        "=<" | "≤" => instead("<="),
        "=>" | "≥" => instead(">="),
        "−" | "–" => instead("-"),
        "×" => instead("*"),
        "//" => instead("floor(a / b)"),
        "^" | "**" => "multiply instead, as in `x * x`".to_owned(),
        "?" | "then" => instead("if(condition, a, b)"),
        ".." => "to join texts in Lua, put `..` outside the quotes".to_owned(),
        _ => return None,
    };
    Some((format!("an expression has no {}", quoted(token.text)), help))
}

/// Words that complete "but ...".
pub(super) fn found(token: Token<'_>) -> String {
    match token.class {
        Class::End => "the expression ends here".to_owned(),
        _ => format!("this is {}", quoted(token.text)),
    }
}

/// The help for `token`, which follows a whole operand that ends in `last`.
pub(super) fn after_operand(last: Token<'_>, token: Token<'_>) -> Option<String> {
    let joined = |joint: &str| quoted(&format!("{}{joint}{}", last.text, token.text));
    Some(match (last.class, token.class, token.text) {
        (Class::Word, ..) if last.text == "if" => "write `if(condition, a, b)`".to_owned(),
        (Class::Word, Class::Word, _) if last.text == "in" => {
            format!("write {}", quoted(&format!("inState({})", token.text)))
        }
        (Class::Word, _, ".") if last.text == "math" => {
            "functions have no `math.` before them".to_owned()
        }
        (Class::Word, _, ".") => {
            "a name has no dot; a state's path goes in `inState(...)`".to_owned()
        }
        (Class::Word, Class::Word, _) => format!(
            "put an operator between them; a name with a space is written {}",
            joined("_")
        ),
        (Class::Number, _, ",") => "a fraction has a point, as in `2.5`".to_owned(),
        (Class::Number, Class::Word, _) => "a number has no unit; times are in seconds".to_owned(),
        (_, _, ",") => "join conditions with `and` or `or`".to_owned(),
        (_, _, ")") => "remove it, or add the `(` that it closes".to_owned(),
        _ => return None,
    })
}
