//! A best-first search among real agents, which the graph's distances steer.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap, HashSet};
use std::hash::{DefaultHasher, Hash, Hasher};

use fsm_runtime::internal::seconds;

use super::offers::{Offer, Offers};
use super::seeds::Seeds;
use super::{Input, Move, Player, Stage};
use crate::budget::Meter;
use crate::claim::Mark;
use crate::graph::{Graph, Routes};
use crate::range::Range;
use crate::set::{Focus, Key};
use crate::step::Stepper;

/// Whether a run may end with this agent.
pub type Goal<'a> = dyn FnMut(&Player, &mut Meter) -> bool + 'a;

/// Looks for a run to `goal`, until the meter is spent.
pub fn search(
    stage: &Stage,
    (graph, routes): (&Graph, &Routes),
    goal: &mut Goal,
    meter: &mut Meter,
) -> Option<Vec<Move>> {
    let mut search = Search {
        graph,
        routes,
        visits: Vec::new(),
        seen: HashSet::new(),
        crowding: HashMap::new(),
        nearest: BinaryHeap::new(),
        latest: BinaryHeap::new(),
        seeds: Seeds::default(),
    };
    let stepper = &mut Stepper::new(stage.survey, &Focus::all_ranged(stage.survey));
    let bytes_each = 300 + size_of_val(stage.player().registers());
    let room = meter.budget.memory.saturating_sub(graph.bytes) / bytes_each;
    search.add(None, stage.player(), Vec::new(), 0);
    for turn in 0.. {
        let id = search.next(turn)?;
        let player = search.visits[id].player.clone();
        if id > 0 && goal(&player, meter) {
            return Some(search.run_to(id));
        }
        if meter.is_spent() || search.visits.len() > room {
            break;
        }
        let offers = Offers::to(&player, stepper, meter);
        search.expand(id, &player, &offers, meter);
    }
    None
}

struct Visit<'a> {
    player: Player<'a>,
    parent: Option<usize>,
    moves: Vec<Move>,
    cost: u32,
    is_expanded: bool,
}

struct Search<'a> {
    graph: &'a Graph<'a>,
    routes: &'a Routes,
    visits: Vec<Visit<'a>>,
    seen: HashSet<u64>,
    /// How many visits have each key and distance. The later ones wait, or they could swamp the rest.
    crowding: HashMap<(Key, u32), u32>,
    nearest: BinaryHeap<Reverse<(u32, usize)>>,
    /// Those that a `LeadsTo` has kept waiting the longest.
    latest: BinaryHeap<(u64, Reverse<usize>)>,
    seeds: Seeds,
}

impl<'a> Search<'a> {
    fn next(&mut self, turn: u64) -> Option<usize> {
        loop {
            let latest = (turn % 2 == 1).then(|| self.latest.pop()).flatten();
            let id = match latest {
                Some((_, Reverse(id))) => id,
                None => self.nearest.pop()?.0.1,
            };
            if !std::mem::replace(&mut self.visits[id].is_expanded, true) {
                return Some(id);
            }
        }
    }

    fn run_to(&self, id: usize) -> Vec<Move> {
        let lineage: Vec<usize> =
            std::iter::successors(Some(id), |&it| self.visits[it].parent).collect();
        (lineage
            .iter()
            .rev()
            .flat_map(|&it| self.visits[it].moves.clone()))
        .collect()
    }

    fn add(&mut self, parent: Option<usize>, player: Player<'a>, moves: Vec<Move>, cost: u32) {
        /// For an agent that an unfinished graph says nothing of.
        const FAR: u32 = 50;
        if !self.seen.insert(likeness(&player)) {
            return;
        }
        let (key, kept) = (player.key(), player.kept());
        let routes = self
            .graph
            .around(&key, &kept)
            .filter_map(|it| self.routes[it]);
        let distance = match routes.map(|it| it.distance).min() {
            Some(distance) => distance,
            None if self.graph.gap.is_none() => return,
            None if player.mark == Mark::Found => 0,
            None => FAR,
        };
        let (id, cost) = (
            self.visits.len(),
            cost + parent.map_or(0, |it| self.visits[it].cost),
        );
        let crowd = self.crowding.entry((key, distance)).or_default();
        *crowd += 1;
        let rank = match distance {
            0 => crowd.ilog2(),
            _ => cost + 4 * distance + crowd.ilog2() / 2,
        };
        self.nearest.push(Reverse((rank, id)));
        if player.mark == Mark::Waiting {
            self.latest.push((player.waited, Reverse(id)));
        }
        self.visits.push(Visit {
            player,
            parent,
            moves,
            cost,
            is_expanded: false,
        });
    }

