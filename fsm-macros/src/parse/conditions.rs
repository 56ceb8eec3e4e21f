//! What follows `if`.

use fsm_compiler::syntax::{Condition, Dialect, Operand, Operator, Spanned};
use proc_macro2::{Delimiter, Group};

use super::{Cursor, Parser, Reported, Result, states};
use crate::spans::Extent;

/// Longest first, so that `<=` is not taken for `<`.
const OPERATORS: [Operator; 6] = [
    Operator::LessOrEqual,
    Operator::GreaterOrEqual,
    Operator::Equal,
    Operator::NotEqual,
    Operator::Less,
    Operator::Greater,
];

/// The most parentheses around a condition.
const DEPTH: usize = 64;

type Conditions = Vec<Spanned<Condition>>;

impl Parser {
    /// Adds conditions that are joined by `&&` to `all`, up to the first that cannot be read.
    pub(super) fn conditions(
        &mut self,
        input: &mut Cursor,
        all: &mut Conditions,
        depth: usize,
    ) -> Result<()> {
        loop {
            let not = input.eat("!");
            let mut term = Vec::new();
            match input.group(Delimiter::Parenthesis) {
                Some(group) => self.parenthesised(&group, &mut term, depth + 1)?,
                None => term.push(self.condition(input)?),
            }
            match not {
                Some(not) => all.push(self.negate(term, not, input.since(not.first))?),
                None => all.append(&mut term),
            }
            if let Some(or) = input.eat("||") {
                let help = "write one transition for each side";
                self.error(or, "conditions can only be joined with `&&`", help);
            } else if input.eat("&&").is_none() {
                return Ok(());
            }
        }
    }

    fn parenthesised(&mut self, group: &Group, all: &mut Conditions, depth: usize) -> Result<()> {
        if depth > DEPTH {
            let message = format!("parentheses can nest at most {DEPTH} deep");
            return Err(self.error(group.span_open(), &message, ""));
        }
        let mut input = Cursor::inside(group);
        if input.is_empty() {
            return Err(self.error(group.span(), "expected a condition in here", ""));
        }
        self.conditions(&mut input, all, depth)?;
        match input.is_empty() {
            true => Ok(()),
            false => Err(self.expected(&input, "`&&` or `)`", "")),
        }
    }

    fn negate(
        &mut self,
        term: Conditions,
        not: Extent,
        whole: Extent,
    ) -> Result<Spanned<Condition>> {
        let negated = match <[_; 1]>::try_from(term).map(|[condition]| condition.value) {
            Ok(Condition::Flag(name)) => Condition::NotFlag(self.spans.add(not), name),
            Ok(Condition::NotFlag(_, name)) => Condition::Flag(name),
            Ok(Condition::InState(name)) => Condition::NotInState(name),
            Ok(Condition::NotInState(name)) => Condition::InState(name),
            Ok(Condition::Compare(..) | Condition::Expr(_)) => {
                let help = "use the opposite operator, such as `>=` for `<`";
                return Err(self.error(whole, "a comparison cannot be negated", help));
            }
            Err(_) => {
                let help = "write one transition for each condition that may fail";
                return Err(self.error(whole, "only one condition can be negated at a time", help));
            }
        };
        Ok(self.spanned(negated, whole))
    }

    fn condition(&mut self, input: &mut Cursor) -> Result<Spanned<Condition>> {
        let first = input.span();
        let condition = if input.eat("in").is_some() {
            Condition::InState(self.path(input)?)
        } else if input.word(0).is_none() || input.at_any(&["true", "false"]) {
            let help = "start with a parameter, as in `health < 20.0`, or with `in` and a state";
            return Err(self.expected(input, "a condition", help));
        } else {
            let name = self.name(input, "a condition")?;
            match self.operator(input)? {
                Some(operator) => Condition::Compare(name, operator, self.operand(input)?),
                None => Condition::Flag(name),
            }
        };
        Ok(self.spanned(condition, input.since(first)))
    }

    /// `None` if the condition ends here.
    fn operator(&mut self, input: &mut Cursor) -> Result<Option<Spanned<Operator>>> {
        for operator in OPERATORS {
            if let Some(extent) = input.eat(operator.symbol(Dialect::Rust)) {
                return Ok(Some(self.spanned(operator, extent)));
            }
        }
        let ends =
            input.word(0).is_some() || input.at_any(&["&&", "||", ","]) || states::ends_item(input);
        match ends {
            true => Ok(None),
            false => Err(self.not_an_operator(input)),
        }
    }

    fn not_an_operator(&mut self, input: &Cursor) -> Reported {
        let help = if input.at("=") {
            "to compare, use `==`"
        } else if input.at("~=") {
            "use `!=`"
        } else {
            "a condition only compares a parameter; work out the value in code, and set it"
        };
        self.expected(input, "a comparison, `&&` or `;`", help)
    }

    fn operand(&mut self, input: &mut Cursor) -> Result<Operand> {
        if input.word(0).is_none() || input.at_any(&["true", "false"]) || input.has(1, "::") {
            self.literal(input).map(Operand::Literal)
        } else {
            self.name(input, "a parameter").map(Operand::Name)
        }
    }
}
