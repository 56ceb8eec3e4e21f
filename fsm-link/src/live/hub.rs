//! What the game's threads and the connection share.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError, RwLock, Weak};

use fsm_chart::Plan;
use fsm_table::Definition;

use super::seat::{self, Seat};
use super::{connection, lock};
use crate::tripwire::Tripwire;
use crate::wire::{AgentId, Command, Hit, LONGEST_NAME, MachineId, Status};

/// So many agents keep minutes of play while nobody watches them. The rest keep a second or two.
const MOST_ROOMY: usize = 128;

#[derive(Default)]
pub struct Hub {
    seats: Mutex<BTreeMap<AgentId, Arc<Mutex<Seat>>>>,
    machines: Mutex<Vec<Weak<Machine>>>,
    brake: Mutex<Brake>,
    next_id: AtomicU64,
}

/// One version of a machine, for as long as an agent runs it.
pub struct Machine {
    pub id: MachineId,
    pub plan: Plan,
    pub wires: RwLock<Vec<Tripwire>>,
    definition: OnceLock<Definition>,
}

/// Whether the game is to wait.
#[derive(Default)]
pub struct Brake {
    pub status: Status,
    /// The ticks that it may run although it is paused.
    steps: u32,
}

/// An agent's place in the list.
pub struct Lease {
    hub: Arc<Hub>,
    id: AgentId,
    seat: Arc<Mutex<Seat>>,
}

impl Hub {
    pub fn start(port: u16) -> Arc<Self> {
        let hub = Arc::default();
        connection::spawn(Arc::downgrade(&hub), port);
        hub
    }

    pub fn brake(&self) -> MutexGuard<'_, Brake> {
        lock(&self.brake)
    }

    /// A copy of the list, since a callback that holds its seat may add an agent.
    pub fn seats(&self) -> Vec<Arc<Mutex<Seat>>> {
        lock(&self.seats).values().cloned().collect()
    }

    pub fn seat(&self, agent: AgentId) -> Option<Arc<Mutex<Seat>>> {
        lock(&self.seats).get(&agent).cloned()
    }

    pub fn machines(&self) -> Vec<Arc<Machine>> {
        let machines = lock(&self.machines);
        machines.iter().filter_map(Weak::upgrade).collect()
    }

    pub fn machine_for(&self, plan: &Plan) -> Arc<Machine> {
        let mut machines = lock(&self.machines);
        machines.retain(|it| it.strong_count() > 0);
        let known = (machines.iter().filter_map(Weak::upgrade)).find(|it| it.plan == *plan);
        known.unwrap_or_else(|| {
            let machine = Arc::new(Machine {
                id: MachineId(self.new_id()),
                plan: plan.clone(),
                wires: RwLock::default(),
                definition: OnceLock::new(),
            });
            machines.push(Arc::downgrade(&machine));
            machine
        })
    }

    pub fn obey(&self, command: Command) {
        let with_seat = |agent, change: &mut dyn FnMut(&mut Seat)| {
            self.seat(agent).inspect(|seat| change(&mut lock(seat)));
        };
        match command {
            Command::Watch(agent) => with_seat(agent, &mut |it| it.set_watched(true)),
            Command::Unwatch(agent) => with_seat(agent, &mut |it| it.set_watched(false)),
            Command::Override(agent, all) => with_seat(agent, &mut |it| it.set_overrides(&all)),
            Command::Act(agent, act) => with_seat(agent, &mut |it| it.queue(&act)),
            Command::Arm(id, traps) => {
                if let Some(machine) = self.machines().iter().find(|it| it.id == id) {
                    let traps = traps.into_iter();
                    machine.arm(traps.filter_map(|it| Tripwire::new(it, &machine.plan)));
                }
            }
            Command::Pause => self.brake().status.is_paused = true,
            Command::Resume => *self.brake() = Brake::default(),
            Command::Step => self.brake().step(),
        }
    }

    /// Undoes all that a studio has asked for, so that the game goes on without it.
    pub fn release(&self) {
        self.machines().iter().for_each(|it| it.arm([]));
        self.seats().iter().for_each(|it| lock(it).release());
        *self.brake() = Brake::default();
    }

    fn new_id(&self) -> u64 {
        self.next_id.fetch_add(1, Ordering::Relaxed)
    }
}

impl Machine {
    pub fn definition(&self) -> &Definition {
        let load = || Definition::load(&self.plan.to_bytes()).expect("an agent runs this plan");
        self.definition.get_or_init(load)
    }

    fn arm(&self, wires: impl IntoIterator<Item = Tripwire>) {
        let wires = Vec::from_iter(wires);
        *self.wires.write().unwrap_or_else(PoisonError::into_inner) = wires;
    }
}

impl Brake {
    pub fn may_advance(&mut self) -> bool {
        let has_step = self.steps > 0;
        self.steps -= u32::from(has_step);
        has_step || !self.status.is_paused
    }

    pub fn hit(&mut self, hit: Hit) {
        (self.status.is_paused, self.steps) = (true, 0);
        self.status.hit.get_or_insert(hit);
    }

    fn step(&mut self) {
        (self.status.is_paused, self.status.hit) = (true, None);
        self.steps = self.steps.saturating_add(1);
    }
}

impl Lease {
    pub fn new(hub: &Arc<Hub>, mut name: String) -> Self {
        name.truncate(name.floor_char_boundary(LONGEST_NAME));
        let (id, mut seats) = (AgentId(hub.new_id()), lock(&hub.seats));
        let capacity = match seats.len() {
            ..MOST_ROOMY => seat::ROOMY,
            _ => seat::CRAMPED,
        };
        let seat = Seat::new(Arc::downgrade(hub), id, name, capacity);
        let seat = Arc::new(Mutex::new(seat));
        seats.insert(id, Arc::clone(&seat));
        let hub = Arc::clone(hub);
        Self { hub, id, seat }
    }

    pub fn seat(&self) -> MutexGuard<'_, Seat> {
        lock(&self.seat)
    }
}

impl Clone for Lease {
    fn clone(&self) -> Self {
        let name = self.seat().name.clone();
        Self::new(&self.hub, name)
    }
}

impl Drop for Lease {
    fn drop(&mut self) {
        lock(&self.hub.seats).remove(&self.id);
    }
}
