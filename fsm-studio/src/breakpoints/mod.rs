//! Breakpoints. They know everything by name, so they outlast edits and restarts.

mod expression;
mod store;

use std::path::Path;

use fsm_chart::{Plan, RuleId, RuleKind};
use fsm_compiler::diagnostic::quoted;
use fsm_link::wire::{BreakpointId, Test, Trap};
use serde::{Deserialize, Serialize};

use crate::Answer;
use store::Store;

const MOST_BREAKPOINTS: usize = 200;

/// This is stored: change it only with a new version of the [`store`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Breakpoint {
    /// The name of the machine.
    pub machine: String,
    /// The name of the agents that it is for, unless it is for all.
    pub agent: Option<String>,
    pub on: Occasion,
    pub is_enabled: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "camelCase")]
pub enum Occasion {
    State {
        path: String,
    },
    /// `nth` counts from 0 among the transitions with this name.
    Transition {
        name: String,
        nth: usize,
    },
    Expression {
        text: String,
    },
}

impl Occasion {
    /// The same in the numbers of `plan`.
    pub fn test(&self, plan: &Plan) -> Answer<Test> {
        match self {
            Self::State { path } => {
                let state = plan.states().find(|&it| plan.state_name(it) == path);
                let state = state.ok_or_else(|| format!("there is no state {}", quoted(path)))?;
                Ok(Test::Enters(state.0))
            }
            Self::Transition { name, nth } => {
                let mut namesakes = plan.ids().filter(|&id: &RuleId| {
                    plan.get(id).kind != RuleKind::Reaction && plan.text(plan.get(id).name) == name
                });
                let refusal = || format!("there is no transition {}", quoted(name));
                Ok(Test::Takes(namesakes.nth(*nth).ok_or_else(refusal)?.0))
            }
            Self::Expression { text } => expression::compile(text, plan),
        }
    }
}

pub struct Breakpoints {
    store: Store,
    pub list: Vec<(BreakpointId, Breakpoint)>,
    /// Counts the changes. It is higher than any id.
    pub revision: u64,
    /// Why they are not being kept for the next time, if they are not.
    pub trouble: Option<String>,
}

impl Breakpoints {
    pub fn open(directory: &Path) -> Self {
        let store = Store::in_directory(directory);
        let (list, trouble) = match store.load() {
            Ok(list) => (list, None),
            Err(trouble) => (Vec::new(), Some(trouble)),
        };
        let ids = (0..).map(BreakpointId);
        Self {
            store,
            revision: list.len() as u64,
            list: ids.zip(list).take(MOST_BREAKPOINTS).collect(),
            trouble,
        }
    }

    /// Adds one, in place of any other on the same occasion for the same agents.
    pub fn put(&mut self, new: Breakpoint) -> Answer<()> {
        let is_same = |it: &Breakpoint| {
            (&it.machine, &it.agent, &it.on) == (&new.machine, &new.agent, &new.on)
        };
        match self.list.iter().position(|(_, it)| is_same(it)) {
            Some(known) => self.list[known].1 = new,
            None if self.list.len() >= MOST_BREAKPOINTS => {
                return Err(format!(
                    "there can be at most {MOST_BREAKPOINTS} breakpoints"
                ));
            }
            None => self.list.push((BreakpointId(self.revision), new)),
        }
        self.save();
        Ok(())
    }

    pub fn remove(&mut self, id: BreakpointId) {
        self.list.retain(|it| it.0 != id);
        self.save();
    }

    /// Those that are enabled and fit `plan`.
    pub fn traps(&self, plan: &Plan) -> Vec<Trap> {
        let list = self.list.iter();
        let relevant = list.filter(|(_, it)| it.is_enabled && it.machine == plan.name());
        let trap = |(id, it): &(BreakpointId, Breakpoint)| {
            Some(Trap {
                breakpoint: *id,
                agent: it.agent.clone(),
                test: it.on.test(plan).ok()?,
            })
        };
        relevant.filter_map(trap).collect()
    }

    fn save(&mut self) {
        self.revision += 1;
        let list = self.list.iter().map(|(_, it)| it.clone());
        self.trouble = self.store.save(list.collect()).err();
    }
}
