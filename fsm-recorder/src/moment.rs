//! Replaying.

use std::fmt::{self, Debug, Display, Formatter};

use fsm_chart::account::{Detail, Fact};
use fsm_chart::{Cue, Order, Register, StateId};
use fsm_table::{Context, Definition, Instance, State};

use crate::record::{Item, Record};
use crate::stretch::{Stretch, Time};
use crate::{Callback, Change, Chronicle, Recorder, StandIn};

/// A call that can move an agent. Its states are handles of the moment's definition.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Step {
    /// `update`, with its `dt`.
    Update(f32),
    /// `settle`, with its `dt`.
    Settle(f32),
    /// `force_state`.
    Force(State),
    /// `push_state`.
    Push(State),
    /// `pop_state`.
    Pop(State),
    /// `clear_paused`.
    Clear,
    /// `stop`.
    Stop,
}

/// One recorded step. It prints as its account, with a line for each fact and each need.
#[derive(Clone)]
pub struct Moment<'a> {
    time: Time,
    step: Step,
    replies: &'a [Record],
    before: Instance,
    after: Instance,
}

impl Moment<'_> {
    /// The number of this update. For a step from code, that of the update before it.
    #[must_use]
    pub fn update(&self) -> u64 {
        self.time.updates
    }

    /// The game time at its end: the sum of every `dt` since the recorder was made.
    #[must_use]
    pub fn seconds(&self) -> f64 {
        self.time.seconds()
    }

    /// What was called.
    #[must_use]
    pub fn step(&self) -> Step {
        self.step
    }

    /// The agent as the step found it, with what the game had set.
    #[must_use]
    pub fn before(&self) -> &Instance {
        &self.before
    }

    /// The agent as the step left it.
    #[must_use]
    pub fn after(&self) -> &Instance {
        &self.after
    }

    /// Hands `tell` all that happened in the step, and why.
    pub fn account(&self, mut tell: impl FnMut(Fact<'_>)) {
        self.replay(Some((Detail::Trials, &mut tell)), &mut |_, _, _, _| {});
    }

    /// The same without its [`Fact::Tried`], which is quicker.
    #[doc(hidden)]
    pub fn outcomes(&self, mut tell: impl FnMut(Fact<'_>)) {
        self.replay(Some((Detail::Outcomes, &mut tell)), &mut |_, _, _, _| {});
    }

    /// What the agent did in the step, with the reasons.
    #[must_use]
    pub fn changes(&self) -> Vec<Change> {
        let mut chronicle = Chronicle::new(self.update(), self.seconds());
        self.outcomes(|fact| chronicle.hear(fact));
        chronicle.changes
    }

    /// Takes the step again, and returns the agent after it.
    pub(crate) fn replay(&self, listener: Option<Listener>, overhear: Overhear) -> Instance {
        let (mut agent, definition) = (self.before.clone(), self.before.definition());
        let mut replies = self.replies.iter().filter_map(|it| it.item()).peekable();
        let (mut number, mut speaker) = (0, 0);
        let reply = &mut |callback: Callback, cx: &mut Context| {
            let (mut before, mut request) = (None, None);
            while let Some(item) =
                replies.next_if(|it| speaker <= number || matches!(it, Item::Callback(_)))
            {
                match item {
                    Item::Callback(next) => speaker = next,
                    Item::Answer(slot, value) => {
                        before.get_or_insert_with(|| cx.registers().to_vec());
                        cx.registers()[slot.index()] = value.into();
                    }
                    Item::Request(target) => request = Some(handle(definition, target)),
                    _ => {}
                }
            }
            number += 1;
            let after = &*cx.registers();
            overhear(callback, before.as_deref().unwrap_or(after), after, request);
            request
        };
        let mut stand_in = StandIn::new(definition);
        if !self.replies.is_empty() {
            stand_in = stand_in.replying(reply);
        }
        if let Some((detail, tell)) = listener {
            stand_in = stand_in.telling(detail, tell);
        }
        stand_in.take(&mut Recorder::off(), &mut agent, self.step);
        agent
    }
}

type Listener<'a> = (Detail, &'a mut dyn FnMut(Fact<'_>));
/// Is given each callback, the registers before and after it, and the target of its `go_to`.
type Overhear<'a> = &'a mut dyn FnMut(Callback, &[u64], &[u64], Option<State>);

impl Display for Moment<'_> {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let word = match self.step {
            Step::Update(_) | Step::Settle(_) => "update",
            _ => "after update",
        };
        let mut result = write!(f, "{word} {} ({:.2} s)", self.update(), self.seconds());
        self.account(|fact| {
            result = result.and_then(|()| write!(f, "\n  {fact}"));
            if let Fact::Tried(trial) = fact {
                result =
                    result.and_then(|()| trial.needs().try_for_each(|it| write!(f, "\n    {it}")));
            }
        });
        result
    }
}

impl Debug for Moment<'_> {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        f.debug_struct("Moment")
            .field("update", &self.update())
            .field("step", &self.step)
            .finish_non_exhaustive()
    }
}

/// The moments of one stretch.
pub(crate) struct Replay<'a> {
    definition: &'a Definition,
    registers: Vec<u64>,
    time: Time,
    rest: &'a [Record],
}

impl<'a> Replay<'a> {
    pub(crate) fn new(stretch: &'a Stretch) -> Self {
        let (definition, mut registers) =
            (stretch.version.definition(), stretch.registers.to_vec());
        registers.resize(definition.plan().count::<Register>() as usize, 0);
        Self {
            definition,
            registers,
            time: stretch.start,
            rest: &stretch.records,
        }
    }

    /// Applies the inputs of the next step.
    fn next_cue(&mut self) -> Option<Cue> {
        loop {
            match self.rest.split_off_first()?.item()? {
                Item::Input(slot, value) => self.registers[slot.index()] = value.into(),
                Item::Upper(slot, value) => self.registers[slot.index()] |= u64::from(value) << 32,
                Item::Cue(cue) => return Some(cue),
                Item::Callback(_) | Item::Answer(..) | Item::Request(_) => {}
            }
        }
    }
}

impl<'a> Iterator for Replay<'a> {
    type Item = Moment<'a>;

    fn next(&mut self) -> Option<Moment<'a>> {
        let cue = self.next_cue()?;
        self.time.count(cue);
        let is_reply = |record: &&Record| record.item().is_some_and(Item::is_reply);
        let replies = self.rest.iter().take_while(is_reply).count();
        let before = Instance::from_registers(self.definition, &self.registers);
        let state = |id| handle(self.definition, id);
        let mut moment = Moment {
            time: self.time,
            step: match cue {
                Cue::Update(dt) => Step::Update(dt),
                Cue::Settle(dt) => Step::Settle(dt),
                Cue::Order(Order::Force(id)) => Step::Force(state(id)),
                Cue::Order(Order::Push(id)) => Step::Push(state(id)),
                Cue::Order(Order::Pop(id)) => Step::Pop(state(id)),
                Cue::Order(Order::Clear) => Step::Clear,
                Cue::Order(Order::Stop) => Step::Stop,
            },
            replies: self.rest.split_off(..replies)?,
            after: before.clone(),
            before,
        };
        moment.after = moment.replay(None, &mut |_, _, _, _| {});
        self.registers
            .copy_from_slice(moment.after.agent().registers);
        Some(moment)
    }
}

fn handle(definition: &Definition, state: StateId) -> State {
    let handle = definition.states().nth(state.index() - 1);
    handle.expect("loading has checked each state")
}
