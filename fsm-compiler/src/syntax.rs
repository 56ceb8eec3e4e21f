//! A machine as it was written, in a file or in the macro.
//!
//! A front end only checks that each value has the right shape. The tree can hold every
//! combination that the format forbids, so that `check` alone decides what is allowed.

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
    /// Damaged if the declaration of a state, parameter or event may have been lost.
    pub declarations: Reading,
}

/// A declared parameter.
#[derive(Clone, Debug, Default)]
pub struct Parameter {
    /// Its name.
    pub name: Name,
    /// Lines of documentation.
    pub docs: Vec<String>,
    /// `None` if the front end has reported a missing or unknown type.
    pub kind: Option<Kind>,
    /// The value that it starts with.
    pub default: Option<Spanned<Literal>>,
    /// Names of warnings to silence.
    pub allow: Vec<Name>,
}

/// The type of a parameter.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Kind {
    /// An `f32`.
    Float,
    /// An `i32`.
    Int,
    /// A `bool`.
    Bool,
    /// A flag that clears itself on each update.
    Trigger,
}

/// A constant, before it is fitted to a parameter's type.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Literal {
    /// Any number. An `f64` holds every `i32` exactly.
    Number(f64),
    /// True or false.
    Bool(bool),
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

/// A transition. A flag is the place where it was switched on.
#[derive(Clone, Debug, Default)]
pub struct Transition {
    /// The transition as a whole.
    pub span: Span,
    /// Each of `to`, `push` and `pop` that was written. Exactly one is allowed.
    pub actions: Vec<Spanned<Action>>,
    /// All of which must hold.
    pub conditions: Vec<Spanned<Condition>>,
    /// `minimumTimeInState`, in seconds.
    pub minimum_time: Option<Spanned<f64>>,
    /// `heldFor`, in seconds.
    pub held_for: Option<Spanned<f64>>,
    /// `cooldown`, in seconds.
    pub cooldown: Option<Spanned<f64>>,
    /// `once = true`.
    pub once: Option<Span>,
    /// `whenDone = true`.
    pub when_done: Option<Span>,
    /// `reenter = true`.
    pub reenter: Option<Span>,
    /// `emit`.
    pub emit: Option<Name>,
    /// Names of warnings to silence.
    pub allow: Vec<Name>,
    /// Damaged if one of its keys or conditions was unreadable.
    pub reading: Reading,
}

/// What a transition does.
#[derive(Clone, Debug)]
pub enum Action {
    /// Leave for a state.
    To(Name),
    /// Leave for one of several states, each with a weight.
    Weighted(Vec<(Name, Spanned<f64>)>),
    /// Cover what is running with a state.
    Push(Name),
    /// Leave the covering state.
    Pop,
}

/// One condition of a transition.
#[derive(Clone, Debug)]
pub enum Condition {
    /// A trigger was fired, or a bool is true.
    Flag(Name),
    /// A bool is false. The span is that of the `!`.
    NotFlag(Span, Name),
    /// A parameter against a constant or another parameter.
    Compare(Name, Spanned<Operator>, Operand),
    /// That state is active.
    InState(Name),
    /// That state is not active.
    NotInState(Name),
}

/// The right-hand side of a comparison.
#[derive(Clone, Debug)]
pub enum Operand {
    /// A constant.
    Literal(Spanned<Literal>),
    /// Another parameter.
    Parameter(Name),
}

/// A comparison operator.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Operator {
    /// `<`
    Less,
    /// `<=`
    LessOrEqual,
    /// `>`
    Greater,
    /// `>=`
    GreaterOrEqual,
    /// `==`
    Equal,
    /// `~=` or `!=`
    NotEqual,
}

impl Operator {
    /// How the operator is written.
    pub fn symbol(self, dialect: Dialect) -> &'static str {
        match self {
            Self::Less => "<",
            Self::LessOrEqual => "<=",
            Self::Greater => ">",
            Self::GreaterOrEqual => ">=",
            Self::Equal => "==",
            Self::NotEqual => dialect.pick("~=", "!="),
        }
    }
}
