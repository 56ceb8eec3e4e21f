//! Random valid machines, with so few parameters and constants that mistakes are common.

use fastrand::Rng;
use fsm_oracle::Keys;

/// Constants for floats. Two of them are neighbours.
const FLOATS: [f32; 6] = [0.0, 1.0, 1.0f32.next_up(), 2.0, 3.0, f32::INFINITY];
/// Constants for ints.
const INTS: [i32; 5] = [0, 1, 2, 3, i32::MAX];

const MORE_PARAMETERS: &str = "{ name = 'e', type = 'enum', values = { 'A', 'B' } }, \
    { name = 'k', type = 'timer' }, { name = 'b', type = 'trigger', buffer = 0.5 }, \
    { name = 'r', type = 'float', min = 0, max = 2 }, ";
const FORMULAS: &str = "formulas = { low = 'x < 1', sum = 'x + y' },\n";
/// Conditions and writes that meet often, for a machine that computes.
const TESTS: &str = "p or q; not (p and low); low; not low; sum < 1; sum >= 1; e == A; e > A; \
    k == 0; k > 0; r < 1; r >= 1; r > 2; n < x; n % 2 == 0; p == low; inState(S1) or q";
const TRIGGERS: &str = "b; not b; not t; t or p; t and p; t and k == 0; t and e == A";
const WRITES: &str = "p = false; p = 'not p'; x = 2; n = 'n + 1'; k = 1; e = 'B'; r = 5; t = true";

/// The text of a `.fsm` file.
pub fn generate(seed: u64, keys: Keys) -> String {
    let mut generator = Generator {
        rng: Rng::with_seed(seed),
        computes: keys == Keys::Computing,
        states: Vec::new(),
    };
    generator.grow(None, 0);
    generator.add_pushes();
    generator.add_others();
    let (mut parameters, mut formulas) = (String::new(), "");
    if generator.computes {
        generator.add_writes();
        (parameters, formulas) = (MORE_PARAMETERS.to_owned(), FORMULAS);
    }
    for (kind, names) in [
        ("float", "xy"),
        ("int", "nm"),
        ("bool", "pq"),
        ("trigger", "tu"),
    ] {
        for name in names.chars() {
            parameters += &format!("{{ name = '{name}', type = '{kind}' }}, ");
        }
    }
    format!(
        "return {{\nparameters = {{ {parameters}}},\n{formulas}{}}}",
        generator.text(0)
    )
}

/// State `i` is called `Si`, and state 0 is the machine.
#[derive(Default)]
struct State {
    parent: Option<usize>,
    children: Vec<usize>,
    is_parallel: bool,
    is_final: bool,
    is_pushed: bool,
    any_state: Vec<String>,
    transitions: Vec<String>,
    /// Its `reactions`, `rates` and so on.
    doings: String,
}

struct Generator {
    rng: Rng,
    computes: bool,
    states: Vec<State>,
}

impl Generator {
    fn one_in(&mut self, chances: u32) -> bool {
        self.rng.u32(..chances) == 0
    }

    fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.rng.usize(..items.len())]
    }

    fn any(&mut self) -> usize {
        self.rng.usize(1..self.states.len())
    }

    fn lineage(&self, state: usize) -> Vec<usize> {
        std::iter::successors(Some(state), |&it| self.states[it].parent).collect()
    }

    fn grow(&mut self, parent: Option<usize>, depth: usize) -> usize {
        let id = self.states.len();
        let is_region = parent.is_some_and(|it| self.states[it].is_parallel);
        let has_children = depth == 0 || (depth < 4 && id < 12 && self.one_in(4) != is_region);
        let state = State {
            parent,
            is_parallel: has_children && depth > 0 && self.one_in(3),
            is_final: !has_children && !is_region && id > 1 && self.one_in(8),
            ..State::default()
        };
        self.states.push(state);
        if has_children {
            let count = self.rng.usize(2..=3);
            self.states[id].children = (0..count).map(|_| self.grow(Some(id), depth + 1)).collect();
        }
        id
    }

    /// A random list to write in: its owner, and whether it is `anyState`.
    fn list(&mut self) -> (usize, bool) {
        loop {
            let owner = self.rng.usize(..self.states.len());
            if !self.states[owner].is_final {
                let has_children = !self.states[owner].children.is_empty();
                return (owner, owner == 0 || (has_children && self.one_in(2)));
            }
        }
    }

    fn add_pushes(&mut self) {
        for _ in 0..self.pick(&[0, 2, 6]) {
            let ((owner, is_any), target) = (self.list(), self.any());
            let (level, lineage) = (self.states[target].parent.unwrap(), self.lineage(owner));
            if !self.states[level].is_parallel
                && lineage.contains(&level)
                && (is_any || (level != owner && !lineage.contains(&target)))
            {
                self.states[target].is_pushed = true;
                self.add(owner, is_any, format!("push = 'S{target}'"));
            }
        }
    }

    fn add_others(&mut self) {
        for _ in 0..self.rng.usize(3..=2 * self.states.len()) {
            let (owner, is_any) = self.list();
            let is_covering = self
                .lineage(owner)
                .iter()
                .any(|&it| self.states[it].is_pushed);
            let level = self.states[owner]
                .parent
                .filter(|_| !is_any)
                .unwrap_or(owner);
            let (near, far) = (self.pick(&self.states[level].children.clone()), self.any());
            let action = match self.rng.u32(..10) {
                0..3 if is_covering => "pop = true".to_owned(),
                3 if near != far => format!("to = {{ S{near} = 1, S{far} = 1 }}"),
                4..7 => format!("to = 'S{far}'"),
                7 if self.computes && near != far && self.one_in(2) => {
                    let key = if is_any { "to" } else { "best" };
                    format!("{key} = {{ S{near} = 'x', S{far} = 'r' }}")
                }
                _ => format!("to = 'S{near}'"),
            };
            self.add(owner, is_any, action);
        }
    }

    fn add(&mut self, owner: usize, is_any: bool, action: String) {
        let count = self.pick(&[0, 1, 1, 1, 1, 1, 2, 2, 3]);
        let mut conditions: Vec<String> = (0..count).map(|_| self.condition()).collect();
        let mut keys = vec![action];
        if self.computes && self.one_in(4) {
            conditions.push(format!("'{}'", self.one_of(TRIGGERS)));
        } else if self.one_in(6) {
            conditions.push(self.pick(&["{ 't' }", "{ 'u' }"]).to_owned());
        } else if count > 0 && self.one_in(6) {
            keys.push(format!("heldFor = {}", self.wait()));
        }
        keys.push(format!("conditions = {{ {} }}", conditions.join(", ")));
        if self.computes && self.one_in(5) {
            keys.push(format!("set = {{ {} }}", self.one_of(WRITES)));
        }
        if self.computes && count > 0 && self.one_in(6) {
            keys.push(
                self.one_of("chance = 0.5; every = 0.5; maximumTimeInState = 1")
                    .to_owned(),
            );
        }
        let has_children = !self.states[owner].children.is_empty();
        let extras = [
            (
                self.one_in(6),
                format!("minimumTimeInState = {}", self.wait()),
            ),
            (self.one_in(12), format!("cooldown = {}", self.wait())),
            (self.one_in(16), "once = true".to_owned()),
            (self.one_in(8) && has_children, "whenDone = true".to_owned()),
            (self.one_in(6) && is_any, "reenter = true".to_owned()),
        ];
        keys.extend(
            extras
                .into_iter()
                .filter_map(|(wanted, key)| wanted.then_some(key)),
        );
        let state = &mut self.states[owner];
        let list = if is_any {
            &mut state.any_state
        } else {
            &mut state.transitions
        };
        list.insert(
            self.rng.usize(..=list.len()),
            format!("{{ {} }},\n", keys.join(", ")),
        );
    }

    fn add_writes(&mut self) {
        for id in 0..self.states.len() {
            let (write, trigger, test) = (
                self.one_of(WRITES),
                self.one_of(TRIGGERS),
                self.one_of(TESTS),
            );
            self.states[id].doings = match self.rng.u32(..16) {
                _ if self.states[id].is_final => continue,
                0 if id > 0 => format!("onEnter = {{ set = {{ {write} }} }},\n"),
                1 => "rates = { x = 20 },\n".to_owned(),
                2 => {
                    format!("reactions = {{ {{ conditions = '{test}', set = {{ {write} }} }} }},\n")
                }
                3..7 => format!(
                    "reactions = {{ {{ conditions = '{trigger}', set = {{ {write} }} }} }},\n"
                ),
                _ => continue,
            };
        }
    }

    fn one_of(&mut self, list: &'static str) -> &'static str {
        self.pick(&Vec::from_iter(list.split("; ")))
    }

    fn wait(&mut self) -> &'static str {
        match self.computes && self.one_in(6) {
            true => "'r'",
            false => self.one_of("0; 1e-7; 0.002; 0.5; 0.5; 1"),
        }
    }

    fn condition(&mut self) -> String {
        if self.computes && self.one_in(2) {
            return format!("'{}'", self.one_of(TESTS));
        }
        let operator = self.pick(&["<", "<=", ">", ">=", "==", "~="]);
        let equality = self.pick(&["==", "~="]);
        let (float, int, flag) = self.pick(&[('x', 'n', 'p'), ('x', 'n', 'p'), ('y', 'm', 'q')]);
        match self.rng.u32(..16) {
            0..4 => {
                let constant = f64::from(self.pick(&FLOATS))
                    .to_string()
                    .replace("inf", "math.huge");
                format!("{{ '{float}', '{operator}', {constant} }}")
            }
            4..7 => format!("{{ '{int}', '{operator}', {} }}", self.pick(&INTS)),
            7..10 => format!("{{ '{flag}', '{equality}', true }}"),
            10 => format!("{{ '{float}', '{operator}', 'y' }}"),
            11 => format!("{{ '{int}', '{operator}', 'm' }}"),
            12 => format!("{{ '{flag}', '{equality}', 'q' }}"),
            13 => format!("{{ inState = 'S{}' }}", self.any()),
            _ => format!("{{ notInState = 'S{}' }}", self.any()),
        }
    }

    fn text(&mut self, id: usize) -> String {
        let history = self.pick(&["shallow", "deep", "", "", ""]);
        let state = &self.states[id];
        let mut text = state.doings.clone();
        for (key, list) in [
            ("anyState", &state.any_state),
            ("transitions", &state.transitions),
        ] {
            if !list.is_empty() {
                text += &format!("{key} = {{\n{}}},\n", list.concat());
            }
        }
        let Some(first) = state.children.first() else {
            return text
                + if state.is_final {
                    "final = true,\n"
                } else {
                    ""
                };
        };
        if id > 0 && (history == "deep" || (history == "shallow" && !state.is_parallel)) {
            text += &format!("history = '{history}',\n");
        }
        text += &match state.is_parallel {
            true => "parallel = true, states = {\n".to_owned(),
            false => format!("initialState = 'S{first}', states = {{\n"),
        };
        for child in state.children.clone() {
            text += &format!("S{child} = {{\n{}}},\n", self.text(child));
        }
        text + "},\n"
    }
}
