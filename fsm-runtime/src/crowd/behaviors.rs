//! Where a crowd finds each agent's callbacks.

use std::vec::Vec;

/// The callbacks of a crowd's agents: a slice, array or `Vec` with a `Behavior` for each, or a type
/// of your own that notes the index.
///
/// A list that is shorter than the crowd panics when an agent past its end starts or changes.
pub trait Behaviors {
    /// What gets the callbacks.
    type Behavior: ?Sized;

    /// The behavior for the agent with this index, whose callbacks run next.
    fn behavior(&mut self, agent: usize) -> &mut Self::Behavior;
}

impl Behaviors for () {
    type Behavior = ();

    fn behavior(&mut self, _: usize) -> &mut () {
        self
    }
}

impl<B> Behaviors for [B] {
    type Behavior = B;

    fn behavior(&mut self, agent: usize) -> &mut B {
        &mut self[agent]
    }
}

impl<B, const N: usize> Behaviors for [B; N] {
    type Behavior = B;

    fn behavior(&mut self, agent: usize) -> &mut B {
        &mut self[agent]
    }
}

impl<B> Behaviors for Vec<B> {
    type Behavior = B;

    fn behavior(&mut self, agent: usize) -> &mut B {
        &mut self[agent]
    }
}
