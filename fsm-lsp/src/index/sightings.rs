//! The places where a word stands in a string or as a key, whatever it means there.

use std::collections::{HashMap, HashSet};
use std::ops::Range;
use std::sync::Arc;

use fsm_compiler::names::continues_word;

use super::{Form, Occurrence};
use crate::files::Texts;
use crate::sketch::Class;
use crate::text::{Spot, Text};

pub struct Sightings<'a> {
    /// Tokens, by each word in them.
    by_word: HashMap<&'a str, Vec<(&'a Arc<Text>, usize)>>,
}

pub struct Sighting<'a> {
    pub spot: Spot,
    /// The value of the string, and where the name starts in it. `None` for a key.
    pub string: Option<(&'a str, usize)>,
}

impl<'a> Sightings<'a> {
    /// Leaves out the tokens in which the index has found something for certain.
    pub fn new(texts: &'a Texts, known: &[Occurrence]) -> Self {
        let certain = known.iter().filter(|it| !it.is_indirect);
        let claimed: HashSet<_> = certain
            .map(|Occurrence { spot, .. }| {
                let token = spot.text.sketch().token_from(spot.range.start + 1) - 1;
                (&spot.text.path, token)
            })
            .collect();
        let mut by_word: HashMap<_, Vec<_>> = HashMap::new();
        for text in texts.values().flatten() {
            for number in 0..text.sketch().tokens.len() {
                if !claimed.contains(&(&text.path, number)) {
                    for word in HashSet::<&str>::from_iter(words(content(text, number))) {
                        by_word.entry(word).or_default().push((text, number));
                    }
                }
            }
        }
        Self { by_word }
    }

    /// Wherever `name` stands as a whole word, or as several.
    pub fn of(&self, name: &str) -> Vec<Sighting<'a>> {
        let tokens = words(name).next().and_then(|word| self.by_word.get(word));
        let mut found = Vec::new();
        for &(text, number) in tokens.into_iter().flatten() {
            let token = &text.sketch().tokens[number];
            let Some(quoted) = &token.quoted else {
                let spot = text.spot(token.range.clone());
                found.extend((spot.written() == name).then_some(Sighting { spot, string: None }));
                continue;
            };
            for part in whole_matches(&quoted.value, name) {
                let string = Some((quoted.value.as_str(), part.start));
                let spot = quoted.bytes(&text.body, part).map(|it| text.spot(it));
                found.extend(spot.map(|spot| Sighting { spot, string }));
            }
        }
        found
    }
}

impl Sighting<'_> {
    /// `otherwise` is how the name is spelt where it is used.
    pub fn form(&self, otherwise: Form) -> Form {
        self.string.map_or(Form::Key, |_| otherwise)
    }
}

/// The value of a string, or a key that is not one of the format's own. Otherwise nothing.
fn content(text: &Text, number: usize) -> &str {
    let sketch = text.sketch();
    let token = &sketch.tokens[number];
    let written = |number| sketch.written(&text.body, number);
    let is_free_key = || {
        token.is_direct
            && written(number + 1) == "="
            && (token.table).is_some_and(|it| !sketch[it].shape.keys().contains(&written(number)))
    };
    match &token.quoted {
        Some(quoted) => &quoted.value,
        None if token.class != Class::Name => "",
        None if written(number.wrapping_sub(1)) == "." || is_free_key() => written(number),
        None => "",
    }
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|it| !continues_word(it))
        .filter(|word| !word.is_empty())
}

fn whole_matches(text: &str, name: &str) -> Vec<Range<usize>> {
    let matches = text.match_indices(name).map(|(at, _)| at..at + name.len());
    let is_whole = |it: &Range<usize>| {
        !text[..it.start].ends_with(continues_word) && !text[it.end..].starts_with(continues_word)
    };
    matches.filter(is_whole).collect()
}
