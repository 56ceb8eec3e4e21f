//! What transitions and reactions have in common.

use fsm_chart::{RuleId, RuleKind};

use crate::model::{
    Amount, Effects, Expr, Function, List, Machine, Moment, Node, ParameterId, Requirements,
    StateId, Transition,
};
use crate::syntax::Span;

/// A transition or a reaction.
pub(super) struct Entry<'a> {
    pub(super) id: RuleId,
    pub(super) kind: RuleKind,
    pub(super) owner: StateId,
    pub(super) span: Span,
    pub(super) docs: &'a [String],
    pub(super) requirements: &'a Requirements,
    pub(super) effects: &'a Effects,
    pub(super) transition: Option<&'a Transition>,
}

/// A wait whose draws are kept from one step to the next, in the order of drawing.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Wait {
    Minimum,
    Maximum,
    Held,
    Moment,
}

impl<'a> Entry<'a> {
    /// By number: the transitions, then the reactions.
    pub(super) fn all(machine: &'a Machine) -> Vec<Self> {
        let transitions = (0..).zip(&machine.transitions).map(|(number, it)| Self {
            id: RuleId(number),
            kind: match it.list {
                List::AnyState => RuleKind::AnyState,
                List::Transitions => RuleKind::Transition,
            },
            owner: it.owner,
            span: it.span,
            docs: &it.docs,
            requirements: &it.requirements,
            effects: &it.effects,
            transition: Some(it),
        });
        let numbers = machine.transitions.len() as u32..;
        let reactions = numbers.zip(&machine.reactions).map(|(number, it)| Self {
            id: RuleId(number),
            kind: RuleKind::Reaction,
            owner: it.owner,
            span: it.span,
            docs: &it.docs,
            requirements: &it.requirements,
            effects: &it.effects,
            transition: None,
        });
        transitions.chain(reactions).collect()
    }

    /// Those of `all` that `state` owns: its `anyState`, its reactions, then its `transitions`.
    pub(super) fn of<'e>(machine: &Machine, all: &'e [Self], state: StateId) -> Vec<&'e Self> {
        let (state, first_reaction) = (&machine[state], machine.transitions.len());
        let numbers = (state.any_state.iter().map(|id| id.0))
            .chain(state.reactions.iter().map(|id| first_reaction + id.0))
            .chain(state.transitions.iter().map(|id| id.0));
        numbers.map(|number| &all[number]).collect()
    }

    /// Its waits but for the cooldown. A fixed minimum or `heldFor` of no ticks is no wait.
    pub(super) fn waits(&self) -> impl Iterator<Item = (Wait, &'a Amount)> + use<'a> {
        let it = self.requirements;
        let moment = it
            .moment
            .as_ref()
            .map(|(Moment::At(wait) | Moment::Every(wait))| wait);
        let waits = [
            (Wait::Minimum, lasting(&it.minimum_time)),
            (Wait::Maximum, it.maximum_time.as_ref()),
            (Wait::Held, lasting(&it.held_for)),
            (Wait::Moment, moment),
        ];
        waits
            .into_iter()
            .filter_map(|(wait, amount)| Some((wait, amount?)))
    }

    pub(super) fn cooldown(&self) -> Option<&'a Amount> {
        lasting(&self.requirements.cooldown)
    }

    /// The parameters that its conditions name, directly or through formulas.
    pub(super) fn named(&self, machine: &Machine) -> Vec<ParameterId> {
        let conditions = self.requirements.conditions.iter();
        let mut named: Vec<_> = conditions
            .flat_map(|it| machine.parameters_in(it))
            .collect();
        named.sort_unstable();
        named.dedup();
        named
    }
}

fn lasting(wait: &Option<Amount>) -> Option<&Amount> {
    wait.as_ref().filter(|wait| wait.ticks() != Some(0))
}

/// How many calls of `random` and `randomInt` there are in `expr`.
pub(super) fn draws_in(expr: &Expr) -> usize {
    let mut draws = 0;
    expr.walk(&mut |part| {
        let is_draw = matches!(
            part.node,
            Node::Call(Function::Random | Function::RandomInt, _)
        );
        draws += usize::from(is_draw);
    });
    draws
}

/// The same for a wait.
pub(super) fn draws_in_wait(wait: &Amount) -> usize {
    match wait {
        Amount::Fixed(_) => 0,
        Amount::Computed(expr) => draws_in(expr),
    }
}
