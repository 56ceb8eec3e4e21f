//! The part of a recorder that runs with each step.

use std::collections::VecDeque;
use std::sync::Arc;

use fsm_chart::{Cue, Plan, SharedPlan, Slot, StateId, Tape};

use crate::record::{Item, Record};
use crate::stretch::{Stretch, Time, Version};

/// How many records come between two snapshots, unless that is too many for the capacity.
const STRETCH: usize = 1024;
/// The stretch that is being written may take about this share of the capacity.
const SHARES: usize = 16;

#[derive(Clone)]
pub(crate) struct Reel {
    /// The address of the plan that `shadow` follows. It is 0 during a step, so that one which
    /// panics is followed by a new snapshot.
    following: usize,
    /// The agent's registers when they were last seen.
    shadow: Box<[u64]>,
    /// The steps since `open` began.
    records: Vec<Record>,
    /// A step that finds this many records begins a new stretch.
    most_records: usize,
    /// The callback that the latest replies are from.
    callback: u32,
    time: Time,
    /// Without its records.
    open: Option<Stretch>,
    closed: VecDeque<Arc<Stretch>>,
    closed_bytes: usize,
    pub(crate) capacity: usize,
}

impl Reel {
    pub(crate) fn new(capacity: usize) -> Self {
        Self {
            following: 0,
            shadow: Box::default(),
            records: Vec::new(),
            most_records: 0,
            callback: 0,
            time: Time::default(),
            open: None,
            closed: VecDeque::new(),
            closed_bytes: 0,
            capacity,
        }
    }

    /// Oldest first.
    pub(crate) fn stretches(&self) -> Vec<Arc<Stretch>> {
        let open = self.open.clone().map(|open| self.filled(open));
        self.closed.iter().cloned().chain(open).collect()
    }

    fn filled(&self, open: Stretch) -> Arc<Stretch> {
        let records = self.records[..].into();
        Arc::new(Stretch { records, ..open })
    }

    /// Begins a stretch, and forgets the oldest ones that no longer fit.
    #[cold]
    #[inline(never)]
    fn cut(&mut self, plan: &(impl SharedPlan + Clone), registers: Box<[u64]>) {
        let known = self.open.as_ref().map(|it| it.version.clone());
        let version = known.filter(|it| address(it.plan()) == address(plan.shared()));
        let version = version.unwrap_or_else(|| Arc::new(Version::running(Box::new(plan.clone()))));
        let lasting = &registers[..version.plan().summary().lasting as usize];
        let next = Stretch {
            version,
            start: self.time,
            registers: lasting.into(),
            records: Box::default(),
        };
        self.shadow = registers;
        self.follow_with(next);
    }

    fn follow_with(&mut self, next: Stretch) {
        let share = self.capacity / SHARES / size_of::<Record>();
        // Snapshots of a large machine are not to crowd out its steps.
        self.most_records = STRETCH.max(4 * next.registers.len()).min(share).max(1);
        // The last step may go past the limit, with a write to every register.
        let room = self.most_records + 2 * next.registers.len() + 1;
        // While a stretch is cut, the snapshot and the shadow are both held twice.
        let open_bytes = size_of::<Self>() + 4 * next.bytes() + room * size_of::<Record>();
        if let Some(finished) = self.open.replace(next) {
            self.close(finished, self.capacity.saturating_sub(open_bytes));
        }
        self.records.clear();
        self.records.shrink_to(room);
        self.records.reserve_exact(room);
    }

    /// Keeps `finished` if it can, and first forgets as much as that takes to stay within `budget`.
    fn close(&mut self, finished: Stretch, budget: usize) {
        let bytes = finished.bytes() + size_of_val(&*self.records);
        while self.closed_bytes + bytes > budget {
            let Some(oldest) = self.closed.pop_front() else {
                return;
            };
            self.closed_bytes -= oldest.bytes();
        }
        self.closed_bytes += bytes;
        self.closed.push_back(self.filled(finished));
    }

    fn reply(&mut self, callback: u32, item: Item) {
        if self.callback != callback {
            self.callback = callback;
            self.records.push(Item::Callback(callback).into());
        }
        self.records.push(item.into());
    }
}

#[inline(always)]
fn address(plan: &Plan) -> usize {
    std::ptr::from_ref(plan).addr()
}

impl Tape for Reel {
    #[inline(always)]
    fn begin(&mut self, plan: &(impl SharedPlan + Clone), registers: &[u64], cue: Cue) {
        if self.following != address(plan.shared()) || self.records.len() >= self.most_records {
            self.cut(plan, registers.into());
        }
        let shadow = &self.shadow[..registers.len()];
        for (slot, (&new, &old)) in registers.iter().zip(shadow).enumerate() {
            if new != old {
                let (slot, upper) = (Slot(slot as u32), (new >> 32) as u32);
                self.records.push(Item::Input(slot, new as u32).into());
                if upper != 0 {
                    self.records.push(Item::Upper(slot, upper).into());
                }
            }
        }
        self.records.push(Item::Cue(cue).into());
        self.time.count(cue);
        (self.following, self.callback) = (0, 0);
    }

    #[inline(always)]
    fn hold(&mut self, registers: &[u64]) {
        self.shadow[..registers.len()].copy_from_slice(registers);
    }

    #[inline]
    fn answer(&mut self, callback: u32, registers: &[u64]) {
        for (slot, &new) in registers.iter().enumerate() {
            if new != self.shadow[slot] {
                self.reply(callback, Item::Answer(Slot(slot as u32), new as u32));
            }
        }
    }

    fn request(&mut self, callback: u32, target: StateId) {
        self.reply(callback, Item::Request(target));
    }

    #[inline(always)]
    fn end(&mut self, plan: &Plan, registers: &[u64]) {
        self.hold(registers);
        self.following = address(plan);
    }
}
