//! A recording, replayed once into rows that are quick to draw.

use std::collections::VecDeque;
use std::ops::RangeInclusive;
use std::sync::Arc;

use fsm_chart::account::{Fact, Quantity};
use fsm_chart::{Agent, Kind, Shape, Slot, StateId};
use fsm_recorder::{Change, Chronicle, Moment, Recording};
use fsm_table::Definition;

use super::MOST_UPDATES;
use super::track::Tracks;
use crate::machine::{Likeness, shown};

/// A reaction can run in every update, and each change is many bytes.
const MOST_CHANGES: usize = 50_000;

#[derive(Default)]
pub struct Timeline {
    /// The number of the update that `seconds` starts with.
    first: u64,
    /// The game time at the end of each update.
    seconds: VecDeque<f64>,
    /// How many steps have the last update's number: itself, and those from code after it.
    steps_of_last: usize,
    /// For each region, its innermost active state, or `None` while it is not active itself.
    pub lanes: Tracks<Option<Arc<str>>>,
    pub plots: Tracks<serde_json::Value>,
    pub triggers: Tracks<()>,
    pub events: Tracks<()>,
    /// Each with the version of the machine that its entry is numbered in.
    pub changes: VecDeque<(Change, Arc<Likeness>)>,
    /// The updates at which the agent moved to another version.
    pub reloads: Vec<u64>,
    version: Option<Version>,
}

/// Where the parts of the latest version have their rows.
struct Version {
    definition: Definition,
    likeness: Arc<Likeness>,
    regions: Vec<Region>,
    plots: Vec<(Slot, usize)>,
    triggers: Vec<Slot>,
}

struct Region {
    state: StateId,
    lane: usize,
    /// What its lane shows, unless that is not noted yet.
    shown: Option<Option<StateId>>,
}

impl Timeline {
    /// The updates that it has. Update 0 stands for the time before the first.
    pub fn updates(&self) -> RangeInclusive<u64> {
        self.first..=self.first + (self.seconds.len() as u64).saturating_sub(1)
    }

    pub fn seconds_at(&self, update: u64) -> f64 {
        let position = update.saturating_sub(self.first) as usize;
        self.seconds.get(position).copied().unwrap_or_default()
    }

    /// The first update that ends at or after `seconds`.
    pub fn update_at(&self, seconds: f64) -> u64 {
        self.first + self.seconds.partition_point(|&it| it < seconds) as u64
    }

    pub fn likeness(&self, definition: &Definition) -> Arc<Likeness> {
        match &self.version {
            Some(it) if is_same(&it.definition, definition) => Arc::clone(&it.likeness),
            _ => Arc::new(Likeness::of(definition)),
        }
    }

    /// Replays the steps of `recording` that it has not seen.
    pub fn catch_up(&mut self, recording: &Recording) {
        let held = recording.updates();
        let oldest = held.start.max(held.end.saturating_sub(MOST_UPDATES));
        if *self.updates().end() < oldest {
            *self = Self::default();
        }
        let resumed = match self.seconds.is_empty() {
            true if oldest == 1 => 0,
            true => oldest,
            false => *self.updates().end(),
        };
        for moment in recording.moments_from(resumed).skip(self.steps_of_last) {
            self.add(&moment);
        }
        if oldest > self.first.max(1) && !self.seconds.is_empty() {
            self.forget_before(oldest.min(*self.updates().end()));
        }
    }

