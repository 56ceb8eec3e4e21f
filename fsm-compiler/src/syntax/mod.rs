//! A machine as it was written, in a file or in the macro.
//!
//! A front end only checks that each value has the right shape. The tree can hold every
//! combination that the format forbids, so that `check` alone decides what is allowed.

mod entry;
mod expr;
mod parameter;

pub use entry::*;
pub use expr::*;
pub use parameter::*;

/// A place in the source: an index into a table that the front end keeps.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Span(pub u32);

/// A value, and where it was written.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Spanned<T> {
    /// What was written.
    pub value: T,
    /// Where.
    pub span: Span,
}

/// A name or a dotted path, in the user's spelling.
pub type Name = Spanned<String>;

/// The language that a machine is written in. It affects only the wording of messages.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Dialect {
    /// A `.fsm` file.
    #[default]
    Lua,
    /// The `fsm!` macro.
    Rust,
}

impl Dialect {
    /// The wording that suits this dialect.
    pub fn pick<T>(self, lua: T, rust: T) -> T {
        match self {
            Self::Lua => lua,
            Self::Rust => rust,
        }
    }
}

/// Whether the front end could read all of something.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Reading {
    /// Nothing is missing.
    #[default]
    Whole,
    /// Part was unreadable and has been reported, so what seems to be missing is no further error.
    Damaged,
}

/// A whole machine.
#[derive(Clone, Debug, Default)]
pub struct Machine {
    /// The language of the source.
    pub dialect: Dialect,
    /// The outermost state. Its name and docs are the machine's.
    pub root: State,
    /// In written order.
    pub parameters: Vec<Parameter>,
    /// In written order.
    pub events: Vec<Event>,
    /// In written order.
    pub formulas: Vec<Formula>,
    /// `wideClocks = true`.
    pub wide_clocks: bool,
    /// Damaged if the declaration of a state, parameter, formula or event may have been lost.
    pub declarations: Reading,
}

/// A named expression.
#[derive(Clone, Debug)]
pub struct Formula {
    /// Its name.
    pub name: Name,
    /// Lines of documentation.
    pub docs: Vec<String>,
    /// What it stands for.
    pub value: Expr,
}

/// A declared event.
#[derive(Clone, Debug, Default)]
pub struct Event {
    /// Its name.
    pub name: Name,
    /// Lines of documentation.
    pub docs: Vec<String>,
}

/// A state. A flag is the place where it was switched on.
#[derive(Clone, Debug, Default)]
pub struct State {
    /// Its own name, without its parents'.
    pub name: Name,
    /// Lines of documentation.
    pub docs: Vec<String>,
    /// `states`, in written order.
    pub children: Option<Spanned<Vec<State>>>,
    /// `initialState`.
    pub initial: Option<Name>,
    /// `parallel = true`.
    pub parallel: Option<Span>,
    /// `final = true`.
    pub is_final: Option<Span>,
    /// `history`.
    pub history: Option<Spanned<History>>,
    /// `anyState`, in priority order.
    pub any_state: Vec<Transition>,
    /// `transitions`, in priority order.
    pub transitions: Vec<Transition>,
    /// `reactions`, in written order.
    pub reactions: Vec<Reaction>,
    /// `onEnter`.
    pub on_enter: Option<Spanned<Effects>>,
    /// `onExit`.
    pub on_exit: Option<Spanned<Effects>>,
    /// `rates`, in written order.
    pub rates: Vec<Assignment>,
    /// `formerly`: its earlier full paths.
    pub formerly: Vec<Name>,
    /// Names of warnings to silence here and in everything inside.
    pub allow: Vec<Name>,
    /// Damaged if one of its own keys was unreadable.
    pub reading: Reading,
}

/// How much a state recalls when it is entered again.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum History {
    /// Its child.
    Shallow,
    /// Its child, that child's child, and so on.
    Deep,
}
