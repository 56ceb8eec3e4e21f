//! A machine as the page knows it.
//!
//! One from a file has a model, and so has its source. One from a game or a recording has only a
//! plan. If a file has the same parts, that file stands in for it. Otherwise it is a *foreigner*,
//! which is drawn from its plan.

mod description;
mod from_plan;
mod values;

use std::collections::VecDeque;
use std::sync::Arc;

use fsm_chart::{FormulaId, Plan, RuleId, StateId};
use fsm_compiler::diagram::Outline;
use fsm_compiler::lower::lower;
use fsm_table::Definition;

use crate::project::{Project, Reading};
use crate::{Answer, fingerprint};
pub use description::Line;
pub use from_plan::{bare_parameter, skeleton};
pub use values::{setting, shown};

const MOST_FOREIGNERS: usize = 64;

pub struct Machine {
    pub key: String,
    pub outline: Outline,
    /// `None` for what is understood of a file with errors.
    pub definition: Option<Definition>,
    pub likeness: Likeness,
    /// `None` for a foreigner.
    pub reading: Option<Arc<Reading>>,
}

/// Tells how alike two machines are.
#[derive(Clone, Default, PartialEq, Eq)]
pub struct Likeness {
    /// The same if their parts have the same names and numbers.
    pub shape: String,
    /// The same if their entries also ask for the same things.
    pub wording: String,
}

impl Machine {
    /// `None` if nothing of the file was understood.
    pub fn written(key: &str, reading: &Arc<Reading>) -> Option<Self> {
        let loaded = &reading.loaded;
        // The page has little room, and shows the file's directory elsewhere.
        let directory = loaded.path.with_file_name("").display().to_string();
        let location = |span| {
            let location = loaded.location(span);
            location
                .strip_prefix(&directory)
                .unwrap_or(&location)
                .to_owned()
        };
        let plan = (loaded.machine.as_ref()).map(|it| lower(it, &location));
        let definition = plan.and_then(|it| Definition::load(&it.to_bytes()).ok());
        Some(Self {
            key: key.to_owned(),
            outline: Outline::of(reading.model()?),
            likeness: (definition.as_ref()).map_or_else(Likeness::default, Likeness::of),
            definition,
            reading: Some(Arc::clone(reading)),
        })
    }

    pub fn runnable(&self) -> Answer<&Definition> {
        let refusal = || format!("{} cannot run until its errors are mended", self.key);
        self.definition.as_ref().ok_or_else(refusal)
    }
}

impl Likeness {
    pub fn of(definition: &Definition) -> Self {
        let plan = definition.plan();
        let rules = plan.ids().map(|id: RuleId| plan.get(id));
        let names = (plan.ids().map(|id: StateId| plan.get(id).label.name))
            .chain(plan.params().map(|(_, it)| it.label.name))
            .chain(plan.ids().map(|id: FormulaId| plan.get(id).label.name))
            .chain(rules.clone().map(|it| it.name));
        let needs = rules.flat_map(|it| plan.list(it.checks)).map(|it| it.text);
        let digest = |plan: &Plan, texts: Vec<_>| {
            fingerprint(Vec::from_iter(texts.into_iter().map(|it| plan.text(it))))
        };
        Self {
            shape: digest(plan, names.collect()),
            wording: digest(plan, needs.collect()),
        }
    }
}

/// The latest that were needed, newest first.
#[derive(Default)]
pub struct Foreigners(VecDeque<Arc<Machine>>);

impl Foreigners {
    pub fn get(&self, key: &str) -> Option<Arc<Machine>> {
        self.0.iter().find(|it| it.key == key).cloned()
    }

    /// The machine whose chart shows an agent of `definition`.
    pub fn resolve(
        &mut self,
        project: &Project,
        definition: &Definition,
        likeness: &Likeness,
    ) -> Arc<Machine> {
        let written = project.files.values().filter_map(|it| it.machine.as_ref());
        let similar = written.filter(|it| it.likeness.shape == likeness.shape);
        // No file's name starts with a slash, since that is relative.
        let key = format!("/{}{}", likeness.shape, likeness.wording);
        let known = similar.max_by_key(|it| it.likeness == *likeness).cloned();
        known.or_else(|| self.get(&key)).unwrap_or_else(|| {
            let machine = Arc::new(Machine {
                key,
                outline: from_plan::outline(definition.plan()),
                definition: Some(definition.clone()),
                likeness: likeness.clone(),
                reading: None,
            });
            self.0.truncate(MOST_FOREIGNERS - 1);
            self.0.push_front(Arc::clone(&machine));
            machine
        })
    }
}
