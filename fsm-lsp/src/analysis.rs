//! What the compiler made of one machine, or of one test or scenario with its machine.

use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use fsm_compiler::check::{Mention, mentions};
use fsm_compiler::model::Machine;
use fsm_lua::scenario::Scenario;
use fsm_lua::{Level, Loaded, Place, Report};

use crate::files::{Files, Texts, has_extension, identify};
use crate::index::Index;
use crate::text::{Spot, Text, file_name};

/// A file that is run for its own sake, and not because another requires it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Root {
    pub path: PathBuf,
    pub kind: Kind,
    /// The machine that it is, or is about.
    pub machine: PathBuf,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Machine,
    /// For `fsm test`.
    Tests,
    /// For `fsm simulate`.
    Scenario,
}

impl Root {
    /// What a file would be, going by its name.
    pub fn named(path: &Path) -> Option<Self> {
        let name = file_name(path);
        let beside = |stem: &str| path.with_file_name(format!("{stem}.fsm"));
        let (kind, machine) = if has_extension(path, "fsm") {
            (Kind::Machine, path.to_owned())
        } else if let Some(stem) = name.strip_suffix(".test.lua") {
            (Kind::Tests, beside(stem))
        } else if let Some(stem) = name.strip_suffix(".scenario.lua") {
            (Kind::Scenario, beside(stem))
        } else if has_extension(path, "lua") {
            (Kind::Scenario, path.parent()?.with_added_extension("fsm"))
        } else {
            return None;
        };
        let path = path.to_owned();
        Some(Self {
            path,
            kind,
            machine,
        })
    }
}

pub struct Analysis {
    pub root: Root,
    pub loaded: Loaded,
    /// The files of the machine.
    pub machine_texts: Texts,
    /// `None` for a machine.
    pub script: Option<Script>,
    index: OnceLock<Index>,
}

/// A test file or a scenario. It is only run if its machine has no errors.
pub struct Script {
    pub texts: Texts,
    /// What it asks of the machine, in a form that is only good for comparing.
    pub commands: Result<String, Vec<Report>>,
}

impl Analysis {
    pub fn of(root: &Root, files: &Files) -> Self {
        let (loaded, machine_texts) = files.lend(|| fsm_lua::load(&root.machine, &[]));
        let script = (root.kind != Kind::Machine).then(|| {
            let (commands, texts) = files.lend(|| commands(root, loaded.machine.as_ref()));
            Script { texts, commands }
        });
        Self {
            root: root.clone(),
            loaded,
            machine_texts,
            script,
            index: OnceLock::new(),
        }
    }

    /// The machine, or as much of it as could be understood.
    pub fn model(&self) -> Option<&Machine> {
        let loaded = &self.loaded;
        loaded.machine.as_ref().or(loaded.partial.as_ref())
    }

    pub fn mentions(&self) -> Vec<Mention> {
        self.loaded.tree.as_ref().map_or_else(Vec::new, mentions)
    }

    pub fn index(&self) -> &Index {
        self.index.get_or_init(|| Index::of(self))
    }

    /// A script leaves the machine's reports to the machine.
    pub fn reports(&self) -> &[Report] {
        match self.script.as_ref().map(|script| &script.commands) {
            None => &self.loaded.reports,
            Some(Err(reports)) => reports,
            Some(Ok(_)) => &[],
        }
    }

    pub fn errors(&self) -> impl Iterator<Item = &Report> {
        self.reports().iter().filter(|it| it.level == Level::Error)
    }

    /// The root and what it requires.
    pub fn own_texts(&self) -> &Texts {
        (self.script.as_ref()).map_or(&self.machine_texts, |script| &script.texts)
    }

    pub fn owns(&self, path: &Path) -> bool {
        self.own_texts().contains_key(path)
    }

    /// Every file on which the result depends, as it was.
    pub fn inputs(&self) -> impl Iterator<Item = (&PathBuf, &Option<Arc<Text>>)> {
        let script = self.script.iter().flat_map(|script| &script.texts);
        self.machine_texts.iter().chain(script)
    }

    pub fn text(&self, path: &Path) -> Option<&Arc<Text>> {
        let find = |path: &Path| self.own_texts().get(path).or(self.machine_texts.get(path));
        find(path).or_else(|| find(&identify(path)))?.as_ref()
    }

    pub fn spot(&self, place: &Place) -> Option<Spot> {
        let text = self.text(&place.file)?;
        Some(text.spot(text.range_of(place)))
    }
}

fn commands(root: &Root, machine: Option<&Machine>) -> Result<String, Vec<Report>> {
    let Some(machine) = machine else {
        // Reading it still makes it one of the run's files.
        drop(fsm_lua::read_text(&root.path));
        return Err(Vec::new());
    };
    if root.kind == Kind::Tests {
        drop(fsm_lua::read_text(&root.path));
        return Ok(String::new());
    }
    let scenario = Scenario::load(&root.path, machine)?;
    let commands = Vec::from_iter(scenario.steps.iter().map(|step| &step.command));
    Ok(format!("{commands:?}"))
}
