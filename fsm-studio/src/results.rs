//! The results of a machine's tests and proofs, which a thread gathers as `fsm test` would.

use std::collections::HashMap;
use std::io::ErrorKind;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, Weak};
use std::thread;

use fsm_lua::Report;
use fsm_lua::editor::read_saved;
use fsm_lua::scenario::{Command, Scenario};
use fsm_recorder::{Recorder, Recording};
use fsm_scenario::Player;
use fsm_test::{Budget, Coverage, Outcome, TestFile};
use serde_json::{Value as Json, json};

use crate::machine::Machine;
use crate::project::{Project, Reading};
use crate::{Answer, lock};

/// Bytes of recording for a failure.
const CAPACITY: usize = 8 << 20;

/// By the key of the machine.
#[derive(Default)]
pub struct Results(HashMap<String, Batch>);

/// One run of one test file.
struct Batch {
    reading: Arc<Reading>,
    text: String,
    /// The thread stops once this is dropped.
    progress: Arc<Mutex<Progress>>,
}

#[derive(Default)]
struct Progress {
    errors: Vec<Report>,
    names: Vec<String>,
    outcomes: Vec<Outcome>,
    coverage: Option<Coverage>,
    is_done: bool,
}

impl Results {
    /// The results so far. The tests are started if either file has changed, or with `again`.
    pub fn of(&mut self, project: &Project, key: &str, again: bool) -> Answer<Json> {
        let file = project.file(key)?;
        let path = project.tests_of(file)?;
        let name = project.name_of(&path);
        let text = match read_saved(&path) {
            Err(error) if error.kind() == ErrorKind::NotFound => {
                return Ok(json!({ "file": name }));
            }
            text => text.map_err(|error| format!("cannot read {name}: {error}"))?,
        };
        let is_current = |it: &Batch| Arc::ptr_eq(&it.reading, &file.latest) && it.text == text;
        if again || !self.0.get(key).is_some_and(is_current) {
            let batch = Batch::start(Arc::clone(&file.latest), path, text)?;
            self.0.insert(key.to_owned(), batch);
        }
        let progress = lock(&self.0[key].progress);
        let cases = progress.names.iter().enumerate().map(|(position, name)| {
            let outcome = progress.outcomes.get(position);
            json!({
                "name": name,
                "verdict": outcome.map(|it| it.verdict.word()),
                "location": outcome.map(|it| &it.location),
                "details": outcome.map_or(&[][..], |it| &it.details),
                "assumptions": outcome.map_or(&[][..], |it| &it.assumptions),
                "hasScenario": outcome.is_some_and(|it| it.scenario.is_some()),
            })
        });
        let coverage = progress.coverage.as_ref().map(|it| {
            json!({
                "shape": file.machine.as_ref().map(|it| &it.likeness.shape),
                "states": it.states,
                "rules": ([&it.transitions[..], &it.reactions].concat()),
            })
        });
        let results = json!({
            "isDone": progress.is_done,
            "errors": Vec::from_iter(progress.errors.iter().map(|it| &it.rendered)),
            "cases": Vec::from_iter(cases),
            "coverage": coverage,
        });
        Ok(json!({ "file": name, "results": results }))
    }

    /// The Lua that shows the failure, the counterexample or the way of a case.
    pub fn scenario(&self, key: &str, case: usize) -> Answer<String> {
        let progress = self.0.get(key).map(|it| lock(&it.progress));
        let scenario = progress.and_then(|it| it.outcomes.get(case)?.scenario.clone());
        scenario.ok_or_else(|| "that result has no scenario".to_owned())
    }
}

impl Batch {
    fn start(reading: Arc<Reading>, path: PathBuf, text: String) -> Answer<Self> {
        let progress = Arc::default();
        let (loaded, source) = (reading.loaded.clone(), text.clone());
        let weak = Arc::downgrade(&progress);
        let work = move || {
            gather(
                TestFile::from_source(loaded, &path, source.as_bytes()),
                &weak,
            )
        };
        let thread = thread::Builder::new().stack_size(8 << 20).spawn(work);
        thread.map_err(|error| format!("cannot start the tests: {error}"))?;
        Ok(Self {
            reading,
            text,
            progress,
        })
    }
}

/// `None` if the results stopped being wanted.
fn gather(file: Result<TestFile, Vec<Report>>, progress: &Weak<Mutex<Progress>>) -> Option<()> {
    match file {
        Ok(file) => {
            let names = file.cases().iter().map(|it| it.name.clone());
            lock(&*progress.upgrade()?).names = names.collect();
            let mut coverage = Coverage::new(file.machine());
            for case in file.cases() {
                let outcome = file.run(case, Budget::default(), &mut coverage, &mut |_| {});
                let progress = progress.upgrade()?;
                let mut progress = lock(&progress);
                progress.outcomes.push(outcome);
                progress.coverage = Some(coverage.clone());
            }
        }
        Err(errors) => lock(&*progress.upgrade()?).errors = errors,
    }
    lock(&*progress.upgrade()?).is_done = true;
    Some(())
}

/// What an agent does in `scenario`, whose expectations are passed over.
pub fn play(scenario: &str, machine: &Machine) -> Answer<Recording> {
    let definition = machine.runnable()?;
    let model = machine.reading.as_ref().and_then(|it| it.model());
    let model = model.ok_or("only a machine in a file has tests")?;
    let scenario = Scenario::load_source("scenario".as_ref(), scenario.as_bytes(), model);
    let scenario = scenario.map_err(|errors| errors[0].message.clone())?;
    let mut player = Player::new(model, definition);
    player.recorder = Recorder::with_capacity(CAPACITY);
    for step in &scenario.steps {
        let times = match step.command {
            Command::Update { count, .. } => count,
            _ => 1,
        };
        let mut obey = |_| player.obey(&step.command, &mut |_| {});
        (0..times)
            .try_for_each(&mut obey)
            .map_err(|it| it.to_string())?;
    }
    Ok(player.recorder.recording())
}
