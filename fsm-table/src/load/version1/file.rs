//! The layout of a version 1 file, which is little-endian 32-bit words:
//!
//! | Words | Contents |
//! | --- | --- |
//! | 2 | The magic number |
//! | 1 | The version |
//! | 1 | The checksum of every later byte |
//! | 1 each | The number of records in each [`Section`] |
//! | | Each section's records, which are padded to one size and refer to each other by index |

use alloc::vec::Vec;

use fsm_chart::format::checksum;

use super::records::Record;
use crate::LoadError;
use crate::load::{require, word};

/// The words before the counts.
const PREAMBLE: usize = 4;

/// The sections that are read. Those between them hold what can be worked out from the rest.
#[derive(Clone, Copy)]
pub(super) enum Section {
    Summary = 0,
    States = 1,
    Params = 2,
    Events = 3,
    Rules = 4,
    Checks = 5,
    /// Each register that holds an active state, with that of its clock.
    Lanes = 10,
    /// A new agent.
    Registers = 13,
    Code = 14,
    /// UTF-8, to which records refer by offset and length.
    Names = 15,
}

/// The words in one record of each section.
const WIDTHS: [usize; 16] = [23, 17, 7, 2, 21, 8, 2, 3, 2, 1, 2, 2, 4, 2, 8, 1];

pub(super) struct File<'a>([&'a [u8]; WIDTHS.len()]);

impl<'a> File<'a> {
    pub(super) fn open(bytes: &'a [u8]) -> Result<Self, LoadError> {
        let body = bytes.get(4 * (PREAMBLE + WIDTHS.len())..);
        let mut rest = body.ok_or(LoadError::Truncated)?;
        let mut sections = [&[][..]; WIDTHS.len()];
        for (index, section) in sections.iter_mut().enumerate() {
            let size = (word(bytes, PREAMBLE + index)? as usize).saturating_mul(4 * WIDTHS[index]);
            (*section, rest) = rest.split_at_checked(size).ok_or(LoadError::Truncated)?;
        }
        let is_whole = rest.is_empty() && word(bytes, 3)? == checksum(&bytes[4 * PREAMBLE..]);
        require(is_whole, "checksum")?;
        Ok(Self(sections))
    }

    pub(super) fn names(&self) -> Result<&'a str, LoadError> {
        str::from_utf8(self.0[Section::Names as usize]).or(Err(LoadError::Corrupt("names")))
    }

    /// The records of `section`, which an error calls `part`. Their indices are not checked.
    pub(super) fn all<R: Record>(
        &self,
        section: Section,
        part: &'static str,
    ) -> Result<Vec<R>, LoadError> {
        let records = self.0[section as usize].chunks_exact(4 * WIDTHS[section as usize]);
        let records = records.map(|bytes| R::read(&mut bytes.as_chunks().0.iter()));
        (records.collect::<Option<_>>()).ok_or(LoadError::Corrupt(part))
    }
}
