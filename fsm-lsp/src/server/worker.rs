//! The one thread that runs Lua, a job at a time.

use std::sync::Arc;
use std::{io, thread};

use crossbeam_channel::{Receiver, Sender, unbounded};
use lsp_server::{ErrorCode, RequestId, Response};

use super::refusal;
use crate::analysis::{Analysis, Root};
use crate::features::rename::Offer;
use crate::files::{Cancellation, Files};

pub type Answer = Box<dyn FnOnce(Files) -> Done + Send>;

pub enum Job {
    Check(Root),
    Answer(RequestId, Answer),
}

pub enum Done {
    Checked(Arc<Analysis>),
    /// With what the server may offer after a rename.
    Answered(Response, Option<Offer>),
    Cancelled,
}

pub struct Worker {
    jobs: Sender<(Job, Files)>,
    pub results: Receiver<Done>,
    running: Option<Running>,
}

struct Running {
    /// `None` for a check.
    request: Option<RequestId>,
    cancellation: Cancellation,
}

impl Worker {
    pub fn start() -> io::Result<Self> {
        /// The compiler is written for a main thread's.
        const STACK: usize = 8 << 20;
        let ((jobs, inbox), (outbox, results)) = (unbounded(), unbounded());
        let work = move || {
            for (job, files) in inbox {
                drop(outbox.send(match job {
                    Job::Check(root) => Done::Checked(Arc::new(Analysis::of(&root, &files))),
                    Job::Answer(_, answer) => answer(files),
                }));
            }
        };
        let builder = thread::Builder::new().name("fsm-check".to_owned());
        builder.stack_size(STACK).spawn(work)?;
        Ok(Self {
            jobs,
            results,
            running: None,
        })
    }

    pub fn is_busy(&self) -> bool {
        self.running.is_some()
    }

    pub fn give(&mut self, job: Job, mut files: Files) {
        files.cancellation = Cancellation::default();
        self.running = Some(Running {
            request: match &job {
                Job::Check(_) => None,
                Job::Answer(id, _) => Some(id.clone()),
            },
            cancellation: files.cancellation.clone(),
        });
        // If the thread has ended, `results` says so.
        drop(self.jobs.send((job, files)));
    }

    /// Takes the result of the running job. That of one that was called off means nothing.
    pub fn accept(&mut self, done: Done) -> Done {
        let cancelled = self.running.take_if(|it| it.cancellation.is_cancelled());
        self.running = None;
        match cancelled.map(|it| it.request) {
            None => done,
            Some(None) => Done::Cancelled,
            Some(Some(id)) => {
                Done::Answered(refusal(id, ErrorCode::ContentModified, "cancelled"), None)
            }
        }
    }

    pub fn cancel(&self) {
        self.running.iter().for_each(|it| it.cancellation.cancel());
    }

    pub fn cancel_check(&self) {
        self.cancel_if(None);
    }

    pub fn cancel_if(&self, request: Option<&RequestId>) {
        if (self.running.as_ref()).is_some_and(|it| it.request.as_ref() == request) {
            self.cancel();
        }
    }
}

impl Drop for Worker {
    fn drop(&mut self) {
        self.cancel();
    }
}
