//! Holding an agent against the oracle.

use std::fmt::Display;

use fsm_compiler::model::{Machine, StateId};

use crate::agent::{Agent, Answers, Command, Outcome};
use crate::game::{Call, Game, Occasion};
use crate::naive::{Oracle, Tally};
use crate::value::Value;

/// Gives `commands` to a new `agent` and to the oracle, each with a copy of `game`, and panics with
/// `context` at the first difference. Returns what the run exercised.
pub fn assert_agrees(
    agent: &mut dyn Agent,
    commands: &[Command],
    game: &Game,
    context: &dyn Display,
) -> Tally {
    let machine = game.machine;
    let mut oracle = Oracle::new(machine);
    let (mut its_game, mut oracles_game) = (game.clone(), game.clone());
    for (step, &command) in commands.iter().enumerate() {
        let expected = Seen::after(command, &mut oracle, &mut oracles_game);
        let found = Seen::after(command, agent, &mut its_game);
        let context = format_args!("{context}\nstep {step}: {command:?}");
        found.assert_is(expected, machine, &context);
    }
    oracle.tally
}

/// All that a game can see of one command.
#[derive(Clone, Debug, PartialEq)]
pub struct Seen {
    /// The callbacks.
    pub calls: Vec<Call>,
    /// The result.
    pub outcome: Outcome,
    /// The agent afterwards.
    pub answers: Answers,
}

impl Seen {
    /// Carries out `command`.
    pub fn after(command: Command, agent: &mut dyn Agent, game: &mut Game) -> Self {
        Self {
            outcome: agent.apply(command, game),
            calls: std::mem::take(&mut game.calls),
            answers: agent.answers(game.machine),
        }
    }

    /// Panics with `context` and the first difference, if there is one.
    pub fn assert_is(mut self, mut expected: Self, machine: &Machine, context: &dyn Display) {
        self.stop_clocks(machine);
        expected.stop_clocks(machine);
        if self != expected {
            let (found, expected) = (self.lines(machine), expected.lines(machine));
            let same = found
                .iter()
                .zip(&expected)
                .take_while(|(a, b)| a == b)
                .count();
            panic!(
                "{context}\nboth gave:\n{}\nthen expected: {}\n    but found: {}",
                found[..same].join("\n"),
                expected[same],
                found[same],
            );
        }
    }

    /// A full clock stops, and the manual promises only how far it gets at least.
    fn stop_clocks(&mut self, machine: &Machine) {
        let hours = if machine.wide_clocks {
            366.0 * 24.0
        } else {
            1.0
        };
        let calls = self.calls.iter_mut().map(|call| &mut call.time);
        let states = self.answers.times.iter_mut().map(|(_, time)| time);
        for time in calls.chain(states).chain([&mut self.answers.time_in_leaf]) {
            *time = time.clamp(0.0, hours * 3600.0);
        }
    }

    fn lines(&self, machine: &Machine) -> Vec<String> {
        let path = |state: &StateId| &machine[*state].path;
        let paths = |states: &[StateId]| format!("{:?}", Vec::from_iter(states.iter().map(path)));
        let values = |values: &[Value]| {
            let named = machine.parameters.iter().zip(values);
            String::from_iter(named.map(|(it, value)| format!(" {}={value:?}", it.name.value)))
        };
        let call = |call: &Call| {
            let (occasion, values) = (call.occasion.text(machine), values(&call.parameters));
            format!("{occasion} at {} s with{values}", call.time)
        };
        let outcome = match &self.outcome {
            Outcome::Taken(routes) => {
                let texts = routes
                    .iter()
                    .map(|&it| Occasion::Transition(it).text(machine));
                format!("{:?}", Vec::from_iter(texts))
            }
            other => format!("{other:?}"),
        };
        let answers = &self.answers;
        let times = Vec::from_iter(
            answers
                .times
                .iter()
                .map(|(state, time)| (path(state), time)),
        );
        let ending = [
            format!("returned {outcome}"),
            format!("active {}", paths(&answers.active)),
            format!("paused {}", paths(&answers.paused)),
            format!("parameters{}", values(&answers.parameters)),
            format!("clocks {times:?}"),
            format!("in {} for {} s", path(&answers.leaf), answers.time_in_leaf),
            format!("finished {}", answers.is_finished),
            format!("visited {}", paths(&answers.tour)),
        ];
        self.calls.iter().map(call).chain(ending).collect()
    }
}
