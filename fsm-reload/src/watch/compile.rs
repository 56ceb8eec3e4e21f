//! From a saved file to news for the game.

use std::env;
use std::io::{self, Write};
use std::panic::{self, AssertUnwindSafe};
use std::path::{Path, PathBuf};

use fsm_chart::Text;
use fsm_compiler::emit::fingerprint;
use fsm_compiler::lower::lower;
use fsm_compiler::model::Machine;
use fsm_compiler::syntax::Span;
use fsm_lua::{Level, Loaded};
use fsm_table::Definition;

use crate::file::File;
use crate::generated::{Built, Misfit, Names};

/// Compiles one file, again and again.
pub(super) struct Compiler {
    /// Whether the file has ever been there. A playtest build runs without its sources.
    has_found_file: bool,
    /// The last good definition.
    last: Option<Vec<u8>>,
}

impl Compiler {
    pub(super) fn new(file: &File) -> Self {
        Self {
            has_found_file: file.was_there_at_first,
            last: None,
        }
    }

    /// Leaves the outcome in `file`, and returns the paths that were read or looked for.
    pub(super) fn compile(&mut self, file: &File) -> Vec<PathBuf> {
        let path = from_working_directory(&file.path);
        self.has_found_file |= path.exists();
        if !self.has_found_file {
            let path = shown(path);
            say(&format!(
                "note: {path} is not here, so hot reload waits for it"
            ));
            return Vec::new();
        }
        let mut read = Vec::new();
        let outcome = surviving_panics(path, || {
            let loaded = fsm_lua::load(path, &[]);
            read.clone_from(&loaded.files);
            let edit = self.edit(&loaded, file.built)?;
            accept(file, edit, &loaded);
            Ok(())
        });
        if let Err(error) = outcome {
            refuse(file, error);
        }
        read
    }

    /// What to run from now on, unless it is running already.
    fn edit(
        &mut self,
        loaded: &Loaded,
        built: Option<&Built>,
    ) -> Result<Option<(Definition, Names)>, String> {
        let machine = loaded.machine.as_ref();
        let machine = machine.ok_or_else(|| rendered(loaded, Level::Error))?;
        let package = built.map_or("", |built| built.package);
        let plan = lower(machine, &|span| within(package, loaded.location(span)));
        let bytes = plan.to_bytes();
        let definition = Definition::load(&bytes).map_err(|error| format!("error: {error}"))?;
        let names = built.map_or(Ok(Names::default()), |built| {
            Names::pair(built, &definition, machine)
                .map_err(|misfit| rebuild_needed(misfit, built, machine, loaded))
        })?;
        let is_running = match &self.last {
            Some(last) => *last == bytes,
            None => built.is_some_and(|built| built.fingerprint == fingerprint(&plan)),
        };
        self.last = Some(bytes);
        Ok((!is_running).then_some((definition, names)))
    }
}

/// A fault in the compiler must not end the thread, and with it the watching of every file.
fn surviving_panics(path: &Path, job: impl FnOnce() -> Result<(), String>) -> Result<(), String> {
    panic::catch_unwind(AssertUnwindSafe(job)).unwrap_or_else(|_| {
        let path = shown(path);
        Err(format!("error: a bug in fsm made it panic on {path}"))
    })
}

/// Leaves a good version for `poll`, and says so if that is news.
fn accept(file: &File, edit: Option<(Definition, Names)>, loaded: &Loaded) {
    let is_news = edit.is_some();
    let paired = edit.as_ref().filter(|_| file.built.is_some());
    let note = paired.map(|(definition, names)| note_on_unknown(&names.unknown(definition.plan())));
    let warnings = rendered(loaded, Level::Warning);
    let mut news = file.news();
    news.pending = edit.or(news.pending.take());
    let was_broken = news.error.take().is_some();
    news.warnings = (!warnings.is_empty()).then(|| warnings.clone());
    drop(news);
    if is_news || was_broken {
        if !warnings.is_empty() {
            say(&format!("{warnings}\n"));
        }
        let note = note.unwrap_or_default();
        say(&format!("reloaded {}{note}", shown(&loaded.path)));
    }
}

