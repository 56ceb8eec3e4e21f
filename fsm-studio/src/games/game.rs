//! What the studio knows of one game.

use std::collections::BTreeMap;
use std::sync::mpsc::SyncSender;
use std::time::{Duration, Instant};

use fsm_chart::{State, StateId};
use fsm_link::wire::{AgentId, Command, LONGEST_NAME, Listing, MachineId, Setting, Status};
use fsm_table::Definition;

use crate::Answer;
use crate::breakpoints::Breakpoints;

const MOST_AGENTS: usize = 200_000;
const MOST_MACHINES: usize = 4_096;
/// An agent is watched until no page has looked at it for this long.
const ATTENTION: Duration = Duration::from_secs(3);

pub struct Game {
    outbox: SyncSender<Command>,
    machines: BTreeMap<MachineId, Definition>,
    pub agents: BTreeMap<AgentId, Agent>,
    /// When each was last looked at.
    watched: BTreeMap<AgentId, Instant>,
    pub status: Status,
}

pub struct Agent {
    pub name: String,
    pub definition: Definition,
    /// The paths of its innermost active states.
    pub states: Vec<String>,
    /// All of the above, in lower case.
    pub searched: String,
    pub overrides: BTreeMap<String, Setting>,
}

impl Game {
    pub fn new(outbox: SyncSender<Command>) -> Self {
        Self {
            outbox,
            machines: BTreeMap::new(),
            agents: BTreeMap::new(),
            watched: BTreeMap::new(),
            status: Status::default(),
        }
    }

    pub fn tell(&self, command: Command) -> Answer<()> {
        let sent = self.outbox.try_send(command);
        sent.map_err(|_| "the game is not listening".to_owned())
    }

    pub fn agent(&mut self, id: AgentId) -> Answer<&mut Agent> {
        let agent = self.agents.get_mut(&id);
        agent.ok_or_else(|| "the agent is gone".to_owned())
    }

    /// Keeps the agent's recording coming. With `afresh`, the game sends all of it again.
    pub fn watch(&mut self, agent: AgentId, afresh: bool) {
        let is_new = self.watched.insert(agent, Instant::now()).is_none();
        if (is_new || afresh) && self.tell(Command::Watch(agent)).is_err() {
            self.watched.remove(&agent);
        }
    }

    pub fn is_watching(&self, agent: AgentId) -> bool {
        self.watched.contains_key(&agent)
    }

    pub fn unwatch_the_forgotten(&mut self) {
        self.watched.retain(|&agent, seen| {
            seen.elapsed() < ATTENTION || self.outbox.try_send(Command::Unwatch(agent)).is_err()
        });
    }

    /// Holds a parameter at `value`, or lets go of it.
    pub fn set_override(
        &mut self,
        id: AgentId,
        param: String,
        value: Option<Setting>,
    ) -> Answer<()> {
        let overrides = &mut self.agent(id)?.overrides;
        match value {
            Some(value) => overrides.insert(param, value),
            None => overrides.remove(&param),
        };
        let all = overrides.clone().into_iter().collect();
        self.tell(Command::Override(id, all))
    }

    pub fn arm_all(&self, breakpoints: &Breakpoints) {
        (self.machines.iter()).for_each(|(&id, it)| self.arm(id, it, breakpoints));
    }

    fn arm(&self, id: MachineId, definition: &Definition, breakpoints: &Breakpoints) {
        drop(self.tell(Command::Arm(id, breakpoints.traps(definition.plan()))));
    }

    pub fn add_machine(
        &mut self,
        id: MachineId,
        definition: Definition,
        breakpoints: &Breakpoints,
    ) -> Answer<()> {
        if self.machines.len() >= MOST_MACHINES {
            return Err(format!("it has more than {MOST_MACHINES} machines"));
        }
        self.arm(id, &definition, breakpoints);
        self.machines.insert(id, definition);
        Ok(())
    }

    pub fn retire(&mut self, id: MachineId) {
        self.machines.remove(&id);
    }

    pub fn list(&mut self, listing: Listing) -> Answer<()> {
        let malformed = || "it has listed an agent that does not fit its machine".to_owned();
        let definition = self.machines.get(&listing.machine).ok_or_else(malformed)?;
        let (plan, count) = (definition.plan(), definition.plan().count::<State>());
        let path = |&id: &u32| (id < count).then(|| plan.state_name(StateId(id)).to_owned());
        let fits = listing.name.len() <= LONGEST_NAME && listing.leaves.len() < count as usize;
        let states = fits.then(|| listing.leaves.iter().map(path).collect());
        let states: Vec<String> = states.flatten().ok_or_else(malformed)?;
        let searched = format!("{} {} {}", listing.name, plan.name(), states.join(" "));
        let earlier = self.agents.remove(&listing.agent);
        if self.agents.len() >= MOST_AGENTS {
            return Err(format!("it shows more than {MOST_AGENTS} agents"));
        }
        let agent = Agent {
            name: listing.name,
            definition: definition.clone(),
            states,
            searched: searched.to_lowercase(),
            overrides: earlier.map(|it| it.overrides).unwrap_or_default(),
        };
        self.agents.insert(listing.agent, agent);
        Ok(())
    }
}
