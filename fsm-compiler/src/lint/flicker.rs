//! Pairs of transitions that undo each other on every update.

use std::collections::HashSet;

use super::budget::RIVALS;
use super::scene::Scene;
use super::tree::{entered, fork, is_terminal, regions_left};
use super::{Lint, Linter, join, lasts};
use crate::diagnostic::{Diagnostic, quoted};
use crate::model::{
    Action, Condition, Constant, List, Machine, ParameterId, Shape, StateId, Transition,
    TransitionId,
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
        let mut leavers = vec![Vec::new(); machine.states.len()];
        let mut is_instant = Vec::new();
        for id in machine.transition_ids() {
            for (parallel, _) in regions_left(machine, machine[id].owner, self.levels[id.0]) {
                leavers[parallel.0].push(id);
            }
            is_instant.push(!self.dead[id.0] && self.is_instant(&machine[id]));
        }
        let mut reported = HashSet::new();
        for out in machine.transition_ids().filter(|it| is_instant[it.0]) {
            let [away] = machine[out].action.targets()[..] else {
                continue;
            };
            let around = machine.lineage(away).skip(1);
            for state in entered(machine, away, away).into_iter().chain(around) {
                let lists = [&machine[state].any_state, &machine[state].transitions];
                let [any_state, own] = lists.map(|list| &list[..list.len().min(RIVALS)]);
                if !self
                    .solver
                    .budget
                    .spend(2 * (1 + any_state.len() + own.len()))
                {
                    return;
                }
                for &back in any_state.iter().chain(own) {
                    if is_instant[back.0]
                        && let Some(swap) = Swap::new(machine, out, away, back)
                        && !reported.contains(&swap.children)
                        && !is_one_step_action(&machine[out], &machine[back])
                        && !self.allows(Lint::Flicker, &[out, back])
                        && let Some(values) = self.values_causing(&swap, &leavers)
                    {
                        reported.insert(swap.children);
                        self.warnings.push(self.flicker_warning(&swap, &values));
                    }
                }
            }
        }
    }

    /// Whether `transition` can be taken again and again without anything happening in between.
    fn is_instant(&self, transition: &Transition) -> bool {
        let waits = [
            transition.minimum_time(),
            transition.held_for(),
            transition.cooldown(),
        ];
        !(waits.into_iter().any(lasts)
            || transition.once()
            || transition.when_done.is_some()
            || self.waits_for_trigger(transition))
    }

    fn values_causing(
        &mut self,
        swap: &Swap,
        leavers: &[Vec<TransitionId>],
    ) -> Option<Vec<(ParameterId, Constant)>> {
        let home = Scene::new(self.machine, swap.level, swap.home);
        let mut away = Scene::new(self.machine, swap.level, swap.away);
        if let Action::Push(_) = self.machine[swap.out].action {
            away.paused.clone_from(&home.active);
        }
        let size = home.active.len() + away.active.len();
        let read = self.conditions[swap.out.0].len() + self.conditions[swap.back.0].len();
        self.solver.budget.spend(4 * size + read).then_some(())?;
        let mut goals = self.winning(&home, [swap.out, swap.back], leavers)?;
        goals.extend(self.winning(&away, [swap.back, swap.out], leavers)?);
        self.solver.example(goals)
    }

    fn flicker_warning(&self, swap: &Swap, values: &[(ParameterId, Constant)]) -> Diagnostic {
        let machine = self.machine;
        let (out, back) = (&machine[swap.out], &machine[swap.back]);
        let mut settings = Vec::new();
        for &(parameter, value) in values {
            let mut conditions = out.conditions().into_iter().chain(back.conditions());
            if value != machine[parameter].default
                || conditions.any(|it| reads(it.value, parameter))
            {
                let name = quoted(&machine[parameter].name.value);
                settings.push(match value {
                    Constant::Float(value) => format!("{name} is {value}"),
                    Constant::Int(value) => format!("{name} is {value}"),
                    Constant::Bool(value) => format!("{name} is {value}"),
                    Constant::Enum(value) => format!("{name} is {value}"),
                });
            }
        }
        let (home, away) = (self.path(swap.home), self.path(swap.away));
        let mut message = format!("{home} and {away} swap on every update");
        if !settings.is_empty() {
            message += &format!(", for example while {}", join(&settings));
        }
        let (exit, undo) = match out.list {
            List::AnyState => (back, out),
            List::Transitions => (out, back),
        };
        let wait = machine.dialect.pick("`minimumTimeInState`", "`after`");
        let help = match undo.list {
            List::AnyState => format!(
                "leave only once the {} entry no longer passes, or give that entry a `cooldown`",
                self.any_state()
            ),
            List::Transitions => format!(
                "change the conditions so that the two never pass together, or make one wait with {wait}"
            ),
        };
        Diagnostic::warning(Lint::Flicker, exit.span, message)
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
        let (level, near) = fork(machine, home, away)?;
        let (_, far) = fork(machine, away, home)?;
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

/// A state that a transition of `owner` may pause by pushing `covering`.
fn covered(machine: &Machine, owner: StateId, covering: StateId) -> Option<StateId> {
    if machine[covering].parent != Some(owner) {
        return Some(owner);
    }
    let mut siblings = machine[owner].children.iter().copied();
    siblings.find(|&it| it != covering && machine[it].shape != Shape::Final)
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
        && out.conditions().is_empty() != back.conditions().is_empty()
}

fn reads(condition: Condition, parameter: ParameterId) -> bool {
    super::unused::parameters_in(condition).contains(&Some(parameter))
}
