//! Compiles and runs files: the first, and those that it requires.

use std::cell::RefCell;
use std::collections::HashMap;
use std::path::{Component, Path, PathBuf};
use std::{fs, io};

use fsm_compiler::diagnostic::{closest, quoted};
use mlua::chunk::ChunkMode;
use mlua::{AppDataRef, Function, Lua, MultiValue, RegistryKey, Table, Value};

use super::runtime_error::{self, chunk_name};
use super::session::{Complaint, Shared};
use super::syntax_error;
use crate::scan::rewrite;
use crate::source::{Extent, FileId, read_text, reason, shown};
use crate::{editor, limits};

pub(super) struct Loader {
    session: Shared,
    globals: Table,
    recorder: Table,
    /// Calls a function and reports its failure.
    protect: Function,
    /// What each file returned, by its canonical path.
    finished: RefCell<HashMap<PathBuf, RegistryKey>>,
    /// The required files that are running, outermost first.
    running: RefCell<Vec<(PathBuf, FileId)>>,
}

impl Loader {
    pub fn new(session: &Shared, globals: Table, recorder: Table, protect: Function) -> Self {
        let (finished, running) = Default::default();
        Self {
            session: session.clone(),
            globals,
            recorder,
            protect,
            finished,
            running,
        }
    }

    pub fn run_first(self, lua: &Lua) -> mlua::Result<(MultiValue, Option<Extent>)> {
        lua.set_app_data(self);
        Self::of(lua).run(lua, FileId(0))
    }

    /// Lua owns it, since callbacks can share no `Rc` once a game turns on mlua's `send` feature.
    fn of(lua: &Lua) -> AppDataRef<'_, Self> {
        lua.app_data_ref().expect("`run_first` has stored it")
    }

    /// What a file returns, and where.
    fn run(&self, lua: &Lua, file: FileId) -> mlua::Result<(MultiValue, Option<Extent>)> {
        let (source, first_site) = {
            let session = self.session.lock();
            (session.sources[file].clone(), session.sites.len())
        };
        let compile = |code: &str| {
            let chunk = lua
                .load(code)
                .set_name(chunk_name(file))
                .set_mode(ChunkMode::Text);
            chunk.set_environment(self.globals.clone()).into_function()
        };
        // The original goes first, so that syntax errors are about what the user wrote.
        if let Err(error) = compile(&source.text) {
            let (mlua::Error::SyntaxError { message, .. } | mlua::Error::RuntimeError(message)) =
                error
            else {
                return Err(error);
            };
            let mut session = self.session.lock();
            let error = syntax_error::explain(&message, file, &mut session);
            return Err(session.stop(error));
        }
        let too_deep = |line: usize| {
            let extent = Extent::new(file, source.line(line));
            self.session
                .lock()
                .stop_at(extent, syntax_error::too_deep())
        };
        let rewritten = rewrite(&source.text, file, first_site)
            .map_err(|stuck| too_deep(source.line_of(stuck.found.start)))?;
        self.session.lock().sites.extend(rewritten.sites);
        self.session.lock().truncated.extend(rewritten.truncated);
        for (loss, extent) in rewritten.losses {
            let mut session = self.session.lock();
            let error = syntax_error::lost(loss).at(session.span(extent));
            session.report(error)?;
        }
        // The rewritten form needs a few more of Lua's registers for each level of nesting.
        let chunk = compile(&rewritten.code).map_err(|error| match error {
            mlua::Error::SyntaxError { message, .. } => {
                too_deep(runtime_error::split_position(&message).0.unwrap_or(1))
            }
            other => other,
        })?;
        let require =
            lua.create_function(move |lua, name| Self::of(lua).require(lua, file, &name))?;
        let body: Function = chunk.call((&self.recorder, require))?;
        let (_, returned): (bool, MultiValue) = self.protect.call(body)?;
        Ok((returned, rewritten.returned_at))
    }

    fn require(&self, lua: &Lua, from: FileId, name: &Value) -> mlua::Result<Value> {
        let refuse = |complaint| runtime_error::stop(lua, &mut self.session.lock(), complaint);
        let name = file_name(name).map_err(refuse)?;
        let path = self.track(from, &name);
        let unreadable = |error| refuse(unreadable(&path, &name, &error));
        let canonical = match editor::current() {
            Some(editor) => editor.identify(&path),
            None => fs::canonicalize(&path).map_err(unreadable)?,
        };
        if let Some(returned) = self.finished.borrow().get(&canonical) {
            return lua.registry_value(returned);
        }
        if !canonical
            .extension()
            .is_some_and(|extension| extension.eq_ignore_ascii_case("lua"))
        {
            return Err(unreadable(io::Error::other(
                "it links to a file that is not a `.lua` file",
            )));
        }
        let text = read_text(&path).map_err(unreadable)?;
        self.admit(&canonical, &text).map_err(refuse)?;
        let file = self.session.lock().sources.add(&path, &text);
        self.running.borrow_mut().push((canonical.clone(), file));
        let returned = self.run(lua, file);
        self.running.borrow_mut().pop();
        // As in Lua, a file that only defines globals gives `true`.
        let value = returned?
            .0
            .pop_front()
            .filter(|value| !value.is_nil())
            .unwrap_or(Value::Boolean(true));
        self.finished
            .borrow_mut()
            .insert(canonical, lua.create_registry_value(&value)?);
        Ok(value)
    }

    /// The path that `name` means in `from`. It is watched even if it does not exist yet.
    fn track(&self, from: FileId, name: &str) -> PathBuf {
        let mut session = self.session.lock();
        let mut path = session.sources[from].path.with_file_name("");
        let file = format!("{name}.lua");
        path.extend(
            Path::new(&file)
                .components()
                .filter(|part| *part != Component::CurDir),
        );
        if !session.files.contains(&path) {
            session.files.push(path.clone());
        }
        path
    }

    fn admit(&self, canonical: &Path, text: &str) -> Result<(), Complaint> {
        let (running, session) = (self.running.borrow(), self.session.lock());
        if let Some(first) = running.iter().position(|(path, _)| path == canonical) {
            let circle = running[first..].iter().chain([&running[first]]);
            let names: Vec<_> = circle
                .map(|&(_, file)| format!("`{}`", shown(&session.sources[file].path)))
                .collect();
            return Err(Complaint::new(
                format!("`require` goes in a circle: {}", names.join(" -> ")),
                "move what these files share into one that requires none of them",
            ));
        }
        let limit = if running.len() >= limits::REQUIRE_DEPTH {
            format!(
                "`require` can go at most {} files deep",
                limits::REQUIRE_DEPTH
            )
        } else if session.sources.bytes() + text.len() > limits::SOURCE {
            format!(
                "a machine's files can be at most {} MiB together",
                limits::SOURCE / limits::MIB
            )
        } else {
            return Ok(());
        };
        Err(Complaint {
            message: limit,
            help: None,
        })
    }
}

