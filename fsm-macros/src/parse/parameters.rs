//! What is between the braces of `params { ... }`.

use fsm_compiler::syntax::{Combine, Kind, Literal, Operand, Parameter, Reading, Spanned};

use super::cursor::Cursor;
use super::keywords::starts_field;
use super::parser::{Parser, Result};

const KINDS: [(&str, Kind); 6] = [
    ("f32", Kind::Float),
    ("i32", Kind::Int),
    ("bool", Kind::Bool),
    ("trigger", Kind::Trigger),
    ("timer", Kind::Timer),
    ("enum", Kind::Enum),
];

const COMBINES: [(&str, Combine); 4] = [
    ("last", Combine::Last),
    ("max", Combine::Max),
    ("min", Combine::Min),
    ("sum", Combine::Sum),
];

/// What may follow a type, in any order.
const OPTIONS: [&str; 5] = ["=", "in", "buffer", "carries", "combine"];

const BOUNDS_HELP: &str = "write the bounds as in `in 0..=8`, `in 0..` or `in ..=8`";

impl Parser {
    pub(super) fn parameters(&mut self, block: Cursor) -> Result<()> {
        let starts = |input: &Cursor| input.at("#") || starts_field(input);
        self.list(block, starts, &mut |parser, input| {
            let notes = parser.outer_notes(input);
            let mut parameter = Parameter {
                name: parser.declared_name(input, "the name of a parameter")?,
                docs: notes.docs,
                allow: notes.allow,
                formerly: notes.formerly,
                ..Parameter::default()
            };
            let read = parser.type_and_options(input, &mut parameter);
            if read.is_err() {
                parameter.reading = Reading::Damaged;
            }
            parser.machine.parameters.push(parameter);
            read
        })
    }

    fn type_and_options(&mut self, input: &mut Cursor, parameter: &mut Parameter) -> Result<()> {
        self.require(
            input,
            ":",
            "a parameter has a type, as in `health: f32 = 100.0`",
        )?;
        let kind = self.kind(input)?;
        if kind == Kind::Enum {
            self.enum_values(input, parameter)?;
        }
        parameter.kind = Some(kind);
        let mut seen = Vec::new();
        while !starts_field(input)
            && let Some((option, extent)) = input.eat_any(&OPTIONS)
        {
            if seen.contains(&option) {
                self.repeated(option, extent);
            } else {
                seen.push(option);
            }
            match option {
                "=" => parameter.default = Some(self.default_value(input, kind)?),
                "in" => self.bounds(input, parameter)?,
                "buffer" => parameter.buffer = Some(self.duration(input)?),
                "carries" => parameter.carries = Some(self.name(input, "the name of a parameter")?),
                _ => parameter.combine = Some(self.combine(input)?),
            }
        }
        match input.word(0).filter(|_| !starts_field(input)).as_deref() {
            Some("min" | "max") => Err(self.expected(input, "`,`", BOUNDS_HELP)),
            Some(_) => Err(self.expected_word(input, "`,`", &OPTIONS[1..], "")),
            None => Ok(()),
        }
    }

    fn kind(&mut self, input: &mut Cursor) -> Result<Kind> {
        const WHAT: &str = "`f32`, `i32`, `bool`, `trigger`, `timer` or `enum`";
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

    /// What follows `enum`.
    fn enum_values(&mut self, input: &mut Cursor, parameter: &mut Parameter) -> Result<()> {
        let span = self.spans.add(input.span());
        let block = self.block(input, "list the values, as in `time: enum { Day, Night }`")?;
        let mut value = Vec::new();
        let starts = |input: &Cursor| input.at("#") || input.word(0).is_some();
        self.list(block, starts, &mut |parser, input| {
            parser.only_docs(input);
            value.push(parser.declared_name(input, "the name of a value")?);
            Ok(())
        })?;
        parameter.values = Some(Spanned { value, span });
        Ok(())
    }

    fn default_value(&mut self, input: &mut Cursor, kind: Kind) -> Result<Operand> {
        match kind {
            Kind::Enum => self.enum_value(input).map(Operand::Name),
            Kind::Timer => self.duration(input).map(literal).map(Operand::Literal),
            _ => self.literal(input).map(Operand::Literal),
        }
    }

    /// What follows `in`.
    fn bounds(&mut self, input: &mut Cursor, parameter: &mut Parameter) -> Result<()> {
        if !input.at("..") {
            parameter.min = Some(literal(self.number(input)?));
        }
        if input.eat("..=").is_some() {
            parameter.max = Some(literal(self.number(input)?));
            return Ok(());
        }
        let dots = self.require(input, "..", BOUNDS_HELP)?;
        if input.literal().is_some() || input.at("-") || input.has(1, "::") {
            return Err(self.error(dots, "a parameter can reach its upper bound", "use `..=`"));
        }
        Ok(())
    }

    fn combine(&mut self, input: &mut Cursor) -> Result<Spanned<Combine>> {
        for (word, combine) in COMBINES {
            if let Some(extent) = input.eat(word) {
                return Ok(self.spanned(combine, extent));
            }
        }
        let words = COMBINES.map(|(word, _)| word);
        Err(self.expected_word(input, "`last`, `max`, `min` or `sum`", &words, ""))
    }
}

fn literal(Spanned { value, span }: Spanned<f64>) -> Spanned<Literal> {
    let value = Literal::Number(value);
    Spanned { value, span }
}
