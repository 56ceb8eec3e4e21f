//! The pictures of `fsm graph --format svg`. You do not need this crate: it is internal to the `fsm`
//! command, and its items change without notice.

#![doc(hidden)]

pub mod picture;
