//! The Lua state, and the Rust functions that its Lua half calls.

use std::cell::Cell;
use std::io::{self, Write};

use fsm_compiler::diagnostic::{Diagnostic, printable, quoted};
use mlua::{
    FromLuaMulti, Function, HookTriggers, IntoLuaMulti, Lua, LuaOptions, LuaString, MultiValue,
    StdLib, Table, Value, VmState,
};

use super::export::export;
use super::require::Loader;
use super::runtime_error::{self, frames, stack};
use super::session::{Complaint, Line, Session, Shared, Status};
use crate::document::Document;
use crate::limits;
use crate::scan::{Tokens, is_unpack};
use crate::source::{Extent, FileId};

/// Runs the session's first file and copies out what it returns.
pub(super) fn run(session: &Shared) -> mlua::Result<Document> {
    let sandbox = Sandbox::new(session)?;
    let (returned, returned_at) = sandbox.run(session)?;
    let root = only_value(returned, returned_at, &mut session.lock())?;
    export(
        root,
        returned_at.unwrap_or_default(),
        &sandbox.tables.get("describe")?,
        &sandbox.undefined,
        session,
    )
}

/// A Lua state that is ready for a file.
pub(super) struct Sandbox {
    pub globals: Table,
    host: Table,
    tables: Table,
    undefined: Table,
    /// Calls a function and reports its failure.
    pub protect: Function,
    pub lua: Lua,
}

impl Sandbox {
    pub fn new(session: &Shared) -> mlua::Result<Self> {
        let libraries = StdLib::TABLE | StdLib::STRING | StdLib::MATH | StdLib::UTF8;
        let lua = Lua::new_with(libraries, LuaOptions::new())?;
        let host = host(&lua, session)?;
        let tables: Table = lua
            .load(include_str!("tables.lua"))
            .set_name("=sandbox")
            .call(&host)?;
        let (globals, undefined, protect): (Table, Table, Function) = lua
            .load(include_str!("sandbox.lua"))
            .set_name("=sandbox")
            .call((&host, &tables))?;
        lua.set_named_registry_value(runtime_error::GLOBALS, &globals)?;
        Ok(Self {
            globals,
            host,
            tables,
            undefined,
            protect,
            lua,
        })
    }

    /// Runs the session's first file within the limits. Gives what it returns, and where.
    pub fn run(&self, session: &Shared) -> mlua::Result<(MultiValue, Option<Extent>)> {
        let (lua, recorder) = (&self.lua, self.tables.get("recorder")?);
        let loader = Loader::new(
            session,
            self.globals.clone(),
            recorder,
            self.protect.clone(),
        );
        lua.set_memory_limit(limits::MEMORY)?;
        count_instructions(lua, session)?;
        let outcome = loader.run_first(lua);
        // Copying takes work in proportion to the memory in use, and is not the file's to pay for.
        session.lock().usage.is_final = true;
        lua.remove_hook();
        lua.set_memory_limit(0)?;
        self.host.raw_set("sample", Value::Nil)?;
        outcome
    }
}

fn only_value(
    mut returned: MultiValue,
    at: Option<Extent>,
    session: &mut Session,
) -> mlua::Result<Value> {
    let example = "`return { initialState = \"Idle\", states = { Idle = {} } }`";
    let last = || Tokens::new(&session.sources[FileId(0)].text).last();
    let (extent, complaint) = match (returned.pop_front(), at) {
        // A call such as `return assert(machine, "message")` gives further, meaningless values.
        (Some(value), _) if !returned.iter().any(Value::is_table) => return Ok(value),
        (Some(_), at) => (
            at.unwrap_or_default(),
            Complaint::new(
                "this file returns more than one table",
                "put each machine in a file of its own",
            ),
        ),
        (None, Some(_)) => return Ok(Value::Nil),
        (None, None) => match last() {
            Some(token) => (
                Extent::new(FileId(0), token.range()),
                Complaint::new(
                    "this file ends without returning a machine",
                    "write `return` before the machine's table, or end the file with `return` and the table's name",
                ),
            ),
            None => (
                Extent::default(),
                Complaint::new(
                    "this file is empty",
                    format!("the smallest machine is {example}"),
                ),
            ),
        },
    };
    Err(session.stop_at(extent, complaint))
}

fn count_instructions(lua: &Lua, session: &Shared) -> mlua::Result<()> {
    /// A prime, so that it does not keep meeting a loop at the same line.
    const STEP: u32 = 10_007;
    /// More than recording a field or a constructor takes.
    const PER_SITE: usize = 50;
    let session = session.clone();
    lua.set_hook(
        HookTriggers::new().every_nth_instruction(STEP),
        move |lua, _| {
            let mut session = session.lock();
            session.proceed()?;
            mark(lua, &mut session);
            session.usage.instructions += STEP as usize;
            if session.usage.instructions > limits::INSTRUCTIONS + PER_SITE * session.sites.len() {
                return Err(runtime_error::stop(
                    lua,
                    &mut session,
                    runtime_error::endless(),
                ));
            }
            Ok(VmState::Continue)
        },
    )
}

fn mark(lua: &Lua, session: &mut Session) {
    session.running = stack(lua).next().unwrap_or(session.running);
    session.usage.note_time();
}

