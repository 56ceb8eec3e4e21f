//! Log lines for changes of state and for reactions.

use core::fmt::{self, Display, Formatter};

use crate::{Cause, Plan, Purpose, RuleId, StateId, Text};

/// Logs a change at the debug level, under the target `fsm`. It needs the `log` feature.
#[inline]
pub fn log_change<'a>(
    plan: &Plan,
    agent: impl FnOnce() -> &'a str,
    cause: Cause,
    from: StateId,
    to: StateId,
) {
    #[cfg(feature = "log")]
    log::debug!(target: "fsm", "{}", Line { plan, agent: agent(), cause, from, to });
    #[cfg(not(feature = "log"))]
    let _ = (plan, agent, cause, from, to);
}

#[cfg(feature = "log")]
struct Line<'a> {
    plan: &'a Plan,
    agent: &'a str,
    cause: Cause,
    from: StateId,
    to: StateId,
}

#[cfg(feature = "log")]
impl Display for Line<'_> {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let plan = self.plan;
        let [from, to] = [self.from, self.to].map(|state| Text(plan.state_name(state)));
        write!(f, "{}", Text(plan.name()))?;
        if !self.agent.is_empty() {
            write!(f, " \"{}\"", Text(self.agent))?;
        }
        match self.cause {
            Cause::Rule(rule) if plan.get(rule).kind == crate::RuleKind::Reaction => {
                let name = Text(plan.text(plan.get(rule).name));
                write!(f, ": {name} {}", Reason(plan, rule))
            }
            Cause::Rule(rule) => write!(f, ": {from} -> {to} {}", Reason(plan, rule)),
            Cause::Start => write!(f, ": starts in {to}"),
            Cause::Force => write!(f, ": {from} -> {to} by force_state or go_to"),
            Cause::Push => write!(f, ": {from} -> {to} by push_state"),
            Cause::Pop => write!(f, ": {from} -> {to} by pop_state"),
            Cause::Clear => write!(f, ": {from} -> {to} by clear_paused"),
            Cause::Stop => write!(f, ": stops in {from}"),
        }
    }
}

/// Why a rule is taken: `when health < 20 (guard.fsm:11)`.
pub struct Reason<'a>(pub &'a Plan, pub RuleId);

impl Display for Reason<'_> {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let (plan, rule) = (self.0, self.0.get(self.1));
        let checks = plan.list(rule.checks);
        let written = checks.filter(|check| check.purpose == Purpose::Written);
        let mut texts = written.map(|check| Text(plan.text(check.text)));
        match texts.next() {
            Some(first) => write!(f, "when {first}")?,
            None => f.write_str("at once")?,
        }
        texts.try_for_each(|text| write!(f, " and {text}"))?;
        write!(f, " ({})", Text(plan.text(rule.place)))
    }
}
