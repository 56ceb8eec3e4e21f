//! Handles to the parts of a definition.

use alloc::boxed::Box;
use core::cmp::Ordering;
use core::hash::{Hash, Hasher};

use fsm_chart::RuleId;

/// A part's number in the definition that it came from, and the hash of its name for any other.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Handle {
    pub(crate) index: u32,
    pub(crate) key: u64,
}

impl PartialEq for Handle {
    fn eq(&self, other: &Self) -> bool {
        self.key == other.key
    }
}

impl Eq for Handle {}

impl PartialOrd for Handle {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Ord for Handle {
    fn cmp(&self, other: &Self) -> Ordering {
        self.key.cmp(&other.key)
    }
}

impl Hash for Handle {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.key.hash(hasher);
    }
}

/// The keys of one kind of part, by number.
pub(crate) struct Keys(pub(crate) Box<[u64]>);

impl Keys {
    #[inline]
    pub(crate) fn handle(&self, index: u32) -> Handle {
        let key = self.0[index as usize];
        Handle { index, key }
    }

    pub(crate) fn handles(&self) -> impl Iterator<Item = Handle> {
        (0..)
            .zip(&self.0)
            .map(|(index, &key)| Handle { index, key })
    }

    pub(crate) fn find(&self, key: u64) -> Option<Handle> {
        self.handles().find(|handle| handle.key == key)
    }

    /// The number that `handle` has here, which differs if it is from another definition.
    #[inline]
    pub(crate) fn resolve(&self, handle: Handle) -> Option<u32> {
        if self.0.get(handle.index as usize) == Some(&handle.key) {
            return Some(handle.index);
        }
        Some(self.find(handle.key)?.index)
    }
}

/// A state. It stands for its path, so it stays good when a definition is reloaded.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct State(pub(crate) Handle);

/// A parameter. It stands for its name, so it stays good when a definition is reloaded.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Param(pub(crate) Handle);

/// An event. It stands for its name, and any machine's `send` accepts it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Event(pub(crate) Handle);

/// A formula. It stands for its name, so it stays good when a definition is reloaded.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Formula(pub(crate) Handle);

macro_rules! named {
    ($($handle:ident),*) => {$(
        impl $handle {
            /// The handle for this name, with no definition at hand. It is a little slower to use
            /// than one from a definition, and nothing checks its spelling.
            #[must_use]
            pub fn named(name: &str) -> Self {
                let key = fsm_runtime::internal::name_key(name);
                Self(Handle { index: 0, key })
            }
        }
    )*};
}

named!(State, Param, Event);

impl fsm_runtime::Signal for Event {
    fn key(&self) -> u64 {
        self.0.key
    }
}

/// A transition that was taken.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Transition {
    pub(crate) rule: RuleId,
    pub(crate) source: State,
    pub(crate) target: State,
    pub(crate) event: Option<Event>,
}

impl Transition {
    /// The state whose transition it is. For an any-state entry, the child that was active in the
    /// state that lists it.
    #[must_use]
    pub fn source(self) -> State {
        self.source
    }

    /// The state that it names, drew or, for a pop, resumed.
    #[must_use]
    pub fn target(self) -> State {
        self.target
    }

    /// The event that it announced.
    #[must_use]
    pub fn event(self) -> Option<Event> {
        self.event
    }

    /// Which of the machine's transitions it is, counting from 0 in the order of checking.
    #[must_use]
    pub fn index(self) -> usize {
        self.rule.index()
    }
}
