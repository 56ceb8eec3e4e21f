//! The limits on an expression's depth, which keep it from overflowing a stack.

use fsm_compiler::check::too_deep;
use fsm_compiler::limits::EXPRESSION_DEPTH;
use fsm_compiler::syntax::{Expr, Node};
use proc_macro2::Span;

use super::parser::{Parser, Reported, Result};
use crate::spans::Extent;

/// Bounds the stack, which parentheses use although they add nothing to the tree. It has room for
/// 64 of them, each with an `&&`, around a comparison.
const NESTING: usize = EXPRESSION_DEPTH + 2;

impl Parser {
    /// Runs `read` one level down, for what starts at `first`.
    pub(super) fn nested<T>(
        &mut self,
        first: Span,
        read: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<T> {
        if self.nesting == NESTING {
            return Err(self.too_deep(first));
        }
        self.nesting += 1;
        let result = read(self);
        self.nesting -= 1;
        result
    }

    /// Refuses a tree that is too high for the passes that recurse over it.
    pub(super) fn operation(&mut self, node: Node, extent: Extent) -> Result<Expr> {
        match height(&node) > EXPRESSION_DEPTH {
            true => Err(self.too_deep(extent.last)),
            false => Ok(self.spanned(node, extent)),
        }
    }

    fn too_deep(&mut self, span: Span) -> Reported {
        self.errors.push(too_deep(self.spans.add(span)));
        Reported
    }
}

fn height(node: &Node) -> usize {
    let of = |expr: &Expr| height(&expr.value);
    let below = match node {
        Node::Not(only) | Node::Negate(only) => Some(of(only)),
        Node::Compare(left, _, right) | Node::Arithmetic(left, _, right) => {
            Some(of(left).max(of(right)))
        }
        Node::All(terms) | Node::Any(terms) => terms.iter().map(of).max(),
        Node::Call(_, arguments) => arguments.iter().map(|argument| of(&argument.value)).max(),
        _ => None,
    };
    1 + below.unwrap_or(0)
}
