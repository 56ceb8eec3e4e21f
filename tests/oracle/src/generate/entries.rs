//! Transitions and reactions.

use super::expressions::{Place, Type};
use super::parameters::EVENTS;
use super::{Generator, MACHINE, State, StateId, inline};

/// A list of transitions.
#[derive(Clone, Copy)]
enum List {
    AnyState(StateId),
    Transitions(StateId),
}

use List::{AnyState, Transitions};

impl Generator {
    /// These come first, since a `pop` needs to know what is pushed.
    pub(super) fn add_pushes(&mut self) {
        for _ in 0..self.pick(&[0, 1, 2, 3, 5]) {
            let list = self.any_list();
            let around = match list {
                AnyState(owner) => self.lineage(owner),
                Transitions(owner) => self.lineage(owner).split_off(1),
            };
            let level = self.pick(&around);
            let target = self.pick(&self.states[level].children.clone());
            let is_own = matches!(list, Transitions(it) if self.lineage(it).contains(&target));
            if !self.states[level].is_parallel && !is_own {
                self.states[target].is_pushed = true;
                self.add(list, format!("push = 'S{target}'"));
            }
        }
    }

    pub(super) fn add_transitions(&mut self) {
        let least = if self.is_layered {
            2
        } else {
            self.states.len()
        };
        let count = self.rng.usize(least..=2 * least);
        let mut lists = Vec::from_iter((0..count).map(|_| self.any_list()));
        // Regions get more to do, so that they often choose in the same update.
        let is_region = |it: &State| it.parent.is_some_and(|it| self.states[it].is_parallel);
        let in_regions = self
            .states
            .iter()
            .filter(|it| is_region(it))
            .flat_map(|it| &it.children);
        lists.extend(
            in_regions
                .filter(|&&it| !self.states[it].is_final)
                .map(|&it| Transitions(it)),
        );
        for list @ (AnyState(owner) | Transitions(owner)) in lists {
            let can_pop = self
                .lineage(owner)
                .iter()
                .any(|&it| self.states[it].is_pushed);
            let action = if can_pop && self.one_in(3) {
                "pop = true".to_owned()
            } else if self.computes("best", 6) {
                self.best(list)
            } else if self.wants("weights", 3) {
                self.weighted(list)
            } else {
                format!("to = 'S{}'", self.target(list))
            };
            self.add(list, action);
        }
    }

    fn any_list(&mut self) -> List {
        loop {
            let owner = self.rng.usize(..self.states.len());
            let state = self.states[owner].clone();
            if owner == MACHINE || (!state.children.is_empty() && self.one_in(2)) {
                return AnyState(owner);
            } else if !state.is_final {
                return Transitions(owner);
            }
        }
    }

    /// Most targets are near, or regions would seldom move together.
    fn target(&mut self, list: List) -> StateId {
        let level = match list {
            _ if self.one_in(6) => return self.any_state(),
            AnyState(owner) => owner,
            Transitions(owner) => self.lineage(owner)[1],
        };
        self.pick(&self.states[level].children.clone())
    }

    /// A table of different targets, with a weight or a score for each.
    fn targets(&mut self, list: List, is_computed: bool) -> Vec<String> {
        let (mut targets, mut table) = (Vec::new(), Vec::new());
        for _ in 0..self.rng.u8(2..=5) {
            let target = self.target(list);
            let amount = match targets.len() {
                _ if is_computed && !self.one_in(3) => self.quoted(Type::Float, Place::Reading),
                1.. if self.one_in(8) => "0".to_owned(),
                _ => self.pick(&[1.0, 1.0, 2.0, 0.3, 7.0]).to_string(),
            };
            if !targets.contains(&target) {
                targets.push(target);
                table.push(format!("S{target} = {amount}"));
            }
        }
        table
    }

    fn weighted(&mut self, list: List) -> String {
        let is_computed = self.computes("computed weights", 2);
        let targets = self.targets(list, is_computed);
        let mut keys = format!("to = {}", inline(&targets));
        let is_drawn = targets.iter().filter(|it| !it.ends_with("= 0")).count() > 1;
        if is_drawn && self.computes("maxInARow", 2) {
            keys += &format!(", maxInARow = {}", self.pick(&[1, 1, 2, 3]));
        }
        keys
    }

    fn best(&mut self, list: List) -> String {
        let mut keys = format!("best = {}", inline(&self.targets(list, true)));
        if self.one_in(2) {
            keys += &format!(
                ", inertia = {}",
                self.pick(&["0.15", "1", "'y'", "'gap / 2'"])
            );
        }
        keys
    }

    fn add(&mut self, list: List, action: String) {
        let (AnyState(owner) | Transitions(owner)) = list;
        let can_reenter = matches!(list, AnyState(_)) && !action.starts_with("best");
        let mut keys = [vec![action], self.requirements(false), self.effects()].concat();
        if owner != MACHINE && self.can_be_done(owner) && self.one_in(2) {
            keys.push("whenDone = true".to_owned());
        }
        if can_reenter && self.wants("reenter", 4) {
            keys.push("reenter = true".to_owned());
        }
        let entries = match list {
            AnyState(_) => &mut self.states[owner].any_state,
            Transitions(_) => &mut self.states[owner].transitions,
        };
        entries.insert(self.rng.usize(..=entries.len()), inline(&keys));
    }

    fn can_be_done(&self, id: StateId) -> bool {
        let mut children = self.states[id].children.iter();
        match self.states[id].is_parallel {
            true => children.any(|&region| self.can_be_done(region)),
            false => children.any(|&child| self.states[child].is_final),
        }
    }

    pub(super) fn reaction(&mut self) -> String {
        inline(&[self.requirements(true), self.some_effects()].concat())
    }

    fn effects(&mut self) -> Vec<String> {
        let set = self.computes("set", 3).then(|| self.set());
        let emit = self.wants("emit", 4).then(|| self.emit());
        set.into_iter().chain(emit).collect()
    }

    pub(super) fn some_effects(&mut self) -> Vec<String> {
        match self.rng.u8(..3) {
            0 => vec![self.set()],
            1 => vec![self.emit()],
            _ => vec![self.set(), self.emit()],
        }
    }

    fn emit(&mut self) -> String {
        format!("emit = '{}'", self.pick(&EVENTS))
    }

    fn set(&mut self) -> String {
        let mut names = ["x", "y", "n", "m", "p", "q", "mood", "fuse", "t", "hit"];
        self.rng.shuffle(&mut names);
        let count = self.pick(&[1, 1, 2, 3]);
        let assignments = names[..count].iter().map(|&name| {
            let value = match name {
                "x" | "y" | "fuse" => self.quoted(Type::Float, Place::Set),
                "n" | "m" => self.quoted(Type::Int, Place::Set),
                "p" | "q" => self.quoted(Type::Bool, Place::Set),
                "mood" => self.quoted(Type::Mood, Place::Set),
                _ => "true".to_owned(),
            };
            format!("{name} = {value}")
        });
        format!("set = {}", inline(&Vec::from_iter(assignments)))
    }

    pub(super) fn rates(&mut self) -> String {
        let names = self.pick(&[&["x"][..], &["y"], &["y", "x"]]);
        let rates = names.iter().map(|name| match self.rng.u8(..3) {
            0 => format!("{name} = {}", self.quoted(Type::Float, Place::Reading)),
            _ => format!(
                "{name} = {}",
                self.pick(&["-0.7", "1", "'y - x'", "'1 - y'"])
            ),
        });
        inline(&Vec::from_iter(rates))
    }
}
