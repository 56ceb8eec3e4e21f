//! Tests of reading `.fsm` files, through the crate's public functions.

mod cases;
mod editor;
mod expressions;
mod files;
mod fuzz;
mod keys;
mod limits;
mod messages;
mod mutation;
mod ordinary;
mod partial;
mod sandbox;
mod scan;
mod scenario;
mod support;
mod warnings;
