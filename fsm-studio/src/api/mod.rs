//! What the page can ask. `page/types.d.ts` has the same from its side.

mod debugging;
mod files;
mod runs;

use fsm_link::wire::{BreakpointId, Command};
use fsm_recorder::Recording;
use serde::Deserialize;
use serde_json::{Value as Json, json};

use crate::breakpoints::Breakpoint;
use crate::run::{Subject, Window};
use crate::studio::Studio;
use crate::{Answer, lock, results};
use runs::Input;

pub enum Reply {
    Json(Json),
    File(Vec<u8>),
}

/// `machine` is always the key of a machine. `at` is an update, or else the latest.
#[derive(Deserialize)]
#[serde(tag = "ask", rename_all = "camelCase")]
pub enum Request {
    /// The little that the page keeps asking for, to learn what else it should ask for.
    Status,
    Chart {
        machine: String,
        folded: Option<Vec<String>>,
    },
    Source {
        machine: String,
        file: String,
        line: usize,
    },
    /// The lines that have the numbers of a transition or a reaction.
    Excerpt {
        machine: String,
        rule: usize,
    },
    SetNumber {
        machine: String,
        file: String,
        revision: String,
        offset: usize,
        number: String,
    },

    Look {
        subject: Subject,
        at: Option<u64>,
        window: Option<Window>,
    },
    /// A simulator first forgets what came after `at`.
    Give {
        subject: Subject,
        at: Option<u64>,
        input: Input,
    },
    Advance {
        machine: String,
        count: u16,
    },
    Restart {
        machine: String,
        seed: u32,
    },
    Save {
        subject: Subject,
    },
    Export {
        subject: Subject,
        name: String,
    },
    AddTest {
        subject: Subject,
        name: String,
    },

    Tests {
        machine: String,
        again: bool,
    },
    OpenResult {
        machine: String,
        case: usize,
    },

    Agents {
        query: String,
        offset: usize,
        count: usize,
    },
    Pause,
    Resume,
    Step,
    /// All of them, with their places in the chart of `machine`.
    Breakpoints {
        machine: Option<String>,
    },
    /// If `machine` is given, the breakpoint has to fit it.
    PutBreakpoint {
        breakpoint: Breakpoint,
        machine: Option<String>,
    },
    RemoveBreakpoint {
        id: BreakpointId,
    },
}

impl Request {
    pub fn answer(self, studio: &Studio) -> Answer<Reply> {
        let tell_games = |command| lock(&studio.games).tell_all(&command).map(Json::from);
        let json = match self {
            Self::Status => files::status(studio),
            Self::Chart { machine, folded } => files::chart(studio, &machine, folded)?,
            Self::Source {
                machine,
                file,
                line,
            } => files::source(studio, &machine, &file, line)?,
            Self::Excerpt { machine, rule } => files::excerpt(studio, &machine, rule)?,
            Self::SetNumber {
                machine,
                file,
                revision,
                offset,
                number,
            } => files::set_number(studio, &machine, &file, &revision, offset, &number)?.into(),

            Self::Look {
                subject,
                at,
                window,
            } => runs::look(studio, &subject, at, window)?,
            Self::Give { subject, at, input } => runs::give(studio, &subject, at, &input)?.into(),
            Self::Advance { machine, count } => runs::advance(studio, machine, count)?,
            Self::Restart { machine, seed } => runs::restart(studio, machine, seed)?.into(),
            Self::Save { subject } => return runs::save(studio, &subject).map(Reply::File),
            Self::Export { subject, name } => json!(runs::export(studio, &subject, &name)?),
            Self::AddTest { subject, name } => runs::add_test(studio, &subject, &name)?.into(),

            Self::Tests { machine, again } => {
                lock(&studio.results).of(&studio.project(), &machine, again)?
            }
            Self::OpenResult { machine, case } => {
                let scenario = lock(&studio.results).scenario(&machine, case)?;
                keep(
                    studio,
                    results::play(&scenario, &*studio.machine(&machine)?)?,
                )?
            }

            Self::Agents {
                query,
                offset,
                count,
            } => lock(&studio.games).search(&query, offset, count),
            Self::Pause => tell_games(Command::Pause)?,
            Self::Resume => tell_games(Command::Resume)?,
            Self::Step => tell_games(Command::Step)?,
            Self::Breakpoints { machine } => debugging::list(studio, machine.as_deref()),
            Self::PutBreakpoint {
                breakpoint,
                machine,
            } => debugging::put(studio, breakpoint, machine.as_deref())?.into(),
            Self::RemoveBreakpoint { id } => {
                debugging::remove(studio, id);
                Json::Null
            }
        };
        Ok(Reply::Json(json))
    }
}

/// Opens the recorder's file, and gives its subject.
pub fn open(studio: &Studio, bytes: &[u8]) -> Answer<Reply> {
    let recording = Recording::load(bytes).map_err(|error| error.to_string())?;
    keep(studio, recording).map(Reply::Json)
}

fn keep(studio: &Studio, recording: Recording) -> Answer<Json> {
    if recording.moments().next().is_none() {
        return Err("there is no step in it to show".to_owned());
    }
    Ok(json!(lock(&studio.runs).add_recording(recording)))
}
