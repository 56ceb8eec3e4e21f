//! "Why is this agent stuck?"
//!
//! The answer is the account of the plan's next round, run on a copy of the agent with no time
//! passing and no callbacks.

use core::fmt::{self, Display, Formatter};

use crate::account::{Detail, Fact, Quantity, Witness};
use crate::{Agent, Choice, Evaluator, Host, Library, Plan, Scope, Sight, Text, Type};

/// The rules that an agent is checking, with live values and what blocks each.
pub struct Explanation<'a, R, C> {
    /// The machine.
    pub plan: &'a Plan,
    /// The runtime's arithmetic.
    pub library: &'a Library,
    /// The agent, with its locals at 0.
    pub registers: R,
    /// Room for the most transitions that can be chosen.
    pub room: C,
    /// How many statements may run.
    pub fuel: u64,
}

impl<R, C> Explanation<'_, R, C>
where
    R: AsRef<[u64]> + AsMut<[u64]> + Clone,
    C: AsMut<[Choice]> + Clone,
{
    /// Gives `tell` the account.
    pub fn tell(&self, tell: &mut dyn FnMut(Fact<'_>)) {
        let (mut registers, mut room) = (self.registers.clone(), self.room.clone());
        let witness = Witness::new(registers.clone(), Detail::Trials);
        let (host, entries) = (
            &mut Rehearsal { witness, tell },
            self.plan.summary().entries,
        );
        let (registers, room) = (registers.as_mut(), room.as_mut());
        let mut evaluator = Evaluator::new(self.plan, self.library, registers, host, room);
        (evaluator.fuel, evaluator.is_watched) = (self.fuel, true);
        if !self.agent().has_started() {
            evaluator.call(entries.start, 0);
        }
        evaluator.call(entries.round, 0);
    }

    fn agent(&self) -> Agent<'_> {
        let (plan, registers) = (self.plan, self.registers.as_ref());
        Agent { plan, registers }
    }
}

struct Rehearsal<'a, R> {
    witness: Witness<R>,
    tell: &'a mut dyn FnMut(Fact<'_>),
}

impl<R: AsRef<[u64]> + AsMut<[u64]> + Clone> Host for Rehearsal<'_, R> {
    fn see(&mut self, sight: Sight, scope: &Scope) {
        self.witness.see(sight, scope, self.tell);
    }
}

impl<R, C> Display for Explanation<'_, R, C>
where
    R: AsRef<[u64]> + AsMut<[u64]> + Clone,
    C: AsMut<[Choice]> + Clone,
{
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        write_states(f, self.agent())?;
        if self.agent().is_finished() {
            return f.write_str("\n  finished: no transition is checked");
        }
        let (mut result, mut has_way_out) = (Ok(()), false);
        self.tell(&mut |fact| {
            has_way_out |= matches!(fact, Fact::Tried(it) if !it.entry().is_reaction());
            result = result.and_then(|()| write_fact(f, fact));
        });
        result?;
        match has_way_out {
            true => Ok(()),
            false => f.write_str("\n  no transition leads out of here"),
        }
    }
}

fn write_states(f: &mut Formatter, agent: Agent) -> fmt::Result {
    let plan = agent.plan;
    write!(f, "{} is", Text(plan.name()))?;
    let mut separator = " ";
    for id in plan.states().filter(|&id| plan.get(id).end == id.0 + 1) {
        if let Some(clock) = agent.clock_of(id) {
            let note = if agent.is_in(id) { "" } else { ", paused" };
            let name = Text(plan.state_name(id));
            let clock = Quantity::new(plan, Type::Ticks, clock);
            write!(f, "{separator}in {name} ({clock}{note})")?;
            separator = ", ";
        }
    }
    Ok(())
}

fn write_fact(f: &mut Formatter, fact: Fact) -> fmt::Result {
    match fact {
        Fact::Tried(trial) => {
            write!(f, "\n  {trial}")?;
            trial.needs().try_for_each(|need| write!(f, "\n    {need}"))
        }
        Fact::Unused(_) => write!(f, "\n  {fact}"),
        _ => Ok(()),
    }
}
