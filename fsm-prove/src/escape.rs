//! Shows that *every* agent of a node can get to the goal. An edge of the graph says only that some
//! may.
//!
//! The game holds one choice of inputs, with the longest updates. If the whole outline of the node
//! then drains into nodes that are known to have a way, it has one too. Time really passes here,
//! update by update, so a wait that never ends cannot be taken for one that does.

use std::collections::{BTreeMap, HashSet};
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use crate::budget::Meter;
use crate::claim::Mark;
use crate::graph::{Graph, NodeId, Routes};
use crate::range::Range;
use crate::set::{AgentSet, Focus, Key};
use crate::step::{End, Need, Pins, Stepper, Time, Trail};
use crate::survey::Survey;
use crate::witness::pin;

/// The nodes for which no way was shown, though the claim needs one, nearest to the goal first.
pub fn doubtful(
    survey: &Survey,
    (graph, routes): (&Graph, &Routes),
    defaults: &[u64],
    meter: &mut Meter,
) -> Vec<NodeId> {
    let mut escape = Escape {
        survey,
        graph,
        routes,
        defaults,
        stepper: Stepper::new(survey, &Focus::all_ranged(survey)),
        has_way: (0..graph.nodes.len())
            .map(|id| graph.is_found(id))
            .collect(),
    };
    let is_open = |&id: &NodeId| !graph.is_found(id) && graph.nodes[id].covered_by.is_none();
    let mut open: Vec<NodeId> = (1..graph.nodes.len()).filter(is_open).collect();
    open.sort_by_key(|&id| routes[id].map(|it| it.distance));
    let is_needed = |&id: &NodeId| graph.nodes[id].set.key.mark == Mark::Plain;
    // Most nodes need little, and each that is settled helps the others.
    for patience in [(3, 100), (8, 1_000), (16, 20_000)] {
        let mut before = usize::MAX;
        while open.len() < before && open.iter().any(is_needed) {
            before = open.len();
            open.retain(|&id| routes[id].is_none() || !escape.settle(id, patience, meter));
        }
    }
    open.retain(is_needed);
    open
}

struct Escape<'a> {
    survey: &'a Survey<'a>,
    graph: &'a Graph<'a>,
    routes: &'a Routes,
    /// The registers of a new agent.
    defaults: &'a [u64],
    stepper: Stepper<'a>,
    has_way: Vec<bool>,
}

impl Escape<'_> {
    fn settle(&mut self, id: NodeId, (tries, updates): (usize, usize), meter: &mut Meter) -> bool {
        let (survey, set) = (self.survey, &self.graph.nodes[id].set);
        let outline = self.graph.focus.outline(survey, set);
        let from = Focus::all_ranged(survey).set(survey, set.key.clone(), &outline);
        let mut choices = self.choices(&from, meter).into_iter().take(tries);
        self.has_way[id] = choices.any(|first| {
            let rest = Some(0);
            *self.stepper.pins() = Pins { first, rest };
            self.drains(from.clone(), updates, meter)
        });
        *self.stepper.pins() = Pins::default();
        self.has_way[id]
    }

    /// Choices of inputs, the most promising first.
    fn choices(&mut self, from: &AgentSet, meter: &mut Meter) -> Vec<Vec<u64>> {
        let (mut trail, mut choices) = (Trail::default(), Vec::new());
        while !meter.is_spent() {
            if let End::Reached(way) = self.stepper.run(from, Time::Longest, &mut trail, meter)
                && let Some(distance) = self.distance(&way.to.key)
            {
                let is_open = !self.graph.with_key(&way.to.key).any(|it| self.has_way[it]);
                let run = (from, Time::Longest, &trail);
                let picks = pin(self.survey, &mut self.stepper, run, self.defaults, meter);
                let changes = picks.iter().filter(|&&(need, _, bits)| match need {
                    Need::Value(slot) => bits != self.defaults[slot.index()],
                    _ => bits != 0,
                });
                let rank = (is_open, distance, changes.count());
                choices.push((rank, Vec::from_iter(picks.iter().map(|it| it.2))));
            }
            if !trail.advance() {
                break;
            }
        }
        choices.sort();
        let mut seen = HashSet::new();
        let choices = choices.into_iter().map(|(_, choice)| choice);
        choices.filter(|it| seen.insert(it.clone())).collect()
    }

    fn distance(&self, key: &Key) -> Option<u32> {
        let routes = self.graph.with_key(key).filter_map(|it| self.routes[it]);
        routes.map(|it| it.distance).min()
    }

    /// Whether, with the pinned inputs, all of `from` comes to nodes that have a way.
    fn drains(&mut self, from: AgentSet, updates: usize, meter: &mut Meter) -> bool {
        let (mut left, mut seen) = (vec![from], HashSet::new());
        for _ in 0..updates {
            let mut next = BTreeMap::new();
            if !left.iter().all(|set| self.advance(set, &mut next, meter)) {
                return false;
            }
            left = next.into_values().collect();
            let likeness = BuildHasherDefault::<DefaultHasher>::new().hash_one(&left);
            if left.is_empty() || !seen.insert(likeness) {
                break;
            }
        }
        left.is_empty()
    }

    /// Adds to `next` what is left of `from` after an update. Returns false if some of it is lost.
    fn advance(
        &mut self,
        from: &AgentSet,
        next: &mut BTreeMap<Key, AgentSet>,
        meter: &mut Meter,
    ) -> bool {
        let mut trail = Trail::default();
        while !meter.is_spent() {
            match self.stepper.run(from, Time::Longest, &mut trail, meter) {
                End::Impossible => {}
                End::Excluded => return false,
                End::Reached(way) if self.has_arrived(&way.to) => {}
                End::Reached(way) if self.distance(&way.to.key).is_none() => return false,
                End::Reached(way) => {
                    let joined = next.entry(way.to.key.clone()).or_insert(way.to.clone());
                    let more = self.survey.kept.iter().zip(way.to.ranges);
                    for (range, (kept, more)) in joined.ranges.iter_mut().zip(more) {
                        *range = kept.capped(Range::hull(*range, more));
                    }
                }
            }
            if !trail.advance() {
                return true;
            }
        }
        false
    }

    fn has_arrived(&self, set: &AgentSet) -> bool {
        let mut around = self.graph.around(&set.key, &set.ranges);
        set.key.mark == Mark::Found || around.any(|it| self.has_way[it])
    }
}
