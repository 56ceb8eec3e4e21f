//! The steps of an update.

use std::collections::{BTreeMap, BTreeSet};

use fsm_compiler::model::{ReactionId, StateId, TransitionId};

use super::Oracle;
use super::entry::Entry;
use super::parameters::Reader;
use super::time::elapsed;
use crate::agent::Route;
use crate::game::{Game, Occasion};
use crate::value::Value;

/// What has been taken in this update, and so cannot be again.
#[derive(Default)]
struct Spent {
    transitions: BTreeSet<TransitionId>,
    reactions: BTreeSet<ReactionId>,
}

impl Oracle<'_> {
    pub(super) fn update(&mut self, dt: f32, game: &mut Game) -> Vec<Route> {
        self.begin(game);
        let taken = self.round(dt, &mut Spent::default(), game);
        self.end(game);
        taken
    }

    pub(super) fn settle(&mut self, mut dt: f32, game: &mut Game) -> Vec<Route> {
        self.begin(game);
        let (mut taken, mut spent) = (Vec::new(), Spent::default());
        loop {
            let more = self.round(std::mem::take(&mut dt), &mut spent, game);
            if more.is_empty() {
                break;
            }
            taken.extend(more);
        }
        self.end(game);
        taken
    }

    /// Step 1.
    fn begin(&mut self, game: &mut Game) {
        self.start(game);
        self.call(Occasion::BeforeUpdate, self.root.leaf().clock, game);
    }

    /// Steps 2 to 5.
    fn round(&mut self, dt: f32, spent: &mut Spent, game: &mut Game) -> Vec<Route> {
        let machine = self.machine;
        self.advance(dt);
        self.react(&mut spent.reactions, game);

        let chosen = self.choose(&spent.transitions);
        spent
            .transitions
            .extend(chosen.iter().map(|choice| choice.id));
        self.tally.count_choices(&chosen);

        let is_named =
            |trigger| (chosen.iter()).any(|it| Entry::Transition(it.id).names(machine, trigger));
        let is_late = |id| self.parameters.is_only_buffered(id) && is_named(id);
        self.tally
            .count_if(machine.parameter_ids().any(is_late), "buffer");
        self.parameters.clear_triggers(is_named);
        let targets = Vec::from_iter(chosen.iter().map(|choice| self.draw_target(choice)));

        let moves = chosen.iter().zip(targets);
        moves
            .map(|(choice, target)| self.take(choice, target, game))
            .collect()
    }

    /// Step 2.
    fn advance(&mut self, dt: f32) {
        let ticks = elapsed(dt);
        self.root.advance(ticks);
        for memory in self.memories.values_mut() {
            memory.cooldown = memory.cooldown.saturating_sub(ticks);
        }
        self.parameters.advance(ticks);
        self.redraw_chances(self.parameters.fired());
        if dt > 0.0 {
            self.apply_rates(dt);
        }
        for state in self.root.active_states() {
            for entry in Entry::all_of(self.machine, state) {
                self.advance_entry(entry, self.root.node(state).clock, ticks);
            }
        }
    }

    fn apply_rates(&mut self, dt: f32) {
        let mut sums = BTreeMap::new();
        for state in self.root.active_states() {
            for rate in &self.machine[state].rates {
                *sums.entry(rate.parameter).or_insert(0.0) += self.number(&rate.value);
            }
        }
        for (parameter, sum) in sums {
            let value = self.parameters.read(parameter, Reader::Other).float();
            self.parameters
                .write(parameter, Value::Float(value + sum * dt));
            self.tally.count("rates");
        }
    }

    fn react(&mut self, spent: &mut BTreeSet<ReactionId>, game: &mut Game) {
        if self.is_finished() {
            return;
        }
        for state in self.root.active_states() {
            let clock = self.root.node(state).clock;
            for &id in &self.machine[state].reactions {
                if self.requirements_hold(Entry::Reaction(id), clock) && spent.insert(id) {
                    let effects = &self.machine[id].effects;
                    self.tally.count("reactions");
                    self.parameters.firings.clear();
                    self.mark_taken(Entry::Reaction(id));
                    self.set(effects);
                    let is_machine = state == self.root.state;
                    let seen = if is_machine {
                        self.root.leaf().clock
                    } else {
                        clock
                    };
                    self.emit(effects.emit, seen, game);
                    self.redraw_chances(self.parameters.firings.clone());
                }
            }
        }
    }

    /// Steps 6 and 7.
    fn end(&mut self, game: &mut Game) {
        let root = self.root.clone();
        let mut requests: Vec<(StateId, StateId)> = Vec::new();
        for node in root.all_entered().into_iter().skip(1) {
            let occasion = match root.is_active(node.state) {
                true => Occasion::Update(node.state),
                false => Occasion::WhilePaused(node.state),
            };
            let target = self.call(occasion, node.clock, game);
            requests.extend(target.map(|target| (node.state, target)));
        }
        for (requester, target) in requests {
            if self.root.is_active(requester) {
                self.tally.count("go_to");
                self.force_state(target, game);
            } else {
                self.tally.count("go_to dropped");
            }
        }
    }
}
