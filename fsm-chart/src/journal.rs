//! Log lines for changes of state.

use core::fmt::{self, Display, Formatter};

use crate::{Chart, Purpose, RuleId, StateId, Text, checks};

/// Why an agent changed state.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Cause {
    /// It took this transition.
    Rule(RuleId),
    /// It was first updated.
    Start,
    /// `force_state`, or a `go_to`.
    Force,
    /// `push_state`.
    Push,
    /// `pop_state`.
    Pop,
    /// `clear_paused`.
    Clear,
    /// `stop`.
    Stop,
}

/// Logs a change at the debug level, under the target `fsm`. It needs the `log` feature.
#[inline]
pub fn log_change<'a>(
    chart: &dyn Chart,
    agent: impl FnOnce() -> &'a str,
    cause: Cause,
    from: StateId,
    to: StateId,
) {
    #[cfg(feature = "log")]
    log::debug!(target: "fsm", "{}", Line { chart, agent: agent(), cause, from, to });
    #[cfg(not(feature = "log"))]
    let _ = (chart, agent, cause, from, to);
}

#[cfg(feature = "log")]
struct Line<'a> {
    chart: &'a dyn Chart,
    agent: &'a str,
    cause: Cause,
    from: StateId,
    to: StateId,
}

#[cfg(feature = "log")]
impl Display for Line<'_> {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let chart = self.chart;
        let [from, to] = [self.from, self.to].map(|state| {
            Text(if state.0 < chart.summary().states {
                chart.state(state).name
            } else {
                "?"
            })
        });
        write!(f, "{}", Text(chart.summary().name))?;
        if !self.agent.is_empty() {
            write!(f, " \"{}\"", Text(self.agent))?;
        }
        match self.cause {
            Cause::Rule(rule) => write!(f, ": {from} -> {to} {}", Reason(chart, rule)),
            Cause::Start => write!(f, ": starts in {to}"),
            Cause::Force => write!(f, ": {from} -> {to} by force_state or go_to"),
            Cause::Push => write!(f, ": {from} -> {to} by push_state"),
            Cause::Pop => write!(f, ": {from} -> {to} by pop_state"),
            Cause::Clear => write!(f, ": {from} -> {to} by clear_paused"),
            Cause::Stop => write!(f, ": stops in {from}"),
        }
    }
}

/// Why a transition is taken: `when health < 20 (guard.fsm:11)`.
pub struct Reason<'a>(pub &'a dyn Chart, pub RuleId);

impl Display for Reason<'_> {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let rule = self.0.rule(self.1);
        let mut written = checks(self.0, &rule).filter(|check| check.purpose == Purpose::Written);
        match written.next() {
            Some(first) => write!(f, "when {}", Text(first.text))?,
            None => f.write_str("at once")?,
        }
        written.try_for_each(|check| write!(f, " and {}", Text(check.text)))?;
        write!(f, " ({})", Text(rule.place))
    }
}
