//! The log: a line for each change, and for each trigger that goes unused.

use crate::account::{Detail, Fact, Witness, commanded};
use crate::{Cause, Effect, Job, Plan, Scope, Sight, StateId};

/// Whether anyone is reading the log. Never without the `log` feature.
#[inline(always)]
pub fn is_logging() -> bool {
    #[cfg(feature = "log")]
    return log::log_enabled!(target: "fsm", log::Level::Debug);
    #[cfg(not(feature = "log"))]
    false
}

/// Writes the lines of one round, for an agent whose registers fit in an `R`.
#[derive(Clone, Debug)]
pub struct Journal<R>(Witness<R>);

impl<R: AsRef<[u64]> + AsMut<[u64]> + Clone> Journal<R> {
    /// `room` is as long as the agent's registers.
    pub fn new(room: R) -> Self {
        Self(Witness::new(room, Detail::Outcomes))
    }

    /// Logs what `sight` means, if anything, for the agent with this name.
    ///
    /// It needs only the start of the round, each `Considering`, the arbitration, and the effects
    /// `Announce` and `Log`. Generated code shows no more, so the rest is ignored.
    pub fn see(&mut self, sight: Sight, scope: &Scope, agent: &str) {
        let mut see = |sight, scope: &Scope| {
            (self.0).see(sight, scope, &mut |fact| log(scope.agent.plan, agent, fact));
        };
        match sight {
            Sight::Effect(Effect::Announce(choice, _)) => {
                see(Sight::WorkingOn(Job::Take), scope);
                see(sight, &scope.with_at_hand(choice));
            }
            Sight::Calling(Job::Round)
            | Sight::Considering(_)
            | Sight::Arbitrated { .. }
            | Sight::Effect(Effect::Log(..)) => see(sight, scope),
            _ => {}
        }
    }
}

/// Logs a change that no entry has caused.
pub fn log_command(plan: &Plan, agent: &str, cause: Cause, from: StateId, to: StateId) {
    if let Some(fact) = commanded(plan, cause, from, to) {
        log(plan, agent, fact);
    }
}

#[cfg(feature = "log")]
fn log(plan: &Plan, agent: &str, fact: Fact) {
    if matches!(fact, Fact::Changed(_) | Fact::Unused(_) | Fact::Expired(_)) {
        let machine = crate::Text(plan.name());
        match agent {
            "" => log::debug!(target: "fsm", "{machine}: {fact}"),
            _ => log::debug!(target: "fsm", "{machine} \"{}\": {fact}", crate::Text(agent)),
        }
    }
}

#[cfg(not(feature = "log"))]
fn log(_: &Plan, _: &str, _: Fact) {}
