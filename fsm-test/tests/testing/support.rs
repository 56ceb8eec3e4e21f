//! Machines and test files from text.

use std::path::{Path, PathBuf};

use fsm_compiler::model::{Expr, Kind, Machine, Node, ParameterId};
use fsm_lua::{Loaded, Report};
use fsm_test::{Budget, Coverage, Outcome, TestFile};

pub fn repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("..").join(path)
}

pub fn machine(text: &str) -> Loaded {
    fsm_lua::load_source(Path::new("it.fsm"), text.as_bytes(), &[])
}

pub fn try_file(machine: Loaded, tests: &str) -> Result<TestFile, String> {
    let rendered = |errors: Vec<Report>| errors.into_iter().map(|it| it.rendered + "\n").collect();
    TestFile::from_source(machine, Path::new("it.test.lua"), tests.as_bytes()).map_err(rendered)
}

#[track_caller]
pub fn file(machine: Loaded, tests: &str) -> TestFile {
    try_file(machine, tests).unwrap_or_else(|errors| panic!("{errors}"))
}

pub fn steps(steps: u64) -> Budget {
    Budget {
        steps,
        ..Budget::default()
    }
}

pub fn outcomes(file: &TestFile, budget: Budget) -> Vec<Outcome> {
    let coverage = &mut Coverage::new(file.machine());
    let cases = file.cases().iter();
    cases
        .map(|case| file.run(case, budget, coverage, &mut |_| {}))
        .collect()
}

/// Whether some `set` or rate of the machine names this parameter.
pub fn is_written(machine: &Machine, id: ParameterId) -> bool {
    let effects = (machine
        .states
        .iter()
        .flat_map(|it| [&it.on_enter, &it.on_exit]))
    .chain(machine.transitions.iter().map(|it| &it.effects))
    .chain(machine.reactions.iter().map(|it| &it.effects));
    let rates = machine.states.iter().flat_map(|it| &it.rates);
    // To set a parameter to itself is not to write it, except that a timer is rounded on the way.
    let is_itself = |it: &Expr| it.node == Node::Parameter(id) && machine[id].kind != Kind::Timer;
    let mut sets = effects
        .flat_map(|it| &it.set)
        .filter(|it| !is_itself(&it.value));
    sets.any(|it| it.parameter == id) || rates.into_iter().any(|it| it.parameter == id)
}

/// Whether a proof lets the game set this parameter.
pub fn is_input(machine: &Machine, id: ParameterId) -> bool {
    machine[id].kind == Kind::Trigger || !is_written(machine, id)
}

/// How many random machines to try: `usual`, times `FSM_PROOF_ROUNDS` if that is set.
pub fn machines(usual: u64) -> u64 {
    usual * std::env::var("FSM_PROOF_ROUNDS").map_or(1, |it| it.parse().expect("a count"))
}
