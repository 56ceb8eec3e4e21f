//! All that the studio knows.
//!
//! Locks are taken in the order of the fields, and none is held while a picture is laid out.

use std::path::Path;
use std::sync::{Arc, Mutex};

use crate::breakpoints::Breakpoints;
use crate::games::Games;
use crate::machine::{Foreigners, Machine};
use crate::project::Project;
use crate::results::Results;
use crate::run::Runs;
use crate::{Answer, lock};

pub struct Studio {
    /// Held while the project's files are read again or written.
    pub writing: Mutex<()>,
    pub games: Mutex<Games>,
    pub runs: Mutex<Runs>,
    pub results: Mutex<Results>,
    pub breakpoints: Mutex<Breakpoints>,
    pub foreigners: Mutex<Foreigners>,
    project: Mutex<Arc<Project>>,
}

impl Studio {
    pub fn open(path: &Path) -> Answer<Self> {
        let project = Project::open(path)?;
        Ok(Self {
            writing: Mutex::default(),
            games: Mutex::default(),
            runs: Mutex::default(),
            results: Mutex::default(),
            breakpoints: Mutex::new(Breakpoints::open(&project.directory)),
            foreigners: Mutex::default(),
            project: Mutex::new(Arc::new(project)),
        })
    }

    /// The files as they were last read.
    pub fn project(&self) -> Arc<Project> {
        Arc::clone(&lock(&self.project))
    }

    /// Takes up saved edits. Looking for new files costs more, so it is done only if asked for.
    pub fn refresh(&self, finds_new_files: bool) {
        let _writing = lock(&self.writing);
        if let Some(project) = self.project().refreshed(finds_new_files) {
            *lock(&self.project) = Arc::new(project);
        }
    }

    /// The machine that the page knows by `key`.
    pub fn machine(&self, key: &str) -> Answer<Arc<Machine>> {
        let foreign = lock(&self.foreigners).get(key);
        match foreign {
            Some(machine) => Ok(machine),
            None => (self.project().file(key)?.machine.clone())
                .ok_or_else(|| format!("{key} has errors")),
        }
    }
}
