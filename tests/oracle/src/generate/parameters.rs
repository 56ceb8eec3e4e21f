//! The parameters, formulas and events, whose names are the same in every machine.

use super::expressions::{Place, Type};
use super::{Generator, Keys, block, inline};

pub const MOODS: [&str; 3] = ["Calm", "Wary", "Angry"];
pub const EVENTS: [&str; 2] = ["ping", "pong"];

/// Each name and type. The first eight are those of a plain machine.
const PARAMETERS: [(&str, &str); 11] = [
    ("x", "float"),
    ("y", "float"),
    ("n", "int"),
    ("m", "int"),
    ("p", "bool"),
    ("q", "bool"),
    ("t", "trigger"),
    ("u", "trigger"),
    ("hit", "trigger"),
    ("mood", "enum"),
    ("fuse", "timer"),
];

impl Generator {
    /// The keys that only the machine has.
    pub(super) fn declarations(&mut self) -> Vec<String> {
        let count = if self.keys == Keys::Plain {
            8
        } else {
            PARAMETERS.len()
        };
        let parameters = PARAMETERS[..count]
            .iter()
            .map(|(name, kind)| self.parameter(name, kind));
        let mut keys = vec![
            format!("parameters = {}", block(&Vec::from_iter(parameters))),
            format!("events = {}", inline(&EVENTS.map(|it| format!("'{it}'")))),
        ];
        if self.keys == Keys::Computing {
            // A formula may use one that is written after it.
            let formulas = [
                format!("pressed = '{} or (hit and tense)'", self.pick(&["t", "u"])),
                format!("tense = {}", self.quoted(Type::Bool, Place::Formula)),
                format!("gap = {}", self.quoted(Type::Float, Place::Formula)),
                format!("level = {}", self.quoted(Type::Int, Place::Formula)),
                format!("busy = 'inState(S{}) or gap > level'", self.any_state()),
            ];
            keys.push(format!("formulas = {}", block(&formulas)));
        }
        if self.computes("wideClocks", 6) {
            keys.push("wideClocks = true".to_owned());
        }
        keys
    }

    fn parameter(&mut self, name: &str, kind: &str) -> String {
        let mut keys = vec![format!("name = '{name}'"), format!("type = '{kind}'")];
        let defaults: &[&str] = match kind {
            "float" | "timer" => &["0.3", "1", "2"],
            "int" => &["1", "2"],
            "bool" => &["true"],
            "enum" => &["'Wary'", "'Angry'"],
            _ => &[],
        };
        if !defaults.is_empty() && self.one_in(2) {
            keys.push(format!("default = {}", self.pick(defaults)));
        }
        if kind == "enum" {
            keys.push(format!(
                "values = {}",
                inline(&MOODS.map(|it| format!("'{it}'")))
            ));
        }
        if matches!(kind, "float" | "int") && self.computes("bounds", 2) {
            let bounds = [
                "min = 0",
                "max = 5",
                "min = -2, max = 3",
                "min = 0, max = 8",
            ];
            keys.push(self.pick(&bounds).to_owned());
        }
        if kind == "trigger" && self.computes("buffer", 2) {
            keys.push(format!(
                "buffer = {}",
                self.pick(&[0.0, 0.1, 0.2, 0.5, 2.0])
            ));
        }
        if matches!(name, "u" | "hit") && self.computes("carries", 2) {
            let carried = self.pick(&["x", "x", "x", "n", "n", "fuse", "p", "mood"]);
            keys.push(format!("carries = '{carried}'"));
            if !matches!(carried, "p" | "mood") && !self.one_in(5) {
                keys.push(format!(
                    "combine = '{}'",
                    self.pick(&["last", "max", "min", "sum"])
                ));
            }
        }
        inline(&keys)
    }

    pub(super) fn trigger(&mut self) -> &'static str {
        match self.keys {
            Keys::Plain => self.pick(&["t", "u"]),
            Keys::Computing => self.pick(&["t", "u", "hit"]),
        }
    }
}
