//! The binary format, version 2. It is stored data: change what is here only with a new version,
//! and keep reading the old ones.
//!
//! Numbers are little-endian 32-bit words. A file is:
//!
//! | Bytes | Contents |
//! | --- | --- |
//! | 8 | [`MAGIC`] |
//! | 4 | [`VERSION`] |
//! | 4 | The length of the whole file |
//! | 4 | The [`checksum`] of every later byte |
//! | | Sections, in any order: each a tag, a length in bytes, and that many bytes |
//!
//! A section is an array of records of one size, which refer to each other by number. One that is
//! missing is empty, and one with an unknown tag is skipped. Nothing is stored that a loader can
//! work out for itself, such as the hashes of names or a prefilter.

#[cfg(feature = "alloc")]
mod building;
mod layouts;
mod record;

pub use layouts::Section;
pub use record::{Record, Stored};

use crate::Plan;

/// Text-mode transfers would damage these bytes, and no text file starts with them.
pub const MAGIC: [u8; 8] = *b"\x89FSM\r\n\x1a\n";

/// The version of the format.
pub const VERSION: u32 = 2;

/// The bytes before the first section.
pub const HEADER: usize = 20;

pub(crate) const SECTIONS: usize = Section::ALL.len();

#[cfg(feature = "alloc")]
pub(crate) type Bytes = alloc::borrow::Cow<'static, [u8]>;
#[cfg(not(feature = "alloc"))]
pub(crate) type Bytes = &'static [u8];

/// The FNV-1a hash in the header.
pub fn checksum(bytes: &[u8]) -> u32 {
    bytes.iter().fold(0x811C_9DC5, |hash, &byte| {
        (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193)
    })
}

/// The known sections of a file, by tag. `None` if the file ends inside one.
pub const fn sections(file: &[u8]) -> Option<[&[u8]; SECTIONS]> {
    let mut sections: [&[u8]; SECTIONS] = [&[]; SECTIONS];
    let Some((_, mut rest)) = file.split_at_checked(HEADER) else {
        return None;
    };
    while let [a, b, c, d, e, f, g, h, ref after @ ..] = *rest {
        let (tag, len) = (u32::from_le_bytes([a, b, c, d]), [e, f, g, h]);
        let Some((body, after)) = after.split_at_checked(u32::from_le_bytes(len) as usize) else {
            return None;
        };
        if (tag as usize) < SECTIONS {
            sections[tag as usize] = body;
        }
        rest = after;
    }
    if rest.is_empty() {
        Some(sections)
    } else {
        None
    }
}

impl Plan {
    /// The plan in a file that generated code carries, which is taken on trust.
    pub const fn embedded(file: &'static [u8]) -> Self {
        let found = sections(file).expect("the compiler writes whole sections");
        #[cfg(feature = "alloc")]
        let found = {
            let mut sections = [const { Bytes::Borrowed(&[]) }; SECTIONS];
            let mut tag = 0;
            while tag < SECTIONS {
                // A `const fn` cannot drop what it replaces, which owns nothing anyway.
                let empty = core::mem::replace(&mut sections[tag], Bytes::Borrowed(found[tag]));
                core::mem::forget(empty);
                tag += 1;
            }
            sections
        };
        Self { sections: found }
    }
}