    fn expand(&mut self, id: usize, player: &Player<'a>, offers: &Offers, meter: &mut Meter) {
        const MOST_WAITS: usize = 12;
        let survey = player.stage.survey;
        let (key, mut waits) = (player.key(), Vec::<(u64, &Offer)>::new());
        let mut simplest_first: Vec<&Offer> = offers.now.iter().collect();
        simplest_first.sort_by_key(|it| (it.has_nan, it.inputs.len()));
        for offer in simplest_first {
            let mut seeds = vec![None];
            if !offer.draws.is_empty() {
                seeds.extend(
                    self.seeds
                        .giving(&offer.draws, meter)
                        .iter()
                        .copied()
                        .map(Some),
                );
            }
            let longest = offer.ticks.high.min(survey.max_ticks);
            for (haste, ticks) in [(0, longest), (1, offer.ticks.low)] {
                for &seed in &seeds {
                    let the_move = Move {
                        seed,
                        inputs: offer.inputs.clone(),
                        ..Move::waiting(dt_of(player, ticks), 1)
                    };
                    let mut next = player.clone();
                    next.prepare(&the_move);
                    meter.spend(1);
                    if !next.update(the_move.dt) {
                        continue;
                    }
                    let is_steady = offer.inputs.iter().all(|it| matches!(it, Input::Set(..)));
                    if is_steady && haste == 0 && seed.is_none() && next.key() == key {
                        // Of the inputs that do the same for now, those that do so longest are best.
                        let likeness = likeness(&next);
                        match waits.iter_mut().find(|it| it.0 == likeness) {
                            Some(wait) if wait.1.ticks.high < offer.ticks.high => wait.1 = offer,
                            Some(_) => {}
                            None => waits.push((likeness, offer)),
                        }
                    }
                    let cost = 1 + haste + 4 * u32::from(offer.has_nan);
                    self.add(Some(id), next, vec![the_move], cost);
                }
            }
        }
        for &(_, offer) in waits.iter().take(MOST_WAITS) {
            self.wait(id, player.clone(), offer, offers, meter);
        }
    }

    /// Holds the inputs of `offer`, and adds the agent as it is just before each moment.
    fn wait(
        &mut self,
        id: usize,
        mut player: Player<'a>,
        offer: &Offer,
        all: &Offers,
        meter: &mut Meter,
    ) {
        const MOST_MOMENTS: usize = 12;
        let survey = player.stage.survey;
        let (key, step) = (player.key(), survey.max_ticks);
        let mut held = Move {
            inputs: offer.inputs.clone(),
            ..Move::waiting(survey.question.max_dt, 0)
        };
        player.prepare(&held);
        let has_waited = self.visits[id].moves.first().is_some_and(|it| it.count > 1);
        let cost = u32::from(has_waited) + 4 * u32::from(offer.has_nan);
        for &moment in all.moments.iter().take(MOST_MOMENTS) {
            while (held.count as i64 + 1) * step < moment {
                meter.spend(u64::from(held.count.is_multiple_of(4)));
                if meter.is_spent() || !player.update(held.dt) {
                    return;
                }
                held.count += 1;
                if player.key() != key {
                    return self.add(Some(id), player, vec![held], cost + 1);
                }
            }
            if held.count > 0 {
                self.add(Some(id), player.clone(), vec![held.clone()], cost);
            }
            // One tick short of the moment, from where the next update overshoots it the most.
            let rest = Move::waiting(dt_of(&player, moment - 1 - held.count as i64 * step), 1);
            let mut brink = player.clone();
            if brink.update(rest.dt) {
                self.add(Some(id), brink, vec![held.clone(), rest], cost + 1);
            }
        }
    }
}

fn dt_of(player: &Player, ticks: i64) -> f32 {
    let survey = player.stage.survey;
    match ticks < survey.max_ticks {
        true => seconds(ticks as u64),
        false => survey.question.max_dt,
    }
}

/// The same for agents that would go on much alike. A clash only makes the search miss one.
fn likeness(player: &Player) -> u64 {
    let (survey, mut hasher) = (player.stage.survey, DefaultHasher::new());
    player.key().hash(&mut hasher);
    for (kept, value) in survey.kept.iter().zip(player.kept()) {
        let Range { low, .. } = kept.capped(value);
        low.hash(&mut hasher);
    }
    hasher.finish()
}
