//! Step 6 of an update: the callbacks of states that stay.

use std::collections::BTreeMap;

use fsm_chart::{Hook, Job, Slot, Stack, Stmt};

use super::Lowering;
use super::code::Body;
use crate::model::StateId;

impl Lowering<'_> {
    /// Paused children come before the one that covers them.
    pub(super) fn run(&self, level: StateId) -> Body {
        let paused = self.each_paused(level, self.layout.level(level).covered);
        let children = &self.machine[level].children;
        let active = if children.iter().any(|&child| self.is_plain_level(child)) {
            self.run_by_leaf(level)
        } else {
            self.call_back_active(level, Hook::Update, Job::Run)
        };
        [paused, active].concat()
    }

    /// Whether one child of `state` is active, with none paused under it.
    fn is_plain_level(&self, state: StateId) -> bool {
        self.machine.is_exclusive(state) && self.layout.level(state).covered.is_none()
    }

    /// Asks the innermost lane first, which tells the states around it too. A branch at each level
    /// would be mispredicted at each.
    fn run_by_leaf(&self, level: StateId) -> Body {
        let mut by_lane = BTreeMap::<Slot, Vec<(StateId, Body)>>::new();
        let mut levels = vec![(level, Body::new())];
        while let Some((level, outer)) = levels.pop() {
            for &child in &self.machine[level].children {
                let mut body = [&outer[..], &[self.callback(Hook::Update, child)]].concat();
                if self.is_plain_level(child) {
                    levels.push((child, body));
                    continue;
                }
                let below = |inner: StateId| vec![self.call(Job::Run, inner)];
                body.extend(self.descend(child, Hook::Update, &below));
                let lane = self.layout.level(level).lane;
                by_lane.entry(lane).or_default().push((child, body));
            }
        }
        by_lane
            .into_iter()
            .fold(Body::new(), |outer, (lane, cases)| {
                self.code.by_state(self.code.register(lane), cases, outer)
            })
    }

    pub(super) fn run_paused(&self, level: StateId) -> Body {
        let below = |inner: StateId| self.each_paused(inner, self.layout.level(inner).stack);
        let mut body = vec![Stmt::Callback(Hook::WhilePaused, self.code.argument())];
        body.extend(self.for_argument(&self.machine[level].children, |child| {
            self.descend(child, Hook::WhilePaused, &below)
        }));
        body
    }

    fn each_paused(&self, level: StateId, stack: Option<Stack>) -> Body {
        Body::from_iter(
            stack.map(|it| Stmt::EachPaused(it.slot, self.routine(Job::RunPaused, level))),
        )
    }
}
