//! From a name or a dotted path to a state.

use std::collections::HashMap;

use super::{Checker, Symbol};
use crate::diagnostic::{Diagnostic, closest, quoted, suggest};
use crate::model::StateId;
use crate::names;
use crate::syntax::Name;

/// The states, by each way of naming them.
#[derive(Default)]
pub(super) struct Scopes {
    declared: Directory,
    in_expressions: Directory,
}

/// Which names of states a reference may use.
#[derive(Clone, Copy)]
pub(super) enum Spelling {
    /// Only those that were declared.
    Declared,
    /// Also `LookAround` for `Look Around`.
    InExpression,
}

#[derive(Default)]
struct Directory {
    children: HashMap<StateId, HashMap<String, StateId>>,
    everywhere: HashMap<String, Vec<StateId>>,
}

impl Directory {
    fn declare(&mut self, parent: StateId, name: &str, state: StateId) {
        let siblings = self.children.entry(parent).or_default();
        if *siblings.entry(name.to_owned()).or_insert(state) == state {
            self.everywhere
                .entry(name.to_owned())
                .or_default()
                .push(state);
        }
    }

    fn child(&self, parent: StateId, name: &str) -> Option<StateId> {
        self.children.get(&parent)?.get(name).copied()
    }
}

impl Scopes {
    pub(super) fn child(&self, parent: StateId, name: &str) -> Option<StateId> {
        self.declared.child(parent, name)
    }
}

impl Checker {
    /// Lets references find `id`.
    pub(super) fn learn_state(&mut self, id: StateId) {
        let state = &self.machine[id];
        let (Some(parent), name) = (state.parent, &state.name.value) else {
            return;
        };
        self.scopes.declared.declare(parent, name, id);
        self.scopes.in_expressions.declare(parent, name, id);
        if !names::is_word(name) {
            self.scopes
                .in_expressions
                .declare(parent, &names::variant(name), id);
        }
    }

    /// Looks `name` up among the children of `scope`, then outward, then anywhere.
    pub(super) fn resolve_state(
        &mut self,
        scope: StateId,
        name: &Name,
        spelling: Spelling,
    ) -> Option<StateId> {
        let directory = match spelling {
            Spelling::Declared => &self.scopes.declared,
            Spelling::InExpression => &self.scopes.in_expressions,
        };
        let mut parts = name.value.split('.');
        let first = parts.next().unwrap_or_default();
        let nearest = self
            .machine
            .lineage(scope)
            .find_map(|scope| directory.child(scope, first));
        let mut state = match (nearest, directory.everywhere.get(first).map(Vec::as_slice)) {
            (Some(state), _) | (None, Some(&[state])) => state,
            (None, Some(&[one, other, ..])) => {
                self.errors.push(self.ambiguous(name, first, [one, other]));
                return None;
            }
            (None, _) => {
                // A state whose name has a dot has been reported where it is declared.
                if !directory.everywhere.contains_key(name.value.as_str()) {
                    self.unknown("state", name, |checker| {
                        checker.suggest_state(scope, &name.value)
                    });
                }
                return None;
            }
        };
        for part in parts {
            let Some(child) = directory.child(state, part) else {
                self.unknown("state", name, |checker| checker.suggest_child(state, part));
                return None;
            };
            state = child;
        }
        self.mention(&name.value, name.span, Symbol::State(state));
        Some(state)
    }

    fn ambiguous(&self, name: &Name, first: &str, candidates: [StateId; 2]) -> Diagnostic {
        let [one, other] = candidates.map(|state| self.subject(state));
        Diagnostic::error(
            name.span,
            format!("more than one state is called {}", quoted(first)),
        )
        .related(
            self.machine[candidates[0]].name.span,
            "it could be this one",
        )
        .related(self.machine[candidates[1]].name.span, "or this one")
        .help(format!("write its path, such as {one} or {other}"))
    }

    fn suggest_state(&self, scope: StateId, written: &str) -> String {
        let machine = &self.machine;
        let in_scope = machine
            .lineage(scope)
            .flat_map(|scope| &machine[scope].children);
        let names = in_scope.map(|&state| machine[state].name.value.as_str());
        let everywhere = machine.states[1..].iter();
        let by_name = || {
            let name = closest(
                written,
                everywhere.clone().map(|state| state.name.value.as_str()),
            )?;
            everywhere
                .clone()
                .find(|state| state.name.value == name)
                .map(|state| state.path.as_str())
        };
        match closest(written, names).or_else(by_name) {
            Some(name) => format!("did you mean {}?", quoted(name)),
            None => suggest(
                written,
                "states",
                everywhere.map(|state| state.path.as_str()),
            ),
        }
    }

    fn suggest_child(&self, parent: StateId, written: &str) -> String {
        let children = &self.machine[parent].children;
        if children.is_empty() {
            return format!("{} has no states inside", self.subject(parent));
        }
        let paths = children
            .iter()
            .map(|&child| self.machine[child].path.as_str());
        let names = children
            .iter()
            .map(|&child| self.machine[child].name.value.as_str());
        match closest(written, names) {
            Some(name) => format!(
                "did you mean {}?",
                quoted(&format!("{}.{name}", self.machine[parent].path))
            ),
            None => suggest(
                "",
                &format!("states inside {}", self.subject(parent)),
                paths,
            ),
        }
    }
}
