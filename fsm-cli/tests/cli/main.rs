//! The `fsm` binary, run as a user runs it.

mod build;
mod check;
mod enemies;
mod graph;
mod lsp;
mod manual;
mod project;
mod replay;
mod scenarios;
mod simulate;
mod streams;
mod test;
