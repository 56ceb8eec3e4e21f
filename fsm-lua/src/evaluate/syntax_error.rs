//! What is wrong with text that is not Lua, in plain words.
//!
//! Lua gives the verdict and a line. The scan finds the token, and what stands around it.

use fsm_compiler::diagnostic::{Diagnostic, printable, quoted};

use super::runtime_error::split_position;
use super::session::{Complaint, Line, Session};
use crate::scan::{Class, Expected, Stuck, Token, Tokens, rewrite};
use crate::source::{Extent, FileId};

pub(super) fn explain(message: &str, file: FileId, session: &mut Session) -> Diagnostic {
    let source = session.sources[file].clone();
    let (number, message) = split_position(message);
    let stuck = rewrite(&source.text, file, 0).err();
    let number = number
        .or(stuck
            .as_ref()
            .map(|stuck| source.line_of(stuck.found.start)))
        .unwrap_or(1);
    let line = session.extent(Line { file, number });
    let mut at = |range, complaint: Complaint| complaint.at(session.span(Extent::new(file, range)));
    if let Some((token, complaint)) = malformed(message, &source.text, line) {
        return at(token.range(), complaint);
    }
    let Some(stuck) = stuck.filter(|stuck| stuck.found.start <= source.line(number).end) else {
        return at(line.start..line.end, in_luas_words(message));
    };
    if let Some((range, complaint)) =
        foreign(&stuck, &source.text).or_else(|| bare_key(&stuck, &source.text))
    {
        return at(range, complaint);
    }
    let Stuck {
        found,
        expected,
        previous,
        table,
    } = stuck;
    let previous = previous.unwrap_or(found);
    match (expected, found.class, found.text, table) {
        (Expected::Shallower, ..) => at(found.range(), too_deep()),
        (_, Class::End, _, Some(table)) => at(
            table.brace..table.brace + 1,
            Complaint::new(
                "this `{` is never closed",
                "add the missing `}`; it may belong to a table inside this one",
            ),
        ),
        (_, Class::End, ..) => at(previous.range(), in_luas_words(message)),
        (Expected::Separator, Class::Name | Class::Number | Class::String, ..)
        | (Expected::Separator, _, "{" | "[" | "true" | "false", _) => at(
            previous.range(),
            Complaint::new(
                "a comma is missing after this",
                "the entries of a table are separated by commas",
            ),
        ),
        (Expected::Separator, Class::Keyword, "local" | "return", Some(table)) => at(
            table.brace..table.brace + 1,
            Complaint::new(
                "this `{` is never closed",
                format!("add the missing `}}` before `{}`", found.text),
            ),
        ),
        (Expected::Statement, _, "{", _) => at(
            found.range(),
            Complaint::new(
                "this table is not returned",
                "write `return` before the machine's `{`",
            ),
        ),
        (Expected::Value, _, ",", Some(_)) if previous.text != "=" => at(
            found.range(),
            Complaint::new("there is a comma too many", "remove it"),
        ),
        (Expected::Value, _, "<" | "<=" | ">" | ">=" | "==" | "~=", Some(_))
            if previous.text == "," =>
        {
            at(
                found.range(),
                Complaint::new(
                    "this operator needs quotes",
                    format!("write `\"{}\"`", found.text),
                ),
            )
        }
        (_, _, "}", None) => at(
            found.range(),
            Complaint::new(
                "this `}` has no `{`",
                "remove it, or look above for a table that is closed too early",
            ),
        ),
        _ => at(found.range(), in_luas_words(message)),
    }
}

pub(super) fn too_deep() -> Complaint {
    Complaint::new(
        "this is nested too deeply for Lua",
        "move some of the inner tables into locals",
    )
}

fn in_luas_words(message: &str) -> Complaint {
    let message = message
        .replace("near <eof>", "at the end of the file")
        .replace("<eof>", "the end of the file");
    let shown = &message[..message.floor_char_boundary(200)];
    Complaint {
        message: format!("this is not valid Lua: {}", printable(shown)),
        help: None,
    }
}

