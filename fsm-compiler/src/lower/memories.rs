//! Decides what entries and parameters keep between steps, so that an agent pays only for the keys
//! that its machine uses.
//!
//! What lasts only while its owner is entered comes from a pool, which states share if they are
//! never entered together.

use std::collections::{BTreeMap, HashMap};

use fsm_chart::{Lifetime, Role, RuleId, RuleKind, Slot, Type};

use super::code::Code;
use super::entry::{Entry, Wait, draws_in, draws_in_wait};
use super::layout::numbered;
use crate::model::{
    Action, Combine, Effects, Kind, Machine, Moment, Once, ParameterId, ROOT, StateId,
};
use crate::names;

/// A register, with the key that it has in a save.
pub(super) struct Kept {
    pub(super) key: String,
    pub(super) slot: Slot,
    pub(super) lifetime: Lifetime,
}

/// The registers of one entry.
#[derive(Default)]
pub(super) struct OfEntry {
    pub(super) held: Option<Slot>,
    /// What remains of the cooldown.
    pub(super) cooldown: Option<Slot>,
    /// Set when a `once` has been taken.
    pub(super) spent: Option<Slot>,
    /// For `at`, whether its moment has gone by. For `every`, its clock.
    pub(super) moment: Option<Slot>,
    /// The draws of its waits.
    pub(super) draws: Vec<(Wait, Slot)>,
    pub(super) chance: Option<Slot>,
    /// For `maxInARow`: the target that was entered last, and how many times.
    pub(super) run: Option<(Slot, Slot)>,
    pub(super) all: Vec<Kept>,
}

/// The registers of one parameter, besides its value.
#[derive(Default)]
pub(super) struct OfParameter {
    /// For a buffered trigger, one more than the ticks for which it may still wait, or else 0.
    pub(super) buffer: Option<Slot>,
    /// Set by a firing and cleared by step 2, so that a firing among the reactions can be told.
    pub(super) fresh: Option<Slot>,
    /// Whether a trigger has carried a value into it since the last step 4.
    pub(super) carried: Option<Slot>,
    /// The entries whose chance is drawn again when this trigger is fired.
    pub(super) redrawn: Vec<RuleId>,
    pub(super) all: Vec<Kept>,
}

#[derive(Default)]
pub(super) struct Memories {
    pub(super) entries: Vec<OfEntry>,
    pub(super) parameters: Vec<OfParameter>,
    /// The runs in which entering a state counts.
    pub(super) runs: HashMap<StateId, Vec<(Slot, Slot)>>,
    /// The machine's own clock, if its reactions read that.
    pub(super) machine_clock: Option<Slot>,
    pub(super) random: Option<Slot>,
}

/// How many registers of each name are in use.
type InUse = BTreeMap<&'static str, usize>;

struct Allocator<'a> {
    machine: &'a Machine,
    entries: &'a [Entry<'a>],
    code: &'a Code,
    pool: HashMap<String, Slot>,
    found: Memories,
}

impl Memories {
    pub(super) fn allocate(machine: &Machine, entries: &[Entry], code: &Code) -> Self {
        let mut allocator = Allocator {
            machine,
            entries,
            code,
            pool: HashMap::new(),
            found: Self::default(),
        };
        allocator
            .found
            .entries
            .resize_with(entries.len(), OfEntry::default);
        allocator.state(ROOT, InUse::new());
        allocator.parameters();

        let reads_machine_clock = |entry: &Entry| {
            let is_at = matches!(entry.requirements.moment, Some(Moment::At(_)));
            let has_window = entry
                .waits()
                .any(|(it, _)| matches!(it, Wait::Minimum | Wait::Maximum));
            entry.owner == ROOT && entry.kind == RuleKind::Reaction && (is_at || has_window)
        };
        let add = |name: &str, ty: Type, role: Role| code.allocate(name.to_owned(), ty, role, 0);
        Self {
            machine_clock: (entries.iter().any(reads_machine_clock))
                .then(|| add("machine_clock", Type::Ticks, Role::Memory)),
            random: has_draws(machine, entries).then(|| add("random", Type::Random, Role::Random)),
            ..allocator.found
        }
    }
}

fn has_draws(machine: &Machine, entries: &[Entry]) -> bool {
    let sets_at_random = |effects: &Effects| effects.set.iter().any(|it| draws_in(&it.value) > 0);
    let draws = |entry: &Entry| {
        let mut waits = entry.waits().map(|(_, wait)| wait).chain(entry.cooldown());
        let action = entry.transition.map(|it| &it.action);
        matches!(action, Some(Action::To(targets)) if targets.len() > 1)
            || entry.requirements.chance.is_some()
            || waits.any(|wait| draws_in_wait(wait) > 0)
            || sets_at_random(entry.effects)
    };
    let mut of_states = machine
        .states
        .iter()
        .flat_map(|it| [&it.on_enter, &it.on_exit]);
    entries.iter().any(draws) || of_states.any(sets_at_random)
}

