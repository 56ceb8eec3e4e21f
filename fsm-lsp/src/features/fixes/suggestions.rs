//! Turns the compiler's help into edits.

use fsm_compiler::names::continues_word;

use super::{Fix, Problem};
use crate::edit::{self, Edit};
use crate::features::quotes;
use crate::index::Sightings;
use crate::text::Spot;

/// How a help text starts if what it quotes can replace what is underlined.
const REPLACING: &[&str] = &[
    "write `",
    "write its path",
    "use `",
    "to compare, write",
    "to test a state, write",
    "a name goes in quotes",
    "if it is a name, put it in quotes",
    "a value needs its enum",
    "start a comment with",
];

impl Problem<'_> {
    pub(super) fn suggestions(&self) -> Vec<Fix> {
        let help = self.report.help.as_deref().unwrap_or_default();
        let Spot { text, range } = &self.spot;
        let written = self.spot.written();
        let replace = |title: &str, new: String| {
            vec![Fix::new(title, vec![Edit::replace(self.spot.clone(), new)])]
        };
        let starts = |start: &str| help.starts_with(start);
        if starts("did you mean") {
            quotes(help).map(|it| self.respelling(it)).collect()
        } else if starts("write `return` before the machine's `{`") {
            replace("Add `return`", format!("return {written}"))
        } else if REPLACING.iter().copied().any(starts) {
            let advice = help.split(';').next().unwrap_or_default();
            quotes(advice).map(|it| self.replacement(it)).collect()
        } else if starts("add a pair of braces") {
            replace("Add a pair of braces", format!("{{ {written} }}"))
        } else if starts("the entries of a table are separated by commas") {
            replace("Add the comma", format!("{written},"))
        } else if starts("is `=` missing") {
            replace("Add `=`", format!("{written} ="))
        } else if starts("a fraction has a point") {
            replace("Change to a point", ".".to_owned())
        } else if starts("delete it, or type an ordinary space") {
            replace("Change to an ordinary space", " ".to_owned())
        } else if help == "remove it" {
            replace("Remove it", String::new())
        } else if starts("make it whole with") {
            let call = |name| replace(&format!("Use `{name}`"), format!("{name}({written})"));
            ["floor", "round"].into_iter().flat_map(call).collect()
        } else if starts("say where it starts") || starts("add `type = ") {
            let table = self.own_table().into_iter();
            let key = if starts("add") { "type = " } else { "" };
            let fields = quotes(help).map(|it| format!("{key}{}", it.trim_start_matches(key)));
            let add = |table, it: String| {
                Fix::new(format!("Add `{it}`"), edit::add_field(text, table, &it))
            };
            table
                .cycle()
                .zip(fields)
                .map(|(table, it)| add(table, it))
                .collect()
        } else if starts("use straight quotes") {
            let line = text.body[range.start..].lines().next().unwrap_or_default();
            let new = line.replace(['“', '”', '„'], "\"").replace(['‘', '’'], "'");
            let spot = text.spot(range.start..range.start + line.len());
            vec![Fix::new(
                "Use straight quotes",
                vec![Edit::replace(spot, new)],
            )]
        } else {
            Vec::new()
        }
    }

    /// For "did you mean". The slip may be written elsewhere, as the argument of a helper.
    fn respelling(&self, meant: &str) -> Fix {
        let mut attempts = Vec::new();
        let slip = quotes(&self.report.message).next().unwrap_or_default();
        let sketch = self.spot.text.sketch();
        let token = sketch
            .token_at(&self.spot.range)
            .map(|it| &sketch.tokens[it]);
        let is_key = sketch.field_with_key(&self.spot.range).is_some();
        let is_variable = token.is_some() && self.spot.written() != slip;
        match token.and_then(|it| it.quoted.as_ref()) {
            Some(_) => attempts.push(self.as_name(meant)),
            None if is_key && self.spot.written() == slip => attempts.push(self.as_name(meant)),
            None if meant.starts_with("require(") => {
                let required =
                    crate::features::diagnostics::requirements(&self.spot.text).into_iter();
                let name = meant.trim_start_matches("require(").trim_end_matches(')');
                let inside = required.filter(|(it, _)| self.spot.contains(it));
                attempts.extend(inside.map(|(it, _)| Edit::replace(it, name)));
            }
            None if !is_variable && self.spot.written().trim_matches(['"', '\'']) == slip => {
                attempts.push(Edit::replace(self.spot.clone(), meant));
            }
            None => {
                let sightings = Sightings::new(self.analysis.own_texts(), &[]);
                let strings = sightings
                    .of(slip)
                    .into_iter()
                    .filter(|it| it.string.is_some());
                attempts.extend(
                    strings
                        .take(8)
                        .map(|it| Edit::replace(it.spot, edit::escaped(meant))),
                );
            }
        }
        Fix {
            title: format!("Change to `{meant}`"),
            attempts: attempts.into_iter().map(|it| vec![it]).collect(),
            is_sure: true,
        }
    }

    /// The help may quote Lua or only a name, and trying shows which.
    fn replacement(&self, new: &str) -> Fix {
        let Spot { text, range } = &self.spot;
        let code = new.trim_end_matches(" =");
        let space = |touches: bool| if touches { " " } else { "" };
        let before = space(
            text.body[..range.start].ends_with(continues_word) && code.starts_with(continues_word),
        );
        let after = space(
            text.body[range.end..].starts_with(continues_word) && code.ends_with(continues_word),
        );
        let as_code = Edit::replace(self.spot.clone(), format!("{before}{code}{after}"));
        let is_path =
            (self.report.help.as_ref()).is_some_and(|it| it.starts_with("write its path"));
        let attempts = is_path
            .then(|| self.as_name(new))
            .into_iter()
            .chain([as_code]);
        Fix {
            title: format!("Change to `{code}`"),
            attempts: attempts.map(|it| vec![it]).collect(),
            is_sure: false,
        }
    }

    /// Puts `name` in place of the underlined string or key.
    fn as_name(&self, name: &str) -> Edit {
        let Spot { text, range } = &self.spot;
        let sketch = text.sketch();
        match sketch.token_at(range).map(|it| &sketch.tokens[it].quoted) {
            Some(Some(quoted)) => {
                Edit::replace(text.spot(quoted.inside.clone()), edit::escaped(name))
            }
            Some(None) => edit::replace_key(&self.spot, name),
            None => Edit::replace(self.spot.clone(), edit::escaped(name)),
        }
    }
}
