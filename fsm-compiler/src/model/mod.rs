//! A checked machine.
//!
//! Later passes may assume that every name is resolved, every value fits its type, every rule of
//! the format holds, and names are distinct as Rust identifiers.

mod entry;
mod expr;
mod priority;
mod reads;
mod text;
mod tree;

use std::ops::{Index, Range};

pub use crate::syntax::{Arithmetic, Combine, Event, History, Kind, Once, Operator};
use crate::syntax::{Dialect, Name};
use crate::warning::Lint;
pub use entry::*;
pub use expr::*;
pub use priority::*;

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
    /// Reactions are numbered in the order in which they run: a state's own, then those inside it.
    ReactionId, reactions: Reaction, reaction_ids
);
index!(
    /// Formulas are numbered in written order.
    FormulaId, formulas: Formula, formula_ids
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
    /// Indexed by [`ReactionId`].
    pub reactions: Vec<Reaction>,
    /// Indexed by [`FormulaId`].
    pub formulas: Vec<Formula>,
    /// Indexed by [`ParameterId`].
    pub parameters: Vec<Parameter>,
    /// Indexed by [`EventId`].
    pub events: Vec<Event>,
    /// `wideClocks`: its clocks are to run on past 99 minutes, even though no wait is that long.
    pub wide_clocks: bool,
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
    /// In written order.
    pub reactions: Vec<ReactionId>,
    /// `onEnter`.
    pub on_enter: Effects,
    /// `onExit`.
    pub on_exit: Effects,
    /// Float parameters, each with its change per second while this state is active.
    pub rates: Vec<Assignment>,
    /// Its earlier full paths, as written.
    pub formerly: Vec<String>,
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

/// A parameter.
#[derive(Clone, Debug)]
pub struct Parameter {
    /// Its name.
    pub name: Name,
    /// Lines of documentation.
    pub docs: Vec<String>,
    /// Its type.
    pub kind: Kind,
    /// The value that it starts with: `false` for a trigger, and a float for a timer.
    pub default: Constant,
    /// An enum's values, of which it has at least one and at most 256.
    pub values: Vec<Name>,
    /// The least that a float or an int can be.
    pub min: Option<Constant>,
    /// The most that a float or an int can be.
    pub max: Option<Constant>,
    /// The seconds for which a trigger waits to be used.
    pub buffer: Option<f64>,
    /// The parameter, never a trigger, that is set along with this trigger. Only numbers and timers
    /// combine in any way but [`Combine::Last`].
    pub carries: Option<(ParameterId, Combine)>,
    /// Its earlier names, as written.
    pub formerly: Vec<String>,
    /// Warnings silenced here.
    pub allow: Vec<Lint>,
}

/// A named expression. It uses no formula that leads back to it, and draws nothing.
#[derive(Clone, Debug)]
pub struct Formula {
    /// Its name.
    pub name: Name,
    /// Lines of documentation.
    pub docs: Vec<String>,
    /// What it stands for.
    pub value: Expr,
}
