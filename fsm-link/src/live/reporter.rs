//! Tells the studio what has changed since it was last told.

use std::collections::{BTreeMap, BTreeSet};
use std::io;
use std::time::{Duration, Instant};

use fsm_chart::Agent;

use super::hub::{Hub, Machine};
use super::lock;
use super::seat::Seat;
use crate::wire::{AgentId, Listing, MachineId, Report, Status};

/// Going through the list of agents takes at most about a fifth of this thread's time.
const REST: u32 = 4;
const LEAST_REST: Duration = Duration::from_millis(150);
const AGENTS_IN_A_MESSAGE: usize = 1024;

type Send<'a> = &'a mut dyn FnMut(Report) -> io::Result<()>;

pub enum Interest {
    Begins(AgentId),
    Ends(AgentId),
}

/// What the studio knows.
#[derive(Default)]
pub struct Reporter {
    machines: BTreeSet<MachineId>,
    agents: BTreeMap<AgentId, Whereabouts>,
    watched: BTreeMap<AgentId, Progress>,
    status: Status,
    next_listing: Option<Instant>,
}

#[derive(PartialEq)]
struct Whereabouts {
    machine: MachineId,
    leaves: Vec<u32>,
}

/// How much of a recording has been sent.
#[derive(Default)]
struct Progress {
    steps: u64,
    /// Where its last stretch begins, which may have grown since.
    bookmark: u64,
}

impl Reporter {
    pub fn note(&mut self, interest: Interest) {
        match interest {
            Interest::Begins(agent) => self.watched.insert(agent, Progress::default()),
            Interest::Ends(agent) => self.watched.remove(&agent),
        };
    }

    pub fn report(&mut self, hub: &Hub, send: Send) -> io::Result<()> {
        let status = hub.brake().status;
        // The agent of a hit has to be listed before the studio hears of that.
        if status != self.status || self.next_listing.is_none_or(|it| it <= Instant::now()) {
            let start = Instant::now();
            self.list(hub, send)?;
            self.next_listing = Some(Instant::now() + LEAST_REST.max(start.elapsed() * REST));
        }
        self.send_recordings(hub, send)?;
        if std::mem::replace(&mut self.status, status) != status {
            send(Report::Status(status))?;
        }
        Ok(())
    }

    fn list(&mut self, hub: &Hub, send: Send) -> io::Result<()> {
        let (mut earlier, mut listings) = (std::mem::take(&mut self.agents), Vec::new());
        for seat in hub.seats() {
            let seat = lock(&seat);
            let (agent, Some(now)) = (seat.id, Whereabouts::of(&seat)) else {
                continue;
            };
            if earlier.remove(&agent).is_none_or(|then| then != now) {
                let listing = Listing {
                    agent,
                    name: seat.name.clone(),
                    machine: now.machine,
                    leaves: now.leaves.clone(),
                };
                listings.push((listing, seat.glimpse.machine.clone()));
            }
            self.agents.insert(agent, now);
        }
        for some in listings.chunks(AGENTS_IN_A_MESSAGE) {
            let mut machines = some.iter().filter_map(|(_, machine)| machine.as_deref());
            machines.try_for_each(|machine| self.introduce(machine, send))?;
            send(Report::Listed(some.iter().map(|it| it.0.clone()).collect()))?;
        }
        for some in Vec::from_iter(earlier.into_keys()).chunks(AGENTS_IN_A_MESSAGE) {
            send(Report::Gone(some.to_vec()))?;
        }
        let used = BTreeSet::from_iter(self.agents.values().map(|it| it.machine));
        let mut retired = self.machines.extract_if(.., |it| !used.contains(it));
        retired.try_for_each(|machine| send(Report::Retired(machine)))
    }

    fn introduce(&mut self, machine: &Machine, send: Send) -> io::Result<()> {
        match self.machines.insert(machine.id) {
            true => send(Report::Machine(machine.id, machine.plan.to_bytes())),
            false => Ok(()),
        }
    }

    fn send_recordings(&mut self, hub: &Hub, send: Send) -> io::Result<()> {
        for (&agent, sent) in &mut self.watched {
            let news = hub.seat(agent).and_then(|seat| {
                let seat = lock(&seat);
                let steps = seat.glimpse.steps;
                (steps != sent.steps).then(|| (steps, seat.recorder.recording()))
            });
            if let Some((steps, recording)) = news {
                let tail = recording.tail(sent.bookmark);
                (sent.steps, sent.bookmark) = (steps, recording.bookmark());
                send(Report::Recorded(agent, tail.to_bytes()))?;
            }
        }
        Ok(())
    }
}

impl Whereabouts {
    /// `None` before the agent's first step.
    fn of(seat: &Seat) -> Option<Self> {
        let (machine, [_, agent]) = seat.glimpse.agents()?;
        Some(Self {
            machine: machine.id,
            leaves: leaves(agent),
        })
    }
}

fn leaves(agent: Agent) -> Vec<u32> {
    let mut leaves = Vec::new();
    let note = &mut |state: fsm_chart::StateId| {
        if agent.plan.get(state).end == state.0 + 1 && agent.is_in(state) {
            leaves.push(state.0);
        }
    };
    agent.visit(fsm_chart::StateId::ROOT, note, &mut |_| {});
    leaves
}
