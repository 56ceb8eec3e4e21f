//! What each kind of table is called in messages, and guesses at what a wrong word meant.

use fsm_compiler::diagnostic::{closest, quoted};

use super::Item;
use crate::keys;

/// A kind of table that has fixed keys.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Record {
    Machine,
    Parameter,
    State,
    Transition,
    Reaction,
    /// An `onEnter` or an `onExit`.
    Effects,
    Condition,
}

impl Record {
    pub fn keys(self) -> &'static [&'static str] {
        match self {
            Self::Machine => keys::MACHINE,
            Self::Parameter => keys::PARAMETER,
            Self::State => keys::STATE,
            Self::Transition => keys::TRANSITION,
            Self::Reaction => keys::REACTION,
            Self::Effects => keys::EFFECTS,
            Self::Condition => keys::CONDITION,
        }
    }

    pub fn noun(self) -> &'static str {
        match self {
            Self::Machine => "a machine",
            Self::Parameter => "a parameter",
            Self::State => "a state",
            Self::Transition => "a transition",
            Self::Reaction => "a reaction",
            Self::Effects => "`onEnter` or `onExit`",
            Self::Condition => "a condition",
        }
    }

    pub fn example(self) -> &'static str {
        match self {
            Self::Machine => r#"return { initialState = "Idle", states = { Idle = {} } }"#,
            Self::Parameter => r#"{ name = "health", type = "float" }"#,
            Self::State => r#"Patrol = { transitions = { { to = "Chase" } } }"#,
            Self::Transition => r#"{ to = "Chase" }"#,
            Self::Reaction => r#"{ conditions = "wasHit", set = { hits = "hits + 1" } }"#,
            Self::Effects => r#"{ set = { hits = 0 }, emit = "roar" }"#,
            Self::Condition => r#"{ "health", "<", 20 }"#,
        }
    }

    /// Whether `items`, which should be a list of these, are the inside of a single one.
    pub fn is_unwrapped(self, items: &[Item<'_>]) -> bool {
        let is_own = |item: &Item<'_>| {
            item.key
                .text()
                .is_some_and(|key| self.keys().contains(&key))
        };
        let is_numbered = |item: &Item<'_>| item.key.index().is_some();
        let is_table = |item: &Item<'_>| matches!(item.value, crate::document::Value::Table(_));
        let is_part = |item: &Item<'_>| match item.value.text() {
            Some(text) => keys::OPERATORS.iter().any(|&(symbol, _)| symbol == text),
            None => item.value.number().is_some(),
        };
        let starts_with_name = items
            .first()
            .is_some_and(|first| is_numbered(first) && first.value.text().is_some());
        match self {
            // A list of texts is a list of expressions, unless one is only an operator.
            Self::Condition if starts_with_name => {
                !items.iter().any(is_table) && items.iter().any(is_part)
            }
            _ => items.iter().any(is_own) && !items.iter().any(is_numbered),
        }
    }

    /// How to mend the unknown `key`.
    pub fn advice(self, key: &str, meant: Option<&str>, holds_table: bool) -> String {
        let is_callback = ["onupdate", "update"].contains(&fold(key).as_str());
        let advice = match (self, key) {
            (Self::Machine, "transitions") => {
                "transitions that apply in every state go in `anyState`"
            }
            (Self::Machine, "parallel" | "history" | "onEnter" | "onExit") => {
                "only a state can have it; put the states inside one"
            }
            (Self::Transition, "from") => {
                "a transition leaves the state whose `transitions` it is in"
            }
            (Self::Transition, "at") => {
                "`at` is for reactions; to leave at that time, use `minimumTimeInState`"
            }
            (Self::Reaction, _) if keys::TRANSITION.contains(&key) => {
                "only a transition can have it, and a reaction does not change state"
            }
            (Self::Effects, _) if keys::REACTION.contains(&key) => {
                "only `set` and `emit` go here; for more, use a reaction with `at = 0`"
            }
            (Self::Effects, _) if meant.is_none() => {
                "the keys are `set` and `emit`; a parameter goes inside `set`, as in `{ set = { hits = 0 } }`"
            }
            (Self::State, "set" | "emit") => {
                "it belongs in `onEnter`, `onExit`, a transition or a reaction"
            }
            (Self::State, "at") => {
                "it belongs in a reaction, as in `reactions = { { at = 0.3, emit = \"strike\" } }`"
            }
            (Self::State, "name") => "a state's name is its key in `states`",
            (Self::State, "parameters" | "formulas" | "events" | "wideClocks") => {
                "declare them once, in the outermost table"
            }
            (Self::State, _) if keys::TRANSITION.contains(&key) => {
                "it belongs in a transition, as in `transitions = { { to = \"Chase\" } }`"
            }
            (Self::State, _) if is_callback => {
                "use `rates` or `reactions`, or write it in Rust, in the machine's `Behavior`"
            }
            (Self::Condition, _) if meant.is_none() => {
                "write a condition as `{ \"health\", \"<\", 20 }`, `{ \"wasHit\" }` or `{ inState = \"Combat\" }`"
            }
            (Self::Machine | Self::State, _)
                if meant.is_none() && holds_table && key.starts_with(char::is_uppercase) =>
            {
                "if it is a state, move it into `states`; a `}` may be in the wrong place"
            }
            _ => return choices(meant, "keys", self.keys().iter().copied()),
        };
        advice.to_owned()
    }
}

