//! The words of a plan, and the plan as a chart.

use fsm_chart::{Chart, Check, Memory, Param, Rule, State, Summary};

use super::{Plan, Role, RuleId, Slot, StateId, Timers, Width};
use crate::syntax::Span;

/// What the parts of a plan are called.
#[derive(Clone, Debug)]
pub struct Labels {
    /// By number. The root's has the machine's name.
    pub states: Vec<Label>,
    /// By register.
    pub params: Vec<Label>,
    /// By number.
    pub events: Vec<Label>,
    /// By number.
    pub rules: Vec<RuleLabel>,
    /// What each check asks for.
    pub checks: Vec<String>,
}

/// A state, a parameter or an event.
#[derive(Clone, Debug)]
pub struct Label {
    /// As written. For a state, its full path.
    pub name: String,
    /// The same in Rust's spelling, by which snapshots know it.
    pub key: String,
    /// Lines of documentation.
    pub docs: Vec<String>,
    /// Where it is declared.
    pub span: Span,
}

/// A transition. See [`Rule`] and [`Memory`].
#[derive(Clone, Debug)]
pub struct RuleLabel {
    /// Where it leads from and to.
    pub name: String,
    /// Its file and line.
    pub place: String,
    /// Its list and targets, for snapshots.
    pub route: String,
    /// Its requirements, for snapshots.
    pub detail: String,
}

impl Chart for Plan {
    fn summary(&self) -> Summary<'_> {
        let layout = &self.program.layout;
        Summary {
            name: &self.labels.states[0].name,
            states: self.labels.states.len() as u32,
            params: self.labels.params.len() as u32,
            rules: self.labels.rules.len() as u32,
            registers: layout.registers,
            started: layout.started,
            random: layout.random,
            clock_limit: match layout.clock {
                Width::Narrow => u32::MAX.into(),
                Width::Wide => u64::MAX,
            },
        }
    }

    fn state(&self, id: StateId) -> State<'_> {
        let super::State {
            parent,
            end,
            shape,
            seat,
            history,
            pushed,
        } = *self.program.state(id);
        let Label { name, key, .. } = &self.labels.states[id.0 as usize];
        State {
            name,
            key,
            parent,
            end,
            shape,
            seat,
            history,
            pushed,
        }
    }

    fn param(&self, slot: Slot) -> Param<'_> {
        let field = self.program.layout.fields[&slot];
        let Role::Param(kind) = field.role else {
            unreachable!("parameters take the first registers")
        };
        let Label { name, key, .. } = &self.labels.params[slot.index()];
        Param {
            name,
            key,
            kind,
            default: field.initial,
        }
    }

    fn rule(&self, id: RuleId) -> Rule<'_> {
        let rule = self.program.rule(id);
        let RuleLabel {
            name,
            place,
            route,
            detail,
        } = &self.labels.rules[id.0 as usize];
        let Timers {
            held,
            cooldown,
            spent,
        } = rule.timers;
        Rule {
            name,
            place,
            owner: rule.owner,
            any_state: rule.any_state,
            first_check: rule.checks.start,
            checks: rule.checks.len() as u32,
            memory: (rule.timers != Timers::default()).then(|| Memory {
                route,
                detail,
                held: held.map(|(slot, _)| slot),
                cooldown: cooldown.map(|(slot, _)| slot),
                cooldown_length: cooldown.map_or(0, |(_, ticks)| ticks),
                spent,
            }),
        }
    }

    fn check(&self, index: u32) -> Check<'_> {
        let (purpose, test) = self.program.checks[index as usize];
        Check {
            text: &self.labels.checks[index as usize],
            purpose,
            test,
        }
    }
}
