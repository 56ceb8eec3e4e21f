//! Tests of reading `.fsm` files, through the crate's public functions.

mod cases;
