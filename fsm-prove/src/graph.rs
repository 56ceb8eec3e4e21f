//! Every set of agents that updates can lead to. It has all that can happen, and perhaps more.

use std::collections::{HashMap, HashSet, VecDeque};

use crate::Verdict;
use crate::budget::Meter;
use crate::claim::Mark;
use crate::range::Range;
use crate::set::{AgentSet, Focus, Key};
use crate::step::{End, Stepper, Time, Trail};
use crate::survey::{Blame, Survey};
use crate::zone::ENDLESS;

/// The position of a node. The first is where the search began.
pub type NodeId = usize;

pub struct Node {
    pub set: AgentSet,
    /// A later node that has all its agents.
    pub covered_by: Option<NodeId>,
    edges: Vec<(NodeId, Blame)>,
}

/// How far to search.
#[derive(Clone, Copy)]
pub enum Extent<'a> {
    Everywhere,
    /// Not past a found node, and only a little further once there is one, to map the ways to it.
    AroundFound,
    /// Until a node is found, and only among these keys if any are given.
    FirstFound(Option<&'a HashSet<Key>>),
}

pub struct Graph<'a> {
    survey: &'a Survey<'a>,
    pub focus: Focus,
    pub nodes: Vec<Node>,
    /// The nodes that are not covered.
    by_key: HashMap<Key, Vec<NodeId>>,
    /// Why it lacks some of what can happen.
    pub gap: Option<Verdict>,
    pub has_found: bool,
    pub has_dead_end: bool,
    /// The longest that a `LeadsTo` waits, in ticks.
    pub longest_wait: i64,
    pub bytes: usize,
}

impl<'a> Graph<'a> {
    pub fn explore(
        survey: &'a Survey<'a>,
        focus: &Focus,
        start: AgentSet,
        extent: Extent,
        meter: &mut Meter,
    ) -> Self {
        let mut graph = Self {
            survey,
            focus: focus.clone(),
            nodes: Vec::new(),
            by_key: HashMap::new(),
            gap: None,
            has_found: false,
            has_dead_end: false,
            longest_wait: 0,
            bytes: 0,
        };
        let (stepper, began) = (&mut Stepper::new(survey, focus), meter.used);
        graph.add(start);
        let mut next = 0;
        while next < graph.nodes.len() && graph.gap.is_none() {
            let (node, had_found) = (&graph.nodes[next], graph.has_found);
            let is_end = node.set.key.mark == Mark::Found && !matches!(extent, Extent::Everywhere);
            if node.covered_by.is_none() && !is_end {
                graph.expand(next, stepper, extent, meter);
            }
            match extent {
                _ if had_found || !graph.has_found => {}
                Extent::Everywhere => {}
                Extent::AroundFound => meter.hurry(5_000 + (meter.used - began) / 2),
                Extent::FirstFound(_) => graph.gap = Some(Verdict::OutOfSteps),
            }
            next += 1;
        }
        graph
    }

    fn expand(&mut self, id: NodeId, stepper: &mut Stepper, extent: Extent, meter: &mut Meter) {
        let (from, mut trail) = (self.nodes[id].set.clone(), Trail::default());
        let (mut edges, mut can_go_on) = (Vec::new(), false);
        loop {
            if self.bytes > meter.budget.memory {
                self.gap = Some(Verdict::OutOfMemory);
            } else if meter.is_spent() {
                self.gap = Some(Verdict::OutOfSteps);
            } else if let End::Reached(mut way) =
                stepper.run(&from, Time::Allowed, &mut trail, meter)
            {
                can_go_on = true;
                self.longest_wait = self.longest_wait.max(way.waited);
                self.focus.coarsen(self.survey, &mut way.to);
                if !matches!(extent, Extent::FirstFound(Some(keys)) if !keys.contains(&way.to.key))
                {
                    let is_waiting = way.is_quiet && way.to.key == from.key;
                    let to = self.covering(&way.to, meter).unwrap_or_else(|| {
                        let later = is_waiting.then(|| self.later(&way.to, stepper, &trail, meter));
                        self.add(later.flatten().unwrap_or(way.to))
                    });
                    if edges.last() != Some(&(to, way.blame)) {
                        edges.push((to, way.blame));
                    }
                }
            }
            if self.gap.is_some() || !trail.advance() {
                break;
            }
        }
        edges.sort_unstable_by_key(|&(to, blame)| (to, blame.count_ones(), blame));
        edges.dedup_by_key(|&mut (to, _)| to);
        edges.shrink_to_fit();
        self.bytes += size_of_val(&*edges);
        self.has_dead_end |= !can_go_on && self.gap.is_none();
        self.nodes[id].edges = edges;
    }

