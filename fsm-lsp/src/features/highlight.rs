//! Colours for the names in strings, and for the other parts of expressions.

use std::collections::{BTreeMap, HashSet};

use fsm_lua::editor::{ExpressionClass, ExpressionToken};
use serde_json::{Value, json};

use super::View;
use crate::index::{Form, expression_tokens};
use crate::sketch::Slot;
use crate::symbol::Symbol;

/// The protocol's name for each [`Colour`], in order.
pub const LEGEND: [&str; 9] = [
    "class",
    "variable",
    "property",
    "enumMember",
    "event",
    "function",
    "keyword",
    "number",
    "operator",
];

#[derive(Clone, Copy)]
enum Colour {
    State,
    Parameter,
    Formula,
    Value,
    Event,
    Function,
    Keyword,
    Number,
    Operator,
}

pub fn tokens(view: &View) -> Value {
    let text = &view.cursor.text;
    let (sketch, kind) = (text.sketch(), view.kind());
    let named = view.owners().flat_map(|it| it.index().in_file(&text.path));
    let named = Vec::from_iter(named.filter(|it| it.form != Form::Computed));
    // An expression may be written far from its key, as the argument of a helper.
    let in_expressions = named.iter().filter(|it| it.form == Form::InExpression);
    let expressions: HashSet<usize> = in_expressions
        .map(|it| sketch.token_from(it.spot.range.start) - 1)
        .collect();
    let mut coloured = BTreeMap::new();
    for (number, quoted) in sketch.strings() {
        let is_in_place = || {
            matches!(
                sketch.slot(&text.body, number, kind),
                Some(Slot::Expression(_))
            )
        };
        if expressions.contains(&number) || is_in_place() {
            for token in expression_tokens(&quoted.value) {
                let bytes = quoted.bytes(&text.body, token.range());
                let colour = of_token(&quoted.value, token);
                coloured.extend(
                    bytes
                        .zip(colour)
                        .map(|(it, colour)| (it.start, (it.end, colour))),
                );
            }
        }
    }
    for it in named {
        coloured.insert(
            it.spot.range.start,
            (it.spot.range.end, of_symbol(it.symbol)),
        );
    }
    let (mut data, mut last, mut covered) = (Vec::new(), (0, 0), 0);
    for (start, (end, colour)) in coloured {
        let written = &text.body[start..end];
        if start < covered || written.contains('\n') {
            continue;
        }
        let (line, encoding) = (text.line_of(start), view.client.encoding);
        // Counting from the last token keeps a file of one long line from taking quadratic time.
        let gap = match last {
            (last_line, from) if last_line == line && !data.is_empty() => {
                encoding.length(&text.body[from..start])
            }
            _ => text.position(start, encoding).character,
        };
        data.extend([
            line - last.0,
            gap,
            encoding.length(written),
            colour as usize,
            0,
        ]);
        (last, covered) = ((line, start), end);
    }
    json!({ "data": data })
}

fn of_symbol(symbol: Symbol) -> Colour {
    match symbol {
        Symbol::State(_) => Colour::State,
        Symbol::Parameter(_) => Colour::Parameter,
        Symbol::Formula(_) => Colour::Formula,
        Symbol::Value(..) => Colour::Value,
        Symbol::Event(_) => Colour::Event,
    }
}

/// A name counts as a parameter until the index says otherwise.
fn of_token(expression: &str, token: ExpressionToken<'_>) -> Option<Colour> {
    let is_called = ExpressionToken::at(expression, token.end()).text == "(";
    Some(match (token.class, token.text) {
        (ExpressionClass::Word, "and" | "or" | "not" | "true" | "false") => Colour::Keyword,
        (ExpressionClass::Number, _) | (_, "inf") => Colour::Number,
        (ExpressionClass::Word, _) if is_called => Colour::Function,
        (ExpressionClass::Word, _) => Colour::Parameter,
        (ExpressionClass::Symbol, _) => Colour::Operator,
        _ => return None,
    })
}