/// The `Host` of `sandbox.lua`.
fn host(lua: &Lua, session: &Shared) -> mlua::Result<Table> {
    let host = Host {
        lua,
        session,
        table: lua.create_table()?,
    };
    host.add("bad_key", bad_key)?;
    host.add("bad_target", bad_target)?;
    host.add("duplicate", duplicate)?;
    host.add("dropped", dropped)?;
    host.add("trace", trace)?;
    host.add("undefined", undefined)?;
    host.add("raised", runtime_error::raised)?;
    host.add("overflowed", |_, session, ()| {
        Err::<(), _>(session.stop_here(runtime_error::bottomless()))
    })?;
    host.add("proceed", |_, session, ()| session.proceed())?;
    host.add("mark", |lua, session, ()| {
        mark(lua, session);
        session.proceed()
    })?;
    let session = session.clone();
    let sample = move |lua: &Lua, ()| {
        // The collector may interrupt one of the other functions, which holds the lock.
        if let Some(mut session) = session.try_lock() {
            mark(lua, &mut session);
        }
        Ok(())
    };
    host.table.set("sample", lua.create_function(sample)?)?;
    let printed = Cell::new(0);
    host.add("print", move |lua, session, line: LuaString| {
        if printed.replace(printed.get() + 1) < limits::PRINTED_LINES {
            print(lua, session, &line);
        }
        Ok(())
    })?;
    Ok(host.table)
}

struct Host<'a> {
    lua: &'a Lua,
    session: &'a Shared,
    table: Table,
}

impl Host<'_> {
    fn add<A: FromLuaMulti, R: IntoLuaMulti>(
        &self,
        name: &str,
        function: impl Fn(&Lua, &mut Session, A) -> mlua::Result<R> + Send + 'static,
    ) -> mlua::Result<()> {
        let session = self.session.clone();
        let call = move |lua: &Lua, arguments| function(lua, &mut session.lock(), arguments);
        self.table.set(name, self.lua.create_function(call)?)
    }
}

fn bad_key(_: &Lua, session: &mut Session, (site, key): (usize, Value)) -> mlua::Result<()> {
    let what = if key.is_nil() {
        "`nil`"
    } else {
        "NaN (not a number)"
    };
    let help = "what stands between `[` and `]` is worked out first; a name goes in quotes";
    Err(session.stop_at(
        session.site(site).key,
        Complaint::new(format!("this key is {what}"), help),
    ))
}

fn bad_target(_: &Lua, session: &mut Session, (site, found): (usize, String)) -> mlua::Result<()> {
    let complaint = Complaint::new(
        format!("this key is set in a {found} value, not in a table"),
        "make the table first, with `= {}`",
    );
    Err(session.stop_at(session.site(site).key, complaint))
}

fn duplicate(
    _: &Lua,
    session: &mut Session,
    (first, second, key): (usize, usize, Value),
) -> mlua::Result<()> {
    let [first, second] = [first, second].map(|site| session.site(site).key);
    let key = match key {
        Value::String(key) => quoted(&key.to_string_lossy()),
        _ => "this key".to_owned(),
    };
    let error = Diagnostic::error(
        session.span(second),
        format!("{key} is written twice in one table"),
    )
    .related(session.span(first), "the other one is here")
    .help("Lua would keep only the last; rename or remove one of them");
    session.report(error)
}

/// Many functions give further values that are meant to be ignored, such as the count from `gsub`.
fn dropped(_: &Lua, session: &mut Session, (site, first): (usize, Value)) -> mlua::Result<()> {
    const HARMLESS: [&str; 6] = ["assert", "find", "match", "next", "pcall", "select"];
    let extent = session.site(site).value;
    if session.truncated.contains(&extent) {
        return Ok(());
    }
    let code = session.sources.text(extent);
    let mut callee = Tokens::new(code).take_while(|token| !["(", "{"].contains(&token.text));
    let is_part = first.is_table() || first.is_string();
    if is_unpack(code) || is_part && !callee.any(|token| HARMLESS.contains(&token.text)) {
        session.truncated.insert(extent);
    }
    Ok(())
}

/// The trace ends at the first frame that is no file's, so it does not go beyond a `require`.
fn trace(lua: &Lua, session: &mut Session, site: usize) -> mlua::Result<usize> {
    let Extent { file, start, .. } = session.site(site).value;
    let number = session.sources[file].line_of(start);
    let callers = frames(lua)
        .skip_while(Option::is_none)
        .skip(1)
        .map_while(|line| line);
    let trace = std::iter::once(Line { file, number })
        .chain(callers)
        .collect();
    let next = session.traces.len();
    Ok(*session.traces.entry(trace).or_insert(next))
}

fn undefined(lua: &Lua, session: &mut Session, name: LuaString) -> mlua::Result<()> {
    mark(lua, session);
    let name = name.to_string_lossy();
    let extent = session.variable(session.running, &name);
    let complaint = runtime_error::undefined(lua, &name, extent, &session.sources);
    let error = complaint.at(session.span(extent));
    session.report(error)?;
    session.status = Status::Tainted;
    Ok(())
}

/// Cargo reads a build script's standard output, so this goes to standard error, on one line that
/// starts with the place.
fn print(lua: &Lua, session: &mut Session, line: &LuaString) {
    const LONGEST: usize = 1_000;
    mark(lua, session);
    let place = session.sources.location(session.extent(session.running));
    let bytes = line.as_bytes();
    let line = printable(&String::from_utf8_lossy(&bytes[..bytes.len().min(LONGEST)]));
    // A game may have no console to write to.
    drop(writeln!(io::stderr(), "[{place}] {line}"));
}