    /// `set` and all that it becomes by going on along the same quiet trail, however long that
    /// takes. Otherwise a long wait would be a node for each update.
    fn later(
        &mut self,
        set: &AgentSet,
        stepper: &mut Stepper,
        trail: &Trail,
        meter: &mut Meter,
    ) -> Option<AgentSet> {
        let time = Time::Stretched(self.survey.limit.min(ENDLESS / 8) / 2);
        let End::Reached(mut way) = stepper.run(set, time, &mut trail.clone(), meter) else {
            return None;
        };
        self.focus.coarsen(self.survey, &mut way.to);
        (way.to.key == set.key && way.to.includes(set)).then_some(way.to)
    }

    fn covering(&self, set: &AgentSet, meter: &mut Meter) -> Option<NodeId> {
        let rivals = self.by_key.get(&set.key)?;
        meter.spend(rivals.len() as u64 / 200);
        (rivals.iter().copied()).rfind(|&it| self.nodes[it].set.includes(set))
    }

    fn add(&mut self, set: AgentSet) -> NodeId {
        let id = self.nodes.len();
        let rivals = self.by_key.entry(set.key.clone()).or_default();
        rivals.retain(|&rival| {
            let rival = &mut self.nodes[rival];
            rival.covered_by = set.includes(&rival.set).then_some(id);
            rival.covered_by.is_none()
        });
        rivals.push(id);
        // Once for the node, and about as much again for its key and for spare capacity.
        self.bytes += 2 * (set.bytes() + size_of::<Node>());
        self.has_found |= set.key.mark == Mark::Found;
        self.nodes.push(Node {
            set,
            covered_by: None,
            edges: Vec::new(),
        });
        id
    }

    pub fn with_key(&self, key: &Key) -> impl Iterator<Item = NodeId> {
        self.by_key.get(key).into_iter().flatten().copied()
    }

    /// The nodes whose outlines have all the agents with this key and these kept registers.
    pub fn around(&self, key: &Key, all: &[Range]) -> impl Iterator<Item = NodeId> {
        let fits =
            |&id: &NodeId| (self.focus).outline_includes(self.survey, &self.nodes[id].set, all);
        self.with_key(key).filter(fits)
    }

    pub fn is_found(&self, id: NodeId) -> bool {
        self.nodes[id].set.key.mark == Mark::Found
    }

    /// The registers that might in truth end a wait in a node with one of these keys.
    pub fn blame_for_waiting(&self, keys: &HashSet<Key>) -> Blame {
        let nodes = self.nodes.iter().filter(|it| keys.contains(&it.set.key));
        let loops = nodes.flat_map(|node| {
            (node.edges.iter()).filter(|&&(to, _)| self.nodes[to].set.key == node.set.key)
        });
        loops.fold(0, |all, &(_, blame)| all | blame)
    }

    /// The shortest ways from every node to one of the targets.
    pub fn routes(&self, is_target: impl Fn(NodeId) -> bool) -> Routes {
        let mut sources = vec![Vec::new(); self.nodes.len()];
        for (from, node) in self.nodes.iter().enumerate() {
            let edges = node.edges.iter().map(|&(to, blame)| (to, blame, 1));
            for (to, blame, length) in edges.chain(node.covered_by.map(|to| (to, 0, 0))) {
                sources[to].push((from, blame, length));
            }
        }
        let mut queue: VecDeque<_> = (0..self.nodes.len())
            .filter(|&id| is_target(id))
            .map(|id| (id, Route::default()))
            .collect();
        let mut routes = vec![None; self.nodes.len()];
        while let Some((id, route)) = queue.pop_front() {
            if routes[id].is_some() {
                continue;
            }
            routes[id] = Some(route);
            for &(from, blame, length) in sources[id].iter().filter(|it| routes[it.0].is_none()) {
                let longer = Route {
                    distance: route.distance + length,
                    next: Some(id),
                    blame: route.blame | blame,
                };
                match length {
                    0 => queue.push_front((from, longer)),
                    _ => queue.push_back((from, longer)),
                }
            }
        }
        routes
    }
}

/// For each node, its way to a target if it has one.
pub type Routes = Vec<Option<Route>>;

#[derive(Clone, Copy, Default)]
pub struct Route {
    pub distance: u32,
    pub next: Option<NodeId>,
    /// The registers that might in truth bar the way.
    pub blame: Blame,
}
