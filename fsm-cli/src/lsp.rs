//! `fsm lsp`.

use crate::console::Failure;

#[derive(clap::Args)]
pub struct Lsp {
    /// Changes nothing. Some editors pass it to every server
    #[arg(long)]
    stdio: bool,
}

impl Lsp {
    pub fn run(self) -> Result<(), Failure> {
        fsm_lsp::serve_standard_streams().map_err(|error| Failure::Message(error.to_string()))
    }
}
