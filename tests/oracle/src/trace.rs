//! Running a case of the corpus.

use std::fs;
use std::path::Path;

use fsm_compiler::model::Machine;
use fsm_lua::scenario::{self, Scenario};

use crate::agent::{Agent, Command, Input};
use crate::game::{Game, Occasion};

/// Takes a new `agent` through the scenario beside the `.fsm` file at `path`, and panics unless it
/// meets every expectation there and gives the trace beside them.
pub fn assert_trace(path: &Path, machine: &Machine, agent: &mut dyn Agent) {
    let scenario = Scenario::load(&path.with_extension("scenario.lua"), machine).unwrap();
    let (mut trace, mut updates) = (Vec::new(), 0);
    for step in &scenario.steps {
        use scenario::Command::*;
        let expect = |holds: bool| assert!(holds, "{}", scenario.location(step));
        match step.command {
            ExpectThat(ref condition) => expect(agent.answers(machine).satisfy(machine, condition)),
            Expect(state) => expect(agent.answers(machine).active.contains(&state)),
            _ => {}
        }
        for command in Command::all_of(&step.command) {
            updates += usize::from(matches!(command, Command::Update(_) | Command::Settle(_)));
            let mut game = Game::watching(machine);
            agent.apply(command, &mut game);
            let traced = game.calls.iter().filter(|call| is_traced(call.occasion));
            trace.extend(traced.map(|call| format!("{updates} {}", call.occasion.text(machine))));
        }
    }
    let expected = fs::read_to_string(path.with_extension("trace")).unwrap();
    assert_eq!(
        trace,
        Vec::from_iter(expected.lines()),
        "{}",
        path.display()
    );
}

impl Command {
    /// What a call of a scenario does to the agent.
    pub fn all_of(call: &scenario::Command) -> Vec<Self> {
        use scenario::Command::*;
        match *call {
            Set(id, value) => vec![Self::Input(Input::Set(id, value.into()))],
            Fire(id) => vec![Self::Input(Input::Fire(id))],
            FireWith(id, value) => vec![Self::Input(Input::FireWith(id, value.into()))],
            Update { dt, count } => vec![Self::Update(dt); count as usize],
            Settle(dt) => vec![Self::Settle(dt)],
            Force(state) => vec![Self::Force(state)],
            Push(state) => vec![Self::Push(state)],
            Pop(state) => vec![Self::Pop(state)],
            Clear => vec![Self::Clear],
            Stop => vec![Self::Stop],
            Restore(_) | During(_) => panic!("a case cannot make this call"),
            Seed(seed) => vec![Self::Seed(seed)],
            Expect(_) | ExpectThat(_) => Vec::new(),
        }
    }
}

fn is_traced(occasion: Occasion) -> bool {
    use Occasion::{Emit, Enter, Exit, Pause, Resume};
    matches!(
        occasion,
        Enter(_) | Exit(_) | Pause(_) | Resume(_) | Emit(_)
    )
}
