//! One agent, and the questions that it answers.

use std::fmt::{self, Debug, Formatter};

use fsm_chart::account::{Entry, Fact};
use fsm_chart::{Agent as Registers, Choice, Explanation, Register, Slot};
use fsm_runtime::internal::LIBRARY;
use fsm_table::Instance;

use super::moving::Entered;
use super::reloaded::Reloaded;
use super::{Compiled, EditedFormulas};

/// The inside of a reloading `Machine` with `PARAMS` parameters, whose methods it has.
#[derive(Clone)]
pub struct Agent<M, const PARAMS: usize> {
    /// The parameters as the game sees them and, until the first reload, everything else.
    pub compiled: M,
    /// The parameters that are no longer to follow the file's defaults.
    pub(super) assigned: [bool; PARAMS],
    /// For when an edit brings chance to a machine that had none.
    pub(super) seed: u64,
    pub(super) reloaded: Option<Reloaded>,
    /// What the callbacks believe is entered, if an edit has been taken up since they last ran.
    pub(super) believed: Option<Vec<Entered>>,
}

#[expect(missing_docs, reason = "the generated methods have the docs")]
impl<M: Compiled, const PARAMS: usize> Agent<M, PARAMS> {
    pub const fn new(compiled: M, seed: u64) -> Self {
        Self {
            compiled,
            assigned: [false; PARAMS],
            seed,
            reloaded: None,
            believed: None,
        }
    }

    pub fn state(&self) -> M::State {
        match &self.reloaded {
            None => self.compiled.state(),
            Some(it) => it.state::<M>(),
        }
    }

    pub fn is_in(&self, state: M::State) -> bool {
        match &self.reloaded {
            None => self.compiled.is_in(state),
            Some(it) => it.ask(state, Instance::is_in) == Some(true),
        }
    }

    pub fn is_paused(&self, state: M::State) -> bool {
        match &self.reloaded {
            None => self.compiled.is_paused(state),
            Some(it) => it.ask(state, Instance::is_paused) == Some(true),
        }
    }

    pub fn is_finished(&self) -> bool {
        match &self.reloaded {
            None => self.compiled.is_finished(),
            Some(it) => it.instance.is_finished(),
        }
    }

    pub fn time_in(&self, state: M::State) -> Option<f32> {
        match &self.reloaded {
            None => self.compiled.time_in(state),
            Some(it) => it.ask(state, Instance::time_in)?,
        }
    }

    pub fn time_in_state(&self) -> f32 {
        self.time_in(self.state()).unwrap_or(0.0)
    }

    pub fn active(&self) -> impl Iterator<Item = M::State> + use<M, PARAMS> {
        let mut active = Vec::new();
        self.visit(|state| active.push(state), |_| {});
        active.retain(|&state| self.is_in(state));
        active.into_iter()
    }

    pub fn visit(&self, mut pre: impl FnMut(M::State), mut post: impl FnMut(M::State)) {
        let Some(Reloaded { instance, version }) = &self.reloaded else {
            return self.compiled.visit(pre, post);
        };
        let variant = |state| version.names.variant::<M>(state).into_iter();
        instance.visit(
            |state| variant(state).for_each(&mut pre),
            |state| variant(state).for_each(&mut post),
        );
    }

    /// The machine that has the built formulas, and what the latest edit makes of them.
    pub fn formulas(&self) -> (M, EditedFormulas) {
        let latest = self.latest();
        let edited = latest.reloaded.as_ref().map(Reloaded::formulas);
        (latest.compiled, edited.unwrap_or_default())
    }

    pub fn explain(&self) -> String {
        self.inspect_latest(|agent| explanation(agent).to_string())
    }

    pub fn explain_with(&self, tell: &mut dyn FnMut(Fact<'_>)) {
        self.inspect_latest(|agent| explanation(agent).tell(tell));
    }

    pub fn describe(&self, transition: usize) -> Option<Entry<'_>> {
        let edited = self
            .reloaded
            .as_ref()
            .map(|it| it.version.definition.plan());
        Entry::new(edited.unwrap_or(M::source().built.plan), transition)
    }

    pub fn inspect_latest<T>(&self, look: impl FnOnce(Registers) -> T) -> T {
        self.latest().inspect(look)
    }

    /// Whether an edit has moved it, and its next step is yet to tell the game.
    pub fn owes_callbacks(&self) -> bool {
        self.believed.is_some()
    }

    /// Whether both run one version of the file, and are alike in each register that `counts`.
    pub fn agrees_with(&self, other: &Self, counts: fn(Register) -> bool) -> bool {
        self.inspect(|one| {
            other.inspect(|other| {
                let is_alike = |slot: Slot| {
                    one.registers[slot.index()] == other.registers[slot.index()]
                        || !counts(one.plan.get(slot))
                };
                std::ptr::eq(one.plan, other.plan) && one.plan.ids().all(is_alike)
            })
        })
    }

    /// This agent as its next step would find it.
    fn latest(&self) -> Self {
        let mut latest = self.clone();
        latest.take_up_edit();
        latest.take_writes();
        latest
    }

    /// Shows `look` the agent as the plan of its version lays it out, without what is in its inbox.
    pub fn inspect<T>(&self, look: impl FnOnce(Registers) -> T) -> T {
        match &self.reloaded {
            None => look(Registers {
                plan: M::source().built.plan,
                registers: self.compiled.to_registers().as_ref(),
            }),
            Some(it) => look(it.instance.agent()),
        }
    }
}

fn explanation(Registers { plan, registers }: Registers) -> Explanation<Vec<u64>, Vec<Choice>> {
    Explanation {
        plan,
        library: &LIBRARY,
        registers: registers.to_vec(),
        room: vec![Choice::default(); plan.summary().most_chosen as usize],
        fuel: u64::MAX,
    }
}

impl<M: Compiled, const PARAMS: usize> PartialEq for Agent<M, PARAMS> {
    fn eq(&self, other: &Self) -> bool {
        match (&self.reloaded, &other.reloaded) {
            (None, None) => self.compiled == other.compiled,
            _ => self.snapshot() == other.snapshot(),
        }
    }
}

impl<M: Compiled, const PARAMS: usize> Debug for Agent<M, PARAMS> {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        self.to_compiled().fmt(f)
    }
}
