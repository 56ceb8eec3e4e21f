//! Former names, each of which must lead a save to one place.

use std::collections::HashMap;
use std::collections::hash_map::Entry;

use super::Checker;
use crate::diagnostic::{Diagnostic, quoted};
use crate::names;
use crate::syntax::{self, Name, Span};

impl Checker {
    /// `states` are the sources of the machine's states, by number.
    pub(super) fn check_former_names(
        &mut self,
        parameters: &[syntax::Parameter],
        states: &[&syntax::State],
    ) {
        let current = parameters
            .iter()
            .map(|it| (it.name.value.as_str(), it.name.span));
        let former = parameters.iter().flat_map(|it| &it.formerly);
        self.errors
            .extend(conflicts("parameter", current, former, parameter_key));

        let current = self.machine.states[1..]
            .iter()
            .map(|it| (it.path.as_str(), it.name.span));
        let former = states[1..].iter().flat_map(|it| &it.formerly);
        self.errors
            .extend(conflicts("state", current, former, state_key));

        if let Some(name) = states[0].formerly.first() {
            self.error(
                name.span,
                "the machine cannot have a former name",
                "only states and parameters can; remove this",
            );
        }
    }
}

/// What a save calls a parameter, if `name` could be one's.
fn parameter_key(name: &str) -> Option<String> {
    (names::yields_identifier(name) && !name.contains('.')).then(|| names::snake(name))
}

/// What a save calls a state, if `path` could be one's.
fn state_key(path: &str) -> Option<String> {
    let parts = path
        .split('.')
        .map(|name| names::yields_identifier(name).then(|| names::variant(name)));
    Some(parts.collect::<Option<Vec<_>>>()?.join("."))
}

fn conflicts<'a>(
    thing: &str,
    current: impl Iterator<Item = (&'a str, Span)>,
    former: impl Iterator<Item = &'a Name>,
    key: fn(&str) -> Option<String>,
) -> Vec<Diagnostic> {
    let mut former = former.peekable();
    if former.peek().is_none() {
        return Vec::new();
    }
    let current: HashMap<String, Span> = current
        .filter_map(|(name, span)| Some((key(name)?, span)))
        .collect();
    let mut claimed = HashMap::new();
    let conflict = |name: &Name| {
        let error = |problem: &str| {
            Diagnostic::error(
                name.span,
                format!("the former name {} {problem}", quoted(&name.value)),
            )
        };
        let Some(key) = key(&name.value) else {
            return Some(
                error(&format!("cannot have been a {thing}'s")).help("write it as it was declared"),
            );
        };
        if let Some(&user) = current.get(&key) {
            let help = "remove it: saves already match this name, whatever its capitals and spaces";
            return Some(
                error("is still in use")
                    .related(user, format!("this {thing} has it"))
                    .help(help),
            );
        }
        match claimed.entry(key) {
            Entry::Occupied(first) => Some(
                error("is claimed twice")
                    .related(*first.get(), "the other claim is here")
                    .help(format!(
                        "a save can follow it to only one {thing}; remove one of them"
                    )),
            ),
            Entry::Vacant(vacant) => {
                vacant.insert(name.span);
                None
            }
        }
    };
    former.filter_map(conflict).collect()
}
