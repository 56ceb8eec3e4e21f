//! The `formerly` that lets saves and hot reload follow a rename.

use std::collections::BTreeSet;
use std::path::PathBuf;

use fsm_compiler::diagnostic::quoted;
use fsm_compiler::model::Machine;
use fsm_compiler::names;

use crate::analysis::Analysis;
use crate::edit::{self, Edit};
use crate::features::name_of;
use crate::files::Files;
use crate::index::Occurrence;
use crate::symbol::{self, Symbol};
use crate::text::Spot;

pub struct Offer {
    pub machine: PathBuf,
    symbol: Symbol,
    new: String,
    /// A shared state has a path in each machine.
    old: BTreeSet<String>,
}

impl Offer {
    /// `None` if saves see no difference.
    pub fn new(
        home: &Analysis,
        symbol: Symbol,
        kin: &[(&Analysis, BTreeSet<Symbol>)],
        new: &str,
    ) -> Option<Self> {
        let saved_as = |machine: &Machine, symbol| match symbol {
            Symbol::State(id) => Some(machine[id].path.clone()),
            Symbol::Parameter(_) | Symbol::Value(..) => {
                Some(symbol::name(machine, symbol)?.value.clone())
            }
            Symbol::Formula(_) | Symbol::Event(_) => None,
        };
        let old = kin.iter().flat_map(|(analysis, symbols)| {
            symbols
                .iter()
                .filter_map(|&it| saved_as(analysis.model()?, it))
        });
        let old: BTreeSet<String> = old.collect();
        let differs = names::snake(name_of(home, symbol)?) != names::snake(new);
        (differs && !old.is_empty()).then(|| Self {
            machine: home.root.machine.clone(),
            symbol,
            new: new.to_owned(),
            old,
        })
    }

    /// Whether `analysis` is of the machine, with the rename made.
    pub fn is_due_in(&self, analysis: &Analysis) -> bool {
        analysis.root.path == self.machine
            && analysis.loaded.machine.is_some()
            && name_of(analysis, self.symbol) == Some(&self.new)
    }

    pub fn question(&self) -> String {
        format!(
            "Add `{}`, so that old saves and hot reload find {}?",
            self.field(),
            quoted(&self.new)
        )
    }

    /// For when the server cannot add it.
    pub fn advice(&self) -> String {
        let (new, field) = (quoted(&self.new), self.field());
        match self.symbol {
            Symbol::Value(..) => format!(
                "An enum's value has no `formerly`, so a save that holds {} will not find {new}.",
                self.items()
            ),
            _ => format!("For old saves and hot reload to find {new}, give it `{field}` by hand."),
        }
    }

    fn items(&self) -> String {
        Vec::from_iter(self.old.iter().map(|it| edit::string(it))).join(", ")
    }

    fn field(&self) -> String {
        match self.old.len() {
            1 => format!("formerly = {}", self.items()),
            _ => format!("formerly = {{ {} }}", self.items()),
        }
    }

    /// `None` if no table is written for the name, or if the machine would not accept the key there.
    pub fn edits(&self, renamed: &Analysis, files: &Files) -> Option<Vec<Edit>> {
        let is_written = |it: &&Occurrence| !it.is_indirect;
        let Spot { text, range } = &renamed
            .index()
            .declarations(self.symbol)
            .find(is_written)?
            .spot;
        let sketch = text.sketch();
        let token = sketch.token_from(range.start + 1) - 1;
        let (around, field) = sketch.field_of(&sketch.tokens[token])?;
        let table = match self.symbol {
            Symbol::Parameter(_) => around,
            Symbol::State(_) => &sketch[field.table?],
            _ => return None,
        };
        let edits = match table.field("formerly") {
            Some(_) => edit::extend(text, table, "formerly", &self.items()),
            None => edit::add_field(text, table, &self.field()),
        };
        let after = Analysis::of(&renamed.root, &files.edited(&edits));
        after.loaded.machine.map(|_| edits)
    }
}
