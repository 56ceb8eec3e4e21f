//! What the passes ask about a transition or a reaction.

use std::collections::HashSet;
use std::ops::Index;
use std::rc::Rc;

use super::solver::{Given, Proposition, Solver, Translator};
use crate::model::{
    Amount, Constant, Effects, Expr, Kind, Machine, Node, ParameterId, ReactionId, Requirements,
    StateId, TransitionId,
};
use crate::syntax::Span;
use crate::warning::Lint;

pub(super) struct Entry<'a> {
    /// Its position in [`Entries`].
    pub number: usize,
    pub is_reaction: bool,
    pub span: Span,
    pub owner: StateId,
    pub requirements: &'a Requirements,
    pub effects: &'a Effects,
    pub allow: &'a [Lint],
    /// Each of its conditions.
    pub conditions: Rc<[Proposition]>,
    /// The triggers whose firing helps it to pass, in the order of first mention.
    pub awaited: Vec<ParameterId>,
    /// The triggers that it names under `not`.
    pub negated: Vec<ParameterId>,
    /// Whether it passes only while some trigger is fired.
    pub needs_trigger: bool,
}

/// The transitions, then the reactions.
pub(super) struct Entries<'a> {
    pub all: Vec<Entry<'a>>,
    transitions: usize,
}

impl<'a> Index<TransitionId> for Entries<'a> {
    type Output = Entry<'a>;

    fn index(&self, id: TransitionId) -> &Entry<'a> {
        &self.all[id.0]
    }
}

impl<'a> Index<ReactionId> for Entries<'a> {
    type Output = Entry<'a>;

    fn index(&self, id: ReactionId) -> &Entry<'a> {
        &self.reactions()[id.0]
    }
}

impl<'a> Entries<'a> {
    pub fn new(machine: &'a Machine, solver: &mut Solver) -> Self {
        let transitions = machine.transitions.iter();
        let transitions =
            transitions.map(|it| (it.span, it.owner, &it.requirements, &it.effects, &it.allow));
        let reactions = machine.reactions.iter();
        let reactions =
            reactions.map(|it| (it.span, it.owner, &it.requirements, &it.effects, &it.allow));
        let mut translator = solver.translator();
        let mut all = Vec::new();
        for (span, owner, requirements, effects, allow) in transitions.chain(reactions) {
            let [awaited, negated] = triggers(machine, &requirements.conditions);
            all.push(Entry {
                number: all.len(),
                is_reaction: all.len() >= machine.transitions.len(),
                span,
                owner,
                requirements,
                effects,
                allow,
                conditions: translated(&mut translator, requirements),
                awaited,
                negated,
                needs_trigger: false,
            });
        }
        for entry in all.iter_mut().filter(|it| !it.awaited.is_empty()) {
            solver.budget.begin_subject(entry.number);
            entry.needs_trigger = needs_trigger(machine, entry, solver);
        }
        let transitions = machine.transitions.len();
        Self { all, transitions }
    }

    pub fn reactions(&self) -> &[Entry<'a>] {
        &self.all[self.transitions..]
    }
}

impl Entry<'_> {
    pub fn noun(&self) -> &'static str {
        if self.is_reaction {
            "reaction"
        } else {
            "transition"
        }
    }

    /// That all its conditions hold.
    pub fn guard(&self) -> Proposition {
        Proposition::All(self.conditions.clone())
    }

    /// Whether one of its waits may last any time, or it has a window or a moment.
    pub fn is_timed(&self) -> bool {
        let it = self.requirements;
        [&it.minimum_time, &it.held_for, &it.cooldown]
            .into_iter()
            .any(lasts)
            || it.maximum_time.is_some()
            || it.moment.is_some()
    }

    /// Whether a draw or an earlier taking can keep it from passing.
    pub fn is_rationed(&self) -> bool {
        self.requirements.once.is_some() || self.requirements.chance.is_some()
    }
}

/// The length of a wait, which is 0 if it is not written, and `None` if it is computed.
pub(super) fn ticks(wait: &Option<Amount>) -> Option<u64> {
    wait.as_ref().map_or(Some(0), Amount::ticks)
}

/// Whether a wait may last any time at all.
pub(super) fn lasts(wait: &Option<Amount>) -> bool {
    ticks(wait) != Some(0)
}

/// A fixed wait as it was written. Any other counts as 0.
pub(super) fn seconds(wait: &Option<Amount>) -> f64 {
    match wait {
        Some(Amount::Fixed(seconds)) => *seconds,
        _ => 0.0,
    }
}

/// Whether `trigger` outlasts the update in which it is fired.
pub(super) fn is_buffered(machine: &Machine, trigger: ParameterId) -> bool {
    lasts(&machine[trigger].buffer.map(Amount::Fixed))
}

fn translated(translator: &mut Translator, requirements: &Requirements) -> Rc<[Proposition]> {
    let conditions = requirements.conditions.iter();
    conditions.map(|it| translator.condition(it)).collect()
}

/// The triggers in `conditions` that stand under an even number of `not`s, and under an odd one.
fn triggers(machine: &Machine, conditions: &[Expr]) -> [Vec<ParameterId>; 2] {
    let mut found = [Vec::new(), Vec::new()];
    let mut formulas = HashSet::new();
    let mut pending: Vec<(&Expr, bool)> = conditions.iter().rev().map(|it| (it, false)).collect();
    while let Some((expr, is_negated)) = pending.pop() {
        let list = &mut found[usize::from(is_negated)];
        match (expr.negated(), &expr.node) {
            (Some(inner), _) => pending.push((inner, !is_negated)),
            (_, &Node::Parameter(id)) if machine[id].kind == Kind::Trigger => {
                if !list.contains(&id) {
                    list.push(id);
                }
            }
            (_, &Node::Formula(id)) if formulas.insert((id, is_negated)) => {
                pending.push((&machine[id].value, is_negated));
            }
            _ => pending.extend(expr.operands().into_iter().rev().map(|it| (it, is_negated))),
        }
    }
    found
}

fn needs_trigger(machine: &Machine, entry: &Entry, solver: &mut Solver) -> bool {
    let is_trigger =
        |node: &Node| matches!(*node, Node::Parameter(id) if machine[id].kind == Kind::Trigger);
    let conditions = &entry.requirements.conditions;
    conditions.iter().any(|it| is_trigger(&it.node)) || {
        let unfired = |node: &Node| match is_trigger(node) {
            true => Given::Is(Constant::Bool(false)),
            false => Given::Unknown,
        };
        let passes = solver.restate(conditions, &unfired, true);
        solver.refutes(vec![passes])
    }
}
