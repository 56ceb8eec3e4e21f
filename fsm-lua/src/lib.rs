//! Reads `.fsm` files.
