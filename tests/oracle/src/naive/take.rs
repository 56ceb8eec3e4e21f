//! Steps 4 and 5: drawing a target, leaving states and entering others.

use fsm_compiler::model::{Action, Amount, History, Shape, StateId, Transition};

use super::Oracle;
use super::choose::{Candidate, Choice};
use super::entry::Entry;
use super::tree::{Entered, is_inside};
use crate::agent::Route;
use crate::expression::fraction;
use crate::game::{Game, Occasion};

/// How the active child of a level is replaced.
#[derive(Clone, Copy)]
pub enum Move {
    To(StateId),
    Push(StateId),
    Pop,
}

/// How a state that is entered picks its child.
#[derive(Clone, Copy, PartialEq)]
pub enum Way {
    /// As it says itself.
    Own,
    /// As if it had deep history.
    Deep,
    /// Toward this state, which is inside it.
    Toward(StateId),
}

impl Oracle<'_> {
    pub(super) fn draw_target(&mut self, choice: &Choice) -> Candidate {
        if let [only] = choice.candidates[..] {
            return only;
        }
        let draw = self.random.draw();
        let position = match plain_weights(&self.machine[choice.id]) {
            Some(weights) => draw_by_shares(draw, &weights),
            None => draw_by_sums(draw, &choice.candidates),
        };
        choice.candidates[position]
    }

    pub(super) fn take(&mut self, choice: &Choice, drawn: Candidate, game: &mut Game) -> Route {
        let transition = &self.machine[choice.id];
        let (source, target) = (choice.source, drawn.target);
        let route = Route { source, target };
        let movement = match transition.action {
            Action::To(_) | Action::Best(..) => Move::To(target),
            Action::Push(_) => Move::Push(target),
            Action::Pop(_) => Move::Pop,
        };
        self.tally.count_transition(transition);
        self.mark_taken(Entry::Transition(choice.id));
        self.leave(drawn.level, movement, game);
        self.perform(
            &transition.effects,
            Occasion::Transition(route),
            choice.clock,
            game,
        );
        self.arrive(drawn.level, movement, game);
        route
    }

    /// The first half of a move, which leaves `level` without an active child.
    pub(super) fn leave(&mut self, level: StateId, movement: Move, game: &mut Game) {
        let child = self.root.node_mut(level).active.remove(0);
        match movement {
            Move::Push(target) if target != child.state => {
                for node in child.all_active().into_iter().rev() {
                    self.call(Occasion::Pause(node.state), node.clock, game);
                    self.tally.count_if(node.active.len() > 1, "regions paused");
                }
                self.root.node_mut(level).paused.push(child);
            }
            Move::To(target) if !self.leads_to(child.state, target) => {
                self.exit(&child, game);
                while let Some(paused) = self.root.node_mut(level).paused.pop() {
                    self.exit(&paused, game);
                    self.tally.count("paused state exited");
                }
            }
            _ => self.exit(&child, game),
        }
    }

    /// The second half.
    pub(super) fn arrive(&mut self, level: StateId, movement: Move, game: &mut Game) {
        let child = match movement {
            Move::To(target) | Move::Push(target) => self
                .enter_children(level, Way::Toward(target), game)
                .remove(0),
            Move::Pop => {
                let child = self
                    .root
                    .node_mut(level)
                    .paused
                    .pop()
                    .expect("one is paused");
                for node in child.all_active() {
                    self.call(Occasion::Resume(node.state), node.clock, game);
                }
                child
            }
        };
        self.root.node_mut(level).active.push(child);
    }

    fn leads_to(&self, state: StateId, target: StateId) -> bool {
        state == target || is_inside(self.machine, target, state)
    }

    pub(super) fn exit(&mut self, node: &Entered, game: &mut Game) {
        for child in node.children().rev() {
            self.exit(child, game);
        }
        if let Some(oldest) = node.children().next() {
            self.history.insert(node.state, oldest.state);
        }
        let effects = &self.machine[node.state].on_exit;
        self.tally.count_if(!effects.set.is_empty(), "onExit");
        self.perform(effects, Occasion::Exit(node.state), node.clock, game);
    }

    fn enter(&mut self, state: StateId, way: Way, game: &mut Game) -> Entered {
        self.count_runs(state);
        for entry in Entry::all_of(self.machine, state) {
            self.begin_stay(entry);
        }
        let effects = &self.machine[state].on_enter;
        self.tally.count_if(!effects.set.is_empty(), "onEnter");
        self.perform(effects, Occasion::Enter(state), 0, game);
        Entered::new(state, self.enter_children(state, way, game))
    }

    pub(super) fn enter_children(
        &mut self,
        id: StateId,
        way: Way,
        game: &mut Game,
    ) -> Vec<Entered> {
        let state = &self.machine[id];
        let is_deep = way == Way::Deep || state.history == Some(History::Deep);
        let handed_on = if is_deep { Way::Deep } else { Way::Own };
        let remembered = (self.history.get(&id).copied())
            .filter(|_| is_deep || state.history.is_some())
            .filter(|&child| self.machine[child].shape != Shape::Final);

        let children = state.children.iter().copied();
        let picked: Vec<(StateId, Way)> = match (way, state.shape, remembered) {
            (Way::Toward(target), shape, _) => children
                .filter(|&child| shape == Shape::Parallel || self.leads_to(child, target))
                .map(|child| match is_inside(self.machine, target, child) {
                    true => (child, way),
                    false => (child, Way::Own),
                })
                .collect(),
            (_, Shape::Exclusive { initial }, None) => vec![(initial, Way::Own)],
            (_, Shape::Exclusive { initial }, Some(child)) => {
                let kind = if is_deep {
                    "deep history"
                } else {
                    "shallow history"
                };
                self.tally.count_if(child != initial, kind);
                vec![(child, handed_on)]
            }
            _ => {
                self.tally
                    .count_if(is_deep && children.len() > 1, "history through regions");
                children.map(|region| (region, handed_on)).collect()
            }
        };
        (picked.into_iter())
            .map(|(child, way)| self.enter(child, way, game))
            .collect()
    }

    fn count_runs(&mut self, entered: StateId) {
        for id in self.machine.transition_ids() {
            if let Action::To(targets) = &self.machine[id].action
                && targets.iter().any(|target| target.state == entered)
            {
                let run = &mut self.memory(Entry::Transition(id)).run;
                *run = match *run {
                    Some((last, times)) if last == entered => Some((entered, times + 1)),
                    _ => Some((entered, 1)),
                };
            }
        }
    }
}

