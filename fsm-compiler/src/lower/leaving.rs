//! Exiting and pausing: children first, regions last to first.

use fsm_chart::{Hook, Job, Lifetime, Stmt};

use super::Lowering;
use super::code::Body;
use super::entry::Entry;
use crate::model::{ROOT, Shape, StateId};

impl Lowering<'_> {
    pub(super) fn exit(&self, level: StateId) -> Body {
        let (code, registers) = (&self.code, self.layout.level(level));
        let children = &self.machine[level].children;
        let mut body = vec![Stmt::Bind(registers.lane)];
        body.extend(
            registers
                .history
                .map(|it| Stmt::Assign(it, code.argument())),
        );
        body.extend(self.for_argument(children, |child| {
            let forgotten = registers
                .history
                .filter(|_| self.machine[child].shape == Shape::Final);
            forgotten
                .map(|it| code.set(it, 0))
                .into_iter()
                .chain(self.before_exit(child))
                .collect()
        }));
        body.push(Stmt::Callback(Hook::Exit, code.argument()));
        body.extend(self.for_argument(children, |child| self.after_exit(child)));
        body.extend(self.vacate(level));
        body
    }

    /// What comes before the `exit` callback of `state`: the exits inside it, and its `set`.
    fn before_exit(&self, state: StateId) -> Body {
        let mut body = Body::new();
        if self.machine.is_exclusive(state) {
            body = self.exit_all(state);
        } else {
            for &region in self.machine[state].children.iter().rev() {
                body.extend(self.before_exit(region));
                body.push(self.callback(Hook::Exit, region));
                body.extend(self.after_exit(region));
            }
        }
        body.extend(self.assignments(&self.machine[state].on_exit));
        body
    }

    /// Its `emit`, and zeroing the registers that the next state may use.
    fn after_exit(&self, state: StateId) -> Body {
        let entries = Entry::of(self.machine, &self.entries, state).into_iter();
        let kept = entries.flat_map(|entry| &self.memories.entries[entry.id.index()].all);
        let pooled = kept.filter(|it| it.lifetime == Lifetime::WhileEntered);
        let mut body = self.emit(&self.machine[state].on_exit, state);
        body.extend(pooled.map(|it| self.code.set(it.slot, 0)));
        body
    }

    /// Exits the active child of `level`, if it has one, then its paused children, newest first.
    pub(super) fn exit_all(&self, level: StateId) -> Body {
        self.exit_all_but(level, 0)
    }

    pub(super) fn exit_all_but(&self, level: StateId, oldest: u32) -> Body {
        let (registers, exit) = (self.layout.level(level), self.call(Job::Exit, level));
        // A paused state goes back to its lane, without a callback, to be exited like any other.
        let drain = registers
            .stack
            .filter(|it| it.capacity > oldest)
            .map(|stack| {
                let unstow = Stmt::Unstow(stack.slot, registers.lane, registers.clock);
                Stmt::Drain(stack.slot, oldest, self.code.block(vec![unstow, exit]))
            });
        [exit].into_iter().chain(drain).collect()
    }

    pub(super) fn pause(&self, level: StateId) -> Body {
        let registers = self.layout.level(level);
        let mut body = vec![Stmt::Bind(registers.lane)];
        body.extend(self.for_argument(&self.machine[level].children, |child| {
            self.pause_inside(child)
        }));
        body.push(Stmt::Callback(Hook::Pause, self.code.argument()));
        body.extend(
            registers
                .stack
                .map(|it| Stmt::Stow(it.slot, registers.clock)),
        );
        body.extend(self.vacate(level));
        body
    }

    fn pause_inside(&self, state: StateId) -> Body {
        if self.machine.is_exclusive(state) {
            return vec![self.call(Job::Pause, state)];
        }
        let region =
            |&it: &StateId| [self.pause_inside(it), vec![self.callback(Hook::Pause, it)]].concat();
        self.machine[state]
            .children
            .iter()
            .rev()
            .flat_map(region)
            .collect()
    }

    /// The root's lane is refilled before anything reads it, so it need not be able to be empty.
    fn vacate(&self, level: StateId) -> Body {
        let registers = self.layout.level(level);
        let emptied = (level != ROOT).then_some(registers.lane).into_iter();
        emptied
            .chain([registers.clock])
            .map(|it| self.code.set(it, 0))
            .collect()
    }
}
