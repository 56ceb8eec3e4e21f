//! What the names in a snapshot stand for today. A present name wins over a former one.

use alloc::collections::BTreeMap;
use alloc::string::String;

use crate::{Label, Plan, Slot, StateId};

pub(super) struct Names<'a> {
    plan: &'a Plan,
    states: BTreeMap<&'a str, StateId>,
    params: BTreeMap<&'a str, Slot>,
}

impl<'a> Names<'a> {
    pub(super) fn of(plan: &'a Plan) -> Self {
        Self {
            plan,
            states: by_key(plan, plan.states().map(|id| (id, plan.get(id).label))),
            params: by_key(plan, plan.params().map(|(slot, it)| (slot, it.label))),
        }
    }

    pub(super) fn param(&self, saved: &str) -> Option<Slot> {
        self.params.get(saved).copied()
    }

    /// The state that had this path. One that names no former path goes where its parent went.
    pub(super) fn state(&self, saved: &str) -> Option<StateId> {
        let (mut moved, mut read, mut found) = (String::new(), 0, None);
        for name in saved.split('.') {
            read += name.len();
            moved.push_str(name);
            let by = |path: &str| self.states.get(path).copied();
            found = by(&saved[..read]).or_else(|| by(&moved));
            if let Some(state) = found {
                moved.replace_range(.., self.path(state));
            }
            read += 1;
            moved.push('.');
        }
        found
    }

    /// The path by which a snapshot knows `state`.
    pub(super) fn path(&self, state: StateId) -> &'a str {
        self.plan.text(self.plan.get(state).label.key)
    }

    /// `text`, with today's name for each word that stands for a state or a parameter.
    pub(super) fn translate(&self, text: &str) -> String {
        let is_break = |it: char| it.is_ascii() && !it.is_alphanumeric() && !"._".contains(it);
        let mut translated = String::new();
        for piece in text.split_inclusive(is_break) {
            let word = piece.trim_end_matches(is_break);
            let param = |slot| self.plan.text(self.plan.param(slot).label.key);
            let state = || self.state(word).map(|state| self.path(state));
            translated.push_str(self.param(word).map(param).or_else(state).unwrap_or(word));
            translated.push_str(&piece[word.len()..]);
        }
        translated
    }
}

fn by_key<T: Copy>(
    plan: &Plan,
    labelled: impl Iterator<Item = (T, Label)> + Clone,
) -> BTreeMap<&str, T> {
    let mut by_key = BTreeMap::new();
    for (item, label) in labelled.clone() {
        by_key.extend(plan.list(label.formerly).map(|key| (plan.text(key), item)));
    }
    by_key.extend(labelled.map(|(item, label)| (plan.text(label.key), item)));
    by_key
}
