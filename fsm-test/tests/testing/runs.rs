//! What the naive interpreter does, as a graph of updates. None of this uses a plan.

use std::collections::{HashMap, HashSet};

use fsm_compiler::model::{Kind, Machine, ParameterId};
use fsm_lua::suite::{Condition, ConditionId};
use fsm_oracle::{Agent, Command, Game, Input, Oracle, Value};
use fsm_runtime::internal::wide_ticks;

use crate::support::is_input;

/// No fixed wait of a random machine is longer, but for a few of over half an hour.
pub const LONGEST_WAIT: f64 = 4.5;

/// One update, from one agent to another. Agent 0 is where the runs begin.
#[derive(Clone, Copy)]
pub struct Update {
    pub from: usize,
    pub to: usize,
    ticks: u64,
    /// A bit for each condition that held at its end.
    held: u64,
}

impl Update {
    pub fn holds(self, condition: impl Into<Option<ConditionId>>) -> bool {
        condition
            .into()
            .is_some_and(|it| self.held >> it.0 & 1 == 1)
    }
}

pub struct Runs<'a> {
    machine: &'a Machine,
    conditions: &'a [Condition],
    pub updates: Vec<Update>,
    /// Whether every agent has had every move.
    pub is_closed: bool,
}

impl<'a> Runs<'a> {
    pub fn new(machine: &'a Machine, conditions: &'a [Condition]) -> Self {
        assert!(conditions.len() <= 64);
        Self {
            machine,
            conditions,
            updates: Vec::new(),
            is_closed: false,
        }
    }

    /// Adds one run of a new agent, and returns that agent.
    pub fn play(&mut self, commands: &[Command]) -> Oracle<'a> {
        let (mut agent, mut from) = (Oracle::new(self.machine), 0);
        for one_move in commands.split_inclusive(|it| matches!(it, Command::Update(_))) {
            let to = self.updates.len() + 1;
            let update = self.make(&mut agent, one_move);
            self.updates
                .extend(update.map(|it| Update { from, to, ..it }));
            from = to;
        }
        agent
    }

    /// Gives every move to every agent that comes of `start`, as long as there are few enough.
    pub fn explore(&mut self, start: Oracle<'a>, moves: &[Vec<Command>], most: usize) {
        let (machine, mut agents, mut numbers) = (self.machine, vec![start], HashMap::new());
        let is_set = |&id: &ParameterId| is_input(machine, id) && machine[id].kind != Kind::Trigger;
        // Each move sets all of these, so what the last one left in them makes no difference.
        let forget = |id: ParameterId| Command::Input(Input::Set(id, machine[id].default.into()));
        let forgetting: Vec<Command> = machine.parameter_ids().filter(is_set).map(forget).collect();
        for from in 0..most {
            for one_move in moves {
                let mut agent = agents[from].clone();
                let update = self
                    .make(&mut agent, one_move)
                    .expect("a move has an update");
                self.make(&mut agent, &forgetting);
                let to = *numbers
                    .entry(agent.likeness(LONGEST_WAIT))
                    .or_insert_with(|| {
                        agents.push(agent);
                        agents.len() - 1
                    });
                self.updates.push(Update { from, to, ..update });
            }
            if from + 1 == agents.len() {
                self.is_closed = true;
                break;
            }
        }
    }

    /// Gives inputs, and perhaps an update after them.
    fn make(&self, agent: &mut Oracle, commands: &[Command]) -> Option<Update> {
        let game = &mut Game::absent(self.machine);
        for &command in commands {
            agent.apply(command, game);
        }
        let &Command::Update(dt) = commands.last()? else {
            return None;
        };
        let mut answers = agent.answers(self.machine);
        // The claims name no trigger that the machine fires.
        for command in commands {
            if let Command::Input(Input::Fire(id) | Input::FireWith(id, _) | Input::Set(id, _)) =
                *command
                && self.machine[id].kind == Kind::Trigger
            {
                answers.parameters[id.0] = Value::Bool(true);
            }
        }
        let bit = |(number, it): (usize, &Condition)| {
            u64::from(answers.satisfy(self.machine, &it.expr)) << number
        };
        let held = self.conditions.iter().enumerate().map(bit).sum();
        Some(Update {
            from: 0,
            to: 0,
            ticks: wide_ticks(dt),
            held,
        })
    }

    pub fn reaches(&self, goal: ConditionId) -> bool {
        self.updates.iter().any(|it| it.holds(goal))
    }

    /// Whether some update leaves an agent with no excuse, and no way to the goal.
    pub fn has_trap(&self, goal: ConditionId, unless: Option<ConditionId>) -> bool {
        let mut has_way = HashSet::new();
        loop {
            let before = has_way.len();
            for update in self.updates.iter().rev() {
                if update.holds(goal) || has_way.contains(&update.to) {
                    has_way.insert(update.from);
                }
            }
            if has_way.len() == before {
                let is_trap =
                    |it: &Update| !it.holds(goal) && !it.holds(unless) && !has_way.contains(&it.to);
                return self.updates.iter().any(is_trap);
            }
        }
    }

    /// The most ticks from an update that `starts` a wait to one that `ends` it. Any wait that is
    /// over `limit` will do.
    pub fn longest_wait(
        &self,
        starts: impl Fn(Update) -> bool,
        ends: impl Fn(Update) -> bool,
        limit: u64,
    ) -> u64 {
        let mut leaving: HashMap<usize, Vec<Update>> = HashMap::new();
        for &update in &self.updates {
            leaving.entry(update.from).or_default().push(update);
        }
        let begun = self.updates.iter().filter(|&&it| starts(it) && !ends(it));
        let mut seen: HashSet<(usize, u64)> = begun.map(|it| (it.to, 0)).collect();
        let (mut waiting, mut longest) = (Vec::from_iter(seen.clone()), 0);
        while let Some((agent, waited)) = waiting.pop().filter(|_| longest <= limit) {
            for &update in leaving.get(&agent).into_iter().flatten() {
                let later = (update.to, waited + update.ticks);
                longest = longest.max(later.1);
                waiting.extend((!ends(update) && seen.insert(later)).then_some(later));
            }
        }
        longest
    }
}
