//! The thread that notices edits and compiles them.

mod compile;
mod directories;

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, LazyLock, Weak};
use std::thread;
use std::time::{Duration, Instant};

use notify::event::{AccessKind, AccessMode, ModifyKind};
use notify::{Event, EventKind};

use crate::file::File;
use compile::{Compiler, refuse};
use directories::{Directories, real_paths};

/// Saving takes an editor several steps, between which a file is empty or missing.
const QUIET: Duration = Duration::from_millis(40);
/// A file that is written without a break still has to reload.
const LONGEST_WAIT: Duration = Duration::from_millis(200);

enum Message {
    Watch(Weak<File>),
    Changed(notify::Result<Event>),
}

/// Compiles `file` now, and again whenever it or a file that it requires changes.
pub(crate) fn watch(file: &Arc<File>) {
    static THREAD: LazyLock<notify::Result<Sender<Message>>> = LazyLock::new(start);
    match &*THREAD {
        Ok(thread) => drop(thread.send(Message::Watch(Arc::downgrade(file)))),
        Err(error) => refuse(file, cannot_watch(error)),
    }
}

fn cannot_watch(error: &notify::Error) -> String {
    format!("error: cannot watch for edits: {error}")
}

fn start() -> notify::Result<Sender<Message>> {
    let (sender, receiver) = mpsc::channel();
    let events = sender.clone();
    let watcher = notify::recommended_watcher(move |event| {
        drop(events.send(Message::Changed(event)));
    })?;
    let worker = Worker {
        directories: Directories::new(watcher),
        machines: Vec::new(),
    };
    thread::Builder::new()
        .name("fsm-reload".to_owned())
        // As much as the main thread of a build script, which compiles the same files.
        .stack_size(8 << 20)
        .spawn(move || worker.run(&receiver))?;
    Ok(sender)
}

struct Worker {
    directories: Directories,
    machines: Vec<Watched>,
}

struct Watched {
    file: Weak<File>,
    compiler: Compiler,
    /// What it read or tried to, as events name them.
    inputs: BTreeSet<PathBuf>,
    is_stale: bool,
}

impl Worker {
    fn run(mut self, messages: &Receiver<Message>) {
        for message in messages {
            if self.note(message) {
                self.wait_for_quiet(messages);
                self.compile_stale();
            }
        }
    }

    fn wait_for_quiet(&mut self, messages: &Receiver<Message>) {
        let start = Instant::now();
        let mut deadline = start + QUIET;
        while let Some(left) = deadline.checked_duration_since(Instant::now())
            && let Ok(message) = messages.recv_timeout(left)
        {
            if self.note(message) {
                deadline = (Instant::now() + QUIET).min(start + LONGEST_WAIT);
            }
        }
    }

    /// Marks the machines that `message` concerns, and returns whether there are any.
    fn note(&mut self, message: Message) -> bool {
        let event = match message {
            Message::Watch(file) => {
                self.machines.push(Watched {
                    file,
                    compiler: Compiler::default(),
                    inputs: BTreeSet::new(),
                    is_stale: true,
                });
                return true;
            }
            Message::Changed(Ok(event)) if !event.need_rescan() => event,
            // Events were lost.
            Message::Changed(_) => return self.mark(|_| true),
        };
        match event.kind {
            EventKind::Access(AccessKind::Close(AccessMode::Write)) => {}
            // Compiling reads the files, which must not set off another round.
            EventKind::Access(_) => return false,
            EventKind::Remove(_) | EventKind::Modify(ModifyKind::Name(_)) => {
                for path in &event.paths {
                    self.directories.forget(path);
                }
            }
            _ => {}
        }
        self.mark(|input| event.paths.iter().any(|path| input.starts_with(path)))
    }

    fn mark(&mut self, has_changed: impl Fn(&PathBuf) -> bool) -> bool {
        let mut any = false;
        for machine in &mut self.machines {
            if machine.inputs.iter().any(&has_changed) {
                (machine.is_stale, any) = (true, true);
            }
        }
        any
    }

    fn compile_stale(&mut self) {
        self.machines.retain_mut(|machine| {
            let file = machine.file.upgrade();
            file.inspect(|file| machine.refresh(file, &mut self.directories))
                .is_some()
        });
        let inputs = self.machines.iter().flat_map(|machine| &machine.inputs);
        self.directories.keep_only(inputs);
    }
}

impl Watched {
    fn refresh(&mut self, file: &File, directories: &mut Directories) {
        while self.is_stale {
            let read = self.compiler.compile(file);
            self.inputs = read.iter().flat_map(|path| real_paths(path)).collect();
            // A file may have changed between being read and being watched.
            self.is_stale = directories.cover(&self.inputs).unwrap_or_else(|error| {
                refuse(file, cannot_watch(&error));
                false
            });
        }
    }
}