/// A relative path that means the same on every platform.
fn file_name(name: &Value) -> Result<String, Complaint> {
    let help =
        "write a path from this file's directory, without `.lua`, as in `require(\"shared/hurt\")`";
    let text = name.as_string().and_then(|name| name.to_str().ok());
    let Some(name) = text.filter(|name| (1..=limits::NAME).contains(&name.len())) else {
        return Err(Complaint::new("`require` needs the name of a file", help));
    };
    let problem = if name.contains(char::is_control) {
        "has a control character"
    } else if name.starts_with('/') || name.contains(':') {
        "is not a relative path"
    } else if name.contains('\\') {
        "has a backslash, which works only on Windows"
    } else {
        return Ok(name.to_string());
    };
    Err(Complaint::new(format!("{} {problem}", quoted(&name)), help))
}

fn unreadable(path: &Path, name: &str, error: &io::Error) -> Complaint {
    let message = format!("cannot read `{}`: {}", shown(path), reason(error));
    if error.kind() != io::ErrorKind::NotFound {
        return Complaint {
            message,
            help: None,
        };
    }
    let (directory, stem) = name.split_at(name.rfind('/').map_or(0, |slash| slash + 1));
    let meant = match stem.strip_suffix(".lua") {
        Some(stem) => Some(stem.to_owned()),
        None if stem.ends_with(".fsm") => {
            return Complaint::new(
                message,
                "only `.lua` files can be required; move the shared part into one",
            );
        }
        None if stem.contains('.') => Some(stem.replace('.', "/")),
        None => similar_file(path, stem),
    };
    let help = match meant {
        Some(stem) => format!(
            "did you mean {}?",
            quoted(&format!("require(\"{directory}{stem}\")"))
        ),
        None => "the path starts from the directory of the file that has this `require`".to_owned(),
    };
    Complaint::new(message, help)
}

fn similar_file(path: &Path, stem: &str) -> Option<String> {
    let entries = fs::read_dir(path.with_file_name(".")).ok()?.flatten();
    let stems = entries
        .filter_map(|entry| Some(entry.file_name().to_str()?.strip_suffix(".lua")?.to_owned()));
    let mut stems: Vec<String> = stems.collect();
    stems.sort();
    closest(stem, stems.iter().map(String::as_str)).map(str::to_owned)
}
