//! What one agent did, whether it is simulated, in a game or in a file.

mod frame;
mod simulator;
mod timeline;
mod track;
mod window;

use std::collections::VecDeque;
use std::sync::{Arc, Mutex};

use fsm_link::wire::AgentId;
use fsm_recorder::{Recorder, Recording};
use serde::{Deserialize, Serialize};

use crate::games::GameId;
pub use frame::Frame;
pub use simulator::Simulator;
use timeline::Timeline;
pub use window::Window;

/// A run forgets what is older. That is 28 minutes at 60 Hz.
const MOST_UPDATES: u64 = 100_000;
const MOST_RUNS: usize = 32;

/// How the page names a run.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "camelCase")]
pub enum Subject {
    Simulator { machine: String },
    Agent { game: GameId, agent: AgentId },
    Recording { number: u64 },
}

pub struct Run {
    recording: Recording,
    /// It may lag behind the recording until somebody looks.
    timeline: Timeline,
    pub simulator: Option<Simulator>,
}

impl Run {
    pub fn new(recording: Recording) -> Self {
        Self {
            recording,
            timeline: Timeline::default(),
            simulator: None,
        }
    }

    pub fn empty() -> Self {
        Self::new(Recorder::off().recording())
    }

    /// Takes in the newest part of a game's recording.
    pub fn extend(&mut self, tail: Recording) {
        if !self.recording.splice(tail) {
            self.timeline = Timeline::default();
        }
        let oldest = self.recording.updates().end.saturating_sub(MOST_UPDATES);
        self.recording = self.recording.tail(oldest);
    }

    /// Forgets what the simulator did after `update`.
    pub fn rewind(&mut self, update: u64) {
        if let Some(simulator) = &mut self.simulator
            && simulator.rewind(update)
        {
            self.timeline = Timeline::default();
        }
    }

    pub fn recording(&mut self) -> &Recording {
        if let Some(simulator) = &self.simulator {
            self.recording = simulator.recording();
        }
        &self.recording
    }

    /// The agent just after `update`, or else at its latest. `None` if there is no step yet.
    pub fn frame(&mut self, update: Option<u64>) -> Option<Frame> {
        self.catch_up();
        let present = self.simulator.as_ref().map(Simulator::agent);
        Frame::of(&self.recording, &self.timeline, present, update)
    }

    pub fn window(&mut self, window: Window) -> serde_json::Value {
        self.catch_up();
        window.onto(&self.timeline)
    }

    fn catch_up(&mut self) {
        self.recording();
        self.timeline.catch_up(&self.recording);
    }
}

/// The runs that were last looked at, newest first.
#[derive(Default)]
pub struct Runs {
    runs: VecDeque<(Subject, Arc<Mutex<Run>>)>,
    recordings: u64,
}

impl Runs {
    pub fn get(&mut self, subject: &Subject) -> Option<Arc<Mutex<Run>>> {
        let position = self.runs.iter().position(|(it, _)| it == subject)?;
        self.runs.make_contiguous()[..=position].rotate_right(1);
        Some(Arc::clone(&self.runs[0].1))
    }

    pub fn put(&mut self, subject: &Subject, run: Run) -> Arc<Mutex<Run>> {
        let run = Arc::new(Mutex::new(run));
        self.runs.retain(|(it, _)| it != subject);
        self.runs.truncate(MOST_RUNS - 1);
        self.runs.push_front((subject.clone(), Arc::clone(&run)));
        run
    }

    pub fn add_recording(&mut self, recording: Recording) -> Subject {
        self.recordings += 1;
        let number = self.recordings;
        let subject = Subject::Recording { number };
        self.put(&subject, Run::new(recording));
        subject
    }
}
