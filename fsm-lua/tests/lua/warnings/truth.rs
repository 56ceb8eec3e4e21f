//! What the warnings claim about random machines is so when they run.
//!
//! The oracle runs them, and the conformance tests hold every executor to the oracle.

use std::collections::HashMap;
use std::ops::Range;

use fsm_compiler::diagnostic::{Diagnostic, Severity};
use fsm_compiler::lint::{Lint, lint};
use fsm_compiler::model::{Event, EventId, Kind, Machine, ParameterId, StateId};
use fsm_compiler::syntax::Span;
use fsm_oracle::{Agent, Command, Game, Input, Keys, Occasion, Oracle, Value, script};

use super::{generator, load};

#[test]
fn warnings_are_true() {
    assert_true(0..60, 1);
}

#[test]
#[ignore = "takes a minute"]
fn warnings_are_true_of_many_more_machines() {
    assert_true(60..260, 2);
}

/// Each kind of claim must come up at least `often` times.
fn assert_true(seeds: Range<u64>, often: usize) {
    let mut met: HashMap<(&str, Lint), usize> = HashMap::new();
    for seed in seeds {
        let computing = fsm_oracle::generate(seed, Keys::Computing).text;
        for (keys, source) in [
            ("plain", generator::generate(seed, Keys::Plain)),
            ("computing", generator::generate(seed, Keys::Computing)),
            ("computing", computing),
        ] {
            let machine = load(&source).machine.unwrap();
            let trial = Trial::of(&machine, seed);
            for warning in lint(&machine) {
                let Severity::Warning(kind) = warning.severity else {
                    panic!("{warning:?} is not a warning");
                };
                if let Some(is_true) = trial.judge(kind, &warning) {
                    assert!(is_true, "seed {seed}: {warning:#?}\n{source}");
                    *met.entry((keys, kind)).or_default() += 1;
                }
            }
        }
    }
    let everywhere = [
        Lint::ContradictoryConditions,
        Lint::ShadowedTransition,
        Lint::NeverDone,
        Lint::UnreachableState,
        Lint::Flicker,
        Lint::NegligibleWait,
        Lint::AlreadyEntered,
        Lint::StarvedTransition,
        Lint::RestartedRegions,
    ];
    let wanted = everywhere
        .into_iter()
        .flat_map(|it| [("plain", it), ("computing", it)]);
    for claim in wanted.chain([("computing", Lint::BlockingReaction)]) {
        assert!(
            met.get(&claim) >= Some(&often),
            "too few of {claim:?} in {met:?}"
        );
    }
}

/// A machine in which each entry emits an event of its own, and what it did in random runs.
struct Trial {
    machine: Machine,
    /// By event: the entry that emits it.
    entries: Vec<Span>,
    /// The steps of a game that never picks a state.
    left_alone: Vec<Step>,
    /// The steps of a game that also forces, pushes and pops states.
    steered: Vec<Step>,
}

struct Step {
    command: Command,
    occasions: Vec<Occasion>,
}

impl Trial {
    fn of(machine: &Machine, seed: u64) -> Self {
        let mut machine = machine.clone();
        for state in &mut machine.states {
            (state.on_enter.emit, state.on_exit.emit) = (None, None);
        }
        let transitions = machine
            .transitions
            .iter_mut()
            .map(|it| (it.span, &mut it.effects));
        let reactions = machine
            .reactions
            .iter_mut()
            .map(|it| (it.span, &mut it.effects));
        let mut entries = Vec::new();
        for (span, effects) in transitions.chain(reactions) {
            effects.emit = Some(EventId(entries.len()));
            entries.push(span);
        }
        machine.events = vec![Event::default(); entries.len()];
        let commands = script(&machine, seed, 500);
        let inputs = commands.iter().filter(|it| {
            !matches!(
                it,
                Command::Force(_) | Command::Push(_) | Command::Pop(_) | Command::Clear
            )
        });
        Self {
            left_alone: play(&mut Oracle::new(&machine), &machine, inputs.copied()),
            steered: play(&mut Oracle::new(&machine), &machine, commands),
            machine,
            entries,
        }
    }

