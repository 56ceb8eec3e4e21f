//! Turns generated code into text.

mod plain;
mod pretty;

use proc_macro2::{TokenStream, TokenTree};

/// About 80,000 lines. Nobody reads more, and formatting takes most of a build script's time.
const MOST_TOKENS_TO_FORMAT: usize = 500_000;

pub(crate) fn source(tokens: TokenStream) -> String {
    match left_after(tokens.clone(), MOST_TOKENS_TO_FORMAT) {
        Some(_) => pretty::pretty(tokens),
        None => plain::plain(tokens),
    }
}

/// What remains of `allowance` after one for each token, if it is enough.
fn left_after(tokens: TokenStream, allowance: usize) -> Option<usize> {
    tokens.into_iter().try_fold(allowance, |left, token| {
        let left = left.checked_sub(1)?;
        match token {
            TokenTree::Group(group) => left_after(group.stream(), left),
            _ => Some(left),
        }
    })
}

#[cfg(test)]
mod tests {
    use std::path::Path;

    use fsm_compiler::emit;

    use super::{plain::plain, pretty::pretty};
    use crate::output::Output;

    #[test]
    fn both_layouts_are_the_same_code() {
        let examples = Path::new(env!("CARGO_MANIFEST_DIR")).join("../examples/machines");
        let files = fsm_lua::load_all(&[examples], &[]);
        assert!(!files.is_empty());
        for file in &files {
            let output = Output::of(file).unwrap();
            let tokens = emit::module(output.plan(), &emit::Options::public(output.module()));
            let reread = plain(tokens.clone()).parse().unwrap();
            // What is inside a macro call in a function keeps its spaces.
            let [reread, original] = [reread, tokens].map(|it| pretty(it).replace([' ', '\n'], ""));
            assert!(reread == original, "{}", output.module());
        }
    }
}
