//! The names that a machine declares, from whatever can be had while it is broken.

use std::collections::{HashMap, HashSet};
use std::path::PathBuf;

use fsm_compiler::model::Machine;

use crate::features::diagnostics::requirements;
use crate::features::hover::kind_name;
use crate::files::{Buffers, read};
use crate::sketch::{Shape, Sketch};
use crate::workspace::Recalled;

#[derive(Clone, Default)]
pub struct Declared {
    /// For a state, its path.
    pub name: String,
    /// For a parameter its type, and for a formula its text.
    pub detail: String,
    pub description: String,
    pub values: Vec<String>,
    pub carries: Option<String>,
}

#[derive(Default)]
pub struct Names {
    pub states: Vec<Declared>,
    pub parameters: Vec<Declared>,
    pub formulas: Vec<Declared>,
    pub events: Vec<Declared>,
}

impl Names {
    /// What the machines had when they last ran. For one that is broken or has changed since, also
    /// what its files seem to declare now.
    pub fn of(recalled: &Recalled, buffers: &Buffers, edited: &Sketch) -> Self {
        let mut names = Self::default();
        for model in recalled.analyses.iter().filter_map(|it| it.model()) {
            names.learn_model(model);
        }
        let (mut pending, mut seen) = (recalled.unchecked.clone(), HashSet::<PathBuf>::new());
        while let Some(path) = pending.pop() {
            if let (true, Ok(text)) = (seen.insert(path.clone()), read(buffers, &path)) {
                names.learn_sketch(text.sketch());
                pending.extend(requirements(&text).into_iter().map(|it| it.1));
            }
        }
        if recalled.analyses.is_empty() {
            names.learn_sketch(edited);
        }
        for list in [
            &mut names.states,
            &mut names.parameters,
            &mut names.formulas,
            &mut names.events,
        ] {
            let mut known = HashSet::from([String::new()]);
            list.retain(|it| known.insert(it.name.clone()));
        }
        names
    }

    fn learn_model(&mut self, machine: &Machine) {
        self.states.extend(machine.states.iter().map(|it| Declared {
            description: it.docs.join("\n"),
            ..named(&it.path)
        }));
        self.parameters
            .extend(machine.parameters.iter().map(|it| Declared {
                name: it.name.value.clone(),
                detail: kind_name(it.kind).to_owned(),
                description: it.docs.join("\n"),
                values: it.values.iter().map(|it| it.value.clone()).collect(),
                carries: it.carries.map(|(it, _)| machine[it].name.value.clone()),
            }));
        self.formulas
            .extend(machine.formulas.iter().map(|it| Declared {
                detail: machine.expr_text(&it.value),
                ..named(&it.name.value)
            }));
        self.events
            .extend(machine.events.iter().map(|it| named(&it.name.value)));
    }

    fn learn_sketch(&mut self, sketch: &Sketch) {
        for table in &sketch.tables {
            let string = |key| {
                table
                    .field(key)
                    .and_then(|it| sketch.string(it))
                    .map(str::to_owned)
            };
            let keys = table.fields.iter().filter_map(|it| it.name());
            let listed = |table: &crate::sketch::Table| {
                Vec::from_iter(
                    table
                        .fields
                        .iter()
                        .filter_map(|it| Some(sketch.string(it)?.to_owned())),
                )
            };
            match table.shape {
                Shape::States => {
                    let parent = sketch.state_path(table);
                    let path = |name| [&parent[..], &[name]].concat().join(".");
                    let is_new = |path: &String| {
                        let end = format!(".{path}");
                        let is_placed = sketch
                            .outward(table.parent)
                            .any(|it| it.shape == Shape::Machine);
                        is_placed || !self.states.iter().any(|it| it.name.ends_with(&end))
                    };
                    let new =
                        Vec::from_iter(keys.filter(|it| !it.is_empty()).map(path).filter(is_new));
                    self.states.extend(new.iter().map(|it| named(it)));
                }
                Shape::Parameter => self.parameters.push(Declared {
                    name: string("name").unwrap_or_default(),
                    detail: string("type").unwrap_or_default(),
                    description: string("description").unwrap_or_default(),
                    values: sketch.inner(table, "values").map_or_else(Vec::new, listed),
                    carries: string("carries"),
                }),
                Shape::Formulas => self.formulas.extend(keys.map(named)),
                Shape::Events => self.events.extend(listed(table).iter().map(|it| named(it))),
                _ => {}
            }
        }
    }

    /// The parameter that is written as `name`, in any spelling.
    pub fn parameter(&self, name: &str) -> Option<&Declared> {
        let key = fsm_compiler::names::snake(name);
        (self.parameters.iter()).find(|it| fsm_compiler::names::snake(&it.name) == key)
    }

    /// The full path of the state whose path ends as `end` does. The machine's is empty.
    pub fn place(&self, end: &[&str]) -> String {
        let end = end.join(".");
        let paths = self.states.iter().map(|it| &it.name);
        let dotted = format!(".{end}");
        let found = (paths.clone().find(|it| **it == end))
            .or_else(|| paths.clone().find(|it| it.ends_with(&dotted)));
        found.cloned().unwrap_or(end)
    }

    /// Each state with the shortest name that means it among the children of `scope`, nearest
    /// first. A state that a nearer one hides is left out.
    pub fn states_from(&self, scope: &str) -> Vec<(&str, &Declared)> {
        let paths: HashSet<&str> = self.states.iter().map(|it| it.name.as_str()).collect();
        let mut namesakes: HashMap<&str, usize> = HashMap::new();
        for path in &paths {
            *namesakes.entry(split(path).1).or_default() += 1;
        }
        let scopes = std::iter::successors(Some(scope), |it| (!it.is_empty()).then(|| split(it).0));
        let scopes = Vec::from_iter(scopes);
        let mut found = Vec::from_iter(self.states.iter().filter_map(|state| {
            let path = &state.name;
            let starts = path.rmatch_indices('.').map(|(dot, _)| dot + 1).chain([0]);
            let means_it = |&start: &usize| {
                let first = path[start..].split('.').next().unwrap_or_default();
                let has_it = |scope: &&&str| {
                    paths.contains(format!("{scope}.{first}").trim_start_matches('.'))
                };
                match scopes.iter().find(has_it) {
                    Some(scope) => *scope == &path[..start.saturating_sub(1)],
                    None => namesakes.get(first) == Some(&1),
                }
            };
            Some((&path[starts.into_iter().find(means_it)?..], state))
        }));
        let distance = |path: &str| scopes.iter().position(|it| *it == split(path).0);
        found.sort_by_key(|(_, state)| distance(&state.name).unwrap_or(usize::MAX));
        found
    }
}

/// A state's parent's path, and its own name.
pub fn split(path: &str) -> (&str, &str) {
    path.rsplit_once('.').unwrap_or(("", path))
}

fn named(name: &str) -> Declared {
    Declared {
        name: name.to_owned(),
        ..Declared::default()
    }
}
