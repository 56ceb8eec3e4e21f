//! A test file with its machine, ready to run.

use std::path::{Path, PathBuf};

use fsm_chart::{ExprId, FormulaId};
use fsm_compiler::model::{Formula, Machine, ROOT};
use fsm_lua::suite::{Body, Case, ConditionId, Suite, machine_of};
use fsm_lua::{Level, Loaded, Report};
use fsm_table::Definition;

use crate::{Budget, Coverage, Outcome, proof, test};

/// A test file and its machine, neither of which has an error.
#[derive(Debug)]
pub struct TestFile {
    /// Of the test file.
    pub path: PathBuf,
    /// The machine's file.
    pub loaded: Loaded,
    pub(crate) suite: Suite,
    /// Has one more formula than the machine for each of the suite's conditions.
    pub(crate) definition: Definition,
}

impl TestFile {
    /// Loads `NAME.test.lua` and the `NAME.fsm` beside it.
    ///
    /// # Errors
    ///
    /// Those of the machine, or else those of the test file.
    pub fn load(path: &Path) -> Result<Self, Vec<Report>> {
        let machine = machine_of(path).unwrap_or_else(|| path.with_extension("fsm"));
        Self::new(path, fsm_lua::load(&machine, &[]), |it| {
            Suite::load(path, it)
        })
    }

    /// Like [`load`](Self::load), with the machine and the contents of the test file given.
    ///
    /// # Errors
    ///
    /// Those of the machine, or else those of the test file.
    pub fn from_source(loaded: Loaded, path: &Path, source: &[u8]) -> Result<Self, Vec<Report>> {
        Self::new(path, loaded, |it| Suite::load_source(path, source, it))
    }

    fn new(
        path: &Path,
        mut loaded: Loaded,
        load_suite: impl FnOnce(&Machine) -> Result<Suite, Vec<Report>>,
    ) -> Result<Self, Vec<Report>> {
        let Some(machine) = &loaded.machine else {
            loaded.reports.retain(|it| it.level == Level::Error);
            return Err(loaded.reports);
        };
        let (suite, mut extended) = (load_suite(machine)?, machine.clone());
        for (number, condition) in suite.conditions.iter().enumerate() {
            let mut name = machine[ROOT].name.clone();
            // No name in a file starts with a digit.
            name.value = number.to_string();
            let (docs, value) = (Vec::new(), condition.expr.clone());
            extended.formulas.push(Formula { name, docs, value });
        }
        let plan = fsm_compiler::lower::lower(&extended, &|span| loaded.location(span));
        let definition = Definition::load(&plan.to_bytes())
            .map_err(|error| vec![suite.blame(suite.cases[0].site, error.to_string())])?;
        Ok(Self {
            path: path.to_owned(),
            loaded,
            suite,
            definition,
        })
    }

    /// The machine under test.
    pub fn machine(&self) -> &Machine {
        self.loaded.machine.as_ref().expect("`new` has checked it")
    }

    /// The tests and proofs, in written order.
    pub fn cases(&self) -> &[Case] {
        &self.suite.cases
    }

    /// Runs one of its cases. A test adds to `coverage`, and a proof tells `progress` of its steps.
    pub fn run(
        &self,
        case: &Case,
        budget: Budget,
        coverage: &mut Coverage,
        progress: &mut dyn FnMut(u64),
    ) -> Outcome {
        match &case.body {
            Body::Test(test) => test::run(self, case, test, coverage),
            Body::Proof(proof) => proof::run(self, case, proof, budget, progress),
        }
    }

    /// A condition, as the plan has it.
    pub(crate) fn expr(&self, condition: ConditionId) -> ExprId {
        let formula = FormulaId((self.machine().formulas.len() + condition.0) as u32);
        self.definition.plan().get(formula).value
    }

    /// A condition, as it was written.
    pub(crate) fn text(&self, condition: ConditionId) -> &str {
        &self.suite.conditions[condition.0].text
    }
}