/// A kind of list.
#[derive(Clone, Copy)]
pub(super) struct ListOf {
    pub noun: &'static str,
    pub example: &'static str,
    /// What it holds, unless that is names.
    pub records: Option<Record>,
}

impl ListOf {
    pub const PARAMETERS: Self = Self {
        noun: "a list of parameters",
        example: r#"{ { name = "health", type = "float" } }"#,
        records: Some(Record::Parameter),
    };
    pub const TRANSITIONS: Self = Self {
        noun: "a list of transitions",
        example: r#"{ { to = "Chase" } }"#,
        records: Some(Record::Transition),
    };
    pub const REACTIONS: Self = Self {
        noun: "a list of reactions",
        example: r#"{ { at = 0.3, emit = "strike" } }"#,
        records: Some(Record::Reaction),
    };
    pub const CONDITIONS: Self = Self {
        noun: "a list of conditions",
        example: r#"{ { "health", "<", 20 } }"#,
        records: Some(Record::Condition),
    };
    pub const EVENTS: Self = Self {
        noun: "a list of events",
        example: r#"{ "alarm" }"#,
        records: None,
    };
    pub const VALUES: Self = Self {
        noun: "a list of values",
        example: r#"{ "Day", "Night" }"#,
        records: None,
    };
    pub const FORMER_NAMES: Self = Self {
        noun: "a name or a list of names",
        example: r#"{ "Duty.Flee" }"#,
        records: None,
    };
    pub const WARNINGS: Self = Self {
        noun: "a list of warnings",
        example: r#"{ "unreachable_state" }"#,
        records: None,
    };
}

/// Other tools' words for ours, which no distance in spelling would find.
const SYNONYMS: &[(&str, &[&str])] = &[
    (
        "initialState",
        &["initial", "start", "startstate", "default", "defaultstate"],
    ),
    ("states", &["children", "substates", "regions"]),
    ("parameters", &["params", "variables", "inputs"]),
    (
        "anyState",
        &["any", "anystatetransitions", "globaltransitions"],
    ),
    ("to", &["target", "next", "state", "destination"]),
    ("conditions", &["when", "guard", "on", "event", "trigger"]),
    (
        "minimumTimeInState",
        &[
            "after",
            "delay",
            "wait",
            "duration",
            "timeout",
            "mintime",
            "minimumtime",
            "mintimeinstate",
        ],
    ),
    (
        "maximumTimeInState",
        &[
            "before",
            "within",
            "until",
            "maxtime",
            "maximumtime",
            "maxtimeinstate",
        ],
    ),
    ("every", &["interval", "period", "repeat"]),
    ("chance", &["probability", "odds"]),
    ("set", &["assign"]),
    ("onEnter", &["enter", "entry", "onentry"]),
    ("onExit", &["exit", "leave", "onleave"]),
    ("description", &["doc", "docs", "comment", "desc"]),
    ("values", &["options", "variants"]),
    ("min", &["minimum"]),
    ("max", &["maximum"]),
    ("default", &["value", "initial", "defaultvalue"]),
    ("type", &["kind"]),
    ("float", &["number", "f32", "f64", "double", "real"]),
    ("int", &["integer", "i32"]),
    ("bool", &["boolean"]),
    ("trigger", &["event"]),
    ("==", &["=", "===", "is", "equals"]),
    ("~=", &["<>", "=/=", "/=", "≠", "not"]),
    ("<=", &["=<", "≤"]),
    (">=", &["=>", "≥"]),
];

fn fold(word: &str) -> String {
    word.to_lowercase().replace(['_', ' '], "")
}

/// Which of `known` the wrong word most likely stands for.
pub(super) fn meant(
    written: &str,
    known: impl Iterator<Item = &'static str> + Clone,
) -> Option<&'static str> {
    let folded = fold(written);
    let is_synonym = |word: &&str| {
        *word == folded
            || SYNONYMS
                .iter()
                .any(|(ours, theirs)| ours == word && theirs.contains(&folded.as_str()))
    };
    known
        .clone()
        .find(is_synonym)
        .or_else(|| closest(written, known))
}

/// "did you mean ...?", or else all the `things` that are `known`.
pub(super) fn choices(
    meant: Option<&str>,
    things: &str,
    known: impl Iterator<Item = &'static str> + Clone,
) -> String {
    match meant {
        Some(word) => format!("did you mean {}?", quoted(word)),
        None => format!(
            "the {things} are {}",
            known.map(quoted).collect::<Vec<_>>().join(", ")
        ),
    }
}
