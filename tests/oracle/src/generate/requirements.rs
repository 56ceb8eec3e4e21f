//! Conditions, waits, and all else that an entry may require.

use super::expressions::{Place, Type};
use super::parameters::MOODS;
use super::{Generator, inline};

impl Generator {
    pub(super) fn requirements(&mut self, is_reaction: bool) -> Vec<String> {
        let mut keys = Vec::new();
        let count = self.pick(&[0, 0, 1, 1, 1, 1, 2]);
        let mut conditions = Vec::from_iter((0..count).map(|_| self.condition()));
        if self.wants("heldFor", 6) {
            if conditions.is_empty() {
                conditions.push(match self.computes("not", 1) {
                    true => format!("'not {}'", self.trigger()),
                    false => self.condition(),
                });
            }
            keys.push(format!("heldFor = {}", self.wait()));
        } else if self.wants("triggers", 3) {
            conditions.push(self.trigger_condition());
        }
        match &conditions[..] {
            [] => {}
            [only] if only.starts_with('\'') => keys.push(format!("conditions = {only}")),
            _ => keys.push(format!("conditions = {}", inline(&conditions))),
        }
        if self.wants("cooldown", 5) {
            keys.push(format!("cooldown = {}", self.wait()));
        }
        if self.wants("once", 12) {
            keys.push("once = true".to_owned());
        } else if self.computes("perEntry", 8) {
            keys.push("once = 'perEntry'".to_owned());
        }
        if is_reaction && self.computes("at", 4) {
            keys.push(format!("at = {}", self.wait()));
        } else if self.computes("every", 6) {
            keys.push(format!("every = {}", self.wait()));
        }
        if self.computes("chance", 4) {
            let chance = self.pick(&["0.3", "0.5", "0.8", "'x'", "'if(busy, 0.9, 0.4)'"]);
            keys.push(format!("chance = {chance}"));
        }
        self.add_window(&mut keys);
        keys
    }

    /// A maximum cannot stand alone, nor lie below the minimum.
    fn add_window(&mut self, keys: &mut Vec<String>) {
        let mut least = 0.0;
        if self.wants("minimumTimeInState", if keys.is_empty() { 1 } else { 4 }) {
            let wait = self.wait();
            least = wait.trim_matches('\'').parse().unwrap_or(0.0);
            keys.push(format!("minimumTimeInState = {wait}"));
        }
        if !keys.is_empty() && self.computes("maximumTimeInState", 5) {
            let wait = match self.computes("computed waits", 2) {
                true => format!("'{} + abs(x)'", self.computed_wait()),
                false => (least + self.pick(&[0.2, 0.5, 1.0, 2.0])).to_string(),
            };
            keys.push(format!("maximumTimeInState = {wait}"));
        }
    }

    fn wait(&mut self) -> String {
        if self.computes("computed waits", 2) {
            format!("'{}'", self.computed_wait())
        } else if self.one_in(12) {
            self.pick(&[0.0, 0.000_000_1, 0.002, 3000.0, 7000.0])
                .to_string()
        } else {
            self.pick(&[0.1, 0.2, 0.25, 0.3, 0.5, 0.5, 1.0, 2.0])
                .to_string()
        }
    }

    fn computed_wait(&mut self) -> String {
        let usual = [
            "x",
            "y / 2",
            "0.3",
            "n * 0.1",
            "random(0.1, 1)",
            "randomInt(0, 3) / 4",
        ];
        match self.one_in(3) {
            true => self.expression(Type::Float, Place::Wait),
            false => self.pick(&usual).to_owned(),
        }
    }

    fn trigger_condition(&mut self) -> String {
        let (trigger, other) = (self.trigger(), self.trigger());
        if !self.computes("expressions", 2) {
            return format!("{{ '{trigger}' }}");
        }
        match self.rng.u8(..6) {
            0 => "'pressed'".to_owned(),
            1 => format!("'{trigger} or {other}'"),
            2 => format!("'{trigger} and not {other}'"),
            3 => format!(
                "'{trigger} or {}'",
                self.expression(Type::Bool, Place::Reading)
            ),
            _ => format!("'{trigger}'"),
        }
    }

    /// One that names no trigger.
    fn condition(&mut self) -> String {
        if self.computes("expressions", 2) {
            return self.quoted(Type::Bool, Place::Reading);
        }
        let (order, equality) = (self.comparison(), self.pick(&["==", "~="]));
        let (left, operator, right) = match self.rng.u8(..12) {
            _ if self.computes("enums", 8) => ("mood", order, format!("'{}'", self.pick(&MOODS))),
            0..3 => {
                let constant = self.pick(&["0", "0.3", "1", "1", "2", "math.huge"]);
                (self.pick(&["x", "y"]), order, constant.to_owned())
            }
            3..5 => (
                self.pick(&["n", "m"]),
                order,
                self.rng.i32(-1..=3).to_string(),
            ),
            5..8 => (
                self.pick(&["p", "q"]),
                equality,
                self.rng.bool().to_string(),
            ),
            8 if self.one_in(2) => ("x", order, "'y'".to_owned()),
            8 => ("n", order, "'m'".to_owned()),
            9 => ("p", equality, "'q'".to_owned()),
            _ => {
                let key = self.pick(&["inState", "notInState"]);
                return format!("{{ {key} = 'S{}' }}", self.any_state());
            }
        };
        format!("{{ '{left}', '{operator}', {right} }}")
    }
}
