//! The games that are connected, and their agents.

mod connection;
mod game;

use std::collections::BTreeMap;

use fsm_link::wire::{AgentId, Command};
use serde::{Deserialize, Serialize};
use serde_json::{Value as Json, json};

use crate::Answer;
use crate::breakpoints::Breakpoints;
use crate::run::Subject;
pub use connection::serve;
pub use game::Game;

const MOST_ROWS: usize = 200;

/// One connection. A game that is restarted gets another.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct GameId(u64);

#[derive(Default)]
pub struct Games {
    games: BTreeMap<GameId, Game>,
    latest: GameId,
    /// Why the last connection was broken off, until another is made.
    trouble: Option<String>,
}

impl Games {
    pub fn get(&mut self, id: GameId) -> Answer<&mut Game> {
        let game = self.games.get_mut(&id);
        game.ok_or_else(|| "the game has left".to_owned())
    }

    /// Goes on past a game that is not listening.
    pub fn tell_all(&self, command: &Command) -> Answer<()> {
        let outcomes = self.games.values().map(|it| it.tell(command.clone()));
        Vec::from_iter(outcomes).into_iter().collect()
    }

    pub fn arm(&self, breakpoints: &Breakpoints) {
        self.games.values().for_each(|it| it.arm_all(breakpoints));
    }

    pub fn unwatch_the_forgotten(&mut self) {
        (self.games.values_mut()).for_each(Game::unwatch_the_forgotten);
    }

    pub fn status(&self) -> Json {
        let games = self.games.values();
        let hit = self.games.iter().find_map(|(&id, game)| {
            let hit = game.status.hit?;
            Some(json!({
                "subject": subject(id, hit.agent),
                "name": game.agents.get(&hit.agent)?.name,
                "breakpoint": hit.breakpoint,
                "update": hit.update,
            }))
        });
        json!({
            "count": games.len(),
            "agents": games.clone().map(|it| it.agents.len()).sum::<usize>(),
            "isPaused": games.clone().any(|it| it.status.is_paused),
            "hit": hit,
            "trouble": self.trouble,
        })
    }

    /// `count` of the agents that have each word of `query`, from the one at `offset` on.
    pub fn search(&self, query: &str, offset: usize, count: usize) -> Json {
        let query = query.to_lowercase();
        let words = Vec::from_iter(query.split_whitespace());
        let all = self.games.iter().flat_map(|(&id, game)| {
            let agents = game.agents.iter();
            agents.map(move |(&agent, it)| (id, agent, it))
        });
        let found = all.filter(|(.., it)| words.iter().all(|word| it.searched.contains(word)));
        let found = Vec::from_iter(found);
        let shown = found.iter().skip(offset).take(count.min(MOST_ROWS));
        let rows = shown.map(|&(game, agent, it)| {
            json!({
                "subject": subject(game, agent),
                "name": it.name,
                "machine": it.definition.name(),
                "states": it.states,
                "isOverridden": !it.overrides.is_empty(),
            })
        });
        json!({ "total": found.len(), "offset": offset, "rows": Vec::from_iter(rows) })
    }

    fn add(&mut self, game: Game) -> GameId {
        self.latest.0 += 1;
        self.trouble = None;
        self.games.insert(self.latest, game);
        self.latest
    }
}

fn subject(game: GameId, agent: AgentId) -> Subject {
    Subject::Agent { game, agent }
}
