//! What a machine declares, and lists of names.

use fsm_compiler::diagnostic::quoted;
use fsm_compiler::syntax::{Event, Kind, Name, Operand, Parameter, Reading, Spanned};

use super::tables::Fields;
use super::words::{ListOf, Record};
use super::{Item, Reader};
use crate::keys;

impl<'a> Reader<'a> {
    pub(super) fn declare(&mut self, machine: &Fields<'a>) {
        for item in self
            .declaring(|reader| reader.spliced_list(machine.get("parameters"), ListOf::PARAMETERS))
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
        self.machine.formulas = self.formulas(machine.get("formulas"));
        self.machine.wide_clocks = self.flag(machine.get("wideClocks")).is_some();
    }

    fn parameter(&mut self, item: Item<'a>) -> Option<Parameter> {
        let record = Record::Parameter;
        let table = self.open(item, record.noun(), record.example())?;
        let (fields, reading) = self.watching(|reader| reader.fields(&table.items, record));
        let (settings, values_reading) = self.watching(|reader| reader.parameter_settings(&fields));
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
            let help = "add `type = \"float\"`, `\"int\"`, `\"bool\"`, `\"trigger\"`, `\"enum\"` or `\"timer\"`";
            self.error::<()>(
                item,
                format!("the parameter {} has no type", quoted(&name.value)),
                help,
            );
        }
        let reading = if is_whole { values_reading } else { reading };
        Some(Parameter {
            name,
            reading,
            ..settings
        })
    }

    fn parameter_settings(&mut self, fields: &Fields<'a>) -> Parameter {
        let kind = fields
            .get("type")
            .and_then(|item| self.word(item, "type", keys::TYPES));
        let kind = kind.map(|kind| kind.value);
        let [min, max] = ["min", "max"].map(|key| self.literal(fields.get(key)?));
        Parameter {
            docs: self.description(fields.get("description")),
            kind,
            default: fields.get("default").and_then(|item| match kind {
                Some(Kind::Enum) | None => self.operand(item),
                Some(_) => self.literal(item).map(Operand::Literal),
            }),
            values: fields.get("values").map(|item| Spanned {
                value: self.names(Some(item), ListOf::VALUES),
                span: self.whole_span(item),
            }),
            min,
            max,
            buffer: fields
                .get("buffer")
                .and_then(|item| self.number(item, "a number of seconds")),
            carries: fields.get("carries").and_then(|item| self.name(item)),
            combine: fields
                .get("combine")
                .and_then(|item| self.word(item, "way to combine", keys::COMBINATIONS)),
            formerly: self.former_names(fields),
            allow: self.allowed(fields),
            ..Parameter::default()
        }
    }

    /// One name, or a list of them.
    pub(super) fn former_names(&mut self, fields: &Fields<'a>) -> Vec<Name> {
        match fields.get("formerly") {
            Some(only) if only.value.is_string() => Vec::from_iter(self.name(only)),
            list => self.names(list, ListOf::FORMER_NAMES),
        }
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
