//! What went wrong while a file ran, in plain words.

use std::time::Duration;

use fsm_compiler::diagnostic::{closest, printable, quoted};
use mlua::{Lua, Table, Value};

use super::session::{Complaint, Line, Session};
use crate::limits;
use crate::scan::{Class, Tokens};
use crate::source::{Extent, FileId, SourceMap};

/// Where Lua's registry holds the sandbox's globals.
pub(super) const GLOBALS: &str = "fsm globals";

/// The name that Lua knows a file by. Lua would shorten a path, and put it in values.
pub(super) fn chunk_name(file: FileId) -> String {
    format!("=file {}", file.0)
}

/// The innermost few lines of the user's files that are running.
pub(super) fn stack(lua: &Lua) -> impl Iterator<Item = Line> {
    frames(lua).flatten()
}

/// Like [`stack`], with `None` for each function that is no file's.
pub(super) fn frames(lua: &Lua) -> impl Iterator<Item = Option<Line>> {
    const DEEPEST: usize = 24;
    let line = |frame: &mlua::debug::Debug<'_>| {
        let file = frame
            .source()
            .source?
            .strip_prefix("=file ")?
            .parse()
            .ok()?;
        Some(Line {
            file: FileId(file),
            number: frame.current_line()?,
        })
    };
    (0..DEEPEST).map_while(move |level| lua.inspect_stack(level, line))
}

/// Ends the run at the line that is running, and shows what called it.
pub(super) fn stop(lua: &Lua, session: &mut Session, complaint: Complaint) -> mlua::Error {
    const CALLERS: usize = 2;
    let mut lines: Vec<Line> = Vec::new();
    for line in stack(lua) {
        if !lines.contains(&line) {
            lines.push(line);
        }
    }
    let innermost = lines.first().copied().unwrap_or(session.running);
    let mut error = complaint.at(session.span(session.extent(innermost)));
    for &caller in lines.iter().skip(1).take(CALLERS) {
        error = error.related(session.span(session.extent(caller)), "reached from here");
    }
    session.stop(error)
}

/// Sees each Lua error before the stack unwinds. Running out of stack is not for `pcall` to catch.
pub(super) fn raised(
    lua: &Lua,
    session: &mut Session,
    (error, caught): (Value, bool),
) -> mlua::Result<()> {
    const LONGEST: usize = 400;
    let message = match &error {
        Value::String(text) => {
            let bytes = text.as_bytes();
            String::from_utf8_lossy(&bytes[..bytes.len().min(LONGEST)]).into_owned()
        }
        Value::Error(_) | Value::Integer(_) | Value::Number(_) => error.to_string()?,
        _ => format!("`error` was called with a {} value", error.type_name()),
    };
    if !caught || message.ends_with("stack overflow") {
        stop(lua, session, explain(&message));
    }
    Ok(())
}

/// Lua's message without the `file 0:12: ` at its start, and that line.
pub(super) fn split_position(message: &str) -> (Option<usize>, &str) {
    let split = || {
        let (chunk, rest) = message.split_once(':')?;
        let (line, rest) = rest.split_once(": ")?;
        (chunk.starts_with("file ") || chunk == "sandbox")
            .then_some((Some(line.parse().ok()?), rest))
    };
    split().unwrap_or((None, message))
}

pub(super) fn explain(message: &str) -> Complaint {
    let (_, message) = split_position(
        message
            .split("\nstack traceback:")
            .next()
            .unwrap_or_default(),
    );
    if message.ends_with("not enough memory") || message == "resulting string too large" {
        return Complaint::new(
            format!(
                "this file needs more than {} MiB of memory",
                limits::MEMORY / limits::MIB
            ),
            "look for a loop that keeps adding to a table or a text",
        );
    }
    if message.ends_with("stack overflow") {
        return bottomless();
    }
    let help = if message.starts_with("attempt to call a table")
        || message.starts_with("attempt to call a string")
    {
        Some("Lua reads `a { ... }` and `a \"...\"` as calls; is a comma missing between them?")
    } else if message.starts_with("attempt to add a 'string'") {
        Some("to join texts, use `..`")
    } else if message == "a file cannot draw random numbers" {
        Some("it runs once, at build time; for chance in the game, write `to = { A = 70, B = 30 }`")
    } else if message.ends_with("cannot be turned into text") {
        Some("Lua would give its address, which changes from run to run")
    } else if message.contains("a nil value") {
        Some(
            "`nil` means that nothing is there; look for a misspelt key, a missing argument or a missing `return`",
        )
    } else {
        None
    };
    Complaint {
        message: printable(message),
        help: help.map(str::to_owned),
    }
}

