//! A checked machine.
//!
//! Later passes may assume that every name is resolved, every value fits its type, every rule of
//! the format holds, and names are distinct as Rust identifiers.

mod text;
mod tree;

use std::ops::{Index, Range};

use crate::lint::Lint;
use crate::syntax::{Dialect, Name, Span, Spanned};
pub use crate::syntax::{History, Kind, Operator};

macro_rules! index {
    ($(#[$doc:meta])* $id:ident, $list:ident: $item:ty, $ids:ident) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $id(pub usize);

        impl Index<$id> for Machine {
            type Output = $item;

            fn index(&self, id: $id) -> &$item {
                &self.$list[id.0]
            }
        }

        impl Machine {
            /// Every index of this kind, in order.
            pub fn $ids(&self) -> impl DoubleEndedIterator<Item = $id> + Clone + use<> {
                (0..self.$list.len()).map($id)
            }
        }
    };
}

index!(
    /// States are numbered in written order, parents first, so each subtree is a range.
    StateId, states: State, state_ids
);
index!(
    /// Transitions are numbered in the order of checking: a state's `anyState`, everything inside
    /// it, then its `transitions`.
    TransitionId, transitions: Transition, transition_ids
);
index!(
    /// Parameters are numbered in written order.
    ParameterId, parameters: Parameter, parameter_ids
);
index!(
    /// Events are numbered in written order.
    EventId, events: Event, event_ids
);

/// The machine itself, as the outermost state.
pub const ROOT: StateId = StateId(0);

/// A machine without errors.
#[derive(Clone, Debug)]
pub struct Machine {
    /// The language of its source.
    pub dialect: Dialect,
    /// Indexed by [`StateId`], starting with [`ROOT`].
    pub states: Vec<State>,
    /// Indexed by [`TransitionId`].
    pub transitions: Vec<Transition>,
    /// Indexed by [`ParameterId`].
    pub parameters: Vec<Parameter>,
    /// Indexed by [`EventId`].
    pub events: Vec<Event>,
}

/// A state.
#[derive(Clone, Debug)]
pub struct State {
    /// Its own name. The root has the machine's.
    pub name: Name,
    /// Its full dotted path. The root's is empty.
    pub path: String,
    /// Lines of documentation.
    pub docs: Vec<String>,
    /// `None` for the root.
    pub parent: Option<StateId>,
    /// In written order.
    pub children: Vec<StateId>,
    /// The numbers of this state and everything inside it.
    pub subtree: Range<usize>,
    /// What it does with its children.
    pub shape: Shape,
    /// What it recalls when entered again.
    pub history: Option<History>,
    /// In priority order.
    pub any_state: Vec<TransitionId>,
    /// In priority order.
    pub transitions: Vec<TransitionId>,
    /// Whether some `push` names it.
    pub pushed: bool,
    /// Warnings silenced here and in everything inside.
    pub allow: Vec<Lint>,
}

/// What a state does with its children.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    /// It has none.
    Leaf,
    /// It has none, and marks its parent as done.
    Final,
    /// One is active at a time.
    Exclusive {
        /// The child that it starts in.
        initial: StateId,
    },
    /// All are active at once.
    Parallel,
}

/// The list of its owner that a transition stands in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum List {
    /// Checked before anything inside the owner.
    AnyState,
    /// Checked after everything inside the owner.
    Transitions,
}

/// A transition.
#[derive(Clone, Debug)]
pub struct Transition {
    /// The transition as a whole.
    pub span: Span,
    /// The state whose list it stands in.
    pub owner: StateId,
    /// Which list.
    pub list: List,
    /// What it does.
    pub action: Action,
    /// All of which must hold.
    pub conditions: Vec<Spanned<Condition>>,
    /// `minimumTimeInState`, in seconds.
    pub minimum_time: Option<f64>,
    /// `heldFor`, in seconds.
    pub held_for: Option<f64>,
    /// `cooldown`, in seconds.
    pub cooldown: Option<f64>,
    /// Taken at most once.
    pub once: bool,
    /// Where `whenDone` is written, if it is.
    pub when_done: Option<Span>,
    /// Restarts a target that is already entered.
    pub reenter: bool,
    /// The event that it announces.
    pub emit: Option<EventId>,
    /// Warnings silenced here.
    pub allow: Vec<Lint>,
}

/// What a transition does.
#[derive(Clone, Debug, PartialEq)]
pub enum Action {
    /// Leave for one of these. There is at least one, and every weight is above 0.
    To(Vec<Target>),
    /// Cover what is running with this state.
    Push(StateId),
    /// Leave this covering state.
    Pop(StateId),
}

/// A state that a `to` may lead to.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Target {
    /// The state.
    pub state: StateId,
    /// Its share, relative to the others.
    pub weight: f64,
}

/// One condition of a transition.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Condition {
    /// A bool has this value, or a trigger was fired (always `true`).
    Flag(ParameterId, bool),
    /// A float against a constant that is not NaN.
    Float(ParameterId, Operator, f32),
    /// An int against a constant.
    Int(ParameterId, Operator, i32),
    /// Two floats, two ints or two bools.
    Pair(ParameterId, Operator, ParameterId),
    /// Whether a state is active (`true`) or not (`false`).
    Active(StateId, bool),
}

/// A parameter.
#[derive(Clone, Debug)]
pub struct Parameter {
    /// Its name.
    pub name: Name,
    /// Lines of documentation.
    pub docs: Vec<String>,
    /// Its type.
    pub kind: Kind,
    /// The value that it starts with, `false` for a trigger.
    pub default: Constant,
    /// Warnings silenced here.
    pub allow: Vec<Lint>,
}

/// A value of a parameter.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Constant {
    /// Of a float.
    Float(f32),
    /// Of an int.
    Int(i32),
    /// Of a bool or a trigger.
    Bool(bool),
}

impl From<Constant> for fsm_runtime::Value {
    fn from(constant: Constant) -> Self {
        match constant {
            Constant::Float(number) => number.into(),
            Constant::Int(number) => number.into(),
            Constant::Bool(flag) => flag.into(),
        }
    }
}

pub use crate::syntax::Event;
