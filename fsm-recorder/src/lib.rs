//! A flight recorder, which answers "why did that agent flee four seconds ago?"
//!
//! Give an agent a [`Recorder`], and take its steps through that. It can be a generated `Machine`
//! or an [`Instance`](fsm_table::Instance).
//!
//! ```no_run
//! use fsm_recorder::Recorder;
//! use fsm_table::{Definition, Instance};
//!
//! # fn main() -> Result<(), Box<dyn std::error::Error>> {
//! let guard = Definition::load(&std::fs::read("guard.fsmb")?)?;
//! let (mut brain, mut recorder) = (Instance::new(&guard), Recorder::new());
//!
//! brain.set(guard.param("health")?, 5.0)?;
//! recorder.update(&mut brain, 1.0 / 60.0, &mut ());
//!
//! let recording = recorder.recording();
//! for change in recording.changes() {
//!     println!("{change}");
//! }
//! std::fs::write("guard.fsmrec", recording.to_bytes())?;
//! # Ok(())
//! # }
//! ```
//!
//! A recorder keeps only what came from outside the machine: inputs, steps, and what callbacks
//! wrote. Everything else is worked out again by the interpreter, when it is asked for.

mod change;
mod file;
mod moment;
mod record;
mod recorder;
mod recording;
mod reel;
mod scenario;
mod splice;
mod stand_in;
mod stretch;

pub use change::{Change, ChangeKind};
pub use file::LoadError;
pub use fsm_chart::{Recordable, account};
pub use moment::{Moment, Step};
pub use recorder::Recorder;
pub use recording::Recording;

/// For the other `fsm` crates. Not for programs: it changes without notice.
#[doc(hidden)]
pub use {
    change::Chronicle,
    fsm_chart::Inspect,
    stand_in::{Callback, StandIn},
};