    fn add(&mut self, moment: &Moment) {
        let (update, after) = (moment.update(), moment.after().agent());
        if self.seconds.is_empty() {
            self.first = update;
        }
        if self.seconds.is_empty() || update > *self.updates().end() {
            self.seconds.push_back(moment.seconds());
            self.steps_of_last = 0;
        }
        self.steps_of_last += 1;

        let definition = moment.after().definition();
        let mut version = match self.version.take() {
            Some(version) if is_same(&version.definition, definition) => version,
            earlier => {
                self.reloads.extend(earlier.map(|_| update));
                self.make_rows(definition, update)
            }
        };
        for region in &mut version.regions {
            let now = innermost(after, region.state);
            if region.shown.replace(now) != Some(now) {
                let path = now.map(|it| after.plan.state_name(it).into());
                self.lanes.0[region.lane].hold(update, path);
            }
        }
        for &(slot, plot) in &version.plots {
            let (ty, bits) = (after.plan.get(slot).ty, after.registers[slot.index()]);
            self.plots.0[plot].hold(update, shown(after.plan, ty, bits));
        }
        self.add_account(moment, &version);
        self.version = Some(version);
    }

    fn add_account(&mut self, moment: &Moment, version: &Version) {
        let (update, before) = (moment.update(), moment.before().agent());
        // A step from code leaves a fired trigger to the next update.
        if self.steps_of_last == 1 && update > 0 {
            for &slot in &version.triggers {
                if before.registers[slot.index()] != 0 {
                    let name = before.plan.text(before.plan.param(slot).label.name);
                    self.triggers.named(name).push(update, ());
                }
            }
        }
        let mut chronicle = Chronicle::new(update, moment.seconds());
        moment.outcomes(|fact| {
            match fact {
                Fact::Emitted(event) => self.events.named(event).push(update, ()),
                Fact::Wrote(it) if it.value == Quantity::Trigger(true) => {
                    self.triggers.named(it.param).push(update, ());
                }
                _ => {}
            }
            chronicle.hear(fact);
        });
        let changes = chronicle.changes.into_iter();
        (self.changes).extend(changes.map(|it| (it, Arc::clone(&version.likeness))));
        (self.changes).drain(..self.changes.len().saturating_sub(MOST_CHANGES));
    }

    fn make_rows(&mut self, definition: &Definition, update: u64) -> Version {
        let plan = definition.plan();
        let is_region = |&it: &StateId| plan.get(plan.get(it).parent).shape == Shape::Parallel;
        let regions = [StateId::ROOT]
            .into_iter()
            .chain(plan.states().filter(is_region));
        let regions = Vec::from_iter(regions.map(|state| Region {
            state,
            lane: self.lanes.position(plan.state_name(state)),
            shown: None,
        }));
        for (position, lane) in self.lanes.0.iter_mut().enumerate() {
            if regions.iter().all(|it| it.lane != position) {
                lane.hold(update, None);
            }
        }
        let (triggers, others): (Vec<_>, Vec<_>) =
            plan.params().partition(|(_, it)| it.kind == Kind::Trigger);
        let plots = (others.into_iter())
            .map(|(slot, it)| (slot, self.plots.position(plan.text(it.label.name))));
        Version {
            definition: definition.clone(),
            likeness: Arc::new(Likeness::of(definition)),
            regions,
            plots: plots.collect(),
            triggers: triggers.into_iter().map(|(slot, _)| slot).collect(),
        }
    }

    fn forget_before(&mut self, update: u64) {
        self.seconds.drain(..(update - self.first) as usize);
        self.first = update;
        self.lanes.forget_before(update);
        self.plots.forget_before(update);
        self.triggers.forget_before(update);
        self.events.forget_before(update);
        self.reloads.retain(|&it| it >= update);
        (self.changes).drain(..self.changes.partition_point(|it| it.0.update < update));
    }
}

fn is_same(one: &Definition, other: &Definition) -> bool {
    std::ptr::eq(one.plan(), other.plan())
}

/// The active leaf inside `region`, or the parallel state whose regions have lanes of their own.
fn innermost(agent: Agent, region: StateId) -> Option<StateId> {
    let inward = |&state: &StateId| match agent.plan.get(state).shape {
        Shape::Exclusive(_) => agent.plan.children(state).find(|&it| agent.is_in(it)),
        _ => None,
    };
    let is_active = agent.has_started() && agent.is_in(region);
    std::iter::successors(is_active.then_some(region), inward).last()
}
