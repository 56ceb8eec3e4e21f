//! The public steps, as calls of a plan's routines. Generated machines and the interpreter share
//! this, and differ only in how they run a routine.

use core::ops::Deref;

use crate::Taken;

/// An agent that can run the routines of its plan, with `B` for its callbacks.
pub trait Routines<B: ?Sized> {
    /// A state.
    type State: Copy;
    /// A transition that was taken.
    type Transition: Copy;
    /// What lasts from one round of a `settle` to the next.
    type Locals: Default;
    /// The states that called `go_to`, each with its target.
    type Requests: Deref<Target = [(Self::State, Self::State)]>;

    /// When it pays to ask the prefilter before a round.
    const PREFILTER: Ask;

    /// Whether `behavior` has no callbacks at all.
    fn is_silent(behavior: &B) -> bool;
    /// Whether a quiet update needs its round too, to tell of a trigger that goes unused.
    fn is_watched(behavior: &B) -> bool;
    /// Whether the initial states have been entered.
    fn has_started(&self) -> bool;
    /// Whether `state` is active.
    fn is_active(&self, state: Self::State) -> bool;
    /// Enters the initial states.
    fn start(&mut self, behavior: &mut B);
    /// Runs that callback.
    fn before_update(&mut self, dt: f32, behavior: &mut B);
    /// Moves the clocks.
    fn tick(&mut self, dt: f32);
    /// The prefilter: false only if a round would do no more than clear the triggers.
    fn might_act(&self) -> bool;
    /// Clears the triggers.
    fn clear_triggers(&mut self);
    /// The rest of steps 2 to 5. It adds to `taken`, whose transitions it does not take again.
    fn round(
        &mut self,
        dt: f32,
        locals: &mut Self::Locals,
        taken: &mut impl List<Self::Transition>,
        behavior: &mut B,
    );
    /// Runs the update callbacks.
    fn run(&mut self, dt: f32, behavior: &mut B) -> Option<Self::Requests>;
    /// Goes to `state`, which is not active.
    fn force(&mut self, state: Self::State, behavior: &mut B);
}

/// When an update asks the prefilter.
#[derive(Clone, Copy, Debug)]
pub enum Ask {
    /// Without the optimiser, it is a detour.
    Never,
    /// Update callbacks branch on the state anyway, after which a small machine's round is quicker.
    WithoutCallbacks,
    /// Whatever the behavior.
    Always,
}

impl Ask {
    /// `Never` in a debug build.
    #[must_use]
    pub const fn unless(self, is_debug: bool) -> Self {
        if is_debug { Self::Never } else { self }
    }
}

/// Where a step notes the transitions that it takes.
pub trait List<T>: Deref<Target = [T]> {
    /// Adds one.
    fn add(&mut self, transition: T);
}

impl<T: Copy, const N: usize> List<T> for Taken<T, N> {
    #[inline]
    fn add(&mut self, transition: T) {
        self.push(transition);
    }
}

/// An `update`, which adds to the empty list `taken`.
#[inline(always)]
pub fn update<A, B, L>(agent: &mut A, dt: f32, mut taken: L, behavior: &mut B) -> L
where
    A: Routines<B>,
    B: ?Sized,
    L: List<A::Transition>,
{
    let dt = begin(agent, dt, behavior);
    let asks = match A::PREFILTER {
        Ask::Never => false,
        Ask::WithoutCallbacks => A::is_silent(behavior),
        Ask::Always => true,
    };
    if !asks {
        agent.round(dt, &mut A::Locals::default(), &mut taken, behavior);
    } else if agent.might_act() || A::is_watched(behavior) {
        core::hint::cold_path();
        taken = one_round(agent, dt, taken, behavior);
    } else {
        agent.clear_triggers();
    }
    finish(agent, dt, behavior);
    taken
}

/// The agent after an `update` in which no callback but those of every update would run, if the
/// prefilter can tell that this is one.
#[inline(always)]
pub fn rested<A: Routines<()> + Copy>(mut agent: A, dt: f32) -> Option<A> {
    if !agent.has_started() || A::is_watched(&()) {
        return None;
    }
    begin(&mut agent, dt, &mut ());
    (!agent.might_act()).then(|| {
        agent.clear_triggers();
        agent
    })
}

/// Kept out of the caller's loop, which then has less to hold in registers.
#[inline(never)]
fn one_round<A, B, L>(agent: &mut A, dt: f32, mut taken: L, behavior: &mut B) -> L
where
    A: Routines<B>,
    B: ?Sized,
    L: List<A::Transition>,
{
    agent.round(dt, &mut A::Locals::default(), &mut taken, behavior);
    taken
}

/// A `settle`, which adds to the empty list `taken`.
pub fn settle<A, B, L>(agent: &mut A, dt: f32, mut taken: L, behavior: &mut B) -> L
where
    A: Routines<B>,
    B: ?Sized,
    L: List<A::Transition>,
{
    let dt = begin(agent, dt, behavior);
    let (mut locals, mut unspent) = (A::Locals::default(), dt);
    loop {
        let before = taken.len();
        agent.round(
            core::mem::take(&mut unspent),
            &mut locals,
            &mut taken,
            behavior,
        );
        if taken.len() == before {
            finish(agent, dt, behavior);
            return taken;
        }
    }
}

/// A `force_state`.
pub fn force_state<A: Routines<B>, B: ?Sized>(agent: &mut A, state: A::State, behavior: &mut B) {
    if !agent.has_started() {
        agent.start(behavior);
    }
    if !agent.is_active(state) {
        agent.force(state, behavior);
    }
}

/// Step 1, and the clocks. Returns `dt` as it counts.
#[inline(always)]
fn begin<A: Routines<B>, B: ?Sized>(agent: &mut A, dt: f32, behavior: &mut B) -> f32 {
    let dt = if dt > 0.0 { dt } else { 0.0 };
    if !agent.has_started() {
        agent.start(behavior);
    }
    if !A::is_silent(behavior) {
        agent.before_update(dt, behavior);
    }
    agent.tick(dt);
    dt
}

/// Steps 6 and 7.
#[inline(always)]
fn finish<A: Routines<B>, B: ?Sized>(agent: &mut A, dt: f32, behavior: &mut B) {
    if !A::is_silent(behavior)
        && let Some(requests) = agent.run(dt, behavior)
    {
        for &(requester, target) in &*requests {
            if agent.is_active(requester) {
                force_state(agent, target, behavior);
            }
        }
    }
}
