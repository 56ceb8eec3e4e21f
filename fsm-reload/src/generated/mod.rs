//! What a reloading `Machine` is made of.
//!
//! It runs the compiled machine until the file first changes, and the interpreter from then on.
//! The compiled machine then stays as the game's view of the parameters, since setters and
//! `params()` are `const` and cannot call the interpreter. What the game writes there is noted in
//! an [`Inbox`], and written again by the edited machine's rules before that next runs.

mod agent;
mod bridge;
mod inbox;
mod inputs;
mod lending;
mod methods;
mod module;
mod moving;
mod names;
mod pairing;
mod reloaded;
mod saves;
mod steps;

use std::ops::Deref;
use std::path::Path;
use std::sync::{Arc, OnceLock};

use fsm_chart::{Plan, Recordable};
use fsm_runtime::StateMachine;
use fsm_runtime::internal::Numbered;

use crate::file::{File, Version};
pub use agent::Agent;
pub use inbox::{Inbox, InboxOf};
pub use lending::{carry_in_callback, formulas_in_callback};
pub(crate) use names::Names;
pub(crate) use pairing::Misfit;
pub use reloaded::EditedFormulas;
pub use steps::Pace;

/// What a module was generated from.
pub struct Built {
    /// The directory of the game's package.
    pub package: &'static str,
    /// The `.fsm` file, relative to that.
    pub path: &'static str,
    /// Tells whether the file has changed since.
    pub fingerprint: u32,
    /// Its plan.
    pub plan: &'static Plan,
    /// How many transitions its `Taken` has room for.
    pub most_chosen: u32,
    /// How many transitions its `Settled` has room for.
    pub most_rules: u32,
}

/// A module's file, which is watched once one of its agents has taken a step.
pub struct Source {
    built: Built,
    file: OnceLock<Arc<File>>,
}

impl Source {
    /// The file that `built` came from.
    #[must_use]
    pub const fn new(built: Built) -> Self {
        Self {
            built,
            file: OnceLock::new(),
        }
    }

    fn newer_than(&'static self, number: usize) -> Option<Arc<Version>> {
        let file = self.file.get_or_init(|| {
            let Built { package, path, .. } = self.built;
            File::register(&Path::new(package).join(path), Some(&self.built))
        });
        file.newer_than(number)
    }
}

/// A generated `Machine` that does not reload.
pub trait Compiled: StateMachine<State: Numbered> + Copy + PartialEq {
    /// Every event, in written order.
    const EVENTS: &'static [Self::Event];
    /// Stands in the unused places of a `Taken`.
    const FILLER: Self::Transition;

    /// Its file.
    fn source() -> &'static Source;
    /// Its fields, as its plan lays them out.
    fn to_registers(&self) -> impl AsRef<[u64]>;
    /// The machine with these fields.
    fn with_registers(registers: &[u64]) -> Self;
    /// What the game has written to it.
    fn inbox(&mut self) -> &mut Inbox;
    /// Changes its fields, and keeps its inbox.
    fn edit_registers(&mut self, edit: impl FnOnce(&mut [u64]));
    /// A transition that it may never have had.
    fn transition(
        rule: u16,
        source: Self::State,
        target: Self::State,
        event: Option<Self::Event>,
    ) -> Self::Transition;
}

/// The way from a compiled machine to its `Behavior`.
pub trait Calls<B: ?Sized>:
    Compiled
    + Recordable<
        B,
        Target = <Self as StateMachine>::State,
        Taken: Deref<Target = [<Self as StateMachine>::Transition]>,
        Settled: Deref<Target = [<Self as StateMachine>::Transition]>,
    >
{
    /// The agent's name, for the log.
    fn agent_name(behavior: &B) -> &str;
    /// Whether `behavior` has no callbacks at all.
    fn is_silent(behavior: &B) -> bool;
    /// Runs `callback` with the clock at `ticks`, and returns the state that it asked to go to.
    fn call(
        &mut self,
        callback: Callback<Self>,
        ticks: u64,
        behavior: &mut B,
    ) -> Option<Self::State>;
}

/// A method of `Behavior`, with its arguments.
#[expect(missing_docs, reason = "each is named after its method")]
pub enum Callback<M: StateMachine> {
    BeforeUpdate(f32),
    Transition(M::Transition),
    Emit(M::Event),
    Enter(M::State),
    Exit(M::State),
    Pause(M::State),
    Resume(M::State),
    Update(M::State, f32),
    WhilePaused(M::State, f32),
}
