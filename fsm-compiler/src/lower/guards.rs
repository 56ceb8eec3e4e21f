//! What must hold for a transition to pass.

use fsm_runtime::internal::wait_ticks;

use super::Lowering;
use crate::model::{
    Action, Condition, Kind, List, Operator, ParameterId, ROOT, Shape, StateId, TransitionId,
};
use crate::plan::{Comparison, Guard, Purpose, Slot, Test};

pub(super) struct Check {
    pub(super) purpose: Purpose,
    pub(super) test: Test,
    pub(super) text: String,
}

impl Lowering<'_> {
    /// Everything that `id` tests, with the words that `explain()` has for it.
    pub(super) fn checks(&self, id: TransitionId) -> Vec<Check> {
        let (machine, timers) = (self.machine, self.registers.timers(id));
        let transition = &machine[id];
        let mut checks = Vec::new();
        let mut add = |purpose: Purpose, test: Test, text: String| {
            checks.push(Check {
                purpose,
                test,
                text,
            })
        };

        for condition in transition.conditions() {
            add(
                Purpose::Written,
                self.condition(condition.value),
                machine.condition_text(condition.value),
            );
        }
        if let Some(seconds) = transition
            .minimum_time()
            .filter(|&seconds| wait_ticks(seconds) > 0)
        {
            let clock = match transition.list {
                List::AnyState if machine.is_exclusive(transition.owner) => {
                    self.registers.level(transition.owner).clock
                }
                _ => self.registers.seat(machine, transition.owner).clock,
            };
            add(
                Purpose::Written,
                Test::Reached(clock, wait_ticks(seconds)),
                format!("{} s in state", seconds as f32),
            );
        }
        if let (Some((clock, ticks)), Some(seconds)) = (timers.held, transition.held_for()) {
            add(
                Purpose::Written,
                Test::Reached(clock, ticks),
                format!("held for {} s", seconds as f32),
            );
        }
        if let (Some((clock, _)), Some(seconds)) = (timers.cooldown, transition.cooldown()) {
            add(
                Purpose::Written,
                Test::Expired(clock),
                format!("{} s cooldown over", seconds as f32),
            );
        }
        if let Some(spent) = timers.spent {
            add(
                Purpose::Written,
                Test::Flag(spent, false),
                "not taken before".to_owned(),
            );
        }
        if transition.when_done.is_some() {
            for (part, test) in self.done(transition.owner) {
                let name = if part == ROOT {
                    machine.name()
                } else {
                    &machine[part].path
                };
                add(Purpose::Written, test, format!("{name} done"));
            }
        }
        match transition.action {
            Action::Push(target) => {
                if let Some(test) = self.not_paused(target) {
                    add(
                        Purpose::Implied,
                        test,
                        format!("{} not paused", machine[target].path),
                    );
                }
            }
            Action::Pop(covering) => add(
                Purpose::Implied,
                self.can_pop(covering),
                "a paused state to resume".to_owned(),
            ),
            Action::To(_) | Action::Best(..) => {}
        }
        if transition.list == List::AnyState && !transition.reenter {
            for target in transition.action.targets() {
                for test in self.not_entered(target) {
                    add(
                        Purpose::Vacancy,
                        test,
                        format!("{} not entered", machine[target].path),
                    );
                }
            }
        }
        checks
    }

    /// The guard for `id` to pass, and the guard for it then to do something.
    pub(super) fn guards(&self, id: TransitionId) -> (Guard, Guard) {
        let (mut passes, mut vacant) = (Vec::new(), Vec::new());
        for check in self.checks(id) {
            if check.purpose == Purpose::Vacancy {
                &mut vacant
            } else {
                &mut passes
            }
            .push(check.test);
        }
        (passes, vacant)
    }

    pub(super) fn condition(&self, condition: Condition) -> Test {
        let slot = |parameter: ParameterId| Slot(parameter.0 as u32);
        match condition {
            Condition::Flag(flag, expected) => Test::Flag(slot(flag), expected),
            Condition::Float(left, operator, right) => {
                Test::Float(slot(left), comparison(operator), right.to_bits())
            }
            Condition::Int(left, operator, right) => {
                Test::Int(slot(left), comparison(operator), right)
            }
            Condition::Pair(left, operator, right) if self.machine[left].kind == Kind::Float => {
                Test::Floats(slot(left), comparison(operator), slot(right))
            }
            Condition::Pair(left, operator, right) => {
                Test::Ints(slot(left), comparison(operator), slot(right))
            }
            Condition::Active(state, expected) => self.activity(state, expected),
        }
    }

    fn activity(&self, state: StateId, expected: bool) -> Test {
        let seat = self.registers.seat(self.machine, state);
        Test::Holds(seat.lane, seat.occupant, expected)
    }

    pub(super) fn active(&self, state: StateId) -> Guard {
        if state == ROOT {
            Vec::new()
        } else {
            vec![self.activity(state, true)]
        }
    }

    pub(super) fn not_entered(&self, state: StateId) -> Guard {
        [self.activity(state, false)]
            .into_iter()
            .chain(self.not_paused(state))
            .collect()
    }

    fn not_paused(&self, state: StateId) -> Option<Test> {
        let seat = self.registers.seat(self.machine, state);
        seat.stack
            .map(|stack| Test::NotPaused(stack, seat.occupant))
    }

    pub(super) fn not_finished(&self) -> Guard {
        let has_final = self.has_final_child(ROOT);
        has_final
            .then(|| Test::Final(self.registers.level(ROOT).lane, false))
            .into_iter()
            .collect()
    }

    pub(super) fn can_pop(&self, covering: StateId) -> Test {
        let level = self.machine[covering].parent.unwrap_or(ROOT);
        self.registers
            .level(level)
            .covered
            .map_or(Test::Never, Test::AnyPaused)
    }

    /// The states that must each be done for `state` to be, with the test for each.
    fn done(&self, state: StateId) -> Vec<(StateId, Test)> {
        if self.machine[state].shape == Shape::Parallel {
            self.machine[state]
                .children
                .iter()
                .flat_map(|&region| self.done(region))
                .collect()
        } else if self.has_final_child(state) {
            vec![(state, Test::Final(self.registers.level(state).lane, true))]
        } else {
            vec![(state, Test::Never)]
        }
    }

    fn has_final_child(&self, state: StateId) -> bool {
        self.machine.is_exclusive(state) && self.registers.level(state).has_final_child
    }
}

fn comparison(operator: Operator) -> Comparison {
    match operator {
        Operator::Less => Comparison::Less,
        Operator::LessOrEqual => Comparison::LessOrEqual,
        Operator::Greater => Comparison::Greater,
        Operator::GreaterOrEqual => Comparison::GreaterOrEqual,
        Operator::Equal => Comparison::Equal,
        Operator::NotEqual => Comparison::NotEqual,
    }
}
