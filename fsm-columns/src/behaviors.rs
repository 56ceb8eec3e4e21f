//! Where a crowd finds each agent's callbacks.

/// The callbacks of a crowd's agents: a slice, array or `Vec` with a `Behavior` for each, or a type
/// of your own that notes the index.
pub trait Behaviors {
    /// What gets the callbacks.
    type Behavior: ?Sized;

    /// The behavior for the agent with this index, whose callbacks run next.
    fn behavior(&mut self, agent: usize) -> &mut Self::Behavior;

    /// How many there are, if that is known.
    #[doc(hidden)]
    fn known_len(&self) -> Option<usize> {
        None
    }
}

impl Behaviors for () {
    type Behavior = ();

    fn behavior(&mut self, _: usize) -> &mut () {
        self
    }
}

macro_rules! lists {
    ($([$($generics:tt)*] $list:ty),*) => {$(
        impl<$($generics)*> Behaviors for $list {
            type Behavior = B;

            fn behavior(&mut self, agent: usize) -> &mut B {
                &mut self[agent]
            }

            fn known_len(&self) -> Option<usize> {
                Some(self.len())
            }
        }
    )*};
}

lists!([B] [B], [B, const N: usize] [B; N], [B] Vec<B>);
