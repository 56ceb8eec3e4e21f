//! The limits on a machine's size.

use super::states::children;
use crate::diagnostic::Diagnostic;
use crate::limits;
use crate::syntax::{self, Span};

/// The error for the first of some `things` that is past their `limit`.
pub fn too_many(span: Span, limit: usize, things: &str) -> Diagnostic {
    Diagnostic::error(span, format!("a machine can have at most {limit} {things}"))
        .help("split it into several machines, which can talk through events")
}

/// The error for an expression that nests deeper than [`limits::EXPRESSION_DEPTH`].
pub fn too_deep(span: Span) -> Diagnostic {
    let message = format!(
        "an expression can be at most {} levels deep",
        limits::EXPRESSION_DEPTH
    );
    Diagnostic::error(span, message).help(
        "each operator, call and formula is a level; \
         group a long sum in parentheses, or keep part of the result in a parameter",
    )
}

/// Refuses an oversized machine before any real work is spent on it.
pub(super) fn check_limits(source: &syntax::Machine) -> Result<(), Diagnostic> {
    let refuse = |span, limit, things| Err(too_many(span, limit, things));
    if let Some(parameter) = source.parameters.get(limits::PARAMETERS) {
        return refuse(parameter.name.span, limits::PARAMETERS, "parameters");
    }
    if let Some(event) = source.events.get(limits::EVENTS) {
        return refuse(event.name.span, limits::EVENTS, "events");
    }
    if let Some(formula) = source.formulas.get(limits::FORMULAS) {
        return refuse(formula.name.span, limits::FORMULAS, "formulas");
    }
    let (mut states, mut entries, mut done_checks) = (0, 0, 0);
    let mut pending = vec![(&source.root, 0)];
    while let Some((state, depth)) = pending.pop() {
        if depth > limits::DEPTH {
            return refuse(state.name.span, limits::DEPTH, "levels of nesting");
        }
        if states > limits::STATES {
            return refuse(state.name.span, limits::STATES, "states");
        }
        let listed = || state.any_state.iter().chain(&state.transitions);
        let reactions = state.reactions.iter().map(|reaction| reaction.span);
        let mut spans = listed().map(|transition| transition.span).chain(reactions);
        if let Some(span) = spans.nth(limits::TRANSITIONS - entries) {
            return refuse(span, limits::TRANSITIONS, "transitions and reactions");
        }
        let checks_each = regions_awaited(state);
        for span in listed().filter_map(|transition| transition.when_done) {
            done_checks += checks_each;
            if done_checks > limits::DONE_CHECKS {
                return Err(too_many_done_checks(span, checks_each));
            }
        }
        states += 1;
        entries += listed().count() + state.reactions.len();
        pending.extend(children(state).iter().rev().map(|child| (child, depth + 1)));
    }
    Ok(())
}

/// How many states must each be done for `state` to be.
fn regions_awaited(state: &syntax::State) -> usize {
    match state.parallel {
        Some(_) => children(state).iter().map(regions_awaited).sum(),
        None => 1,
    }
}

fn too_many_done_checks(span: Span, checks_each: usize) -> Diagnostic {
    too_many(span, limits::DONE_CHECKS, "checks that a region is done").help(format!(
        "this transition makes {checks_each}, one for each region that it waits for; \
         wait in one transition, and let the state that it leads to choose what comes next"
    ))
}
