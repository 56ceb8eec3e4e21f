//! The operators of an expression.

use fsm_compiler::syntax::{Arithmetic, Operator, Spanned};
use proc_macro2::Delimiter;

use super::cursor::Cursor;
use super::keywords::is_lone_word;
use super::parser::Parser;
use crate::spans::Extent;

/// How tightly an operator binds, loosest first.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub enum Level {
    Or,
    And,
    Comparison,
    Sum,
    Product,
    Prefix,
}

#[derive(Clone, Copy)]
pub enum Infix {
    Or,
    And,
    Compare(Operator),
    Arithmetic(Arithmetic),
}

#[derive(Clone, Copy)]
pub enum Prefix {
    Not,
    Minus,
}

/// `<=` comes before `<`, so that it is not taken for that.
const INFIXES: [(&str, Infix); 13] = [
    ("||", Infix::Or),
    ("&&", Infix::And),
    ("<=", Infix::Compare(Operator::LessOrEqual)),
    (">=", Infix::Compare(Operator::GreaterOrEqual)),
    ("==", Infix::Compare(Operator::Equal)),
    ("!=", Infix::Compare(Operator::NotEqual)),
    ("<", Infix::Compare(Operator::Less)),
    (">", Infix::Compare(Operator::Greater)),
    ("+", Infix::Arithmetic(Arithmetic::Add)),
    ("-", Infix::Arithmetic(Arithmetic::Subtract)),
    ("*", Infix::Arithmetic(Arithmetic::Multiply)),
    ("/", Infix::Arithmetic(Arithmetic::Divide)),
    ("%", Infix::Arithmetic(Arithmetic::Modulo)),
];

/// Wrong spellings, each with the right one.
const SLIPS: [(&str, &str); 6] = [
    ("or", "||"),
    ("|", "||"),
    ("and", "&&"),
    ("&", "&&"),
    ("~=", "!="),
    ("=", "=="),
];

impl Infix {
    pub fn level(self) -> Level {
        match self {
            Self::Or => Level::Or,
            Self::And => Level::And,
            Self::Compare(_) => Level::Comparison,
            Self::Arithmetic(Arithmetic::Add | Arithmetic::Subtract) => Level::Sum,
            Self::Arithmetic(_) => Level::Product,
        }
    }
}

impl Level {
    pub fn tighter(self) -> Self {
        match self {
            Self::Or => Self::And,
            Self::And => Self::Comparison,
            Self::Comparison => Self::Sum,
            Self::Sum => Self::Product,
            Self::Product | Self::Prefix => Self::Prefix,
        }
    }
}

impl Parser {
    /// Takes an operator that binds at least as tightly as `loosest`. A wrong spelling is reported,
    /// and read as what it must mean.
    pub(super) fn infix(&mut self, input: &mut Cursor, loosest: Level) -> Option<Spanned<Infix>> {
        if input.at_any(&["->", "=>"]) {
            return None;
        }
        let spellings = INFIXES.map(|(symbol, _)| (symbol, symbol));
        let (written, meant) =
            (spellings.into_iter().chain(SLIPS)).find(|(text, _)| input.at(text))?;
        let (_, infix) = INFIXES.into_iter().find(|&(symbol, _)| symbol == meant)?;
        if infix.level() < loosest {
            return None;
        }
        let extent = input.eat(written)?;
        if written != meant {
            self.misspelt(extent, written, meant);
        }
        Some(self.spanned(infix, extent))
    }

    pub(super) fn prefix(&mut self, input: &mut Cursor) -> Option<Prefix> {
        if input.at_any(&["->", "!="]) {
            return None;
        }
        let negates = input.word(1).is_some() || input.has_group(1, Delimiter::Parenthesis);
        if input.at("not") && negates && !is_lone_word(input) {
            self.misspelt(input.eat("not")?, "not", "!");
            return Some(Prefix::Not);
        }
        let not = input.eat("!").map(|_| Prefix::Not);
        not.or_else(|| input.eat("-").map(|_| Prefix::Minus))
    }

    fn misspelt(&mut self, extent: Extent, written: &str, meant: &str) {
        let message = format!("`{written}` is not an operator here");
        self.error(extent, &message, &format!("use `{meant}`"));
    }
}
