//! "Why is this agent stuck?"

use core::fmt::{self, Display, Formatter};

use crate::{
    Agent, Chart, Check, Purpose, Rule, RuleId, Slot, StateId, TICKS_PER_SECOND, Test, Text, checks,
};

/// The transitions that an agent is checking, with live values and what blocks each.
pub struct Explanation<'a, R> {
    /// The machine.
    pub chart: &'a dyn Chart,
    /// The agent.
    pub registers: R,
}

impl<R: AsRef<[u64]>> Display for Explanation<'_, R> {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let agent = Agent {
            chart: self.chart,
            registers: self.registers.as_ref(),
        };
        write_states(f, agent)?;
        if agent.is_finished() {
            return f.write_str("\n  finished: no transition is checked");
        }
        let rules = (0..self.chart.summary().rules).map(|id| self.chart.rule(RuleId(id)));
        let mut checked = rules.filter(|rule| agent.is_in(rule.owner)).peekable();
        if checked.peek().is_none() {
            return f.write_str("\n  no transition leads out of here");
        }
        let mut silenced = None;
        checked.try_for_each(|rule| write_rule(f, agent, &rule, &mut silenced))
    }
}

fn write_states(f: &mut Formatter, agent: Agent) -> fmt::Result {
    let chart = agent.chart;
    write!(f, "{} is", Text(chart.summary().name))?;
    let mut separator = " ";
    for id in (1..chart.summary().states).map(StateId) {
        let state = chart.state(id);
        if let Some(clock) = agent.clock_of(id).filter(|_| state.end == id.0 + 1) {
            let verb = if agent.is_in(id) { "in" } else { "paused in" };
            write!(
                f,
                "{separator}{verb} {} ({})",
                Text(state.name),
                Seconds(clock)
            )?;
            separator = ", ";
        }
    }
    Ok(())
}

/// `silenced` is the state whose `anyState` list an earlier entry has silenced.
fn write_rule(
    f: &mut Formatter,
    agent: Agent,
    rule: &Rule,
    silenced: &mut Option<StateId>,
) -> fmt::Result {
    write!(f, "\n  {} ({}): ", Text(rule.name), Text(rule.place))?;
    let checks = checks(agent.chart, rule);
    match checks.clone().find(|check| !agent.passes(check.test)) {
        _ if rule.any_state && *silenced == Some(rule.owner) => {
            f.write_str("silenced by an entry above")?
        }
        None => f.write_str("passes")?,
        Some(check) if check.purpose == Purpose::Vacancy => {
            *silenced = Some(rule.owner);
            f.write_str("passes, but its target is already entered")?;
        }
        Some(check) => write!(f, "blocked, needs {}", Text(check.text))?,
    }
    checks
        .filter(|check| check.purpose != Purpose::Vacancy)
        .try_for_each(|check| write_check(f, agent, check))
}

fn write_check(f: &mut Formatter, agent: Agent, check: Check) -> fmt::Result {
    let mark = if agent.passes(check.test) { 'x' } else { ' ' };
    write!(f, "\n    [{mark}] {}", Text(check.text))?;
    let registers = agent.registers;
    match check.test {
        Test::Flag(slot, _) | Test::Float(slot, ..) | Test::Int(slot, ..)
            if is_param(agent, slot) =>
        {
            write!(f, " ({})", Live(agent, slot))
        }
        Test::Floats(left, _, right) | Test::Ints(left, _, right)
            if is_param(agent, left.max(right)) =>
        {
            write!(f, " ({}, {})", Live(agent, left), Live(agent, right))
        }
        Test::Reached(clock, _) => write!(f, " ({} so far)", Seconds(registers[clock.index()])),
        Test::Expired(clock) => write!(f, " ({} left)", Seconds(registers[clock.index()])),
        _ => Ok(()),
    }
}

fn is_param(agent: Agent, slot: Slot) -> bool {
    slot.0 < agent.chart.summary().params
}

/// A parameter's name and its value now.
struct Live<'a>(Agent<'a>, Slot);

impl Display for Live<'_> {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let Self(Agent { chart, registers }, slot) = *self;
        let (param, is_set) = (chart.param(slot), registers[slot.index()] != 0);
        write!(f, "{} is ", Text(param.name))?;
        match param.kind {
            crate::Kind::Float => write!(f, "{}", slot.float(registers)),
            crate::Kind::Int => write!(f, "{}", slot.int(registers)),
            crate::Kind::Bool => write!(f, "{is_set}"),
            crate::Kind::Trigger => f.write_str(if is_set { "fired" } else { "not fired" }),
        }
    }
}

struct Seconds(u64);

impl Display for Seconds {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        write!(f, "{:.2} s", self.0 as f64 / f64::from(TICKS_PER_SECOND))
    }
}
