//! Requests about what an agent does.

use std::sync::{Arc, Mutex};

use fsm_chart::{Kind, Param, Plan};
use fsm_compiler::diagnostic::quoted;
use fsm_link::wire::{Act, Command, Setting};
use fsm_test::{TestFile, lua_string};
use serde::{Deserialize, Serialize};
use serde_json::{Value as Json, json};

use crate::machine::{Machine, setting};
use crate::project;
use crate::run::{Frame, Run, Simulator, Subject, Window};
use crate::studio::Studio;
use crate::{Answer, lock};

/// What the user can do to an agent.
#[derive(Deserialize)]
#[serde(tag = "kind", rename_all = "camelCase")]
pub enum Input {
    /// In a game, the value is held until it is released.
    Set {
        param: String,
        value: Json,
    },
    Release {
        param: String,
    },
    Fire {
        param: String,
        value: Option<Json>,
    },
    Force {
        state: String,
    },
}

/// An [`Input`] that suits its machine.
enum Checked {
    Hold(String, Option<Setting>),
    Act(Act),
}

impl Input {
    fn check(&self, plan: &Plan) -> Answer<Checked> {
        let named = |name: &str| -> Answer<Param> {
            let mut params = plan.params().map(|(_, it)| it);
            let found = params.find(|it| plan.text(it.label.name) == name);
            found.ok_or_else(|| format!("there is no parameter {}", quoted(name)))
        };
        Ok(match self {
            Self::Set { param, value } => {
                Checked::Hold(param.clone(), Some(setting(plan, named(param)?, value)?))
            }
            Self::Release { param } => Checked::Hold(param.clone(), None),
            Self::Fire { param, .. } if named(param)?.kind != Kind::Trigger => {
                return Err(format!("{} is no trigger", quoted(param)));
            }
            Self::Fire { param, value } => {
                let carried = named(param)?.carries.zip(value.as_ref());
                let value = carried.map(|((slot, _), it)| setting(plan, plan.param(slot), it));
                Checked::Act(Act::Fire(param.clone(), value.transpose()?))
            }
            Self::Force { state } if plan.states().all(|it| plan.state_name(it) != state) => {
                return Err(format!("there is no state {}", quoted(state)));
            }
            Self::Force { state } => Checked::Act(Act::Force(state.clone())),
        })
    }
}

/// Finds a run, or begins it. Asking for an agent's is what keeps that agent watched.
fn run(studio: &Studio, subject: &Subject) -> Answer<Arc<Mutex<Run>>> {
    match subject {
        Subject::Simulator { machine } => {
            let machine = studio.machine(machine)?;
            let (definition, mut runs) = (machine.runnable()?, lock(&studio.runs));
            let run = runs.get(subject);
            let run = run.unwrap_or_else(|| runs.put(subject, Run::empty()));
            drop(runs);
            let new = || Simulator::new(definition, 0);
            (lock(&run).simulator.get_or_insert_with(new)).migrate(definition);
            Ok(run)
        }
        &Subject::Agent { game, agent } => {
            let (mut games, mut runs) = (lock(&studio.games), lock(&studio.runs));
            let known = runs.get(subject);
            let game = games
                .get(game)
                .and_then(|it| it.agent(agent).map(drop).map(|()| it));
            match game {
                Ok(game) => game.watch(agent, known.is_none()),
                Err(reason) => return known.ok_or(reason),
            }
            Ok(known.unwrap_or_else(|| runs.put(subject, Run::empty())))
        }
        Subject::Recording { .. } => {
            let run = lock(&studio.runs).get(subject);
            run.ok_or_else(|| "that recording is no longer open".to_owned())
        }
    }
}

fn simulating<T>(
    studio: &Studio,
    subject: &Subject,
    at: Option<u64>,
    work: impl FnOnce(&mut Simulator) -> Answer<T>,
) -> Answer<T> {
    let run = run(studio, subject)?;
    let mut run = lock(&run);
    at.inspect(|&it| run.rewind(it));
    work(
        run.simulator
            .as_mut()
            .ok_or("a recording cannot be changed")?,
    )
}

/// The machine whose chart shows `frame`.
fn machine_of(studio: &Studio, frame: &Frame) -> Arc<Machine> {
    lock(&studio.foreigners).resolve(&studio.project(), &frame.definition, &frame.likeness)
}