/// A string, number or comment that Lua could not finish reading.
fn malformed<'a>(message: &str, text: &'a str, line: Extent) -> Option<(Token<'a>, Complaint)> {
    let mut on_line = Tokens::new(text)
        .take_while(|token| token.start <= line.end)
        .filter(|token| token.range().end > line.start);
    if let Some(near) = message.strip_prefix("malformed number near '") {
        let token = on_line.find(|token| {
            token.class == Class::Number && token.text.starts_with(near.trim_end_matches('\''))
        })?;
        let help =
            "write a plain number, such as `2.5`, with no unit or suffix; times are in seconds";
        return Some((
            token,
            Complaint::new(format!("{} is not a number", quoted(token.text)), help),
        ));
    }
    if message.starts_with("unfinished string") {
        let complaint = Complaint::new(
            "this text has no closing quote",
            "close it on the same line, with the same kind of quote",
        );
        return Some((on_line.last()?, complaint));
    }
    None
}

type Finding = Option<(std::ops::Range<usize>, Complaint)>;

/// Habits from other languages, and from word processors.
fn foreign(stuck: &Stuck<'_>, text: &str) -> Finding {
    // `"to": "Chase"` stops at the colon, and `to: "Chase"` just after it.
    let culprit = stuck
        .previous
        .filter(|previous| matches!(previous.text, ":" | "#" | "//"))
        .unwrap_or(stuck.found);
    let (message, help) = match culprit.text {
        "//" | "#" => (
            "this does not start a comment in Lua",
            "start a comment with `--`",
        ),
        "/" if text[culprit.start..].starts_with("/*") => (
            "this does not start a comment in Lua",
            "write `--[[ ... ]]`",
        ),
        ":" if stuck.table.is_some() => (
            "a key is followed by `=`, not `:`",
            "write it as in `to = \"Chase\"`",
        ),
        "[" if stuck.expected == Expected::Value => {
            ("a list is written in braces", "use `{` and `}`")
        }
        "!" => (
            "Lua has no `!`",
            "write `~=` or `not`; an operator in a condition goes in quotes",
        ),
        "“" | "”" | "„" | "‘" | "’" | "«" | "»" | "`" => (
            "Lua does not know this kind of quote",
            "use straight quotes: \" or '",
        ),
        "\0" => ("this is not text in UTF-8", "save the file as UTF-8"),
        other
            if other.starts_with(|first: char| {
                first.is_whitespace()
                    || first.is_control()
                    || matches!(first, '\u{200b}' | '\u{feff}')
            }) =>
        {
            let message = format!("Lua cannot read the invisible character {}", quoted(other));
            return Some((
                culprit.range(),
                Complaint::new(message, "delete it, or type an ordinary space"),
            ));
        }
        _ => return None,
    };
    Some((culprit.range(), Complaint::new(message, help)))
}

/// A key that is not a Lua name, as in `Look Around = {}`, `Überfall = {}` or `"Idle" = {}`.
fn bare_key(stuck: &Stuck<'_>, text: &str) -> Finding {
    let start = stuck.table?.field;
    let (key, after) = text[start..].lines().next()?.split_once('=')?;
    let name = key.trim_end().trim_matches(['"', '\'']);
    let is_name = name.chars().all(|character| {
        character.is_alphanumeric() || !character.is_ascii() || " -_.".contains(character)
    });
    if name.is_empty()
        || !is_name
        || after.starts_with('=')
        || stuck.found.start > start + key.len()
    {
        return None;
    }
    let complaint = Complaint::new(
        format!("{} needs brackets and quotes to be a key", quoted(name)),
        format!("write {}", quoted(&format!("[\"{name}\"] ="))),
    );
    Some((start..start + key.trim_end().len(), complaint))
}
