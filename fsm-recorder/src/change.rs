//! An account, boiled down to what the agent did.

use std::fmt::{self, Display, Formatter};

use fsm_chart::account::{Cause, Fact, Trial, Verb, Writer};
use fsm_chart::{Slot, Text};
use fsm_table::Instance;

use crate::Moment;

/// Something that an agent did, with its reason. It prints as one line.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Change {
    /// The update in which it happened or, for a step from code, the one before it.
    pub update: u64,
    /// The game time then.
    pub seconds: f64,
    /// What it is.
    pub kind: ChangeKind,
    /// The path of the state that was left. For a reaction, that of its owner. It is empty for
    /// [`ChangeKind::Unused`].
    pub from: String,
    /// The path of the state that it led to, likewise.
    pub to: String,
    /// The `index()` of its transition or reaction.
    pub entry: Option<usize>,
    /// What happened and why: `Patrol -> Flee when health < 20 (guard.fsm:10)`.
    pub summary: String,
    /// The values that were compared: `health is 5`.
    pub values: Vec<String>,
    /// The innermost states that it moved, in order.
    pub moves: Vec<(Verb, String)>,
    /// What it wrote and emitted, in order: `set hits to 0`, `emit fall`.
    pub effects: Vec<String>,
}

/// What a [`Change`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ChangeKind {
    /// A transition was taken.
    Transition,
    /// A reaction ran.
    Reaction,
    /// The agent started.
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
    /// A trigger was cleared or left its buffer, and nothing used it.
    Unused,
    /// The agent moved to another version of its machine.
    Reload,
    /// The agent was restored, reseeded or stepped without the recorder.
    Jump,
}

impl Change {
    /// What there is to say besides the summary: the values, the moves that `from` and `to` do not
    /// make plain, and the effects.
    #[doc(hidden)]
    #[must_use]
    pub fn details(&self) -> Vec<String> {
        let mut details = self.values.clone();
        for verb in [Verb::Exit, Verb::Pause, Verb::Enter, Verb::Resume] {
            let moved = self.moves.iter().filter(|(other, _)| *other == verb);
            let leaves = Vec::from_iter(moved.map(|(_, leaf)| leaf.as_str()));
            if leaves.iter().any(|&it| it != self.from && it != self.to) {
                details.push(format!("{verb} {}", Text(&leaves.join(", "))));
            }
        }
        details.extend_from_slice(&self.effects);
        details
    }
}

impl Display for Change {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        write!(
            f,
            "update {} ({:.2} s): {}",
            self.update, self.seconds, self.summary
        )?;
        self.details().iter().try_for_each(|it| write!(f, "; {it}"))
    }
}

/// Gathers the changes of one step from its account.
#[derive(Default)]
pub struct Chronicle {
    update: u64,
    seconds: f64,
    /// Those so far.
    pub changes: Vec<Change>,
}

impl Chronicle {
    /// For a step at this update and game time.
    #[must_use]
    pub fn new(update: u64, seconds: f64) -> Self {
        Self {
            update,
            seconds,
            changes: Vec::new(),
        }
    }

    /// Takes in the next fact.
    pub fn hear(&mut self, fact: Fact) {
        match (fact, self.changes.last_mut()) {
            (Fact::Changed(it), _) => {
                let compared = it.trial().into_iter().flat_map(Trial::compared);
                let change = Change {
                    from: it.from.to_owned(),
                    to: it.to.to_owned(),
                    entry: it.trial().map(|trial| trial.entry().index()),
                    values: compared.map(|reading| reading.to_string()).collect(),
                    ..self.bare(kind(it.cause), it.to_string())
                };
                self.changes.push(change);
            }
            (Fact::Unused(_) | Fact::Expired(_), _) => {
                self.changes
                    .push(self.bare(ChangeKind::Unused, fact.to_string()));
            }
            (Fact::Moved(it), Some(open)) if it.is_leaf => {
                open.moves.push((it.verb, it.state.to_owned()))
            }
            (Fact::Wrote(it), _) if matches!(it.by, Writer::Rate | Writer::UpdateCallback) => {}
            (Fact::Wrote(_) | Fact::Emitted(_), Some(open)) => open.effects.push(fact.to_string()),
            _ => {}
        }
    }

    fn bare(&self, kind: ChangeKind, summary: String) -> Change {
        Change {
            update: self.update,
            seconds: self.seconds,
            kind,
            from: String::new(),
            to: String::new(),
            entry: None,
            summary,
            values: Vec::new(),
            moves: Vec::new(),
            effects: Vec::new(),
        }
    }
}

fn kind(cause: Cause) -> ChangeKind {
    match cause {
        Cause::Transition(_) => ChangeKind::Transition,
        Cause::Reaction(_) => ChangeKind::Reaction,
        Cause::Start => ChangeKind::Start,
        Cause::Push => ChangeKind::Push,
        Cause::Pop => ChangeKind::Pop,
        Cause::Clear => ChangeKind::Clear,
        Cause::Stop => ChangeKind::Stop,
        _ => ChangeKind::Force,
    }
}

/// The changes in `moments`, and those between them.
pub(crate) fn list<'a>(moments: impl Iterator<Item = Moment<'a>>) -> Vec<Change> {
    let (mut changes, mut previous) = (Vec::new(), None::<Moment>);
    for moment in moments {
        changes.extend(previous.and_then(|previous| between(&previous, moment.before())));
        changes.extend(moment.changes());
        previous = Some(moment);
    }
    changes
}

/// What has become of the agent since `previous`, if that is more than its inputs.
fn between(previous: &Moment, next: &Instance) -> Option<Change> {
    let (old, new) = (previous.after().agent(), next.agent());
    let (kind, why) = if !std::ptr::eq(old.plan, new.plan) {
        (ChangeKind::Reload, "its machine was reloaded")
    } else {
        let mut expected = old.registers.to_vec();
        let inputs = new.plan.params().flat_map(|(slot, param)| {
            let memories = new.plan.list(param.memories);
            memories.map(|memory| memory.slot).chain([slot])
        });
        inputs.for_each(|slot: Slot| expected[slot.index()] = new.registers[slot.index()]);
        let why = "it was restored, reseeded or stepped without the recorder";
        (expected != new.registers).then_some((ChangeKind::Jump, why))?
    };
    let [from, to] = [old, new].map(|it| it.plan.state_name(it.leaf()).to_owned());
    let summary = match from == to {
        true => format!("stays in {} as {why}", Text(&to)),
        false => format!("{} -> {} as {why}", Text(&from), Text(&to)),
    };
    let bare = Chronicle::new(previous.update(), previous.seconds()).bare(kind, summary);
    Some(Change { from, to, ..bare })
}
