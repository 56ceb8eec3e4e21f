//! What happened in a step, and why, as data.
//!
//! An account is a series of [`Fact`]s, in the order in which they came about. `explain()`, the
//! log, `fsm simulate` and recordings are all put into words from them. A fact borrows from its
//! machine, so an account needs no allocator.

mod entry;
mod reading;
mod trial;
mod witness;

use core::fmt::{self, Display, Formatter};

pub use entry::Entry;
pub use reading::{Quantity, Reading};
pub use trial::{Need, Trial, Verdict};
pub(crate) use witness::commanded;
#[doc(hidden)]
pub use witness::{Detail, Witness, written};

use crate::Text;

/// One thing that happened in a step. It prints as one line.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Fact<'a> {
    /// A reaction or a transition was checked.
    Tried(Trial<'a>),
    /// A change begins. The moves and events up to the next one belong to it, and so do the writes
    /// by a [`Writer::Set`] or a [`Writer::Callback`].
    Changed(Change<'a>),
    /// A state was exited, paused, entered or resumed.
    Moved(Move<'a>),
    /// A parameter was written.
    Wrote(Write<'a>),
    /// A random number was drawn.
    Drew(Draw<'a>),
    /// This event was emitted.
    Emitted(&'a str),
    /// This trigger is cleared, and no transition that is taken or reaction that ran tests it.
    Unused(&'a str),
    /// The `buffer` of this trigger ran out before any transition used it.
    Expired(&'a str),
}

/// A transition, a reaction, or a move that code asked for.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Change<'a> {
    /// What brought it about.
    pub cause: Cause<'a>,
    /// The path of the state that it leaves. For a reaction, that of its owner.
    pub from: &'a str,
    /// The path of the state that it leads to. For a reaction or a stop, the same as `from`.
    pub to: &'a str,
}

/// What brought about a [`Change`].
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Cause<'a> {
    /// This transition, with the values that it was checked against.
    Transition(Trial<'a>),
    /// This reaction, likewise.
    Reaction(Trial<'a>),
    /// The agent's first step.
    Start,
    /// `force_state`, or a `go_to`.
    Force,
    /// `push_state`.
    Push,
    /// `pop_state`.
    Pop,
    /// `clear_paused`.
    Clear,
    /// `stop`.
    Stop,
}

/// What happened to one state.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Move<'a> {
    /// What happened.
    pub verb: Verb,
    /// Its full path.
    pub state: &'a str,
    /// Whether it has no states inside it.
    pub is_leaf: bool,
}

/// What can happen to a state.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[expect(missing_docs, reason = "each is named after its callback")]
pub enum Verb {
    Exit,
    Pause,
    Enter,
    Resume,
}

/// A write to a parameter.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Write<'a> {
    /// Its name.
    pub param: &'a str,
    /// What it holds afterwards.
    pub value: Quantity<'a>,
    /// Who wrote it.
    pub by: Writer,
}

/// Who made a [`Write`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Writer {
    /// A `set` in the machine.
    Set,
    /// The `rates` of the active states.
    Rate,
    /// One of the game's callbacks about a change, such as `enter` or `emit`.
    Callback,
    /// The game's `before_update`, `update` or `while_paused`.
    UpdateCallback,
}

/// A random number.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Draw<'a> {
    /// From 0 up to but not including 1.
    pub fraction: f32,
    /// What it decides.
    pub purpose: DrawnFor<'a>,
}

/// What a [`Draw`] decides.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum DrawnFor<'a> {
    /// The `chance` of this entry.
    Chance(Entry<'a>),
    /// The length of one of its waits.
    Wait(Entry<'a>),
    /// Which of its weighted targets it leads to.
    Target(Entry<'a>),
    /// Something else, such as the value of a `set` or a cooldown.
    Other,
}

impl<'a> Change<'a> {
    /// The transition or reaction behind it, if there is one.
    #[must_use]
    pub fn trial(&self) -> Option<Trial<'a>> {
        match self.cause {
            Cause::Transition(trial) | Cause::Reaction(trial) => Some(trial),
            _ => None,
        }
    }
}

impl Display for Fact<'_> {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        match *self {
            Self::Tried(trial) => trial.fmt(f),
            Self::Changed(change) => {
                change.fmt(f)?;
                let mut compared = change.trial().into_iter().flat_map(Trial::compared);
                compared.try_for_each(|reading| write!(f, "; {reading}"))
            }
            Self::Moved(moved) => moved.fmt(f),
            Self::Wrote(write) => write.fmt(f),
            Self::Drew(draw) => draw.fmt(f),
            Self::Emitted(event) => write!(f, "emit {}", Text(event)),
            Self::Unused(trigger) => write!(f, "{} is fired, but goes unused", Text(trigger)),
            Self::Expired(trigger) => {
                write!(
                    f,
                    "{} leaves its buffer, unused by any transition",
                    Text(trigger)
                )
            }
        }
    }
}

impl Display for Change<'_> {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let (from, to) = (Text(self.from), Text(self.to));
        match self.cause {
            Cause::Transition(trial) => write!(f, "{from} -> {to} {}", trial.entry().reason()),
            Cause::Reaction(trial) => {
                let entry = trial.entry();
                write!(f, "{} {}", Text(entry.name()), entry.reason())
            }
            Cause::Start => write!(f, "starts in {to}"),
            Cause::Force => write!(f, "{from} -> {to} by force_state or go_to"),
            Cause::Push => write!(f, "{from} -> {to} by push_state"),
            Cause::Pop => write!(f, "{from} -> {to} by pop_state"),
            Cause::Clear => write!(f, "{from} -> {to} by clear_paused"),
            Cause::Stop => write!(f, "stops in {from}"),
        }
    }
}

impl Display for Move<'_> {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        write!(f, "{} {}", self.verb, Text(self.state))
    }
}

impl Display for Verb {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::Exit => "exit",
            Self::Pause => "pause",
            Self::Enter => "enter",
            Self::Resume => "resume",
        })
    }
}

impl Display for Write<'_> {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let param = Text(self.param);
        match self.value {
            Quantity::Trigger(true) => write!(f, "fire {param}"),
            Quantity::Trigger(false) => write!(f, "set {param} to false"),
            value => write!(f, "set {param} to {value}"),
        }?;
        f.write_str(match self.by {
            Writer::Set => "",
            Writer::Rate => " by its rate",
            Writer::Callback | Writer::UpdateCallback => " in a callback",
        })
    }
}

impl Display for Draw<'_> {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        write!(f, "draw {}", self.fraction)?;
        match self.purpose {
            DrawnFor::Chance(entry) => write!(f, " for the chance of {entry}"),
            DrawnFor::Wait(entry) => write!(f, " for a wait of {entry}"),
            DrawnFor::Target(entry) => write!(f, " for the target of {entry}"),
            DrawnFor::Other => Ok(()),
        }
    }
}
