//! What the warnings claim about random machines is so when the interpreter runs them.

use std::collections::HashMap;
use std::ops::Range;

use fastrand::Rng;
use fsm_compiler::diagnostic::{Diagnostic, Severity};
use fsm_compiler::lint::{Lint, lint};
use fsm_compiler::lower::lower;
use fsm_compiler::model::{Kind, Machine};
use fsm_table::{Definition, Instance, State, Value};

use super::generator::{FLOATS, INTS, generate};
use super::load;

/// The shortest update that the clocks can tell from none.
const INSTANT: f32 = 1.0 / 720_000.0;

#[test]
fn warnings_are_true() {
    assert_true(0..200);
}

#[test]
#[ignore = "takes several seconds"]
fn warnings_are_true_of_many_more_machines() {
    assert_true(200..1_000);
}

fn assert_true(seeds: Range<u64>) {
    let mut met: HashMap<Lint, usize> = HashMap::new();
    for seed in seeds {
        let source = generate(seed);
        let machine = load(&source).machine.unwrap();
        let definition = Definition::load(&lower(&machine, &|_| String::new()).to_bytes()).unwrap();
        let mut trial = Trial {
            machine: &machine,
            definition: &definition,
            rng: Rng::with_seed(seed),
            taken: vec![false; machine.transitions.len()],
            entered: Entered(Vec::new()),
        };
        trial.play(Control::InputsOnly);
        let entered = std::mem::take(&mut trial.entered.0);
        trial.play(Control::Full);
        for warning in lint(&machine) {
            let Severity::Warning(kind) = warning.severity else {
                panic!("{warning:?} is not a warning");
            };
            let is_true = match kind {
                Lint::ContradictoryConditions | Lint::ShadowedTransition | Lint::NeverDone => {
                    dead_transitions(&machine, &warning)
                        .iter()
                        .all(|&it| !trial.taken[it])
                }
                Lint::UnreachableState => !entered.contains(&trial.state(names(&warning)[0])),
                Lint::Flicker => trial.flickers(&warning),
                _ => continue,
            };
            assert!(is_true, "seed {seed}: {warning:#?}\n{source}");
            *met.entry(kind).or_default() += 1;
        }
    }
    assert!(
        met.len() == 5 && met.values().all(|&count| count >= 10),
        "{met:?}"
    );
}

/// The numbers of the transitions that `warning` says are never taken.
fn dead_transitions(machine: &Machine, warning: &Diagnostic) -> Vec<usize> {
    let others = warning
        .related
        .iter()
        .filter(|(_, label)| label == "never taken either");
    let spans = others.map(|&(span, _)| span).chain([warning.span]);
    let number = |span| {
        let mut transitions = machine.transitions.iter();
        transitions
            .position(|it| it.span == span || it.when_done == Some(span))
            .unwrap()
    };
    spans.map(number).collect()
}

/// What stands in backticks in the message.
fn names(warning: &Diagnostic) -> Vec<&str> {
    warning.message.split('`').skip(1).step_by(2).collect()
}

#[derive(Clone, Copy, PartialEq)]
enum Control {
    InputsOnly,
    /// The game also forces, pushes and pops states.
    Full,
}

/// Every state that is entered, even for part of an update.
struct Entered(Vec<State>);

impl fsm_table::Behavior for Entered {
    fn enter(&mut self, state: State, _: &mut fsm_table::Context) {
        self.0.push(state);
    }
}

struct Trial<'a> {
    machine: &'a Machine,
    definition: &'a Definition,
    rng: Rng,
    taken: Vec<bool>,
    entered: Entered,
}

impl Trial<'_> {
    fn state(&self, path: &str) -> State {
        self.definition.state(path).unwrap()
    }

    fn play(&mut self, control: Control) {
        let mut agent = Instance::with_seed(self.definition, self.rng.u64(..));
        let states: Vec<State> = self.definition.states().collect();
        for _ in 0..300 {
            self.change_inputs(&mut agent);
            let (state, log) = (
                self.rng.choice(&states).copied().unwrap(),
                &mut self.entered,
            );
            match (self.rng.u32(..20), control) {
                (0, _) => agent.stop(log),
                (1..6, Control::Full) => agent.force_state(state, log).unwrap(),
                (6..9, Control::Full) => _ = agent.push_state(state, log),
                (9, Control::Full) => _ = agent.pop_state(state, log),
                _ => {}
            }
            let dt = self.rng.choice([0.0, INSTANT, 0.25, 0.5, 2.0]).unwrap();
            let taken = match self.rng.u32(..6) {
                0 => agent.settle(dt, log),
                _ => agent.update(dt, log),
            };
            for transition in taken {
                self.taken[transition.rule() as usize] = true;
            }
        }
    }

    fn change_inputs(&mut self, agent: &mut Instance) {
        let rng = &mut self.rng;
        for (declared, param) in self.machine.parameters.iter().zip(self.definition.params()) {
            if rng.u32(..3) > 0 {
                continue;
            }
            let (float, int) = (rng.choice(FLOATS).unwrap(), rng.choice(INTS).unwrap());
            let floats = [
                float,
                float,
                float.next_up(),
                float.next_down(),
                -float,
                f32::NAN,
            ];
            match declared.kind {
                Kind::Float | Kind::Timer => agent.set(param, rng.choice(floats).unwrap()),
                Kind::Int | Kind::Enum => agent.set(param, int.wrapping_add(rng.i32(-1..=1))),
                Kind::Bool => agent.set(param, rng.bool()),
                Kind::Trigger => agent.fire(param),
            }
            .unwrap();
        }
    }

    /// Follows the message as a designer would: sets its values, and watches its two states.
    fn flickers(&self, warning: &Diagnostic) -> bool {
        let mut agent = Instance::new(self.definition);
        let pieces: Vec<&str> = warning.message.split('`').collect();
        for setting in pieces[5..].chunks(2) {
            let param = self.definition.param(setting[0]).unwrap();
            let text = setting[1].split([' ', ',']).nth(2).unwrap();
            let value = match agent.get(param).unwrap() {
                Value::Float(_) => Value::Float(text.parse().unwrap()),
                Value::Int(_) => Value::Int(text.parse().unwrap()),
                _ => Value::Bool(text.parse().unwrap()),
            };
            agent.set(param, value).unwrap();
        }
        let states = [self.state(pieces[1]), self.state(pieces[3])];
        agent.force_state(states[0], &mut ()).unwrap();
        (1..=12).all(|update| {
            agent.update(1.0 / 60.0, &mut ());
            agent.is_in(states[update % 2]) && !agent.is_in(states[1 - update % 2])
        })
    }
}
