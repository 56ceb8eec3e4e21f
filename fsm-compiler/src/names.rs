//! From a designer's names to Rust's.

use heck::{ToSnakeCase, ToUpperCamelCase};

/// Strict and reserved keywords of every edition.
const KEYWORDS: &[&str] = &[
    "Self", "abstract", "as", "async", "await", "become", "box", "break", "const", "continue",
    "crate", "do", "dyn", "else", "enum", "extern", "false", "final", "fn", "for", "gen", "if",
    "impl", "in", "let", "loop", "macro", "match", "mod", "move", "mut", "override", "priv", "pub",
    "ref", "return", "self", "static", "struct", "super", "trait", "true", "try", "type", "typeof",
    "unsafe", "unsized", "use", "virtual", "where", "while", "yield",
];

/// The enum variant for a name or a dotted path.
pub fn variant(name: &str) -> String {
    let camel = name.to_upper_camel_case();
    // `A.L.L` must not hide the constant `ALL`.
    if camel == "ALL" {
        camel + "_"
    } else {
        escape(camel)
    }
}

/// The field or module for a name.
pub fn field(name: &str) -> String {
    escape(snake(name))
}

/// What follows a prefix such as `set_` or `enter_`.
pub fn snake(name: &str) -> String {
    name.to_snake_case()
}

/// Whether both Rust forms of `name` are identifiers.
pub fn yields_identifier(name: &str) -> bool {
    [variant(name), field(name)].iter().all(|form| {
        let mut characters = form.chars();
        characters.next().is_some_and(unicode_ident::is_xid_start)
            && characters.all(unicode_ident::is_xid_continue)
    })
}

/// Whether `name` is one word, which an expression can use as it stands.
pub fn is_word(name: &str) -> bool {
    let mut characters = name.chars();
    characters.next().is_some_and(starts_word) && characters.all(continues_word)
}

/// Whether a word can start with `character`.
pub fn starts_word(character: char) -> bool {
    character == '_' || unicode_ident::is_xid_start(character)
}

/// Whether a word can go on with `character`.
pub fn continues_word(character: char) -> bool {
    unicode_ident::is_xid_continue(character)
}

/// What an expression calls `name`: the name itself if it is one word, or else its `rust` form.
pub fn in_expression(name: &str, rust: fn(&str) -> String) -> String {
    if is_word(name) {
        name.to_owned()
    } else {
        rust(name)
    }
}

fn escape(identifier: String) -> String {
    if KEYWORDS.contains(&identifier.as_str()) {
        identifier + "_"
    } else {
        identifier
    }
}
