//! What is wrong with text that is not Lua, in plain words.
//!
//! Lua gives the verdict and a line. The scan finds the token, and what stands around it.

use std::ops::Range;

use fsm_compiler::diagnostic::{Diagnostic, printable, quoted};

use super::runtime_error::split_position;
use super::session::{Complaint, Line, Session};
use crate::scan::{Class, Expected, Loss, Stuck, Tokens, rewrite};
use crate::source::{Extent, FileId, Source};

/// What to underline, and what to say.
type Finding = (Range<usize>, Complaint);

pub(super) fn explain(message: &str, file: FileId, session: &mut Session) -> Diagnostic {
    let source = session.sources[file].clone();
    let stuck = rewrite(&source.text, file, 0).err();
    let stuck_line = stuck
        .as_ref()
        .map(|stuck| source.line_of(stuck.found.start));
    let (number, message) = split_position(message);
    let number = number.or(stuck_line).unwrap_or(1);
    let stuck = stuck.filter(|_| stuck_line <= Some(number));
    let line = |number| {
        let extent = session.extent(Line { file, number });
        extent.start..extent.end
    };
    let specific = malformed(message, &source.text, line(number)).or_else(|| {
        let stuck = stuck.as_ref()?;
        foreign(stuck, &source)
            .or_else(|| bare_key(stuck, &source.text))
            .or_else(|| stray(stuck))
            .or_else(|| punctuation(stuck, &source))
    });
    let (range, complaint) = specific.unwrap_or_else(|| match &stuck {
        Some(stuck) if stuck.found.class != Class::End => {
            (stuck.found.range(), in_luas_words(message))
        }
        // At the end of the file, the line that Lua mentions is the one to look at.
        _ => (
            line(mentioned_line(message).unwrap_or(number)),
            in_luas_words(message),
        ),
    });
    complaint.at(session.span(Extent::new(file, range)))
}

pub(super) fn too_deep() -> Complaint {
    Complaint::new(
        "this is nested too deeply for Lua",
        "move some of the inner tables into locals",
    )
}

pub(super) fn lost(loss: Loss) -> Complaint {
    match loss {
        Loss::Surplus => Complaint::new(
            "there is no variable for this value, so Lua would drop it",
            "remove it; a number with a fraction is written with a dot, as in `2.5`",
        ),
        Loss::Connective => Complaint::new(
            "Lua would keep one side of this, and drop the other",
            "for \"and\", put a comma between two conditions; for \"or\", write one expression, as in `\"seen or heard\"`",
        ),
    }
}

fn mentioned_line(message: &str) -> Option<usize> {
    let (_, rest) = message.split_once("at line ")?;
    rest.split(|character: char| !character.is_ascii_digit())
        .next()?
        .parse()
        .ok()
}

fn in_luas_words(message: &str) -> Complaint {
    const LONGEST: usize = 200;
    const ADVICE: [(&str, &str); 5] = [
        (
            "invalid escape",
            "a backslash in quotes is written `\\\\`; a state's path is joined by `.`, and a file's by `/`",
        ),
        ("unfinished long", "close it with `]]`"),
        (
            "'end' expected",
            "close it with `end`; nothing may stand between a `return` and that `end`",
        ),
        (
            "the end of the file expected",
            "nothing may follow the file's `return`; move this above it, or remove it",
        ),
        (
            "')' expected",
            "add the missing `)`, or a comma between two values",
        ),
    ];
    let message = message[..message.floor_char_boundary(LONGEST)]
        .replace("near <eof>", "at the end of the file")
        .replace("<eof>", "the end of the file");
    let advice = ADVICE.iter().find(|(start, _)| message.starts_with(start));
    Complaint {
        message: format!("this is not valid Lua: {}", printable(&message)),
        help: advice.map(|&(_, help)| help.to_owned()),
    }
}

/// A string or a number that Lua could not finish reading.
fn malformed(message: &str, text: &str, line: Range<usize>) -> Option<Finding> {
    let mut on_line = Tokens::new(text)
        .take_while(|token| token.start <= line.end)
        .filter(|token| token.range().end > line.start);
    if let Some(near) = message.strip_prefix("malformed number near '") {
        let near = near.trim_end_matches('\'');
        let token =
            on_line.find(|token| token.class == Class::Number && token.text.starts_with(near))?;
        let help =
            "write a plain number, such as `2.5`, with no unit or suffix; times are in seconds";
        return Some((
            token.range(),
            Complaint::new(format!("{} is not a number", quoted(token.text)), help),
        ));
    }
    if message.starts_with("unfinished string") {
        let help = "close it on the same line, with the same kind of quote";
        return Some((
            on_line.last()?.range(),
            Complaint::new("this text has no closing quote", help),
        ));
    }
    None
}

