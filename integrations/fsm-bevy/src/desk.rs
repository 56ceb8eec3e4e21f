//! One thread's share of an update.

use bevy_ecs::prelude::*;
use bevy_utils::Parallel;
use fsm_runtime::{Notice, Observer};

use crate::agent::{Agent, Steppable};
use crate::driver::{Driver, Recorder};
use crate::ledger::Ledger;
use crate::report::Chapter;
use crate::story::Story;

/// What one thread has to report. It is kept for its memory.
pub(crate) struct Desk<M: Steppable> {
    story: Story<M>,
    chapters: Vec<Chapter>,
    notices: Vec<Notice<M>>,
    /// Entities whose agents were assigned and not inserted, so that no hook has enrolled them.
    pub(crate) strangers: Vec<Entity>,
}

impl<M: Steppable> Default for Desk<M> {
    fn default() -> Self {
        Self {
            story: Story::default(),
            chapters: Vec::new(),
            notices: Vec::new(),
            strangers: Vec::new(),
        }
    }
}

/// Makes the update if nothing happens in it, as in most, and returns whether the agent has changed.
#[inline(always)]
pub(crate) fn rest<M: Steppable>(
    entity: Entity,
    agent: &mut Agent<M>,
    ledger: &Ledger<M>,
    dt: f32,
) -> Option<bool> {
    let (is_settled, machine): (bool, &mut M) = (agent.settled_on == entity, agent);
    if !(is_settled & M::have_same_states(&ledger.told, machine)) {
        return None;
    }
    let rested = M::rested(machine, dt)?;
    let has_cleared_a_trigger = !M::have_same_values(machine, &rested);
    *machine = rested;
    Some(has_cleared_a_trigger)
}

impl<M: Steppable> Desk<M> {
    /// Makes any update, and returns whether the agent has changed.
    #[inline(never)]
    pub(crate) fn update(
        &mut self,
        entity: Entity,
        (agent, ledger, recorder): (&mut Agent<M>, &mut Ledger<M>, Option<&mut Recorder<M>>),
        driver: &Driver,
        dt: f32,
    ) -> bool {
        if agent.particulars.holder != Some(entity) {
            self.strangers.push(entity);
            return false;
        }
        let (changes, events) = (self.story.changes.len(), self.story.events.len());
        self.story.catch_up(entity, &mut ledger.told, agent);
        agent.settled_on = entity;

        let (machine, particulars) = agent.parts();
        let before = machine.clone();
        self.notices.clear();
        let mut note = |notice| self.notices.push(notice);
        let observer = &mut Observer::new(&mut note).named(&particulars.name);
        driver.update((machine, ledger, recorder), dt, observer);
        self.story.add_step(entity, &self.notices);

        let has_moved = !M::have_same_states(&ledger.told, machine);
        if has_moved {
            ledger.told.clone_from(machine);
        }
        ledger.number = particulars.number;
        let chapter = Chapter {
            number: particulars.number,
            entity,
            changes: changes..self.story.changes.len(),
            events: events..self.story.events.len(),
        };
        let has_changed =
            has_moved || !chapter.changes.is_empty() || !M::have_same_values(&before, machine);
        if std::mem::take(&mut ledger.is_new)
            || !chapter.changes.is_empty()
            || !chapter.events.is_empty()
        {
            self.chapters.push(chapter);
        }
        has_changed
    }
}

/// Empties the desks into one story, in an order that does not depend on threads.
pub(crate) fn collate<M: Steppable>(desks: &mut Parallel<Desk<M>>) -> (Story<M>, Vec<Chapter>) {
    let mut desks = Vec::from_iter(desks.iter_mut());
    let mut all = Vec::from_iter(
        desks
            .iter()
            .flat_map(|desk| desk.chapters.iter().map(|it| (it, &desk.story))),
    );
    all.sort_unstable_by_key(|(chapter, _)| (chapter.number, chapter.entity));
    let mut whole = Story::default();
    let chapters = all.into_iter().map(|(chapter, story)| Chapter {
        changes: append(&mut whole.changes, &story.changes[chapter.changes.clone()]),
        events: append(&mut whole.events, &story.events[chapter.events.clone()]),
        ..*chapter
    });
    let chapters = chapters.collect();
    for desk in &mut desks {
        desk.chapters.clear();
        desk.story.changes.clear();
        desk.story.events.clear();
    }
    (whole, chapters)
}

fn append<T: Copy>(list: &mut Vec<T>, more: &[T]) -> std::ops::Range<usize> {
    list.extend_from_slice(more);
    list.len() - more.len()..list.len()
}
