//! The thread that notices edits and compiles them.

mod compile;
mod inputs;
mod schedule;

use std::collections::BTreeSet;
use std::path::{self, PathBuf};
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, LazyLock, Weak};
use std::time::Instant;
use std::{io, thread};

use crate::file::File;
use compile::{Compiler, refuse};
use inputs::{Inputs, Look};
use schedule::{LONGEST_WAIT, QUIET, Schedule};

/// Compiles `file` now, and again whenever it or a file that it requires changes.
pub(crate) fn watch(file: &Arc<File>) {
    static THREAD: LazyLock<io::Result<Sender<Watched>>> = LazyLock::new(start);
    match &*THREAD {
        Ok(thread) => drop(thread.send(Watched::new(file))),
        Err(error) => refuse(file, format!("error: cannot watch for edits: {error}")),
    }
}

fn start() -> io::Result<Sender<Watched>> {
    let (sender, receiver) = mpsc::channel();
    thread::Builder::new()
        .name("fsm-reload".to_owned())
        // As much as the main thread of a build script, which compiles the same files.
        .stack_size(8 << 20)
        .spawn(move || Worker::default().run(&receiver))?;
    Ok(sender)
}

#[derive(Default)]
struct Worker {
    inputs: Inputs,
    machines: Vec<Watched>,
}

impl Worker {
    fn run(mut self, newcomers: &Receiver<Watched>) {
        let mut schedule = Schedule::new();
        loop {
            for machine in newcomers.try_iter() {
                self.inputs.follow(&machine.paths);
                self.machines.push(machine);
            }
            let look = if self.is_waiting() {
                thread::sleep(QUIET);
                // What is about to be compiled must be what later looks compare with.
                Look::Read
            } else {
                thread::sleep(schedule.rest());
                schedule.due()
            };
            let start = Instant::now();
            let changed = self.inputs.changed(look);
            schedule.record(look, start.elapsed());
            self.compile_saved(&changed);
        }
    }

    fn is_waiting(&self) -> bool {
        self.machines.iter().any(|it| it.stale_since.is_some())
    }

    fn compile_saved(&mut self, changed: &BTreeSet<PathBuf>) {
        let (count, was_waiting) = (self.machines.len(), self.is_waiting());
        self.machines.retain_mut(|machine| {
            let Some(file) = machine.file.upgrade() else {
                return false;
            };
            if machine.is_due(changed) {
                machine.refresh(&file, &mut self.inputs);
            }
            true
        });
        if was_waiting || self.machines.len() < count {
            let paths = self.machines.iter().flat_map(|machine| &machine.paths);
            self.inputs.keep_only(paths);
        }
    }
}

struct Watched {
    file: Weak<File>,
    compiler: Compiler,
    /// What it read or tried to.
    paths: BTreeSet<PathBuf>,
    /// When the first change that has not been compiled was seen.
    stale_since: Option<Instant>,
}

impl Watched {
    fn new(file: &Arc<File>) -> Self {
        Self {
            file: Arc::downgrade(file),
            compiler: Compiler::new(file),
            paths: BTreeSet::from([file.path.clone()]),
            stale_since: Some(Instant::now()),
        }
    }

    /// Takes note of a look, and returns whether it is time to compile.
    fn is_due(&mut self, changed: &BTreeSet<PathBuf>) -> bool {
        if self.paths.is_disjoint(changed) {
            self.stale_since.is_some()
        } else {
            self.stale_since.get_or_insert_with(Instant::now).elapsed() >= LONGEST_WAIT
        }
    }

    fn refresh(&mut self, file: &File, inputs: &mut Inputs) {
        let read = self.compiler.compile(file);
        self.paths = read.iter().flat_map(path::absolute).collect();
        self.paths.insert(file.path.clone());
        // A file may have changed between being read and being followed.
        self.stale_since = inputs.follow(&self.paths).then(Instant::now);
    }
}
