//! `fsm studio`.

use std::io::Write;
use std::path::PathBuf;

use fsm_studio::{PORT_VARIABLE, Server, USUAL_PORT};

use crate::console::{Failure, diagnose};

#[derive(clap::Args)]
pub struct Studio {
    /// A .fsm file, or a directory to search for them
    path: PathBuf,
    /// The port for the page and for games, or 0 for any that is free
    #[arg(long, default_value_t = USUAL_PORT)]
    port: u16,
    /// Only print the address, and open no browser
    #[arg(long)]
    no_open: bool,
}

impl Studio {
    pub fn run(self, out: &mut impl Write) -> Result<(), Failure> {
        let server = Server::bind(&self.path, self.port).map_err(Failure::Message)?;
        let (address, port) = (server.address(), server.port());
        writeln!(out, "The studio is at {address}")?;
        if port != USUAL_PORT {
            writeln!(out, "Start your game with {PORT_VARIABLE}={port}.")?;
        }
        writeln!(out, "Press Ctrl+C to stop.")?;
        out.flush()?;
        if !self.no_open
            && let Err(error) = open::that_detached(&address)
        {
            diagnose(format_args!("warning: cannot open a browser: {error}"));
        }
        (server.run()).map_err(|error| Failure::Message(format!("cannot serve: {error}")))
    }
}