/// A rename without `formerly` would otherwise cut the game off in silence.
fn note_on_unknown(names: &[&str]) -> String {
    let quoted: Vec<_> = names.iter().map(|it| format!("`{}`", Text(it))).collect();
    match &quoted.join(", ")[..] {
        "" => String::new(),
        names => format!("\n  = note: until a rebuild, the game's code does not know {names}"),
    }
}

/// Keeps the last good version running, and says why unless that has been said.
pub(super) fn refuse(file: &File, error: String) {
    let said = file.news().error.replace(error.clone());
    if said.as_ref() != Some(&error) {
        say(&error);
    }
}

/// `eprintln!` would panic once standard error is closed.
fn say(text: &str) {
    drop(writeln!(io::stderr(), "{text}"));
}

fn shown(path: &Path) -> String {
    Text(&path.to_string_lossy()).to_string()
}

/// Messages then have paths that the game's terminal can open.
fn from_working_directory(path: &Path) -> &Path {
    let relative = env::current_dir().map(|directory| path.strip_prefix(directory));
    relative.ok().and_then(Result::ok).unwrap_or(path)
}

/// `explain` and the log give places from the package, before a reload and so also after one.
fn within(package: &str, place: String) -> String {
    let package = from_working_directory(Path::new(package));
    let relative = Path::new(&place).strip_prefix(package).ok();
    let relative = relative.map(|path| path.to_string_lossy().into_owned());
    relative.unwrap_or(place)
}

fn rendered(loaded: &Loaded, level: Level) -> String {
    let reports = loaded.reports.iter().filter(|it| it.level == level);
    let texts: Vec<&str> = reports.map(|report| report.rendered.as_str()).collect();
    texts.join("\n\n")
}

fn rebuild_needed(misfit: Misfit, built: &Built, machine: &Machine, loaded: &Loaded) -> String {
    let about = |what: &str, name: &str, span: Span, news: &str| {
        let cause = format!("the {what} `{}` {news}", Text(name));
        (cause, loaded.location(span))
    };
    let grown_past = |most: u32, things: &str| {
        let (span, news) = (
            machine.states[0].name.span,
            format!("has grown past {most} {things}"),
        );
        about("machine", machine.name(), span, &news)
    };
    let (cause, place) = match misfit {
        Misfit::NewState(id) => {
            let state = &machine.states[id.index()];
            let news = "is new, and is inside no state that the game knows";
            about("state", &state.path, state.name.span, news)
        }
        Misfit::RetypedParam(slot) => {
            let name = &machine.parameters[slot.index()].name;
            about("parameter", &name.value, name.span, "has another type")
        }
        Misfit::RetypedFormula(id) => {
            let name = &machine.formulas[id.index()].name;
            about("formula", &name.value, name.span, "has another type")
        }
        Misfit::TooManyRegions => grown_past(built.most_chosen, "transitions in one update"),
        Misfit::TooManyRules => grown_past(built.most_rules, "transitions"),
    };
    format!(
        "error: a rebuild is needed, because {cause}\n \
         --> {place}\n  \
         = note: until then, the last version that fits the game's code keeps running"
    )
}

#[test]
fn a_panic_is_an_error_that_names_the_file() {
    let error = surviving_panics(Path::new("guard.fsm"), || panic!()).unwrap_err();
    assert!(error.ends_with("panic on guard.fsm"), "{error}");
}

#[test]
fn places_start_from_the_package_wherever_the_game_runs() {
    let below = env::current_dir().unwrap().join("game");
    for (package, place) in [
        (below.to_str().unwrap(), "game/machines/guard.fsm:3"),
        ("/elsewhere", "/elsewhere/machines/guard.fsm:3"),
        ("", "machines/guard.fsm:3"),
    ] {
        assert_eq!(within(package, place.into()), "machines/guard.fsm:3");
    }
}
