//! Lays out code in one pass, without parsing it: a line for each statement or table entry.

use std::fmt::Write;

use proc_macro2::{Delimiter, Spacing, TokenStream, TokenTree};

pub(super) fn plain(tokens: TokenStream) -> String {
    let mut text = String::new();
    append(&mut text, tokens);
    text + "\n"
}

fn append(text: &mut String, tokens: TokenStream) {
    for token in tokens {
        match token {
            TokenTree::Group(group) => {
                let (open, close) = match group.delimiter() {
                    Delimiter::Brace => ("{ ", "}\n"),
                    Delimiter::Bracket => ("[", "] "),
                    Delimiter::Parenthesis => ("(", ") "),
                    Delimiter::None => ("", ""),
                };
                let inside = group.stream();
                // Tokens that nothing else holds are moved, and freed as they are printed.
                drop(group);
                *text += open;
                append(text, inside);
                *text += close;
            }
            TokenTree::Punct(punct) => {
                text.push(punct.as_char());
                match (punct.as_char(), punct.spacing()) {
                    (';', _) => text.push('\n'),
                    (',', _) if text.ends_with(") ,") => text.push('\n'),
                    (_, Spacing::Alone) => text.push(' '),
                    (_, Spacing::Joint) => {}
                }
            }
            word => write!(text, "{word} ").expect("a `String` takes any text"),
        }
    }
}
