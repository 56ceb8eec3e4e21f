//! The `fsm` command. Each subcommand is a module with its arguments and a `run`.

mod build;
mod check;
mod console;
mod graph;
mod lsp;
mod machines;
mod replay;
mod rows;
mod simulate;
mod studio;
mod test;

use std::io::Write;
use std::process::ExitCode;

use clap::Parser;

use console::{Failure, Results};

/// Checks, draws, builds and simulates .fsm state machines
#[derive(Parser)]
#[command(
    name = "fsm",
    version,
    after_help = "Exits with 0 on success, 1 on errors in the input or a failed `expect`, test or proof, and 2 on wrong usage."
)]
enum Command {
    /// Report errors and warnings
    Check(check::Check),
    /// Print a diagram: as SVG, or for Graphviz or Mermaid
    Graph(graph::Graph),
    /// Write binary definitions, or Rust source to commit
    Build(build::Build),
    /// Show the changes in a flight recording, or turn it into a scenario
    Replay(replay::Replay),
    /// Run a scenario, and show each change with its reason
    Simulate(simulate::Simulate),
    /// Run the tests and proofs in NAME.test.lua files
    Test(test::Test),
    /// Serve an editor, by the Language Server Protocol on standard input and output
    Lsp(lsp::Lsp),
    /// See, play with and debug machines in a browser, with or without a game
    Studio(studio::Studio),
}

fn main() -> ExitCode {
    let mut results = Results::buffered();
    let outcome = match Command::parse() {
        Command::Check(check) => check.run(&mut results),
        Command::Graph(graph) => graph.run(&mut results),
        Command::Build(build) => build.run(&mut results),
        Command::Replay(replay) => replay.run(&mut results),
        Command::Simulate(simulate) => simulate.run(&mut results),
        Command::Test(test) => test.run(&mut results),
        Command::Lsp(lsp) => lsp.run(),
        Command::Studio(studio) => studio.run(&mut results),
    };
    match outcome.and(results.flush().map_err(Failure::from)) {
        Ok(()) => ExitCode::SUCCESS,
        Err(failure) => {
            failure.report();
            ExitCode::FAILURE
        }
    }
}
