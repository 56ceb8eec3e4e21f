//! Tests of reading `.fsm` files, through the crate's public functions.

mod cases;
mod editor;
mod files;
mod limits;
mod messages;
mod mutation;
mod ordinary;
mod sandbox;
mod scan;
mod support;
mod warnings;