impl Allocator<'_> {
    /// Returns what is in use at most while `state` is entered.
    fn state(&mut self, state: StateId, mut in_use: InUse) -> InUse {
        let machine = self.machine;
        for entry in Entry::of(machine, self.entries, state) {
            self.found.entries[entry.id.index()] = self.entry(entry, &mut in_use);
        }
        // Of the children that nothing pushes, only one is entered at a time.
        let is_alone = |child: &StateId| machine.is_exclusive(state) && !machine[*child].pushed;
        let (alone, together): (Vec<_>, Vec<_>) =
            machine[state].children.iter().copied().partition(is_alone);
        let mut most = in_use.clone();
        for (name, count) in alone
            .into_iter()
            .flat_map(|child| self.state(child, in_use.clone()))
        {
            let most = most.entry(name).or_default();
            *most = count.max(*most);
        }
        together
            .into_iter()
            .fold(most, |in_use, child| self.state(child, in_use))
    }

    fn entry(&mut self, entry: &Entry, in_use: &mut InUse) -> OfEntry {
        let (requirements, mut found) = (entry.requirements, OfEntry::default());
        let mut keep = |name: &'static str, ty: Type, lifetime: Lifetime| {
            let add = |field: String| self.code.allocate(field, ty, Role::Memory, 0);
            let slot = if lifetime == Lifetime::WhileEntered {
                let count = in_use.entry(name).or_default();
                *count += 1;
                *(self.pool.entry(numbered(name, *count - 1)))
                    .or_insert_with_key(|it| add(it.clone()))
            } else {
                add(format!("{name}_{}", entry.id.0))
            };
            let namesakes = found.all.iter().filter(|it| it.key.starts_with(name));
            let key = numbered(name, namesakes.count());
            found.all.push(Kept {
                key,
                slot,
                lifetime,
            });
            slot
        };
        let (entered, started) = (Lifetime::WhileEntered, Lifetime::WhileStarted);
        for (wait, amount) in entry.waits() {
            if wait == Wait::Held {
                found.held = Some(keep("held", Type::Ticks, entered));
            }
            for _ in 0..draws_in_wait(amount) {
                found.draws.push((wait, keep("draw", Type::Draw, entered)));
            }
        }
        found.cooldown = entry
            .cooldown()
            .map(|_| keep("cooldown", Type::Ticks, started));
        found.spent = requirements.once.map(|once| match once {
            Once::Ever => keep("spent", Type::Bool, started),
            Once::PerEntry => keep("taken", Type::Bool, entered),
        });
        found.moment = requirements.moment.as_ref().map(|moment| match moment {
            Moment::At(_) => keep("passed", Type::Bool, entered),
            Moment::Every(_) => keep("period", Type::Ticks, entered),
        });
        found.chance = (requirements.chance.as_ref()).map(|_| keep("chance", Type::Draw, entered));
        let counted = entry.transition.filter(|it| it.max_in_a_row.is_some());
        let targets = counted.map_or(Vec::new(), |it| it.action.targets());
        if targets.len() > 1 {
            let run = (
                keep("run", Type::MaybeState, started),
                keep("run_length", Type::Int, started),
            );
            for target in targets {
                self.found.runs.entry(target).or_default().push(run);
            }
            found.run = Some(run);
        }
        found
    }

    fn parameters(&mut self) {
        let machine = self.machine;
        let mut redrawn: HashMap<ParameterId, Vec<RuleId>> = HashMap::new();
        let entries = machine
            .state_ids()
            .flat_map(|it| Entry::of(machine, self.entries, it));
        for entry in entries.filter(|entry| entry.requirements.chance.is_some()) {
            let named = entry.named(machine).into_iter();
            for trigger in named.filter(|&it| machine[it].kind == Kind::Trigger) {
                redrawn.entry(trigger).or_default().push(entry.id);
            }
        }
        for id in machine.parameter_ids() {
            let mut found = OfParameter::default();
            let mut keep = |key: &str, ty: Type| {
                let name = format!("{}_{key}", names::snake(&machine[id].name.value));
                let slot = self.code.allocate(name, ty, Role::Memory, 0);
                let (key, lifetime) = (key.to_owned(), Lifetime::Always);
                found.all.push(Kept {
                    key,
                    slot,
                    lifetime,
                });
                slot
            };
            found.redrawn = redrawn.remove(&id).unwrap_or_default();
            found.buffer = machine[id].buffer.map(|_| keep("buffer", Type::Ticks));
            let is_watched = found.buffer.is_some() || !found.redrawn.is_empty();
            found.fresh =
                (is_watched && !machine.reactions.is_empty()).then(|| keep("fresh", Type::Bool));
            let mut carriers = machine.parameters.iter().filter_map(|it| it.carries);
            let is_combined = carriers.any(|(carried, how)| carried == id && how != Combine::Last);
            found.carried = is_combined.then(|| keep("carried", Type::Bool));
            self.found.parameters.push(found);
        }
    }
}
