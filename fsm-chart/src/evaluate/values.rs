//! Where statements get their data.

use super::{Library, Scope};
use crate::ExprId;

/// Works out data for the evaluator. Statements only move data about, so the prover can have them
/// move stand-ins for values that it does not know. States and rules are always themselves.
pub trait Values {
    /// What to store or pass for `expr`.
    fn value(&self, scope: &Scope, expr: ExprId) -> u64;
    /// Whether to take the branch for `condition`.
    fn holds(&self, scope: &Scope, condition: ExprId) -> bool;
    /// What to store for the next draw.
    fn draw(&self, library: &Library, generator: &mut u64) -> u64;
}

/// The values of a real agent.
#[derive(Clone, Copy, Debug)]
pub struct Exact;

impl Values for Exact {
    #[inline(always)]
    fn value(&self, scope: &Scope, expr: ExprId) -> u64 {
        scope.value(expr)
    }

    #[inline(always)]
    fn holds(&self, scope: &Scope, condition: ExprId) -> bool {
        scope.holds(condition)
    }

    #[inline(always)]
    fn draw(&self, library: &Library, generator: &mut u64) -> u64 {
        (library.draw)(generator).into()
    }
}
