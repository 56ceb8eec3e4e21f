//! Entering and resuming: parents first, regions first to last.

use fsm_chart::{Arithmetic, Expr, Hook, Job, Stmt, Type};

use super::Lowering;
use super::code::Body;
use super::entry::Entry;
use crate::model::{History, Shape, StateId};

impl Lowering<'_> {
    pub(super) fn enter(&self, level: StateId) -> Body {
        let (machine, code) = (self.machine, &self.code);
        let children = machine[level].children.iter().copied();
        let (leaves, nesting): (Vec<_>, Vec<_>) =
            children.partition(|&it| machine[it].children.is_empty());
        let mut cases = Vec::new();
        for child in nesting {
            let mut body = vec![Stmt::Assign(
                self.layout.level(level).lane,
                code.state(child),
            )];
            body.extend(self.arrive(child));
            body.extend(self.enter_toward_argument(child));
            cases.extend(
                machine[child]
                    .subtree
                    .clone()
                    .map(|inner| (StateId(inner), body.clone())),
            );
        }
        match leaves[..] {
            [] => code.by_one_of(code.argument(), cases),
            _ => code.by_state(code.argument(), cases, self.seat_argument(level, &leaves)),
        }
    }

    /// Makes the argument, one of `children`, the active child. Its clock was zeroed when the lane
    /// was left.
    fn seat_argument(&self, level: StateId, children: &[StateId]) -> Body {
        let argument = self.code.argument();
        let mut body = vec![Stmt::Assign(self.layout.level(level).lane, argument)];
        body.extend(self.for_argument(children, |child| self.prepare(child)));
        body.push(Stmt::Callback(Hook::Enter, argument));
        body.extend(self.for_argument(children, |child| {
            self.emit(&self.machine[child].on_enter, child)
        }));
        body
    }

    /// The `enter` callback of `state`, with all that goes around it.
    fn arrive(&self, state: StateId) -> Body {
        let emit = self.emit(&self.machine[state].on_enter, state);
        [
            self.prepare(state),
            vec![self.callback(Hook::Enter, state)],
            emit,
        ]
        .concat()
    }

    /// What comes before the `enter` callback of `state`.
    pub(super) fn prepare(&self, state: StateId) -> Body {
        let (code, number) = (&self.code, state.0 as u64);
        let mut body = Body::new();
        for &(last, length) in self.memories.runs.get(&state).into_iter().flatten() {
            let longer = code.change(length, Arithmetic::Add, code.constant(Type::Int, 1));
            let anew = vec![code.set(last, number), code.set(length, 1)];
            body.extend(code.either(code.holds(last, number), vec![longer], anew));
        }
        let entries = Entry::of(self.machine, &self.entries, state).into_iter();
        body.extend(entries.flat_map(|entry| self.renew(entry)));
        body.extend(self.assignments(&self.machine[state].on_enter));
        body
    }

    /// Enters what is inside `state`. Its history is not used if the argument lies there.
    fn enter_toward_argument(&self, state: StateId) -> Body {
        let (code, written) = (&self.code, &self.machine[state]);
        let toward = match written.shape {
            Shape::Leaf | Shape::Final => return Body::new(),
            Shape::Exclusive { .. } => vec![self.call_with(Job::Enter, state, code.argument())],
            Shape::Parallel => self.enter_regions(state, Self::enter_toward_argument),
        };
        let otherwise = match (written.shape, written.history) {
            (_, Some(History::Deep)) => self.recall_inside(state),
            (Shape::Exclusive { initial }, history) => {
                let child = match history.and(self.layout.level(state).history) {
                    Some(remembered) => self.or_else(Expr::Register(remembered), initial),
                    None => code.state(initial),
                };
                vec![self.call_with(Job::Enter, state, child)]
            }
            _ => return toward,
        };
        let inside = written.subtree.clone().skip(1);
        code.by_state(
            code.argument(),
            inside.map(|it| (StateId(it), toward.clone())),
            otherwise,
        )
    }

    fn enter_regions(&self, state: StateId, inside: fn(&Self, StateId) -> Body) -> Body {
        let regions = self.machine[state].children.iter();
        regions
            .flat_map(|&region| [self.arrive(region), inside(self, region)].concat())
            .collect()
    }

    pub(super) fn recall(&self, level: StateId) -> Body {
        let children = &self.machine[level].children;
        [
            self.seat_argument(level, children),
            self.for_argument(children, |child| self.recall_inside(child)),
        ]
        .concat()
    }

    /// Enters what `state` remembers, deeply. A state that recalls nothing passes nothing on.
    fn recall_inside(&self, state: StateId) -> Body {
        if !self.machine.is_exclusive(state) {
            return self.enter_regions(state, Self::recall_inside);
        }
        let (code, registers) = (&self.code, self.layout.level(state));
        let afresh = vec![self.call_with(Job::Enter, state, code.state(registers.initial))];
        let Some(history) = registers.history else {
            return afresh;
        };
        let remembered = self.or_else(Expr::Register(history), registers.initial);
        code.either(
            code.holds(history, 0),
            afresh,
            vec![self.call_with(Job::Recall, state, remembered)],
        )
    }

    pub(super) fn resume(&self, level: StateId) -> Body {
        let registers = self.layout.level(level);
        let unstow = registers
            .stack
            .map(|it| Stmt::Unstow(it.slot, registers.lane, registers.clock));
        unstow
            .into_iter()
            .chain(self.call_back_active(level, Hook::Resume, Job::Resume))
            .collect()
    }

    /// Runs `hook` for the active child of `level` and the regions in that, and `job` for the
    /// levels below them.
    pub(super) fn call_back_active(&self, level: StateId, hook: Hook, job: Job) -> Body {
        let mut body = vec![
            Stmt::Bind(self.layout.level(level).lane),
            Stmt::Callback(hook, self.code.argument()),
        ];
        let below = |inner: StateId| vec![self.call(job, inner)];
        body.extend(self.for_argument(&self.machine[level].children, |child| {
            self.descend(child, hook, &below)
        }));
        body
    }

    /// Runs `hook` for the regions inside `state`, and `work` for the first levels in it.
    pub(super) fn descend(
        &self,
        state: StateId,
        hook: Hook,
        work: &dyn Fn(StateId) -> Body,
    ) -> Body {
        if self.machine.is_exclusive(state) {
            return work(state);
        }
        let region =
            |&it: &StateId| [vec![self.callback(hook, it)], self.descend(it, hook, work)].concat();
        self.machine[state]
            .children
            .iter()
            .flat_map(region)
            .collect()
    }
}
