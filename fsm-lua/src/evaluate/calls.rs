//! Which line to cite for a transition or a reaction that a function made.
//!
//! A helper such as `after(2, "Idle")` has one line for all that it makes, so the call says more. A
//! function that builds a whole machine has one call for all that it makes, so its own lines do.

use std::collections::{HashMap, HashSet};

use super::session::Line;

/// For each trace, which is a constructor's line and then its callers from the inside out, the call
/// to cite in its place, if any.
pub(super) fn cited(traces: &[Vec<Line>]) -> Vec<Option<Line>> {
    let mut callers: HashMap<Line, HashSet<Line>> = HashMap::new();
    let mut callees: HashMap<Line, HashSet<Line>> = HashMap::new();
    for pair in traces.iter().flat_map(|trace| trace.windows(2)) {
        callers.entry(pair[0]).or_default().insert(pair[1]);
        callees.entry(pair[1]).or_default().insert(pair[0]);
    }
    let call_says_more =
        |pair: &&[Line]| callers[&pair[0]].len() > 1 || callees[&pair[1]].len() == 1;
    let cite = |trace: &Vec<Line>| Some(trace.windows(2).take_while(call_says_more).last()?[1]);
    traces.iter().map(cite).collect()
}
