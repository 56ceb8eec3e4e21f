//! One port on the loopback address, for the page and for games.

mod gate;
mod http;
mod page;

use std::io;
use std::net::{Ipv4Addr, TcpListener};
use std::path::Path;
use std::sync::Arc;
use std::thread;
use std::time::Duration;

use fsm_link::wire::GREETING;
use tokio::net::TcpStream;
use tokio::time::{sleep, timeout};

use crate::studio::Studio;
use crate::{games, lock};
use gate::Gate;

const BETWEEN_LOOKS: Duration = Duration::from_millis(200);
const LOOKS_FOR_EACH_SEARCH: usize = 5;
/// How long a client may take over one part of a request.
const PATIENCE: Duration = Duration::from_secs(30);

/// A studio that has its port, and has yet to answer on it.
pub struct Server {
    listener: TcpListener,
    gate: Arc<Gate>,
    studio: Arc<Studio>,
}

impl Server {
    /// Reads the machines in `path`, and takes `port`, or any free one for 0.
    ///
    /// # Errors
    ///
    /// A sentence for the user, if either fails.
    pub fn bind(path: &Path, port: u16) -> Result<Self, String> {
        let studio = Arc::new(Studio::open(path)?);
        let refusal = |error: io::Error| match error.kind() {
            io::ErrorKind::AddrInUse => format!(
                "port {port} is in use, perhaps by another studio; choose another with `--port`"
            ),
            _ => format!("cannot listen on port {port}: {error}"),
        };
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port)).map_err(refusal)?;
        let gate = Arc::new(Gate::new(listener.local_addr().map_err(refusal)?.port())?);
        Ok(Self {
            listener,
            gate,
            studio,
        })
    }

    /// The port that it has.
    pub fn port(&self) -> u16 {
        self.gate.port
    }

    /// What a browser is to open. It includes the token.
    pub fn address(&self) -> String {
        self.gate.address()
    }

    /// Serves until the process ends.
    ///
    /// # Errors
    ///
    /// If the system refuses it what it needs to start.
    pub fn run(self) -> io::Result<()> {
        let studio = Arc::clone(&self.studio);
        thread::Builder::new().spawn(move || keep_up(&studio))?;
        self.listener.set_nonblocking(true)?;
        let mut runtime = tokio::runtime::Builder::new_current_thread();
        // Compiling is recursive, and is used to the stack of a main thread.
        let runtime = runtime.enable_all().thread_stack_size(8 << 20).build()?;
        runtime.block_on(async {
            let listener = tokio::net::TcpListener::from_std(self.listener)?;
            loop {
                let (gate, studio) = (Arc::clone(&self.gate), Arc::clone(&self.studio));
                match listener.accept().await {
                    Ok((stream, _)) => drop(tokio::spawn(welcome(stream, gate, studio))),
                    // The process may have run out of sockets for a moment.
                    Err(_) => sleep(BETWEEN_LOOKS).await,
                }
            }
        })
    }
}

async fn welcome(stream: TcpStream, gate: Arc<Gate>, studio: Arc<Studio>) -> io::Result<()> {
    let mut first = [0];
    stream.set_nodelay(true)?;
    timeout(PATIENCE, stream.peek(&mut first)).await??;
    if first[0] == GREETING[0] {
        let stream = stream.into_std()?;
        stream.set_nonblocking(false)?;
        thread::Builder::new().spawn(move || games::serve(&studio, &stream))?;
    } else {
        http::serve(stream, gate, studio).await;
    }
    Ok(())
}

/// Does what no request asks for.
fn keep_up(studio: &Studio) {
    for look in (0..LOOKS_FOR_EACH_SEARCH).cycle() {
        thread::sleep(BETWEEN_LOOKS);
        studio.refresh(look == 0);
        lock(&studio.games).unwatch_the_forgotten();
    }
}
