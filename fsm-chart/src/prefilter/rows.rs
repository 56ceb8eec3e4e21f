//! A prefilter as a table, so that its cost does not grow with the number of states.

use alloc::collections::BTreeSet;
use alloc::vec;
use alloc::vec::Vec;

use super::{Input, Prefilter, Probe, Test, Way, add_way};
use crate::{Expr, Plan, Role, Shape, Slot, StateId};

/// About how many probes take as long as a round that finds nothing to do.
const ROUND_COST: usize = 80;

/// A row of probes for each state, all of one shape.
#[derive(Clone, Debug)]
pub struct Rows {
    /// Which rows to test: for each of these groups of lanes, that of the innermost state in them,
    /// which has the highest number.
    pub lookups: Vec<Vec<Slot>>,
    /// The ways in each row. A row says yes if all the probes of any way hold.
    pub ways: usize,
    /// The probes in each way.
    pub probes_per_way: usize,
    /// The rows by state, one after another. The first is for an empty lane.
    pub probes: Vec<Probe>,
}

impl Rows {
    /// A longer way is cut to this many probes.
    pub const LONGEST_WAY: usize = 4;

    /// The table for `prefilter`. It leaves out the probes whose input `can_read` refuses.
    pub fn of(plan: &Plan, prefilter: &Prefilter, mut can_read: impl FnMut(Input) -> bool) -> Self {
        let has_regions = plan.has_regions();
        let (mut rows, mut lanes) = (vec![Vec::new()], BTreeSet::new());
        for state in plan.states() {
            let mut row = Vec::new();
            for owner in owners(plan, state, has_regions) {
                let ways = prefilter.ways.get(&owner).into_iter().flatten();
                for mut way in ways.filter_map(|way| probes_in(plan, state, way, has_regions)) {
                    way.retain(|probe| can_read(probe.input));
                    way.sort_by_key(|probe| matches!(probe.input, Input::Condition(_)));
                    way.truncate(Self::LONGEST_WAY);
                    add_way(&mut row, way);
                }
            }
            if !has_regions || !row.is_empty() {
                lanes.insert(plan.get(state).seat.lane);
            }
            rows.push(row);
        }
        let lookups = if has_regions {
            lanes.into_iter().map(|lane| vec![lane]).collect()
        } else {
            vec![lanes.into_iter().collect()]
        };
        Self::padded(plan.summary().started, lookups, &rows)
    }

    /// Widens every row by a way that never opens. `flag` is any register that is 0 or 1.
    pub fn add_shut_way(&mut self, flag: Slot) {
        let shut = vec![Probe::on(flag, (2, 2)); self.probes_per_way];
        let rows = self.probes.chunks(self.ways * self.probes_per_way);
        self.probes = rows.flat_map(|row| [row, &shut].concat()).collect();
        self.ways += 1;
    }

    fn padded(flag: Slot, lookups: Vec<Vec<Slot>>, rows: &[Vec<Vec<Probe>>]) -> Self {
        let (always, never) = (Probe::on(flag, (0, 1)), Probe::on(flag, (2, 2)));
        // One crowded state or long way should not widen every row. It can say yes more often instead.
        let busy = rows.iter().filter(|row| !row.is_empty());
        let cost = |&(ways, probes): &(usize, usize)| {
            let rounds = |row: &Vec<Vec<Probe>>| match row.len() > ways {
                true => ROUND_COST,
                false => row.iter().filter(|way| way.len() > probes).count() * ROUND_COST / 3,
            };
            busy.clone()
                .map(|row| ways * probes + rounds(row))
                .sum::<usize>()
        };
        let widest = rows.iter().map(Vec::len).max().unwrap_or(0);
        let shapes =
            (1..=widest).flat_map(|ways| (1..=Self::LONGEST_WAY).map(move |it| (ways, it)));
        let (ways, probes_per_way) = shapes.min_by_key(cost).unwrap_or((1, 1));

        let mut probes = Vec::new();
        for row in rows {
            for position in 0..ways {
                let way = match row.get(position) {
                    _ if row.len() > ways => &[always],
                    Some(way) => way.as_slice(),
                    None => &[never],
                };
                let padded = way.iter().copied().chain(core::iter::repeat(always));
                probes.extend(padded.take(probes_per_way));
            }
        }
        Self {
            lookups,
            ways,
            probes_per_way,
            probes,
        }
    }
}

/// The states whose ways go in the row of `state`. Without regions, a leaf stands for all that is
/// active.
fn owners(plan: &Plan, state: StateId, has_regions: bool) -> Vec<StateId> {
    match plan.get(state) {
        found if has_regions && found.parent == StateId::ROOT => vec![StateId::ROOT, state],
        _ if has_regions => vec![state],
        found if found.end == state.0 + 1 => lineage(plan, state).chain([StateId::ROOT]).collect(),
        _ => Vec::new(),
    }
}

/// `state` and those around it, but for the root.
fn lineage(plan: &Plan, state: StateId) -> impl Iterator<Item = StateId> {
    core::iter::successors(Some(state), |&inner| Some(plan.get(inner).parent))
        .take_while(|&outer| outer != StateId::ROOT)
}

/// What is left to ask of `way` when `state` is active, or `None` if it cannot hold then.
fn probes_in(plan: &Plan, state: StateId, way: &Way, has_regions: bool) -> Option<Vec<Probe>> {
    let occupant = |lane: Slot| {
        let mut seats = lineage(plan, state).map(|outer| plan.get(outer).seat);
        let found = seats.find(|seat| seat.lane == lane);
        let is_empty = !has_regions && plan.get(lane).role == Role::Lane;
        (found.map(|seat| seat.occupant)).or(is_empty.then_some(StateId::NONE))
    };
    let mut probes = Vec::new();
    for &test in way {
        let probe = Probe::of(plan, test);
        let known = match (probe.input, test) {
            (Input::Register(lane), _) => occupant(lane).map(|it| probe.holds(it.0.into())),
            (_, Test::Is(condition, answer)) => lane_asked_if_final(plan, plan.get(condition))
                .and_then(occupant)
                .map(|it| (plan.get(it).shape == Shape::Final) == answer),
            _ => None,
        };
        match known {
            Some(false) => return None,
            Some(true) => {}
            None => probes.push(probe),
        }
    }
    Some(probes)
}

fn lane_asked_if_final(plan: &Plan, condition: Expr) -> Option<Slot> {
    match condition {
        Expr::IsFinal(state) => match plan.get(state) {
            Expr::Register(lane) => Some(lane),
            _ => None,
        },
        _ => None,
    }
}
