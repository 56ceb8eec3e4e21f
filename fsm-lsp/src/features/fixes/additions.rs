//! Fixes that add something: a state, a parameter, an event, or an `allow`.

use std::sync::Arc;

use fsm_compiler::lint::Lint;

use super::{Fix, Problem};
use crate::edit;
use crate::features::quotes;
use crate::sketch::{Shape, Table};
use crate::text::{Spot, Text, file_name};

impl Problem<'_> {
    pub(super) fn additions(&self) -> Vec<Fix> {
        let message = &self.report.message;
        let name = quotes(message).next().unwrap_or_default();
        let fixes = match (self.report.lint, message.split(" `").next()) {
            (Some(lint), _) => Some(self.allowances(lint)),
            (_, Some("unknown state" | "unknown initial state")) => self.new_state(name),
            (_, Some("unknown parameter" | "unknown parameter or formula")) => {
                self.new_parameter(name)
            }
            (_, Some("unknown event")) => self.new_event(name),
            _ => None,
        };
        fixes.unwrap_or_default()
    }

    /// The table that the report is about: the one under the key that it points at, or else the
    /// one around it.
    pub(super) fn own_table(&self) -> Option<&Table> {
        let Spot { text, range } = &self.spot;
        let sketch = text.sketch();
        let under = sketch
            .field_with_key(range)
            .and_then(|field| Some(&sketch[field.table?]));
        under.or_else(|| sketch.tables_around(range.start).next())
    }

    /// The outermost table of the machine.
    fn machine(&self) -> Option<(&Arc<Text>, &Table)> {
        let text = self.analysis.text(&self.analysis.root.machine)?;
        let sketch = text.sketch();
        let last = |shape| {
            sketch
                .with_shape(shape)
                .filter(|it| it.parent.is_none())
                .last()
        };
        Some((text, last(Shape::Machine).or_else(|| last(Shape::State))?))
    }

    /// Names the machine, if the fix is made in another file than the one with the problem.
    fn titled(&self, title: String, text: &Text) -> String {
        if text.path == self.spot.text.path {
            title
        } else {
            format!("{title} in {}", file_name(&text.path))
        }
    }

    fn new_state(&self, path: &str) -> Option<Vec<Fix>> {
        let (outer, name) = path.rsplit_once('.').unwrap_or(("", path));
        let item = format!("{} = {{}}", edit::key(name));
        let Spot { text, range } = &self.spot;
        let sketch = text.sketch();
        // The state goes where the name is looked up first.
        let nearby = sketch
            .tables_around(range.start)
            .filter_map(|table| match table.shape {
                Shape::States => Some(table),
                Shape::State | Shape::Machine => {
                    let key = table.field_at(range.start)?.name()?;
                    sketch
                        .inner(table, "states")
                        .filter(|_| matches!(key, "anyState" | "initialState"))
                }
                _ => None,
            });
        let nearby = nearby.map(|states| (text, edit::append(text, states, &item)));
        let mut attempts = Vec::from_iter(nearby.take(usize::from(outer.is_empty())));
        let (home, machine) = self.machine()?;
        let parents = home.sketch().with_shape(Shape::States).filter(|states| {
            let path = format!(".{}", home.sketch().state_path(states).join("."));
            !outer.is_empty() && path.ends_with(&format!(".{outer}"))
        });
        let top = home
            .sketch()
            .inner(machine, "states")
            .filter(|_| outer.is_empty());
        attempts.extend(
            parents
                .chain(top)
                .map(|states| (home, edit::append(home, states, &item))),
        );
        Some(vec![Fix {
            title: self.titled(format!("Create the state `{path}`"), attempts.first()?.0),
            attempts: attempts.into_iter().map(|it| it.1).collect(),
            is_sure: false,
        }])
    }

    /// One for each type. Those that do not suit the use fail their trial.
    fn new_parameter(&self, name: &str) -> Option<Vec<Fix>> {
        let (text, machine) = self.machine()?;
        let fix = |kind| {
            let item = format!("{{ name = {}, type = \"{kind}\" }}", edit::string(name));
            let title = self.titled(format!("Declare the {kind} parameter `{name}`"), text);
            Fix::new(title, edit::extend(text, machine, "parameters", &item))
        };
        Some(["float", "int", "bool", "trigger"].map(fix).into())
    }

    fn new_event(&self, name: &str) -> Option<Vec<Fix>> {
        let (text, machine) = self.machine()?;
        let title = self.titled(format!("Declare the event `{name}`"), text);
        Some(vec![Fix::new(
            title,
            edit::extend(text, machine, "events", &edit::string(name)),
        )])
    }

    /// In the smallest table that will do, and in the whole machine.
    fn allowances(&self, lint: Lint) -> Vec<Fix> {
        let (text, name) = (&self.spot.text, lint.name());
        let allow = |text, table| edit::extend(text, table, "allow", &edit::string(name));
        let own = self.own_table();
        let around = own
            .into_iter()
            .chain(text.sketch().outward(own.and_then(|it| it.parent)));
        let holders =
            around.filter(|it| it.shape != Shape::Machine && it.shape.keys().contains(&"allow"));
        let here = Fix {
            title: format!("Allow `{name}` here"),
            attempts: holders.map(|it| allow(text, it)).collect(),
            is_sure: false,
        };
        let everywhere = self.machine().map(|(text, machine)| {
            let title = format!("Allow `{name}` in all of {}", file_name(&text.path));
            Fix::new(title, allow(text, machine))
        });
        [here].into_iter().chain(everywhere).collect()
    }
}
