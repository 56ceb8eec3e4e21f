//! The files that one run of the compiler sees: the editor's buffers, and behind them the disk.

use std::collections::{BTreeMap, HashMap};
use std::path::{Component, Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};
use std::{fs, io};

use fsm_lua::editor::{self, Editor, Tokens};

use crate::text::Text;

/// Lua cannot be stopped inside a search, so each one that backtracks for ever costs a thread.
const MOST_STRANDED: usize = 2;

pub type Buffers = HashMap<PathBuf, Arc<Text>>;

/// What a run asked for. `None` is a file that could not be read.
pub type Texts = BTreeMap<PathBuf, Option<Arc<Text>>>;

pub fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension()
        .is_some_and(|it| it.eq_ignore_ascii_case(extension))
}

/// One path for all ways of naming a file, which need not exist yet. A machine that is a symbolic
/// link stays one, since its name and its `require`s go by the link.
pub fn identify(path: &Path) -> PathBuf {
    if !has_extension(path, "fsm")
        && let Ok(real) = fs::canonicalize(path)
    {
        return real;
    }
    let Some(mut directory) = path.parent().map(identify) else {
        return path.to_owned();
    };
    match path.components().next_back() {
        Some(Component::ParentDir) => drop(directory.pop()),
        last => directory.extend(last),
    }
    directory
}

pub fn read(buffers: &Buffers, path: &Path) -> io::Result<Arc<Text>> {
    match buffers.get(path) {
        Some(buffer) => Ok(Arc::clone(buffer)),
        None => Ok(Text::new(path, &editor::read_saved(path)?)),
    }
}

/// Calls off a job, from another thread.
#[derive(Clone, Default)]
pub struct Cancellation(Arc<AtomicBool>);

impl Cancellation {
    pub fn cancel(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    pub fn is_cancelled(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}

/// The runs whose threads were left behind.
#[derive(Clone, Default)]
pub struct Stranded(Arc<Mutex<Vec<Weak<Run>>>>);

#[derive(Clone, Default)]
pub struct Files {
    pub buffers: Buffers,
    pub cancellation: Cancellation,
    pub stranded: Stranded,
}

impl Files {
    /// Has `load` see these files. Gives its result, and what it read.
    pub fn lend<T>(&self, load: impl FnOnce() -> T) -> (T, Texts) {
        let run = Arc::new(Run {
            files: self.clone(),
            texts: Mutex::default(),
        });
        editor::attach(Some(run.clone()));
        let loaded = load();
        editor::attach(None);
        if Arc::strong_count(&run) > 1 {
            lock(&self.stranded.0).push(Arc::downgrade(&run));
        }
        let texts = lock(&run.texts).clone();
        (loaded, texts)
    }

    fn is_crowded(&self) -> bool {
        let mut stranded = lock(&self.stranded.0);
        stranded.retain(|run| run.strong_count() > 0);
        stranded.len() >= MOST_STRANDED
    }
}

struct Run {
    files: Files,
    texts: Mutex<Texts>,
}

impl Editor for Run {
    fn identify(&self, path: &Path) -> PathBuf {
        identify(path)
    }

    fn read(&self, path: &Path) -> io::Result<String> {
        let path = identify(path);
        let text = read(&self.files.buffers, &path);
        lock(&self.texts).insert(path, text.as_ref().ok().cloned());
        let body = text?.body.clone();
        let searches = |word: &str| matches!(word, "find" | "match" | "gmatch" | "gsub");
        if self.files.is_crowded() && Tokens::new(&body).any(|token| searches(token.text)) {
            return Err(io::Error::other(
                "it searches with a pattern, and earlier searches have not ended; mend the pattern, and restart the language server",
            ));
        }
        Ok(body)
    }

    fn has_moved_on(&self) -> bool {
        self.files.cancellation.is_cancelled()
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
