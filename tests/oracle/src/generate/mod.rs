//! Random valid machines, as the text of `.fsm` files.

mod entries;
mod expressions;
mod parameters;
mod requirements;

use std::collections::BTreeMap;
use std::fmt::{self, Display, Formatter};

use fastrand::Rng;
use fsm_lua::Loaded;

use crate::script::pick;

/// How much of the format a random machine may use.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Keys {
    /// States and transitions, with conditions as tables and every number fixed.
    Plain,
    /// Also expressions, writes, reactions, and all that goes with them.
    Computing,
}

/// A random machine. It prints as its name and its text, for the message of a failure.
pub struct Sample {
    /// What it was made from, as in `plain_7.fsm` for the seed 7.
    pub file_name: String,
    /// Its file.
    pub text: String,
}

impl Sample {
    /// Checks it, and panics if it has an error.
    pub fn load(&self) -> Loaded {
        let file = fsm_lua::load_source(self.file_name.as_ref(), self.text.as_bytes(), &[]);
        let errors = file
            .reports
            .iter()
            .filter(|it| it.level != fsm_lua::Level::Warning);
        let errors = String::from_iter(errors.map(|it| it.rendered.to_string()));
        assert!(file.machine.is_some(), "{self}\n{errors}");
        file
    }
}

impl Display for Sample {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        write!(f, "-- {}\n{}", self.file_name, self.text)
    }
}

/// The machine of this seed.
pub fn generate(seed: u64, keys: Keys) -> Sample {
    let mut generator = Generator {
        rng: Rng::with_seed(seed),
        keys,
        is_layered: seed % 4 == 1,
        habits: BTreeMap::new(),
        states: vec![State::default()],
    };
    if generator.is_layered {
        generator.grow_layers();
    } else {
        let depth = generator.pick(&[1, 2, 3, 3, 4, 4]);
        generator.grow_children(MACHINE, depth);
    }
    generator.add_pushes();
    generator.add_transitions();
    let lines = [generator.declarations(), generator.state_keys(MACHINE)].concat();
    Sample {
        file_name: format!("{keys:?}_{seed}.fsm").to_lowercase(),
        text: format!("return {}\n", block(&lines)),
    }
}

/// State 3 is called `S3`.
type StateId = usize;

const MACHINE: StateId = 0;

#[derive(Clone, Default)]
struct State {
    parent: Option<StateId>,
    children: Vec<StateId>,
    is_parallel: bool,
    is_final: bool,
    is_pushed: bool,
    any_state: Vec<String>,
    transitions: Vec<String>,
}

struct Generator {
    rng: Rng,
    keys: Keys,
    /// Whether it starts in busy regions, which chance alone seldom arranges.
    is_layered: bool,
    /// Whether this machine uses a key at all. A back end has short cuts for machines that do not.
    habits: BTreeMap<&'static str, bool>,
    states: Vec<State>,
}

impl Generator {
    fn one_in(&mut self, times: u32) -> bool {
        self.rng.u32(..times) == 0
    }

    fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        pick(&mut self.rng, items)
    }

    /// Whether to write `key` here.
    fn wants(&mut self, key: &'static str, one_in: u32) -> bool {
        let is_habit = !self.one_in(4);
        *self.habits.entry(key).or_insert(is_habit) && self.one_in(one_in)
    }

    /// The same, for what only a computing machine has.
    fn computes(&mut self, key: &'static str, one_in: u32) -> bool {
        self.keys == Keys::Computing && self.wants(key, one_in)
    }

    fn any_state(&mut self) -> StateId {
        self.rng.usize(1..self.states.len())
    }

    /// `state`, and every state around it.
    fn lineage(&self, state: StateId) -> Vec<StateId> {
        std::iter::successors(Some(state), |&it| self.states[it].parent).collect()
    }

    /// Adds a state, with at most `depth` levels inside it.
    fn grow(&mut self, parent: StateId, depth: u32) {
        let id = self.add_child(parent);
        let is_region = self.states[parent].is_parallel;
        if depth == 0 || id > 14 || self.one_in(if is_region { 6 } else { 2 }) {
            let rarity = if parent == MACHINE { 12 } else { 4 };
            self.states[id].is_final = !is_region && self.wants("final", rarity);
        } else {
            self.states[id].is_parallel = self.wants("parallel", if is_region { 5 } else { 2 });
            self.grow_children(id, depth);
        }
    }

    fn grow_children(&mut self, parent: StateId, depth: u32) {
        for _ in 0..self.pick(&[1, 2, 2, 2, 3, 3, 3, 4]) {
            self.grow(parent, depth - 1);
        }
    }

    /// Makes a machine of one parallel state, and perhaps one more state to leave it for.
    fn grow_layers(&mut self) {
        let layers = self.add_child(MACHINE);
        self.states[layers].is_parallel = true;
        for _ in 0..self.rng.u8(2..=3) {
            let region = self.add_child(layers);
            for _ in 0..self.rng.u8(2..=3) {
                let depth = self.pick(&[0, 0, 1]);
                self.grow(region, depth);
            }
        }
        if self.one_in(2) {
            self.add_child(MACHINE);
        }
    }

    fn add_child(&mut self, parent: StateId) -> StateId {
        let child = self.states.len();
        self.states.push(State {
            parent: Some(parent),
            ..State::default()
        });
        self.states[parent].children.push(child);
        child
    }

    fn state_keys(&mut self, id: StateId) -> Vec<String> {
        let state = self.states[id].clone();
        let mut keys = Vec::new();
        if state.is_final {
            keys.push("final = true".to_owned());
        } else if state.is_parallel {
            keys.push("parallel = true".to_owned());
        } else if !state.children.is_empty() {
            keys.push(format!("initialState = 'S{}'", self.pick(&state.children)));
        }
        if id != MACHINE && !state.children.is_empty() && self.wants("history", 2) {
            let is_deep = state.is_parallel || self.one_in(2);
            keys.push(format!(
                "history = '{}'",
                if is_deep { "deep" } else { "shallow" }
            ));
        }
        for key in ["onEnter", "onExit"] {
            if id != MACHINE && self.computes(key, 4) {
                keys.push(format!("{key} = {}", inline(&self.some_effects())));
            }
        }
        if self.computes("rates", 4) {
            keys.push(format!("rates = {}", self.rates()));
        }
        let mut reactions = Vec::new();
        while !state.is_final && self.computes("reactions", 3) {
            reactions.push(self.reaction());
        }
        let children = (state.children.iter())
            .map(|&child| format!("S{child} = {}", block(&self.state_keys(child))));
        for (key, list) in [
            ("states", children.collect()),
            ("anyState", state.any_state),
            ("reactions", reactions),
            ("transitions", state.transitions),
        ] {
            if !list.is_empty() {
                keys.push(format!("{key} = {}", block(&list)));
            }
        }
        keys
    }
}

/// A table on one line.
fn inline(items: &[String]) -> String {
    format!("{{ {} }}", items.join(", "))
}

/// A table with a line for each item.
fn block(items: &[String]) -> String {
    let lines = items
        .iter()
        .map(|item| format!("  {},\n", item.replace('\n', "\n  ")));
    format!("{{\n{}}}", String::from_iter(lines))
}
