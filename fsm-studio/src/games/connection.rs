//! The two threads that talk to one game.

use std::io::{ErrorKind, Read, Write};
use std::net::{Shutdown, TcpStream};
use std::sync::mpsc;
use std::thread;
use std::time::Duration;

use fsm_link::wire::{self, GREETING, Report};
use fsm_recorder::Recording;
use fsm_table::Definition;

use super::{Game, GameId, subject};
use crate::studio::Studio;
use crate::{Answer, lock};

/// A game that is stopped in a debugger reads nothing, so commands can pile up.
const MOST_UNREAD: usize = 8_192;

/// Returns when the game has left, or has been sent away.
pub fn serve(studio: &Studio, stream: &TcpStream) {
    let outcome = greet(stream).and_then(|()| {
        thread::scope(|scope| {
            let (outbox, commands) = mpsc::sync_channel(MOST_UNREAD);
            scope.spawn(move || commands.iter().try_for_each(|it| wire::send(stream, &it)));
            let id = lock(&studio.games).add(Game::new(outbox));
            Visit { studio, stream, id }.listen()
        })
    });
    if let Err(reason) = outcome {
        lock(&studio.games).trouble = Some(format!("A game was disconnected: {reason}."));
    }
}

fn greet(mut stream: &TcpStream) -> Answer<()> {
    let mut exchange = || {
        let mut greeting = [0; GREETING.len()];
        stream.set_read_timeout(Some(Duration::from_secs(10)))?;
        stream.read_exact(&mut greeting)?;
        stream.set_read_timeout(None)?;
        stream.write_all(&GREETING)?;
        std::io::Result::Ok(greeting)
    };
    match exchange() {
        Ok(GREETING) => Ok(()),
        Ok(_) => Err("its fsm-link is from another release than this studio".to_owned()),
        Err(error) => Err(error.to_string()),
    }
}

struct Visit<'a> {
    studio: &'a Studio,
    stream: &'a TcpStream,
    id: GameId,
}

impl Visit<'_> {
    fn listen(&self) -> Answer<()> {
        loop {
            match wire::receive(self.stream) {
                Ok(report) => self.hear(report)?,
                Err(error) if error.kind() == ErrorKind::InvalidData => Err(error.to_string())?,
                Err(_) => return Ok(()),
            }
        }
    }

    fn hear(&self, report: Report) -> Answer<()> {
        let games = || lock(&self.studio.games);
        match report {
            Report::Machine(id, bytes) => {
                let definition = Definition::load(&bytes).map_err(|it| it.to_string())?;
                let mut games = games();
                (games.get(self.id)?).add_machine(
                    id,
                    definition,
                    &lock(&self.studio.breakpoints),
                )?;
            }
            Report::Retired(id) => games().get(self.id)?.retire(id),
            Report::Listed(listings) => {
                let mut games = games();
                let game = games.get(self.id)?;
                listings.into_iter().try_for_each(|it| game.list(it))?;
            }
            Report::Gone(agents) => {
                let mut games = games();
                let game = games.get(self.id)?;
                agents.iter().for_each(|it| drop(game.agents.remove(it)));
            }
            Report::Recorded(agent, bytes) => {
                let tail = Recording::load(&bytes).map_err(|it| it.to_string())?;
                if games().get(self.id)?.is_watching(agent) {
                    let run = lock(&self.studio.runs).get(&subject(self.id, agent));
                    if let Some(run) = run {
                        lock(&run).extend(tail);
                    }
                }
            }
            Report::Status(status) => games().get(self.id)?.status = status,
        }
        Ok(())
    }
}

/// Also ends the thread that writes.
impl Drop for Visit<'_> {
    fn drop(&mut self) {
        lock(&self.studio.games).games.remove(&self.id);
        drop(self.stream.shutdown(Shutdown::Both));
    }
}
