//! Pairs of transitions that undo each other on every update.

use std::collections::HashSet;

use super::cycle::Cycle;
use super::entry::seconds;
use super::scene::Scene;
use super::tree::{covered, entered, is_terminal};
use super::{Lint, Linter, TICK};
use crate::diagnostic::Diagnostic;
use crate::model::{
    Action, Constant, List, Machine, ParameterId, Shape, StateId, Transition, TransitionId,
};

/// Two transitions that lead from one child of a level to another, and back.
struct Swap {
    out: TransitionId,
    back: TransitionId,
    level: StateId,
    /// Where `back` ends.
    home: StateId,
    /// Where `out` ends.
    away: StateId,
    /// The two children of the level, in ascending order.
    children: [StateId; 2],
}

impl Linter<'_> {
    pub(super) fn flicker(&mut self) {
        let machine = self.machine;
        let is_instant = machine
            .transition_ids()
            .map(|id| !self.dead[id.0] && self.is_immediate(id) && !self.entry(id).needs_trigger);
        let is_instant: Vec<bool> = is_instant.collect();
        let mut reported = HashSet::new();
        for out in machine.transition_ids().filter(|it| is_instant[it.0]) {
            let [away] = machine[out].action.targets()[..] else {
                continue;
            };
            let around = machine.lineage(away).skip(1);
            for state in entered(machine, away, away).into_iter().chain(around) {
                let budget = &mut self.solver.budget;
                budget.begin_subject(out.0);
                let lists = [&machine[state].any_state, &machine[state].transitions];
                let [any_state, own] = lists.map(|list| budget.limit(list));
                if !budget.spend(2 * (1 + any_state.len() + own.len())) {
                    return;
                }
                for &back in any_state.iter().chain(own) {
                    if is_instant[back.0]
                        && let Some(swap) = Swap::new(machine, out, away, back)
                        && let lint = self.kind_of_flicker(&swap)
                        && !is_one_step_action(&machine[out], &machine[back])
                        && [Lint::Flicker, lint].iter().all(|&lint| {
                            !reported.contains(&(swap.children, lint))
                                && !self.allows(lint, &[out, back])
                        })
                        && let Some(values) = self.values_causing(&swap)
                    {
                        reported.insert((swap.children, lint));
                        self.warnings
                            .push(self.flicker_warning(lint, &swap, &values));
                    }
                }
            }
        }
    }

    /// A flicker despite a written wait has a cause and a cure of its own.
    fn kind_of_flicker(&self, swap: &Swap) -> Lint {
        let needs = [swap.out, swap.back].map(|it| self.entry(it).requirements);
        let mut waits = needs
            .iter()
            .flat_map(|it| [&it.minimum_time, &it.held_for, &it.cooldown]);
        match waits.any(|it| seconds(it) > 0.0) {
            true => Lint::NegligibleWait,
            false => Lint::Flicker,
        }
    }

    fn values_causing(&mut self, swap: &Swap) -> Option<Vec<(ParameterId, Constant)>> {
        let home = Scene::new(self.machine, swap.level, swap.home);
        let mut away = Scene::new(self.machine, swap.level, swap.away);
        if let Action::Push(_) = self.machine[swap.out].action {
            away.paused.clone_from(&home.active);
        }
        let size = home.active.len() + away.active.len();
        let read = self.entry(swap.out).conditions.len() + self.entry(swap.back).conditions.len();
        self.solver.budget.spend(4 * size + read).then_some(())?;
        let goals = self.goals_of(&Cycle(vec![(swap.out, home), (swap.back, away)]))?;
        self.solver.example(goals)
    }

    fn flicker_warning(
        &self,
        lint: Lint,
        swap: &Swap,
        values: &[(ParameterId, Constant)],
    ) -> Diagnostic {
        let machine = self.machine;
        let (out, back) = (&machine[swap.out], &machine[swap.back]);
        let (home, away) = (self.path(swap.home), self.path(swap.away));
        let example = self.for_example(values, &[swap.out, swap.back]);
        let message = format!("{home} and {away} swap on every update{example}");
        let (exit, undo) = match out.list {
            List::AnyState => (back, out),
            List::Transitions => (out, back),
        };
        let wait = machine.dialect.pick("`minimumTimeInState`", "`after`");
        let help = match undo.list {
            _ if lint == Lint::NegligibleWait => {
                format!("{TICK}, so a shorter wait is none; make it long enough to see")
            }
            List::AnyState => format!(
                "leave only once the {} entry no longer passes, or give that entry a `cooldown`",
                self.any_state()
            ),
            List::Transitions => format!(
                "change the conditions so that the two never pass together, or make one wait with {wait}"
            ),
        };
        Diagnostic::warning(lint, exit.span, message)
            .related(undo.span, "this undoes it at once")
            .help(help)
    }
}

impl Swap {
    fn new(
        machine: &Machine,
        out: TransitionId,
        away: StateId,
        back: TransitionId,
    ) -> Option<Self> {
        let source = machine[out].owner;
        let home = match (&machine[out].action, &machine[back].action) {
            (Action::Push(pushed), Action::Pop(popped)) if pushed == popped => {
                covered(machine, source, away)?
            }
            (_, Action::To(targets)) if targets.len() == 1 => match targets[0].state {
                target if machine.contains(target, away) => return None,
                target if leads_down_to(machine, target, source) => source,
                target => target,
            },
            _ => return None,
        };
        let (level, near) = machine.fork(home, away)?;
        let (_, far) = machine.fork(away, home)?;
        let leaves = |id: TransitionId, child: StateId| {
            let Transition { owner, list, .. } = machine[id];
            let is_around = list == List::AnyState && machine.contains(owner, level);
            !is_terminal(machine, child) && (is_around || machine.contains(child, owner))
        };
        (leaves(out, near) && leaves(back, far)).then_some(Self {
            out,
            back,
            level,
            home,
            away,
            children: [near.min(far), near.max(far)],
        })
    }
}

/// Whether entering `outer` enters `inner`, if that was active when `outer` was left.
fn leads_down_to(machine: &Machine, outer: StateId, inner: StateId) -> bool {
    let mut between = machine
        .levels_around(inner)
        .take_while(|&(level, _)| level >= outer);
    machine.contains(outer, inner)
        && between.all(|(level, initial)| {
            machine[level].history.is_some() || machine[level].shape == Shape::Exclusive { initial }
        })
}

/// A state that is entered for a reason and left without one is meant to last a single update.
fn is_one_step_action(out: &Transition, back: &Transition) -> bool {
    [out.list, back.list] == [List::Transitions; 2]
        && out.requirements.conditions.is_empty() != back.requirements.conditions.is_empty()
}
