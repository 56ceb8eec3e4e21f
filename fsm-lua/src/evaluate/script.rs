//! Runs a scenario, noting each command that it gives.

use std::path::Path;

use fsm_compiler::diagnostic::Diagnostic;
use fsm_compiler::model::Machine;
use mlua::{AppDataRefMut, Lua, Value, Variadic};

use super::Evaluation;
use super::host::Sandbox;
use super::runtime_error::{stack, stop};
use super::session::{Complaint, Session, Shared, Status};
use super::verbs::{Verb, Vocabulary};
use super::watchdog::supervise;
use crate::limits;
use crate::scenario::{Command, Step};

pub(crate) fn evaluate_scenario(
    path: &Path,
    text: &str,
    machine: &Machine,
) -> Evaluation<Vec<Step>> {
    let script = Script {
        vocabulary: Vocabulary::new(machine.clone()),
        steps: Vec::new(),
        updates: 0,
        expression_parts: 0,
        snapshot_bytes: 0,
    };
    supervise(path, text, limits::TIME, |session| run(session, script))
}

fn run(session: &Shared, script: Script) -> mlua::Result<Vec<Step>> {
    let sandbox = Sandbox::new(session)?;
    sandbox.lua.set_app_data(script);
    for verb in Verb::ALL {
        let session = session.clone();
        let call = move |lua: &Lua, arguments: Variadic<Value>| {
            Script::of(lua).note(lua, &mut session.lock(), verb, &arguments)
        };
        let function = sandbox.lua.create_function(call)?;
        sandbox.globals.raw_set(verb.name(), function)?;
    }
    let (_, returned_at) = sandbox.run(session)?;
    let steps = std::mem::take(&mut Script::of(&sandbox.lua).steps);
    // An empty file, or a machine in the wrong place, must not pass as a test.
    if steps.is_empty() && session.lock().errors.is_empty() {
        let complaint = Complaint::new(
            "this scenario does nothing",
            "write lines such as `update(1/60)` and `expect(\"Idle\")`",
        );
        let at = returned_at.unwrap_or_default();
        return Err(session.lock().stop_at(at, complaint));
    }
    Ok(steps)
}

struct Script {
    vocabulary: Vocabulary,
    steps: Vec<Step>,
    updates: u64,
    expression_parts: usize,
    snapshot_bytes: usize,
}

impl Script {
    fn of(lua: &Lua) -> AppDataRefMut<'_, Self> {
        lua.app_data_mut().expect("`run` has stored it")
    }

    fn note(
        &mut self,
        lua: &Lua,
        session: &mut Session,
        verb: Verb,
        arguments: &[Value],
    ) -> mlua::Result<()> {
        session.proceed()?;
        let mut lines = stack(lua);
        session.running = lines.next().unwrap_or(session.running);
        let outermost = lines.last().filter(|&line| line != session.running);
        let line = session.span(session.extent(session.running));
        let caller = outermost.map(|line| session.span(session.extent(line)));

        let command = match self
            .vocabulary
            .command(verb, arguments, line, &mut session.sources)
        {
            Ok(command) => command,
            // The stand-in for an undefined variable, which has been reported.
            Err(_)
                if session.status == Status::Tainted && arguments.iter().any(Value::is_table) =>
            {
                return Ok(());
            }
            Err(errors) => {
                let related = Vec::from_iter(caller.map(|it| (it, "reached from here".to_owned())));
                return errors.into_iter().try_for_each(|error| {
                    session.report(Diagnostic {
                        related: related.clone(),
                        ..error
                    })
                });
            }
        };
        match &command {
            Command::Update { count, .. } => self.updates = self.updates.saturating_add(*count),
            Command::Settle(_) => self.updates += 1,
            Command::ExpectThat(condition) => condition.walk(&mut |_| self.expression_parts += 1),
            Command::Restore(json) => self.snapshot_bytes += json.len(),
            _ => {}
        }
        self.steps.push(Step {
            command,
            line,
            caller,
        });
        let (limit, things) = if self.updates > limits::SCENARIO_UPDATES {
            (limits::SCENARIO_UPDATES, "updates")
        } else if self.steps.len() > limits::SCENARIO_CALLS {
            (limits::SCENARIO_CALLS as u64, "calls")
        } else if self.expression_parts > limits::VALUES {
            (
                limits::VALUES as u64,
                "steps in its `expectThat` conditions",
            )
        } else if self.snapshot_bytes > limits::SCENARIO_SNAPSHOTS {
            (limits::SCENARIO_SNAPSHOTS as u64, "bytes of snapshots")
        } else {
            return Ok(());
        };
        let complaint = Complaint::new(
            format!(
                "a scenario can make at most {} million {things}",
                limit / 1_000_000
            ),
            "look for a loop that never ends, or take fewer and longer steps",
        );
        Err(stop(lua, session, complaint))
    }
}
