//! The runner and the prover, on machines that are written here and on random ones.

mod claims;
mod proofs;
mod runner;
mod runs;
mod share;
mod steps;
mod support;