/// The weights of a `to` whose odds never change.
fn plain_weights(transition: &Transition) -> Option<Vec<f64>> {
    let (Action::To(targets), None) = (&transition.action, transition.max_in_a_row) else {
        return None;
    };
    let fixed = targets.iter().map(|target| match target.weight {
        Amount::Fixed(weight) => Some(weight),
        Amount::Computed(_) => None,
    });
    fixed.collect()
}

/// Each target has one possible draw for certain, and its share of the rest.
fn draw_by_shares(draw: u32, weights: &[f64]) -> usize {
    let largest = weights.iter().copied().fold(0.0, f64::max);
    let sum = |weights: &[f64]| weights.iter().map(|weight| weight / largest).sum::<f64>();
    let rest = 2f64.powi(32) - weights.len() as f64;
    let last_draw = |at: usize| at as u32 + (sum(&weights[..=at]) / sum(weights) * rest) as u32;
    (0..weights.len())
        .find(|&at| draw <= last_draw(at))
        .expect("the shares add up")
}

fn draw_by_sums(draw: u32, candidates: &[Candidate]) -> usize {
    let sum = |candidates: &[Candidate]| candidates.iter().map(|it| it.weight).sum::<f32>();
    let point = fraction(draw) * sum(candidates);
    (0..candidates.len())
        .find(|&at| sum(&candidates[..=at]) > point)
        .or(candidates.iter().rposition(|it| it.weight > 0.0))
        .expect("one has a weight")
}
