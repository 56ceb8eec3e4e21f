//! `params { ... }` and `events { ... }`.

use fsm_compiler::syntax::{Event, Kind, Name, Operand, Parameter, Reading};

use super::{Cursor, Parser, Result};

const KINDS: [(&str, Kind); 4] = [
    ("f32", Kind::Float),
    ("i32", Kind::Int),
    ("bool", Kind::Bool),
    ("trigger", Kind::Trigger),
];

impl Parser {
    pub(super) fn parameters(&mut self, block: Cursor) {
        let starts = |input: &Cursor| {
            input.at("#") || (input.word(0).is_some() && input.has(1, ":") && !input.has(1, "::"))
        };
        self.list(block, starts, &mut |parser, input| {
            let attributes = parser.outer_attributes(input);
            let notes = parser.notes(attributes);
            let mut parameter = Parameter {
                name: parser.declared_name(input, "the name of a parameter")?,
                docs: notes.docs,
                allow: notes.allow,
                ..Parameter::default()
            };
            let result = parser.type_and_default(input, &mut parameter);
            parser.machine.parameters.push(parameter);
            result
        });
    }

    pub(super) fn events(&mut self, block: Cursor) {
        let starts = |input: &Cursor| input.at("#") || input.word(0).is_some();
        self.list(block, starts, &mut |parser, input| {
            let attributes = parser.outer_attributes(input);
            let notes = parser.notes(attributes);
            parser.refuse_allow(&notes.allow, "move the attribute to the module");
            let name = parser.declared_name(input, "the name of an event")?;
            let docs = notes.docs;
            parser.machine.events.push(Event { name, docs });
            Ok(())
        });
    }

    fn declared_name(&mut self, input: &mut Cursor, what: &str) -> Result<Name> {
        self.name(input, what)
            .inspect_err(|_| self.machine.declarations = Reading::Damaged)
    }

    fn type_and_default(&mut self, input: &mut Cursor, parameter: &mut Parameter) -> Result<()> {
        if input.eat(":").is_none() {
            let help = "a parameter has a type, as in `health: f32 = 100.0`";
            return Err(self.expected(input, "`:`", help));
        }
        parameter.kind = Some(self.kind(input)?);
        if input.eat("=").is_some() {
            parameter.default = Some(Operand::Literal(self.literal(input)?));
        }
        Ok(())
    }

    fn kind(&mut self, input: &mut Cursor) -> Result<Kind> {
        const WHAT: &str = "`f32`, `i32`, `bool` or `trigger`";
        if let Some((_, kind)) = KINDS.iter().find(|(word, _)| input.eat(word).is_some()) {
            return Ok(*kind);
        }
        Err(match input.word(0).unwrap_or_default().as_str() {
            "f64" | "float" => self.expected(input, WHAT, "use `f32`"),
            "int" | "i8" | "i16" | "i64" | "isize" | "u8" | "u16" | "u32" | "u64" | "usize" => {
                self.expected(input, WHAT, "use `i32`")
            }
            _ => self.expected_word(input, WHAT, &KINDS.map(|(word, _)| word), ""),
        })
    }
}
