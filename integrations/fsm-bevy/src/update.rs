//! The update of all agents of one machine type.

use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;
use bevy_time::Time;
use bevy_utils::Parallel;
use fsm_runtime::{Notice, Observer};

use crate::agent::{Agent, Steppable};
use crate::census::{Brought, Census};
use crate::driver::{Driver, MaybeRecorder, RecorderOf};
use crate::ledger::Ledger;
use crate::lifecycle::name_of;
use crate::report::{Chapter, Reporter};
use crate::settings::Settings;
use crate::story::Story;

type Agents<'w, 's, M> = Query<
    'w,
    's,
    (
        Entity,
        &'static mut Agent<M>,
        &'static mut Ledger<M>,
        MaybeRecorder<M>,
    ),
>;
type Item<'a, M> = (
    Entity,
    Mut<'a, Agent<M>>,
    Mut<'a, Ledger<M>>,
    RecorderOf<'a, M>,
);

/// What one thread has to report. It is kept for its memory.
pub(crate) struct Desk<M: Steppable> {
    story: Story<M>,
    chapters: Vec<Chapter>,
    notices: Vec<Notice<M>>,
    /// Entities whose agents were assigned and not inserted, so that no hook has enrolled them.
    strangers: Vec<Entity>,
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

#[derive(SystemParam)]
pub(crate) struct Registrar<'w, 's, M: Steppable> {
    settings: Res<'w, Settings<M>>,
    census: ResMut<'w, Census>,
    brought: ResMut<'w, Brought>,
    names: Query<'w, 's, &'static Name>,
}

/// Updates in parallel by the clock `Time<T>`, and reports on the agents oldest first.
pub(crate) fn advance<M: Steppable, T: Default + Send + Sync + 'static>(
    time: Option<Res<Time<T>>>,
    mut agents: Agents<M>,
    driver: Driver,
    mut desks: Local<Parallel<Desk<M>>>,
    mut registrar: Registrar<M>,
    mut reporter: Reporter<M>,
) {
    let Some(dt) = time.filter(|_| !driver.is_held()).map(|it| it.delta_secs()) else {
        return;
    };
    let may_rest = !driver.sees_everything();
    agents.par_iter_mut().for_each_init(
        || desks.borrow_local_mut(),
        #[inline(always)]
        |desk, mut item| {
            if !(may_rest && rests(&mut item, dt)) {
                desk.update(item, &driver, dt);
            }
        },
    );

    let mut strangers = Vec::from_iter(desks.iter_mut().flat_map(|it| it.strangers.drain(..)));
    strangers.sort_by_cached_key(|&it| agents.get(it).map(|it| it.2.number).ok());
    for entity in strangers {
        if let Ok(mut item) = agents.get_mut(entity) {
            registrar.enrol(entity, &mut item.1);
            desks.borrow_local_mut().update(item, &driver, dt);
        }
    }
    let (story, chapters) = collate(&mut desks);
    if !chapters.is_empty() {
        reporter.report(story, chapters);
    }
}

/// Makes the update if nothing happens in it, as in most, and returns whether it has.
#[inline(always)]
fn rests<M: Steppable>((entity, agent, ledger, recorder): &mut Item<M>, dt: f32) -> bool {
    let is_settled = agent.settled_on == *entity && recorder.is_none();
    let machine: &mut M = agent.bypass_change_detection();
    if is_settled
        && M::have_same_states(&ledger.told, machine)
        && let Some(rested) = M::rested(machine, dt)
    {
        let has_cleared_a_trigger = !M::have_same_values(machine, &rested);
        *machine = rested;
        if has_cleared_a_trigger {
            agent.set_changed();
        }
        return true;
    }
    false
}

impl<M: Steppable> Desk<M> {
    #[inline(never)]
    fn update(
        &mut self,
        (entity, mut component, mut ledger, recorder): Item<M>,
        driver: &Driver,
        dt: f32,
    ) {
        let (agent, ledger) = (
            component.bypass_change_detection(),
            ledger.bypass_change_detection(),
        );
        if agent.particulars.holder != Some(entity) {
            return self.strangers.push(entity);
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
        if has_changed {
            component.set_changed();
        }
    }
}

impl<M: Steppable> Registrar<'_, '_, M> {
    fn enrol(&mut self, entity: Entity, agent: &mut Agent<M>) {
        self.census.enrol(agent, self.settings.seed, &self.brought);
        self.brought.add(agent);
        agent.particulars.holder = Some(entity);
        agent.particulars.name = name_of(entity, self.names.get(entity).ok());
    }
}

/// Empties the desks into one story, in an order that does not depend on threads.
fn collate<M: Steppable>(desks: &mut Parallel<Desk<M>>) -> (Story<M>, Vec<Chapter>) {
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

/// Only the log and the studio show names, so this runs only for those.
pub(crate) fn rename<M: Steppable>(
    mut renamed: Query<(&Name, &mut Agent<M>, &mut Ledger<M>), Changed<Name>>,
) {
    for (name, mut agent, mut _ledger) in &mut renamed {
        if agent.particulars.name != name.as_str() {
            agent.bypass_change_detection().particulars.name = name.to_string();
            #[cfg(feature = "studio")]
            drop(_ledger.tap.take());
        }
    }
}

pub(crate) fn are_names_shown(driver: Driver) -> bool {
    driver.sees_everything() || log::log_enabled!(target: "fsm", log::Level::Debug)
}