pub fn look(
    studio: &Studio,
    subject: &Subject,
    at: Option<u64>,
    window: Option<Window>,
) -> Answer<Json> {
    let mut sight = json!({});
    let run = run(studio, subject)?;
    if let &Subject::Agent { game, agent } = subject
        && let Ok(agent) = lock(&studio.games).get(game).and_then(|it| it.agent(agent))
    {
        sight["overrides"] = agent.overrides.keys().map(String::as_str).collect();
    }
    let mut run = lock(&run);
    sight["seed"] = run.simulator.as_ref().map(|it| it.seed).into();
    sight["timeline"] = window.map(|it| run.window(it)).into();
    if let Some(frame) = run.frame(at) {
        let own = match subject {
            Subject::Simulator { machine } => studio.machine(machine).ok(),
            _ => None,
        };
        let own = own.filter(|it| it.likeness.shape == frame.likeness.shape);
        let machine = own.unwrap_or_else(|| machine_of(studio, &frame));
        sight["frame"] = json!(frame);
        sight["frame"]["machine"] = machine.key.as_str().into();
        sight["frame"]["shape"] = frame.likeness.shape.as_str().into();
        sight["frame"]["differs"] = (machine.likeness != *frame.likeness).into();
    }
    Ok(sight)
}

pub fn give(studio: &Studio, subject: &Subject, at: Option<u64>, input: &Input) -> Answer<()> {
    let &Subject::Agent { game, agent } = subject else {
        return simulating(studio, subject, at, |simulator| {
            match input.check(simulator.agent().definition().plan())? {
                Checked::Hold(param, Some(value)) => simulator.set(&param, &value),
                Checked::Hold(_, None) => Ok(()),
                Checked::Act(act) => simulator.act(&act),
            }
        });
    };
    let mut games = lock(&studio.games);
    let game = games.get(game)?;
    match input.check(game.agent(agent)?.definition.plan())? {
        Checked::Hold(param, value) => game.set_override(agent, param, value),
        Checked::Act(act) => game.tell(Command::Act(agent, act)),
    }
}

pub fn advance(studio: &Studio, machine: String, count: u16) -> Answer<Json> {
    let hit = simulating(studio, &Subject::Simulator { machine }, None, |it| {
        Ok(it.advance(count.into(), |plan| lock(&studio.breakpoints).traps(plan)))
    })?;
    Ok(json!({ "hit": hit }))
}

pub fn restart(studio: &Studio, machine: String, seed: u32) -> Answer<()> {
    let mut run = Run::empty();
    run.simulator = Some(Simulator::new(studio.machine(&machine)?.runnable()?, seed));
    lock(&studio.runs).put(&Subject::Simulator { machine }, run);
    Ok(())
}

pub fn save(studio: &Studio, subject: &Subject) -> Answer<Vec<u8>> {
    Ok(lock(&*run(studio, subject)?).recording().to_bytes())
}

/// A run as a test.
#[derive(Serialize)]
pub struct Export {
    text: String,
    /// The key of the machine's file, if it has one.
    machine: Option<String>,
}

pub fn export(studio: &Studio, subject: &Subject, name: &str) -> Answer<Export> {
    let run = run(studio, subject)?;
    let mut run = lock(&run);
    let frame = run.frame(None);
    let frame = frame.filter(|_| !run.recording().updates().is_empty());
    let frame = frame.ok_or("nothing has happened yet; play or step first")?;
    let seed = run.simulator.as_ref().map_or(0, |it| it.seed);
    let scenario = run.recording().scenario_from_seed(seed);
    let body = String::from_iter(scenario.lines().map(|line| format!("    {line}\n")));
    let machine = match subject {
        Subject::Simulator { machine } => studio.machine(machine)?,
        _ => machine_of(studio, &frame),
    };
    Ok(Export {
        text: format!("test({}, function()\n{body}end)\n", lua_string(name)),
        machine: machine.reading.as_ref().map(|_| machine.key.clone()),
    })
}

pub fn add_test(studio: &Studio, subject: &Subject, name: &str) -> Answer<()> {
    let (Export { text, machine }, project) = (export(studio, subject, name)?, studio.project());
    let file = project.file(&machine.ok_or("this machine has no file in the project")?)?;
    let path = project.tests_of(file)?;
    let _writing = lock(&studio.writing);
    project::append(&path, &text, |source| {
        let tests = TestFile::from_source(file.latest.loaded.clone(), &path, source);
        tests
            .map(drop)
            .map_err(|errors| format!("nothing was written: {}", errors[0].message))
    })
}
