//! What transitions and reactions share: their requirements, and what those need remembered.

use std::collections::BTreeSet;

use fsm_compiler::model::{
    Amount, Machine, Moment, Once, ParameterId, ReactionId, Requirements, StateId, TransitionId,
};

use super::Oracle;
use super::parameters::Reader;
use super::time::{Ticks, computed_wait, fixed_wait, is_within};
use crate::expression::{fraction, names};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Entry {
    Transition(TransitionId),
    Reaction(ReactionId),
}

/// What is remembered of one entry.
#[derive(Clone, Default, Hash)]
pub struct Memory {
    pub cooldown: Ticks,
    was_ever_taken: bool,
    /// The target that was entered last, and how many times in a row.
    pub run: Option<(StateId, u32)>,
    stay: Stay,
    draws: Draws,
}

/// What starts afresh whenever the entry's owner is entered.
#[derive(Clone, Default, Hash)]
struct Stay {
    was_taken: bool,
    held: Ticks,
    /// The clock of `every`.
    period: Ticks,
    is_past_at: bool,
    /// Whether the last step 2 found that `at` or `every` had come.
    is_due: bool,
}

#[derive(Clone, Default, Hash)]
struct Draws {
    minimum_time: Vec<u32>,
    maximum_time: Vec<u32>,
    held_for: Vec<u32>,
    moment: Vec<u32>,
    chance: u32,
}

impl Memory {
    pub fn held_at_most(&self, longest: Ticks) -> Self {
        let mut memory = self.clone();
        memory.stay.held = memory.stay.held.min(longest);
        memory
    }
}

impl Entry {
    /// The entries of a state, in the order in which they draw.
    pub fn all_of(machine: &Machine, state: StateId) -> Vec<Self> {
        let state = &machine[state];
        let any_state = state.any_state.iter().copied().map(Self::Transition);
        let reactions = state.reactions.iter().copied().map(Self::Reaction);
        let transitions = state.transitions.iter().copied().map(Self::Transition);
        any_state.chain(reactions).chain(transitions).collect()
    }

    fn requirements(self, machine: &Machine) -> &Requirements {
        match self {
            Self::Transition(id) => &machine[id].requirements,
            Self::Reaction(id) => &machine[id].requirements,
        }
    }

    pub fn names(self, machine: &Machine, trigger: ParameterId) -> bool {
        let mut conditions = self.requirements(machine).conditions.iter();
        conditions.any(|condition| names(machine, condition, trigger))
    }
}

