//! Names, numbers, flags and words from a fixed set.

use std::sync::Arc;

use fsm_compiler::diagnostic::quoted;
use fsm_compiler::syntax::{Literal, Name, Span, Spanned};

use super::words::{choices, meant};
use super::{Item, Reader};
use crate::document::Value;
use crate::limits;

impl<'a> Reader<'a> {
    /// Reports that `item` is not `noun`, which is written as in `example`.
    pub(super) fn mismatch<T>(&mut self, item: Item<'_>, noun: &str, example: &str) -> Option<T> {
        let message = format!("expected {noun}, but this is {}", item.value.described());
        let help = match (self.nil_advice(item), item.value) {
            (Some(advice), _) => advice.to_owned(),
            (_, Value::Function) => {
                format!(
                    "a function runs only at build time, and only if it is called; write it as in `{example}`"
                )
            }
            _ => format!("write it as in `{example}`"),
        };
        self.error(item, message, help)
    }

    /// Why `item` has no value, if it comes from a call.
    pub(super) fn nil_advice(&self, item: Item<'_>) -> Option<&'static str> {
        let written = self.sources.text(item.at);
        match item.value {
            Value::Nil if written.ends_with([')', '}', '"']) => {
                Some("does the function end with `return`?")
            }
            Value::Bool(true) if written.starts_with("require") => {
                Some("does the required file end with `return`?")
            }
            _ => None,
        }
    }

    pub(super) fn spanned<T>(&mut self, item: Item<'_>, value: T) -> Option<Spanned<T>> {
        Some(Spanned {
            value,
            span: self.span(item),
        })
    }

    pub(super) fn name(&mut self, item: Item<'_>) -> Option<Name> {
        let text = self.short_text(item, "a name in quotes", "\"Name\"")?;
        self.spanned(item, text.to_owned())
    }

    /// The lines of a `description`, without the indentation that a long string gives them.
    pub(super) fn description(&mut self, item: Option<Item<'_>>) -> Vec<String> {
        let text = item.and_then(|item| match item.value {
            Value::Overlong => self.too_long(item, "a description", limits::TEXT),
            _ => self.text(item, "a description in quotes", "\"What it is for\""),
        });
        let lines = text.map_or("", |text| text.trim()).lines();
        lines.map(|line| line.trim().to_owned()).collect()
    }

    fn short_text<'b>(&mut self, item: Item<'b>, noun: &str, example: &str) -> Option<&'b str> {
        match item.value {
            Value::Text(text) if text.len() > limits::NAME => {
                self.too_long(item, "a name", limits::NAME)
            }
            Value::Overlong => self.too_long(item, "a name", limits::NAME),
            _ => self.text(item, noun, example).map(|text| &**text),
        }
    }

    pub(super) fn too_long<T>(&mut self, item: Item<'_>, noun: &str, limit: usize) -> Option<T> {
        self.error(
            item,
            format!("{noun} can be at most {limit} bytes long"),
            "use a shorter one",
        )
    }

    pub(super) fn text<'b>(
        &mut self,
        item: Item<'b>,
        noun: &str,
        example: &str,
    ) -> Option<&'b Arc<str>> {
        match item.value {
            Value::Text(text) => Some(text),
            Value::Garbled(text) => self.error(
                item,
                format!("{} has bytes that are not UTF-8 text", quoted(text)),
                "save the file as UTF-8, and type the name again if it still looks wrong",
            ),
            _ => self.mismatch(item, noun, &with_key(item, example)),
        }
    }

    /// One of the `known` words, each of which is a `thing`.
    pub(super) fn word<T: Copy>(
        &mut self,
        item: Item<'a>,
        thing: &str,
        known: &'static [(&'static str, T)],
    ) -> Option<Spanned<T>> {
        let text = self.short_text(
            item,
            &format!("the {thing} in quotes"),
            &format!("\"{}\"", known[0].0),
        )?;
        if let Some(&(_, value)) = known.iter().find(|(word, _)| *word == text) {
            return self.spanned(item, value);
        }
        let words = known.iter().map(|&(word, _)| word);
        let help = choices(meant(text, words.clone()), "choices", words);
        self.error(item, format!("unknown {thing} {}", quoted(text)), help)
    }

    /// Where a flag is switched on. `false` is the same as leaving it out.
    pub(super) fn flag(&mut self, item: Option<Item<'a>>) -> Option<Span> {
        let item = item?;
        match item.value {
            Value::Bool(on) => on.then(|| self.whole_span(item)),
            _ => self.not_a_literal(item, "`true` or `false`", "true"),
        }
    }

    pub(super) fn number(&mut self, item: Item<'a>, noun: &str) -> Option<Spanned<f64>> {
        match item.value.number() {
            Some(number) => self.spanned(item, number),
            None => self.not_a_literal(item, noun, "2.5"),
        }
    }

    pub(super) fn literal(&mut self, item: Item<'a>) -> Option<Spanned<Literal>> {
        match (item.value.number(), item.value) {
            (Some(number), _) => self.spanned(item, Literal::Number(number)),
            (_, &Value::Bool(value)) => self.spanned(item, Literal::Bool(value)),
            _ => self.not_a_literal(item, "a number, `true` or `false`", "20"),
        }
    }

    fn not_a_literal<T>(&mut self, item: Item<'a>, noun: &str, example: &str) -> Option<T> {
        let bare = item
            .value
            .text()
            .map(|text| text.trim().replace(',', ".").to_lowercase());
        match bare.filter(|bare| {
            matches!(bare.as_str(), "true" | "false") || bare.parse().is_ok_and(f64::is_finite)
        }) {
            Some(bare) => self.error(
                item,
                format!("expected {noun}, but quotes make this text"),
                format!("write {} without quotes", quoted(&bare)),
            ),
            None => self.mismatch(item, noun, &with_key(item, example)),
        }
    }
}

pub(super) fn with_key(item: Item<'_>, example: &str) -> String {
    match item
        .key
        .text()
        .filter(|key| key.bytes().all(|byte| byte.is_ascii_alphanumeric()))
    {
        Some(key) => format!("{key} = {example}"),
        None => example.to_owned(),
    }
}
