//! The binary format, which `fsm-compiler` writes. It is stored data: change it only with a new
//! version, and keep reading the old ones.
//!
//! A file is little-endian 32-bit words:
//!
//! | Words | Contents |
//! | --- | --- |
//! | 2 | [`MAGIC`] |
//! | 1 | [`VERSION`] |
//! | 1 | The FNV-1a hash of every later byte |
//! | 1 each | The number of records in each `Section` |
//! | | Each section's records, which have a fixed size and refer to each other by index |
//!
//! The last section is the names, in UTF-8. Records refer to them by offset and length.

mod op;
mod probe;
mod record;
mod validate;
mod writer;

pub use op::{Address, Entries, Op, Operand};
pub use probe::Probe;
pub(crate) use record::{Reader, Record};
pub(crate) use validate::{Block, validate};
pub use writer::{Executable, write};

/// Text-mode transfers would damage these bytes, and no text file starts with them.
pub const MAGIC: [u8; 8] = *b"\x89FSM\r\n\x1a\n";

/// The version of the format.
pub const VERSION: u32 = 1;

/// The words before the counts.
pub(crate) const PREAMBLE: usize = 4;

/// An array of records.
#[derive(Clone, Copy)]
pub(crate) enum Section {
    /// One record: a chart's summary, then the [`Entries`].
    Summary,
    States,
    Params,
    /// Their names.
    Events,
    Rules,
    Checks,
    /// The hash of each state's name, for handles. Likewise the next two.
    StateKeys,
    /// Each is followed by the parameter's type.
    ParamKeys,
    EventKeys,
    /// The registers that each update clears.
    Triggers,
    /// Each register that holds an active state, then that of its clock.
    Lanes,
    /// For each state, where its [`Probe`]s begin and end.
    ProbeLists,
    Probes,
    /// A new agent.
    Registers,
    Code,
    Names,
}

impl Section {
    pub(crate) const ALL: [Self; 16] = [
        Self::Summary,
        Self::States,
        Self::Params,
        Self::Events,
        Self::Rules,
        Self::Checks,
        Self::StateKeys,
        Self::ParamKeys,
        Self::EventKeys,
        Self::Triggers,
        Self::Lanes,
        Self::ProbeLists,
        Self::Probes,
        Self::Registers,
        Self::Code,
        Self::Names,
    ];

    /// The words in each record. One that needs fewer is padded with zeroes.
    pub(crate) const fn width(self) -> usize {
        match self {
            Self::Summary => 23,
            Self::States => 17,
            Self::Params => 7,
            Self::Rules => 21,
            Self::Checks | Self::Code => 8,
            Self::Probes => 4,
            Self::ParamKeys => 3,
            Self::Events
            | Self::StateKeys
            | Self::Lanes
            | Self::ProbeLists
            | Self::EventKeys
            | Self::Registers => 2,
            Self::Triggers | Self::Names => 1,
        }
    }
}

/// The hash in the header.
pub fn checksum(bytes: &[u8]) -> u32 {
    bytes.iter().fold(0x811C_9DC5, |hash, &byte| {
        (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193)
    })
}