impl Oracle<'_> {
    pub(super) fn memory(&mut self, entry: Entry) -> &mut Memory {
        self.memories.get_mut(&entry).expect("every entry has one")
    }

    /// Whether all of its requirements hold, with `clock` as its time in state.
    pub(super) fn requirements_hold(&self, entry: Entry, clock: Ticks) -> bool {
        let needs = entry.requirements(self.machine);
        let memory @ Memory { stay, draws, .. } = &self.memories[&entry];
        let wait = |wait: &Option<Amount>, draws| wait.as_ref().map(|it| self.wait(it, draws));
        let is_spent = match needs.once {
            Some(Once::Ever) => memory.was_ever_taken,
            Some(Once::PerEntry) => stay.was_taken,
            None => false,
        };
        self.conditions_hold(entry)
            && wait(&needs.minimum_time, &draws.minimum_time).is_none_or(|it| clock >= it)
            && wait(&needs.maximum_time, &draws.maximum_time).is_none_or(|it| is_within(clock, it))
            && wait(&needs.held_for, &draws.held_for).is_none_or(|it| stay.held >= it)
            && memory.cooldown == 0
            && (needs.moment.is_none() || stay.is_due)
            && !is_spent
            && (needs.chance.as_ref()).is_none_or(|it| fraction(draws.chance) < self.number(it))
    }

    fn conditions_hold(&self, entry: Entry) -> bool {
        let reader = match entry {
            Entry::Transition(_) => Reader::Transition,
            Entry::Reaction(_) => Reader::Other,
        };
        let mut conditions = entry.requirements(self.machine).conditions.iter();
        conditions.all(|condition| self.value(condition, &[], reader).bool())
    }

    fn wait(&self, wait: &Amount, draws: &[u32]) -> Ticks {
        match wait {
            Amount::Fixed(seconds) => fixed_wait(*seconds),
            Amount::Computed(expr) => computed_wait(self.value(expr, draws, Reader::Other).float()),
        }
    }

    /// Its owner is being entered.
    pub(super) fn begin_stay(&mut self, entry: Entry) {
        self.memory(entry).stay = Stay::default();
        self.renew(entry);
    }

    /// The end of step 2, for an entry of an active state whose clock is at `clock`.
    pub(super) fn advance_entry(&mut self, entry: Entry, clock: Ticks, dt: Ticks) {
        let holds = self.conditions_hold(entry);
        let stay = &mut self.memory(entry).stay;
        stay.held = if holds { stay.held + dt } else { 0 };

        let Some(moment) = &entry.requirements(self.machine).moment else {
            return;
        };
        let (Moment::At(wait) | Moment::Every(wait)) = moment;
        let wait = self.wait(wait, &self.memories[&entry].draws.moment);
        let stay = &mut self.memory(entry).stay;
        match moment {
            Moment::At(_) => {
                stay.is_due = !stay.is_past_at && clock >= wait;
                stay.is_past_at |= stay.is_due;
            }
            Moment::Every(_) => {
                stay.period += dt;
                stay.is_due = stay.period >= wait;
                if stay.is_due {
                    stay.period = stay.period.checked_rem(wait).unwrap_or(0);
                    self.renew(entry);
                }
            }
        }
    }

    /// The first thing that taking a transition or running a reaction does.
    pub(super) fn mark_taken(&mut self, entry: Entry) {
        let needs = entry.requirements(self.machine);
        let draws = self.draw_for_wait(needs.cooldown.as_ref());
        let cooldown = needs
            .cooldown
            .as_ref()
            .map_or(0, |it| self.wait(it, &draws));
        let memory = self.memory(entry);
        memory.cooldown = cooldown;
        memory.was_ever_taken = true;
        memory.stay.was_taken = true;
        memory.stay.held = 0;
        self.renew(entry);
        self.tally.count_requirements(needs);
    }

    fn renew(&mut self, entry: Entry) {
        let needs = entry.requirements(self.machine);
        let moment = (needs.moment.as_ref()).map(|(Moment::At(it) | Moment::Every(it))| it);
        self.memory(entry).draws = Draws {
            minimum_time: self.draw_for_wait(needs.minimum_time.as_ref()),
            maximum_time: self.draw_for_wait(needs.maximum_time.as_ref()),
            held_for: self.draw_for_wait(needs.held_for.as_ref()),
            moment: self.draw_for_wait(moment),
            chance: needs.chance.as_ref().map_or(0, |_| self.random.draw()),
        };
    }

    fn draw_for_wait(&mut self, wait: Option<&Amount>) -> Vec<u32> {
        match wait {
            Some(Amount::Computed(expr)) => self.draw_for(expr),
            _ => Vec::new(),
        }
    }

    /// Makes a `chance` one roll for each firing.
    pub(super) fn redraw_chances(&mut self, triggers: BTreeSet<ParameterId>) {
        let machine = self.machine;
        let entered = machine.state_ids().filter(|&it| self.root.is_entered(it));
        let entries = Vec::from_iter(entered.flat_map(|state| Entry::all_of(machine, state)));
        for trigger in triggers {
            for &entry in &entries {
                if entry.requirements(machine).chance.is_some() && entry.names(machine, trigger) {
                    self.memory(entry).draws.chance = self.random.draw();
                    self.tally.count("chance drawn for a firing");
                }
            }
        }
    }
}
