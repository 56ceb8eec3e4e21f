//! Starting, and the steps from code.

use fsm_compiler::model::{ROOT, StateId};

use super::Oracle;
use super::entry::{Entry, Memory};
use super::take::{Move, Way};
use super::tree::{Entered, parent};
use crate::game::Game;

impl Oracle<'_> {
    /// Does nothing to an agent that has started.
    pub(super) fn start(&mut self, game: &mut Game) {
        if !self.is_started {
            self.is_started = true;
            for entry in Entry::all_of(self.machine, ROOT) {
                self.begin_stay(entry);
            }
            self.root = Entered::new(ROOT, self.enter_children(ROOT, Way::Own, game));
        }
    }

    pub(super) fn force_state(&mut self, target: StateId, game: &mut Game) {
        self.start(game);
        if !self.root.is_active(target) {
            let level = self.level_around(target, |level| self.root.is_active(level));
            self.make(Move::To(target), level, game);
        }
    }

    pub(super) fn push_state(&mut self, target: StateId, game: &mut Game) -> bool {
        let level = parent(self.machine, target);
        let is_possible = self.machine[target].pushed
            && !self.root.is_entered(target)
            && self.root.is_active(level)
            && !self.is_finished();
        if is_possible {
            self.tally.count("push_state");
            self.start(game);
            self.make(Move::Push(target), level, game);
        }
        is_possible
    }

    pub(super) fn pop_state(&mut self, state: StateId, game: &mut Game) -> bool {
        let level = parent(self.machine, state);
        let is_possible = self.root.is_active(state) && !self.root.node(level).paused.is_empty();
        if is_possible {
            self.tally.count("pop_state");
            self.make(Move::Pop, level, game);
        }
        is_possible
    }

    pub(super) fn clear_paused(&mut self, level: StateId, game: &mut Game) {
        if !self.root.node(level).paused.is_empty() {
            self.tally.count("clear_paused");
            self.leave(level, Move::Pop, game);
            for newer in self.root.node_mut(level).paused.split_off(1).iter().rev() {
                self.exit(newer, game);
            }
            self.arrive(level, Move::Pop, game);
        }
        for child in self.root.node(level).active.clone() {
            self.clear_paused(child.state, game);
        }
    }

    pub(super) fn stop(&mut self, game: &mut Game) {
        let root = std::mem::replace(&mut self.root, Entered::initial(self.machine, ROOT));
        if std::mem::take(&mut self.is_started) {
            root.children()
                .rev()
                .for_each(|child| self.exit(child, game));
        }
        self.history.clear();
        self.memories
            .values_mut()
            .for_each(|it| *it = Memory::default());
    }

    fn make(&mut self, movement: Move, level: StateId, game: &mut Game) {
        self.leave(level, movement, game);
        self.arrive(level, movement, game);
    }
}
