//! The thread that finds the studio, and keeps in touch with it.

use std::io::{self, Read, Write};
use std::net::{Ipv4Addr, Shutdown, TcpStream};
use std::sync::Weak;
use std::sync::mpsc::{self, RecvTimeoutError, SyncSender};
use std::thread;
use std::time::Duration;

use super::hub::Hub;
use super::reporter::{Interest, Reporter};
use crate::wire::{self, Command, GREETING};

const BETWEEN_ATTEMPTS: Duration = Duration::from_millis(250);
const BETWEEN_REPORTS: Duration = Duration::from_millis(50);
/// A studio that takes nothing in for this long counts as gone.
const PATIENCE: Duration = Duration::from_secs(10);

pub fn spawn(hub: Weak<Hub>, port: u16) {
    let work = move || {
        while hub.strong_count() > 0 {
            if let Ok(stream) = connect(port) {
                serve(&hub, &stream);
                hub.upgrade().inspect(|hub| hub.release());
            }
            thread::sleep(BETWEEN_ATTEMPTS);
        }
    };
    // Where there are no threads, as in a browser, the game runs without a studio.
    drop(thread::Builder::new().name("fsm-link".into()).spawn(work));
}

/// Nothing of the game is sent until the other side has shown itself to be a studio.
fn connect(port: u16) -> io::Result<TcpStream> {
    let mut stream = TcpStream::connect((Ipv4Addr::LOCALHOST, port))?;
    // TCP can join a socket to itself, which would return the greeting.
    if stream.local_addr()? == stream.peer_addr()? {
        return Err(io::ErrorKind::ConnectionRefused.into());
    }
    stream.set_nodelay(true)?;
    stream.set_write_timeout(Some(PATIENCE))?;
    stream.set_read_timeout(Some(PATIENCE))?;
    stream.write_all(&GREETING)?;
    let mut answer = [0; GREETING.len()];
    stream.read_exact(&mut answer)?;
    stream.set_read_timeout(None)?;
    let is_studio = answer == GREETING;
    (is_studio.then_some(stream)).ok_or(io::ErrorKind::InvalidData.into())
}

/// Returns when either side has left.
fn serve(hub: &Weak<Hub>, stream: &TcpStream) {
    thread::scope(|scope| {
        let (interests, news) = mpsc::sync_channel(64);
        scope.spawn(move || listen(hub, stream, &interests));
        let mut reporter = Reporter::default();
        loop {
            match news.recv_timeout(BETWEEN_REPORTS) {
                Ok(interest) => reporter.note(interest),
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => break,
            }
            let send = &mut |report| wire::send(stream, &report);
            if (hub.upgrade()).is_none_or(|hub| reporter.report(&hub, send).is_err()) {
                break;
            }
        }
        drop(stream.shutdown(Shutdown::Both));
    });
}

fn listen(hub: &Weak<Hub>, stream: &TcpStream, interests: &SyncSender<Interest>) {
    while let Ok(command) = wire::receive(stream)
        && let Some(hub) = hub.upgrade()
    {
        match command {
            Command::Watch(agent) => _ = interests.send(Interest::Begins(agent)),
            Command::Unwatch(agent) => _ = interests.send(Interest::Ends(agent)),
            _ => {}
        }
        hub.obey(command);
    }
}
