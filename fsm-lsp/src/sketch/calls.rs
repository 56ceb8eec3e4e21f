//! The arguments of calls.

use super::{Class, Sketch};

pub struct Argument<'a> {
    pub function: &'a str,
    /// Counted from 0.
    pub position: usize,
    /// The call's first argument, if that starts with a string.
    pub first: Option<&'a str>,
}

impl Sketch {
    /// The argument of a plain function that the token `number` is part of.
    pub fn argument<'a>(&'a self, body: &'a str, number: usize) -> Option<Argument<'a>> {
        /// Tokens. No call that names something is longer.
        const FARTHEST: usize = 100;
        let function = |name: usize| {
            let is_field = matches!(self.written(body, name.wrapping_sub(1)), "." | ":");
            (self.tokens.get(name)?.class == Class::Name && !is_field)
                .then(|| self.written(body, name))
        };
        if let Some(function) = function(number.wrapping_sub(1)) {
            return Some(Argument {
                function,
                position: 0,
                first: None,
            });
        }
        let (mut depth, mut position) = (0, 0);
        for before in (0..number).rev().take(FARTHEST) {
            match (self.written(body, before), depth) {
                ("(", 0) => {
                    let first = self
                        .tokens
                        .get(before + 1)
                        .and_then(|it| it.quoted.as_ref());
                    return Some(Argument {
                        function: function(before.wrapping_sub(1))?,
                        position,
                        first: first.map(|it| it.value.as_str()),
                    });
                }
                ("{" | "[" | "function" | "=", 0) => return None,
                (",", 0) => position += 1,
                (")" | "}" | "]", _) => depth += 1,
                ("(" | "{" | "[", _) => depth -= 1,
                _ => {}
            }
        }
        None
    }
}
