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
        let commands = match step.command {
            Set(id, value) => vec![Command::Input(Input::Set(id, value.into()))],
            Fire(id) => vec![Command::Input(Input::Fire(id))],
            FireWith(id, value) => vec![Command::Input(Input::FireWith(id, value.into()))],
            Update { dt, count } => vec![Command::Update(dt); count as usize],
            Settle(dt) => vec![Command::Settle(dt)],
            Force(state) => vec![Command::Force(state)],
            Push(state) => vec![Command::Push(state)],
            Pop(state) => vec![Command::Pop(state)],
            Clear => vec![Command::Clear],
            Stop => vec![Command::Stop],
            Restore(_) | During(_) => panic!("a case cannot make this call"),
            Seed(seed) => vec![Command::Seed(seed)],
            ExpectThat(ref condition) => {
                expect(agent.answers(machine).satisfy(machine, condition));
                continue;
            }
            Expect(state) => {
                expect(agent.answers(machine).active.contains(&state));
                continue;
            }
        };
        for command in commands {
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

fn is_traced(occasion: Occasion) -> bool {
    use Occasion::{Emit, Enter, Exit, Pause, Resume};
    matches!(
        occasion,
        Enter(_) | Exit(_) | Pause(_) | Resume(_) | Emit(_)
    )
}
