//! Writes a machine of a game's size from a seed: as a `.fsm` file, and as the `match` that a
//! programmer would write for it. The build script uses this.
//!
//! States come in groups of four. Each has two or three transitions of its own, and its group has
//! one more. A transition needs two things: an input past a threshold, and another or a wait.

use std::fmt::Write;

const GROUP: usize = 4;
const INPUTS: usize = 8;

#[derive(Clone, Copy)]
enum Need {
    Below(usize, f32),
    Above(usize, f32),
    After(f32),
}

struct Transition {
    needs: [Need; 2],
    target: usize,
}

pub struct Machine {
    /// By state.
    own: Vec<Vec<Transition>>,
    /// By group.
    shared: Vec<Transition>,
}

impl Machine {
    pub fn new(states: usize, seed: u64) -> Self {
        let random = &mut fastrand::Rng::with_seed(seed);
        let groups = states / GROUP;
        let own = (0..states).map(|state| {
            let sibling = |step: usize| state / GROUP * GROUP + (state + step) % GROUP;
            let steps = 1..=random.usize(2..=3);
            steps
                .map(|step| Transition::new(sibling(step), true, random))
                .collect()
        });
        let own = own.collect();
        let shared = (0..groups).map(|group| {
            let other = (group + 1) % groups;
            Transition::new(other * GROUP + random.usize(..GROUP), false, random)
        });
        Self {
            own,
            shared: shared.collect(),
        }
    }

    pub fn fsm(&self) -> String {
        let mut text =
            "return {\ninitialState = 'G0',\nallow = { 'flicker', 'shadowed_transition' },\nparameters = {\n".to_owned();
        for input in 0..INPUTS {
            _ = writeln!(
                text,
                "{{ name = 'input{input}', type = 'float', default = 0.5 }},"
            );
        }
        text += "},\nstates = {\n";
        for (group, shared) in self.shared.iter().enumerate() {
            let (first, shared) = (group * GROUP, shared.lua());
            _ = writeln!(
                text,
                "G{group} = {{ initialState = 'S{first}', transitions = {{ {shared} }}, states = {{"
            );
            for state in first..first + GROUP {
                let own: String = self.own[state].iter().map(Transition::lua).collect();
                _ = writeln!(text, "S{state} = {{ transitions = {{ {own} }} }},");
            }
            text += "} },\n";
        }
        text + "},\n}\n"
    }

    /// An invocation of the benchmark's `contest!`, with the arms of the `match`.
    pub fn rust(&self, module: &str) -> String {
        let (mut states, mut arms) = (String::new(), String::new());
        for (state, own) in self.own.iter().enumerate() {
            let group = state / GROUP;
            _ = writeln!(
                states,
                "S{state} G{group}S{state} update_g{group}_s{state} {state},"
            );
            for transition in own.iter().chain([&self.shared[group]]) {
                let ([one, other], target) = (transition.needs.map(Need::rust), transition.target);
                _ = writeln!(arms, "S{state} if {one} && {other} => S{target},");
            }
        }
        format!("contest! {{ {module}; [{states}] |inputs, time| {{ {arms} }} }}\n")
    }
}

impl Transition {
    fn new(target: usize, may_wait: bool, random: &mut fastrand::Rng) -> Self {
        let first = random.usize(..INPUTS);
        let second = (first + random.usize(1..INPUTS)) % INPUTS;
        let mut past_threshold = |input: usize| {
            let margin = f32::from(random.u8(10..=30)) / 100.0;
            if random.bool() {
                Need::Below(input, margin)
            } else {
                Need::Above(input, 1.0 - margin)
            }
        };
        let mut needs = [past_threshold(first), past_threshold(second)];
        if may_wait && random.u8(..4) == 0 {
            needs[1] = Need::After(f32::from(random.u8(2..12)) / 4.0);
        }
        Self { needs, target }
    }

    fn lua(&self) -> String {
        let target = format!("to = 'S{}'", self.target);
        match self.needs {
            [need, Need::After(wait)] => format!(
                "{{ {target}, conditions = '{}', minimumTimeInState = {wait} }},",
                need.lua()
            ),
            [one, other] => format!(
                "{{ {target}, conditions = '{} and {}' }},",
                one.lua(),
                other.lua()
            ),
        }
    }
}

impl Need {
    fn lua(self) -> String {
        self.rust().replace("inputs[", "input").replace(']', "")
    }

    fn rust(self) -> String {
        match self {
            Self::Below(input, limit) => format!("inputs[{input}] < {limit:?}"),
            Self::Above(input, limit) => format!("inputs[{input}] > {limit:?}"),
            Self::After(wait) => format!("time >= {wait:?}"),
        }
    }
}
