//! Transitions that follow each other round and round, and the inputs that keep them going.

use super::entry::{Entry, seconds};
use super::scene::Scene;
use super::solver::{Given, Proposition, RIVALS};
use super::writers::Writer;
use super::{Linter, has_target, join};
use crate::diagnostic::printable;
use crate::model::{
    Action, Constant, Kind, Machine, Node, ParameterId, Precedence, Shape, TransitionId,
};

/// A wait of this many seconds ends too late to keep a cycle from being seen.
const LONG_WAIT: f64 = 0.25;
/// The most steps of a cycle that are followed.
const LONGEST: usize = 16;

/// Each transition, with the scene in which it is taken.
pub(super) struct Cycle<'a>(pub Vec<(TransitionId, Scene<'a>)>);

impl Cycle<'_> {
    pub fn steps(&self) -> Vec<TransitionId> {
        self.0.iter().map(|&(id, _)| id).collect()
    }

    fn takes(&self, id: TransitionId) -> bool {
        self.0.iter().any(|&(step, _)| step == id)
    }

    fn scenes(&self) -> impl Iterator<Item = &Scene<'_>> {
        self.0.iter().map(|(_, scene)| scene)
    }
}

impl<'a> Linter<'a> {
    /// The cycle that starts with `first`, and comes back to it by transitions without conditions.
    /// Each step is a `to` of one state that needs no trigger, and is `suitable`.
    pub(super) fn cycle_from(
        &mut self,
        first: TransitionId,
        suitable: impl Fn(&Self, TransitionId) -> bool,
    ) -> Option<Cycle<'a>> {
        let machine = self.machine;
        let target = |linter: &Self, id: TransitionId| {
            let (entry, action) = (linter.entry(id), &machine[id].action);
            let is_plain = !linter.dead[id.0]
                && !entry.needs_trigger
                && !entry.is_rationed()
                && machine[id].when_done.is_none()
                && has_target(action);
            match action {
                Action::To(targets) if targets.len() == 1 && is_plain && suitable(linter, id) => {
                    Some(targets[0].state)
                }
                _ => None,
            }
        };
        let (mut steps, mut last) = (Vec::new(), first);
        while steps.len() < LONGEST {
            let scene = Scene::new(machine, machine.innermost_level(last), target(self, last)?);
            let cost = scene.active.len() + scene.transitions().count();
            self.solver.budget.spend(cost).then_some(())?;
            if scene.is_active(machine[first].owner) == Some(true) && !scene.only_holds(first) {
                steps.insert(0, (first, scene));
                return Some(Cycle(steps));
            }
            let onward = scene.transitions().filter(|&it| {
                self.entry(it).conditions.is_empty()
                    && !scene.only_holds(it)
                    && target(self, it).is_some()
            });
            last = onward.min()?;
            if steps.iter().any(|&(step, _)| step == last) {
                break;
            }
            steps.push((last, scene));
        }
        None
    }

    /// What the parameters must satisfy for each step of `cycle` to win, while no trigger is fired.
    pub(super) fn goals_of(&mut self, cycle: &Cycle) -> Option<Vec<Proposition>> {
        let mut goals = Vec::new();
        for (id, scene) in &cycle.0 {
            if scene.is_active(self.machine[*id].owner) != Some(true) || scene.only_holds(*id) {
                return None;
            }
            let rivals = self.rivals_in(cycle, scene, *id)?;
            let has_final = scene
                .active
                .iter()
                .any(|&it| self.machine[it].shape == Shape::Final);
            goals.push(self.guard_in(cycle, scene, *id, false));
            for rival in rivals {
                let (entry, needs) = (self.entry(rival), self.entry(rival).requirements);
                self.solver
                    .budget
                    .spend(4 + entry.conditions.len())
                    .then_some(())?;
                let is_not_done = self.machine[rival].when_done.is_some()
                    && !has_final
                    && scene.is_active(entry.owner).is_some();
                let is_slow =
                    seconds(&needs.minimum_time).max(seconds(&needs.held_for)) >= LONG_WAIT;
                if !is_not_done && !is_slow && !self.waits_for_the_game(entry) {
                    goals.push(!self.guard_in(cycle, scene, rival, true));
                }
            }
        }
        Some(goals)
    }

    /// The transitions that would be taken in `scene` instead of `id`, if they passed.
    fn rivals_in(
        &mut self,
        cycle: &Cycle,
        scene: &Scene,
        id: TransitionId,
    ) -> Option<Vec<TransitionId>> {
        let (machine, budget) = (self.machine, &mut self.solver.budget);
        let mut rivals = Vec::new();
        for &state in &scene.active {
            let [any_state, own] = machine.tested_before(id, state);
            for &entry in any_state {
                budget
                    .spend(machine[entry].action.targets().len() + 1)
                    .then_some(())?;
                let is_same_list = machine.precedence(entry, id) == Some(Precedence::SameList);
                if is_same_list || !scene.only_holds(entry) {
                    rivals.push(entry);
                } else if cycle.takes(entry) && !reads_states(machine, entry) {
                    // It passes here as it does in its own scene, and holds off the rest of its list.
                    break;
                }
            }
            rivals.extend(own);
            for &leaver in self.leavers[state.0].iter().take_while(|&&it| it < id) {
                budget.spend(1).then_some(())?;
                if scene.is_active(machine[leaver].owner).is_none() {
                    rivals.push(leaver);
                }
            }
        }
        Some(rivals)
    }

    /// That the conditions of `id` hold in `scene`, on every round of `cycle`.
    pub(super) fn guard_in(
        &mut self,
        cycle: &Cycle,
        scene: &Scene,
        id: TransitionId,
        benefit: bool,
    ) -> Proposition {
        let (machine, conditions) = (self.machine, &self.entry(id).requirements.conditions);
        let mut changing = Vec::new();
        if self.writers.exist() {
            changing.extend(conditions.iter().flat_map(|it| machine.parameters_in(it)));
            changing.retain(|&it| self.may_change(cycle, it));
        }
        let given = |node: &Node| match *node {
            Node::InState(state) => scene.given(state, Given::Unknown),
            Node::Parameter(id) if changing.contains(&id) => Given::Unknown,
            Node::Parameter(id) => match (machine[id].kind, machine[id].default) {
                (Kind::Trigger, idle) | (Kind::Timer, idle @ Constant::Float(0.0)) => {
                    Given::Is(idle)
                }
                (Kind::Timer, _) => Given::Unknown,
                _ => Given::Free,
            },
            _ => Given::Unknown,
        };
        self.solver.restate(conditions, &given, benefit)
    }

    /// Whether the machine may write `parameter` while `cycle` goes round.
    fn may_change(&self, cycle: &Cycle, parameter: ParameterId) -> bool {
        let may_be_active = |state| cycle.scenes().any(|it| it.is_active(state) != Some(false));
        let writers = self.writers.of(parameter);
        writers.len() > RIVALS
            || writers.iter().any(|&writer| match writer {
                Writer::State(state) => may_be_active(state),
                Writer::Reaction(id) => {
                    let entry = &self.entries[id];
                    may_be_active(entry.owner) && !self.waits_for_the_game(entry)
                }
                Writer::Transition(id) => {
                    let owner = self.machine[id].owner;
                    // Regions beside the cycle's own are free to move.
                    let is_beside = |scene: &Scene| {
                        let mut steps = cycle.0.iter().map(|&(step, _)| self.machine[step].owner);
                        scene.is_active(owner).is_none()
                            || steps.any(|it| self.machine.parallel_between(it, owner).is_some())
                    };
                    cycle.takes(id)
                        || cycle.scenes().any(is_beside) && !self.waits_for_the_game(self.entry(id))
                }
            })
    }

    /// Whether `entry` needs a trigger that the machine itself never fires.
    fn waits_for_the_game(&self, entry: &Entry) -> bool {
        let mut named = entry.awaited.iter().chain(&entry.negated);
        entry.needs_trigger && named.all(|&it| self.writers.of(it).is_empty())
    }

    /// ", for example while `x` is 2", or nothing. It leaves out each default that `about` ignore.
    pub(super) fn for_example(
        &self,
        values: &[(ParameterId, Constant)],
        about: &[TransitionId],
    ) -> String {
        let machine = self.machine;
        let conditions = about
            .iter()
            .flat_map(|&it| &machine[it].requirements.conditions);
        let read: Vec<ParameterId> = conditions
            .flat_map(|it| machine.parameters_in(it))
            .collect();
        let mut settings = Vec::new();
        for &(parameter, value) in values {
            if value != machine[parameter].default || read.contains(&parameter) {
                let value = machine.constant_text(value, machine.type_of(parameter));
                settings.push(format!("{} is {}", self.name(parameter), printable(&value)));
            }
        }
        match settings.is_empty() {
            true => String::new(),
            false => format!(", for example while {}", join(&settings)),
        }
    }
}

fn reads_states(machine: &Machine, id: TransitionId) -> bool {
    let mut found = false;
    for condition in &machine[id].requirements.conditions {
        machine.walk_through(condition, &mut |it| {
            found |= matches!(it.node, Node::InState(_))
        });
    }
    found
}