pub(super) fn bottomless() -> Complaint {
    Complaint::new(
        "these calls never come to an end",
        "look for a function that keeps calling itself",
    )
}

pub(super) fn endless() -> Complaint {
    Complaint::new(
        format!(
            "this was still running after {} million steps",
            limits::INSTRUCTIONS / 1_000_000
        ),
        "look for a loop that never ends",
    )
}

pub(super) fn too_slow(allowed: Duration) -> Complaint {
    Complaint::new(
        format!(
            "this was still running after {} seconds of processor time",
            allowed.as_secs()
        ),
        "look for a loop that never ends, or a search pattern with many `.-` or `.*`",
    )
}

/// Words for the variable `name`, read at `extent`, which does not exist.
pub(super) fn undefined(lua: &Lua, name: &str, extent: Extent, sources: &SourceMap) -> Complaint {
    let shown = quoted(name);
    let help = match name {
        "io" | "os" | "debug" | "package" | "coroutine" | "collectgarbage" | "warn" | "xpcall"
        | "setmetatable" | "getmetatable" | "load" | "loadstring" | "loadfile" | "dofile" => {
            return Complaint::new(
                format!("{shown} is not available in a machine's files"),
                "they can use `string`, `table`, `math` and `utf8`, and `require` other `.lua` files",
            );
        }
        "True" | "TRUE" | "yes" => "write `true`".to_owned(),
        "False" | "FALSE" | "no" => "write `false`".to_owned(),
        "unpack" => "write `table.unpack`".to_owned(),
        _ => guess(lua, name, extent, sources),
    };
    Complaint::new(format!("there is no variable called {shown}"), help)
}

fn guess(lua: &Lua, name: &str, extent: Extent, sources: &SourceMap) -> String {
    /// How far back to look for locals, so that many mistakes in a huge file stay cheap.
    const SEARCHED: usize = 32_768;
    let text = &sources[extent.file].text;
    let before =
        &text[text.floor_char_boundary(extent.start.saturating_sub(SEARCHED))..extent.start];
    let tokens: Vec<_> = Tokens::new(before).collect();
    let declared = tokens.windows(2).filter(|pair| {
        matches!(pair[0].text, "local" | "function") && pair[1].class == Class::Name
    });
    let mut known: Vec<String> = declared.map(|pair| pair[1].text.to_owned()).collect();
    let after = Tokens::new(&text[extent.end..]).take_one();
    let is_called = matches!(after.text, "(" | "{") || after.class == Class::String;
    if is_called && let Ok(globals) = lua.named_registry_value::<Table>(GLOBALS) {
        known.extend(
            globals
                .pairs::<String, Value>()
                .flatten()
                .map(|(name, _)| name),
        );
        known.push("require".to_owned());
    }
    known.retain(|known| known != name);
    known.sort();
    let wants_name = match tokens.as_slice() {
        [.., key, equals] if equals.text == "=" => matches!(
            key.text,
            "to" | "push"
                | "initialState"
                | "name"
                | "type"
                | "history"
                | "emit"
                | "inState"
                | "notInState"
        ),
        _ => false,
    };
    // `to = Chase` beside `local chase = { ... }` still means the state's name.
    let similar = closest(name, known.iter().map(String::as_str))
        .filter(|similar| !(wants_name && similar.eq_ignore_ascii_case(name)));
    let mut path = text[extent.start..]
        .split(|next: char| !next.is_ascii_alphanumeric() && !"._".contains(next));
    let path = path
        .next()
        .filter(|path| path.starts_with(name))
        .unwrap_or(name);
    let in_quotes = quoted(&format!("\"{path}\""));
    match similar {
        Some(similar) => format!("did you mean {}?", quoted(similar)),
        None if wants_name => format!("a name goes in quotes: {in_quotes}"),
        None if after.text == "{" && name.starts_with(char::is_uppercase) => {
            format!("is `=` missing after {}?", quoted(name))
        }
        None if is_called => "define the function above the place where it is used".to_owned(),
        None => format!(
            "if it is a name, put it in quotes: {in_quotes}; otherwise define it above, with `local`"
        ),
    }
}
