//! Parameters, events and allowed warnings.

use fsm_compiler::diagnostic::quoted;
use fsm_compiler::syntax::{Event, Name, Operand, Parameter, Reading};

use super::tables::Fields;
use super::words::{ListOf, Record};
use super::{Item, Reader};
use crate::keys;

impl<'a> Reader<'a> {
    pub(super) fn declare(&mut self, machine: &Fields<'a>) {
        for item in
            self.declaring(|reader| reader.list(machine.get("parameters"), ListOf::PARAMETERS))
        {
            match self.parameter(item) {
                Some(parameter) => self.machine.parameters.push(parameter),
                None => self.machine.declarations = Reading::Damaged,
            }
        }
        let names = self.declaring(|reader| reader.names(machine.get("events"), ListOf::EVENTS));
        self.machine.events = names
            .into_iter()
            .map(|name| Event {
                name,
                docs: Vec::new(),
            })
            .collect();
    }

    fn parameter(&mut self, item: Item<'a>) -> Option<Parameter> {
        let record = Record::Parameter;
        let table = self.open(item, record.noun(), record.example())?;
        let (fields, reading) = self.watching(|reader| reader.fields(&table.items, record));
        let kind = fields
            .get("type")
            .and_then(|kind| self.word(kind, "type", keys::TYPES));
        let default = fields
            .get("default")
            .and_then(|default| self.literal(default).map(Operand::Literal));
        let allow = self.allowed(&fields);
        // A key that seems to be missing may be the one that was misspelt.
        let is_whole = reading == Reading::Whole;
        let name = match fields.get("name") {
            Some(name) => self.name(name)?,
            None if is_whole => self.error(
                item,
                "this parameter has no name",
                "add one, as in `name = \"health\"`",
            )?,
            None => return None,
        };
        if is_whole && fields.get("type").is_none() {
            let help = "add `type = \"float\"`, `\"int\"`, `\"bool\"` or `\"trigger\"`";
            self.error::<()>(
                item,
                format!("the parameter {} has no type", quoted(&name.value)),
                help,
            );
        }
        Some(Parameter {
            name,
            docs: Vec::new(),
            kind: kind.map(|kind| kind.value),
            default,
            allow,
            ..Parameter::default()
        })
    }

    pub(super) fn allowed(&mut self, fields: &Fields<'a>) -> Vec<Name> {
        self.names(fields.get("allow"), ListOf::WARNINGS)
    }

    fn names(&mut self, item: Option<Item<'a>>, of: ListOf) -> Vec<Name> {
        let items = self.list(item, of);
        items
            .into_iter()
            .filter_map(|item| self.name(item))
            .collect()
    }
}