    /// Whether the claim of `warning` held, if it is one that a random run can refute.
    fn judge(&self, kind: Lint, warning: &Diagnostic) -> Option<bool> {
        let says = |words: &str| warning.message.contains(words);
        let names: Vec<&str> = warning.message.split('`').skip(1).step_by(2).collect();
        let mut updates = self
            .steps()
            .filter(|it| matches!(it.command, Command::Update(_)));
        Some(match kind {
            // A `settle` drops a transition that comes up again, which lets a later region through.
            Lint::StarvedTransition if says("never taken: an earlier region") => {
                !updates.any(|it| it.has(self.taking(warning.span)))
            }
            _ if says("never taken") || says("never runs") || kind == Lint::NeverDone => {
                let others = warning
                    .related
                    .iter()
                    .filter(|it| it.1 == "never taken either");
                let mut dead = others.map(|it| it.0).chain([warning.span]);
                dead.all(|span| !self.steps().any(|it| it.has(self.taking(span))))
            }
            _ if says("swap on every update") => {
                let pair = [names[0], names[1]].map(|it| self.state(it));
                let steps = self.follow_example(warning, &pair[..1])?;
                (0..).zip(steps).all(|(update, step)| {
                    let (from, to) = (pair[update % 2], pair[1 - update % 2]);
                    (step.has(Occasion::Exit(from)) || step.has(Occasion::Pause(from)))
                        && (step.has(Occasion::Enter(to)) || step.has(Occasion::Resume(to)))
                })
            }
            Lint::StarvedTransition => {
                let owners = [warning.span, warning.related[0].0].map(|span| {
                    let mut transitions = self.machine.transitions.iter();
                    transitions.find(|it| it.span == span).unwrap().owner
                });
                let steps = self.follow_example(warning, &owners)?;
                let is_busy = |it: &&Step| {
                    warning
                        .related
                        .iter()
                        .any(|step| it.has(self.taking(step.0)))
                };
                !steps
                    .iter()
                    .take_while(is_busy)
                    .any(|it| it.has(self.taking(warning.span)))
            }
            Lint::UnreachableState => {
                let entering = Occasion::Enter(self.state(names[0]));
                !self.left_alone.iter().any(|it| it.has(entering))
            }
            Lint::RestartedRegions => {
                let [target, parallel] = [names[0], names[1]].map(|it| self.state(it));
                let taking = self.taking(warning.span);
                let mut steps = updates.filter(|step| {
                    step.occasions.windows(2).any(|pair| {
                        matches!(pair[0], Occasion::Transition(route) if route.target == target)
                            && pair[1] == taking
                    })
                });
                steps
                    .all(|it| it.has(Occasion::Exit(parallel)) && it.has(Occasion::Enter(parallel)))
            }
            Lint::BlockingReaction => {
                let (reaction, transition) =
                    (self.taking(warning.related[0].0), self.taking(warning.span));
                // Only a later reaction can undo the write.
                let first_reaction = self.machine.transitions.len();
                let last_reaction = |step: &Step| {
                    step.occasions.iter().copied().rfind(
                        |it| matches!(it, Occasion::Emit(event) if event.0 >= first_reaction),
                    )
                };
                !updates.any(|it| last_reaction(it) == Some(reaction) && it.has(transition))
            }
            _ => return None,
        })
    }

    fn steps(&self) -> impl Iterator<Item = &Step> {
        self.left_alone.iter().chain(&self.steered)
    }

    fn state(&self, path: &str) -> StateId {
        let machine = &self.machine;
        machine
            .state_ids()
            .find(|&it| machine[it].path == path)
            .unwrap()
    }

    /// The sign that the entry at `span`, or with its `whenDone` there, is taken.
    fn taking(&self, span: Span) -> Occasion {
        let mut transitions = self.machine.transitions.iter();
        let waiting = transitions.position(|it| it.when_done == Some(span));
        let number = waiting.or_else(|| self.entries.iter().position(|&it| it == span));
        Occasion::Emit(EventId(number.unwrap()))
    }

    /// Does as a designer would: goes to `states`, sets the message's values, and runs 12 updates.
    fn follow_example(&self, warning: &Diagnostic, states: &[StateId]) -> Option<Vec<Step>> {
        let machine = &self.machine;
        let example = warning
            .message
            .split_once("for example")
            .unwrap_or_default()
            .1;
        let set = |id: ParameterId| {
            let named = example.split_once(&format!("`{}` is ", machine[id].name.value));
            let text = named.and_then(|(_, rest)| rest.split([' ', ',']).next());
            let value = text.map_or(machine[id].default.into(), |text| match machine[id].kind {
                Kind::Float | Kind::Timer => Value::Float(text.parse().unwrap()),
                Kind::Int => Value::Int(text.parse().unwrap()),
                Kind::Bool | Kind::Trigger => Value::Bool(text.parse().unwrap()),
                Kind::Enum => {
                    let mut values = machine[id].values.iter();
                    Value::Enum(values.position(|it| it.value == text).unwrap() as u8)
                }
            });
            Command::Input(Input::Set(id, value))
        };
        let mut agent = Oracle::new(machine);
        play(
            &mut agent,
            machine,
            states.iter().map(|&it| Command::Force(it)),
        );
        let (triggers, others): (Vec<_>, Vec<_>) = machine
            .parameter_ids()
            .partition(|&it| machine[it].kind == Kind::Trigger);
        let values = agent.answers(machine).parameters;
        // An example is about updates with no trigger, and one that is fired cannot be taken back.
        if triggers.iter().any(|it| values[it.0].bool()) {
            return None;
        }
        play(&mut agent, machine, others.into_iter().map(set));
        Some(play(&mut agent, machine, [Command::Update(1.0 / 60.0); 12]))
    }
}

impl Step {
    fn has(&self, occasion: Occasion) -> bool {
        self.occasions.contains(&occasion)
    }
}

fn play(
    agent: &mut Oracle,
    machine: &Machine,
    commands: impl IntoIterator<Item = Command>,
) -> Vec<Step> {
    let step = |command| {
        let mut game = Game::watching(machine).of_crowd();
        agent.apply(command, &mut game);
        let occasions = game.calls.iter().map(|it| it.occasion).collect();
        Step { command, occasions }
    };
    commands.into_iter().map(step).collect()
}
