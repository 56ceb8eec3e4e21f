//! A `.fsm` file, as the watcher's thread and the game share it.

use std::fmt::{self, Debug, Formatter};
use std::path::{self, Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};

use fsm_table::Definition;

use crate::generated::{Built, Names};

/// Every file that something still runs.
static FILES: Mutex<Vec<Weak<File>>> = Mutex::new(Vec::new());

pub(crate) struct File {
    /// Absolute, since a game may change its working directory.
    pub(crate) path: PathBuf,
    /// Whether it existed when the game began to use it.
    pub(crate) was_there_at_first: bool,
    /// The generated module that its edits have to fit, if there is one.
    pub(crate) built: Option<&'static Built>,
    /// The number of the current version, which agents can check without a lock.
    number: AtomicUsize,
    news: Mutex<News>,
}

/// One good edit.
pub(crate) struct Version {
    /// Counts from 1. What the game started with is 0.
    pub(crate) number: usize,
    pub(crate) definition: Definition,
    pub(crate) names: Names,
}

#[derive(Default)]
pub(crate) struct News {
    pub(crate) is_watched: bool,
    /// Waits for `poll`, so that all agents change between the same two frames.
    pub(crate) pending: Option<(Definition, Names)>,
    /// Why the file as it is now cannot run.
    pub(crate) error: Option<String>,
    /// What is doubtful about the last good version.
    pub(crate) warnings: Option<String>,
    current: Option<Arc<Version>>,
}

impl File {
    pub(crate) fn register(path: &Path, built: Option<&'static Built>) -> Arc<Self> {
        let file = Arc::new(Self {
            path: path::absolute(path).unwrap_or_else(|_| path.to_owned()),
            was_there_at_first: path.exists(),
            built,
            number: AtomicUsize::new(0),
            news: Mutex::default(),
        });
        let mut files = lock(&FILES);
        files.retain(|file| file.strong_count() > 0);
        files.push(Arc::downgrade(&file));
        file
    }

    pub(crate) fn all() -> Vec<Arc<Self>> {
        lock(&FILES).iter().filter_map(Weak::upgrade).collect()
    }

    pub(crate) fn news(&self) -> MutexGuard<'_, News> {
        lock(&self.news)
    }

    /// Makes the pending edit current, and returns whether there was one.
    pub(crate) fn publish(&self) -> bool {
        let mut news = self.news();
        let Some((definition, names)) = news.pending.take() else {
            return false;
        };
        news.current = Some(Arc::new(Version {
            number: self.number.fetch_add(1, Ordering::Relaxed) + 1,
            definition,
            names,
        }));
        true
    }

    /// The current version, unless it is the one with `number`.
    pub(crate) fn newer_than(&self, number: usize) -> Option<Arc<Version>> {
        if self.number.load(Ordering::Relaxed) == number {
            None
        } else {
            self.news().current.clone()
        }
    }
}

impl Debug for File {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        self.path.fmt(f)
    }
}

pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