/// Habits from other languages, and from word processors.
fn foreign(stuck: &Stuck<'_>, source: &Source) -> Option<Finding> {
    const NO_COMMENT: &str = "this does not start a comment in Lua";
    let line = source.line(source.line_of(stuck.found.start));
    let start = line.start + indentation(source, line.start);
    let code = &source.text[start..line.end];
    if let Some(marker) = ["#", "//"]
        .into_iter()
        .find(|marker| code.starts_with(marker))
    {
        return Some((
            start..start + marker.len(),
            Complaint::new(NO_COMMENT, "start a comment with `--`"),
        ));
    }
    if code.starts_with("<<<<<<<") {
        let help = "keep one of the two versions, and remove the lines that mark them";
        return Some((
            start..line.end,
            Complaint::new("this is an unresolved merge conflict", help),
        ));
    }
    // `"to": "Chase"` stops at the colon, and `to: "Chase"` just after it.
    let culprit = stuck
        .previous
        .filter(|previous| matches!(previous.text, ":" | "//"))
        .unwrap_or(stuck.found);
    let is_invisible = |first: char| {
        first.is_whitespace() || first.is_control() || matches!(first, '\u{200b}' | '\u{feff}')
    };
    let (message, help) = match culprit.text {
        "//" | "#" => (NO_COMMENT, "start a comment with `--`"),
        "/" if source.text[culprit.start..].starts_with("/*") => {
            (NO_COMMENT, "write `--[[ ... ]]`")
        }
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
        other if other.starts_with(is_invisible) => {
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
fn bare_key(stuck: &Stuck<'_>, text: &str) -> Option<Finding> {
    let start = stuck.table?.field;
    let (key, after) = text[start..].lines().next()?.split_once('=')?;
    let name = key.trim_end().trim_matches(['"', '\'']);
    let fits = |character: char| {
        character.is_alphanumeric() || !character.is_ascii() || " -_.".contains(character)
    };
    let is_name = !name.is_empty() && name.chars().all(fits) && !name.starts_with("local ");
    if !is_name || after.starts_with('=') || stuck.found.start > start + key.len() {
        return None;
    }
    let complaint = Complaint::new(
        format!("{} needs brackets and quotes to be a key", quoted(name)),
        format!("write {}", quoted(&format!("[\"{name}\"] ="))),
    );
    Some((start..start + key.trim_end().len(), complaint))
}

/// A character that has no place in Lua's grammar, such as an accented letter or `€`.
fn stray(stuck: &Stuck<'_>) -> Option<Finding> {
    let found = stuck.found;
    let message = format!(
        "Lua can read {} only in quotes or in a comment",
        quoted(found.text)
    );
    let help = "put a name in quotes, or start a comment with `--`; variables have no accents";
    (found.class == Class::Symbol && !found.text.is_ascii())
        .then(|| (found.range(), Complaint::new(message, help)))
}

/// Commas, braces and quotes that are missing, or too many.
fn punctuation(stuck: &Stuck<'_>, source: &Source) -> Option<Finding> {
    let &Stuck {
        found,
        expected,
        previous,
        table,
    } = stuck;
    let previous = previous.unwrap_or(found);
    let starts_field = matches!(found.class, Class::Name | Class::Number | Class::String)
        || matches!(found.text, "{" | "[" | "true" | "false");
    let (range, message, help) = match (expected, found.text, table) {
        (Expected::Shallower, ..) => return Some((found.range(), too_deep())),
        (_, "" | "local" | "return", Some(table)) => {
            let brace = misaligned(source, |opening, closing| closing < opening)
                .map_or(table.brace, |pair| pair.start);
            (
                brace..brace + 1,
                "this `{` is never closed",
                "add the missing `}`",
            )
        }
        (_, "}", None) | (Expected::Value, "", None)
            if previous.text == "," || found.text == "}" =>
        {
            let early = misaligned(source, |opening, closing| closing > opening);
            let range = early.map_or(found.range(), |pair| pair.end..pair.end + 1);
            (
                range,
                "there is a `}` too many",
                "remove this one, or one above it that closes a table too early",
            )
        }
        (Expected::Separator, ..) if starts_field => (
            previous.range(),
            "a comma is missing after this",
            "the entries of a table are separated by commas",
        ),
        (Expected::Value, "}" | ",", Some(_)) if previous.text == "%" => (
            previous.range(),
            "a number cannot end in `%`",
            "remove it; weights need not add up to 100",
        ),
        (Expected::Statement, "{", _) => (
            found.range(),
            "this table is not returned",
            "write `return` before the machine's `{`",
        ),
        (Expected::Value, ",", Some(_)) if previous.text != "=" => {
            (found.range(), "there is a comma too many", "remove it")
        }
        (Expected::Value, "<" | "<=" | ">" | ">=" | "==" | "~=", Some(_))
            if previous.text == "," =>
        {
            let help = format!("write `\"{}\"`", found.text);
            return Some((
                found.range(),
                Complaint::new("this operator needs quotes", help),
            ));
        }
        (Expected::Other | Expected::Statement, "=", None) if previous.class == Class::Name => (
            previous.range(),
            "this key is not inside a table",
            "a machine's keys go between `return {` and `}`; a `}` above may close it too early",
        ),
        _ => return None,
    };
    Some((range, Complaint::new(message, help)))
}

fn indentation(source: &Source, offset: usize) -> usize {
    let line = &source.text[source.line(source.line_of(offset))];
    line.len() - line.trim_start_matches([' ', '\t']).len()
}

/// The first `{` and `}` whose lines are indented in a way that is `suspect`, when the `}` starts
/// its line. Lua notices unbalanced braces only at the end, far from the one that is wrong.
fn misaligned(source: &Source, suspect: fn(usize, usize) -> bool) -> Option<Range<usize>> {
    let mut open = Vec::new();
    let mut previous_end = 0;
    for token in Tokens::new(&source.text) {
        if token.text == "{" {
            open.push(token.start);
        } else if token.text == "}" {
            let opening = open.pop()?;
            let starts_line = source.text[previous_end..token.start].contains('\n');
            if starts_line
                && suspect(
                    indentation(source, opening),
                    indentation(source, token.start),
                )
            {
                return Some(opening..token.start);
            }
        }
        previous_end = token.range().end;
    }
    None
}
