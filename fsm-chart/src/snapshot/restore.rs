//! From a snapshot to the registers of a machine that may have changed since.

use alloc::collections::{BTreeMap, VecDeque};
use alloc::vec;
use alloc::vec::Vec;

use super::{RestoreError, SavedRule, SavedState, SavedValue, Snapshot};
use crate::{Agent, Chart, Kind, Memory, RuleId, Shape, Slot, StateId, children};

/// The registers of the saved agent, or the first thing that no longer fits.
pub fn restore(chart: &dyn Chart, snapshot: &Snapshot) -> Result<Vec<u64>, RestoreError> {
    let restorer = Restorer::run(chart, snapshot);
    restorer.problem.map_or(Ok(restorer.registers), Err)
}

/// The registers of the saved agent, leaving out whatever no longer fits.
pub fn restore_nearest(chart: &dyn Chart, snapshot: &Snapshot) -> Vec<u64> {
    Restorer::run(chart, snapshot).registers
}

struct Restorer<'a> {
    chart: &'a dyn Chart,
    registers: Vec<u64>,
    /// The saved states that are yet to be placed, by their parents.
    piles: BTreeMap<StateId, Vec<(StateId, &'a SavedState)>>,
    problem: Option<RestoreError>,
}

impl<'a> Restorer<'a> {
    fn run(chart: &'a dyn Chart, snapshot: &'a Snapshot) -> Self {
        let summary = chart.summary();
        let registers = vec![0; summary.registers as usize];
        let mut restorer = Self {
            chart,
            registers,
            piles: BTreeMap::new(),
            problem: None,
        };
        let by_path: BTreeMap<&str, StateId> = (1..summary.states)
            .map(StateId)
            .map(|id| (chart.state(id).key, id))
            .collect();

        restorer.states(&snapshot.states, &by_path);
        restorer.params(snapshot);
        restorer.write(summary.random, snapshot.random.unwrap_or(0));
        if !snapshot.states.is_empty() {
            restorer.write(Some(summary.started), 1);
            restorer.transitions(&snapshot.transitions);
            for &child in snapshot
                .history
                .iter()
                .filter_map(|path| by_path.get(path.as_str()))
            {
                let state = chart.state(child);
                if state.shape != Shape::Final {
                    restorer.write(chart.state(state.parent).history, child.0.into());
                }
            }
        }
        restorer
    }

    fn write(&mut self, slot: Option<Slot>, value: u64) {
        if let Some(slot) = slot {
            self.registers[slot.index()] = value;
        }
    }

    fn report(&mut self, problem: RestoreError) {
        self.problem.get_or_insert(problem);
    }

    fn params(&mut self, snapshot: &Snapshot) {
        let saved: BTreeMap<&str, SavedValue> = snapshot
            .params
            .iter()
            .map(|(key, value)| (key.as_str(), *value))
            .collect();
        for slot in (0..self.chart.summary().params).map(Slot) {
            let param = self.chart.param(slot);
            self.registers[slot.index()] = match (param.kind, saved.get(param.key)) {
                (_, None) => param.default,
                (Kind::Float, Some(SavedValue::Float(value))) => value.to_bits().into(),
                (Kind::Float, Some(&SavedValue::FloatBits(bits))) => bits.into(),
                (Kind::Int, Some(&SavedValue::Int(value))) => value.cast_unsigned().into(),
                (Kind::Bool, Some(&SavedValue::Bool(flag)))
                | (Kind::Trigger, Some(&SavedValue::Trigger(flag))) => flag.into(),
                (_, Some(_)) => {
                    self.report(RestoreError::WrongType(param.key.into()));
                    param.default
                }
            };
        }
    }

    fn states(&mut self, saved: &'a [SavedState], by_path: &BTreeMap<&str, StateId>) {
        for state in saved {
            match by_path.get(state.path.as_str()) {
                Some(&id) => self
                    .piles
                    .entry(self.chart.state(id).parent)
                    .or_default()
                    .push((id, state)),
                None => self.report(RestoreError::MissingState(state.path.clone())),
            }
        }
        self.fill(StateId::ROOT, true);
        if let Some((_, orphan)) = self.piles.values().flatten().next() {
            self.report(RestoreError::MisplacedState(orphan.path.clone()));
        }
    }

    /// Places what is entered inside `parent`. Where nothing was saved, that is its initial state.
    fn fill(&mut self, parent: StateId, is_active: bool) {
        let chart = self.chart;
        let saved = self.piles.remove(&parent).unwrap_or_default();
        let initial = match chart.state(parent).shape {
            Shape::Exclusive(initial) => initial,
            _ => return children(chart, parent).for_each(|region| self.fill(region, is_active)),
        };
        let mut pile: Vec<(StateId, u64)> = Vec::new();
        for (child, saved) in saved {
            let can_cover =
                chart.state(child).pushed && pile.iter().all(|&(below, _)| below != child);
            if !pile.is_empty() && !can_cover {
                self.report(RestoreError::MisplacedState(saved.path.clone()));
                pile.clear();
            }
            pile.push((child, saved.ticks.min(chart.summary().clock_limit)));
        }
        if pile.is_empty() {
            pile.push((initial, 0));
        }
        let seat = chart.state(initial).seat;
        for (position, &(child, ticks)) in pile.iter().enumerate() {
            let is_active = is_active && position + 1 == pile.len();
            if is_active {
                self.write(Some(seat.lane), child.0.into());
                self.write(Some(seat.clock), ticks);
            } else if let Some(stack) = seat.stack {
                stack.push(&mut self.registers, child, ticks);
            }
            self.fill(child, is_active);
        }
    }

    /// Pairs unchanged transitions first, then those that kept only their route, in order.
    fn transitions(&mut self, saved: &[SavedRule]) {
        let chart = self.chart;
        let mut unpaired: Vec<Option<&SavedRule>> = saved.iter().map(Some).collect();
        let rules = (0..chart.summary().rules).map(|id| chart.rule(RuleId(id)));
        let mut waiting: Vec<_> = rules
            .filter_map(|rule| Some((rule.owner, rule.memory?)))
            .collect();
        for by_detail in [true, false] {
            let key = |route, detail| (route, if by_detail { detail } else { "" });
            let mut queues: BTreeMap<(&str, &str), VecDeque<usize>> = BTreeMap::new();
            for (index, rule) in unpaired.iter().enumerate() {
                if let Some(rule) = *rule {
                    queues
                        .entry(key(rule.route.as_str(), rule.detail.as_str()))
                        .or_default()
                        .push_back(index);
                }
            }
            waiting.retain(|&(owner, memory)| {
                let index = queues
                    .get_mut(&key(memory.route, memory.detail))
                    .and_then(VecDeque::pop_front);
                let saved = index.and_then(|index| unpaired[index].take());
                saved
                    .inspect(|saved| self.transition(owner, memory, saved))
                    .is_none()
            });
        }
    }

    fn transition(&mut self, owner: StateId, memory: Memory, saved: &SavedRule) {
        let agent = Agent {
            chart: self.chart,
            registers: &self.registers,
        };
        if agent.clock_of(owner).is_some() {
            self.write(
                memory.held,
                saved.held.min(self.chart.summary().clock_limit),
            );
        }
        self.write(memory.cooldown, saved.cooldown.min(memory.cooldown_length));
        self.write(memory.spent, saved.spent.into());
    }
}
