//! Making a plan, and writing it out.

use alloc::vec::Vec;

use super::{HEADER, MAGIC, SECTIONS, Section, Stored, VERSION, checksum};
use crate::{Id, List, Plan, TextId};

impl Plan {
    /// A plan with copies of these sections, which have yet to be validated.
    pub fn with_sections(sections: [&[u8]; SECTIONS]) -> Self {
        Self {
            sections: sections.map(|bytes| bytes.to_vec().into()),
        }
    }

    /// Adds a part that has an id.
    pub fn add<I: Id>(&mut self, part: I::Part) -> I {
        I::from_number(self.add_all([part]).start)
    }

    /// Adds parts of one kind.
    pub fn add_all<T: Stored>(&mut self, parts: impl IntoIterator<Item = T>) -> List<T> {
        let start = self.count::<T>();
        let bytes = self.sections[T::SECTION as usize].to_mut();
        for part in parts {
            let at = bytes.len();
            bytes.resize(at + T::SIZE, 0);
            part.write(&mut bytes[at..]);
        }
        match self.count::<T>() - start {
            0 => List::EMPTY,
            len => List::new(start, len),
        }
    }

    /// Adds a text.
    pub fn add_text(&mut self, text: &str) -> TextId {
        let bytes = self.sections[Section::Texts as usize].to_mut();
        let (start, len) = (bytes.len() as u32, text.len() as u32);
        bytes.extend_from_slice(text.as_bytes());
        TextId { start, len }
    }

    /// The bytes in all its sections.
    pub fn size(&self) -> usize {
        self.sections.iter().map(|bytes| bytes.len()).sum()
    }

    /// The plan as a binary definition.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut body = Vec::new();
        for (tag, bytes) in (0_u32..).zip(&self.sections) {
            if !bytes.is_empty() {
                body.extend_from_slice(&tag.to_le_bytes());
                body.extend_from_slice(&(bytes.len() as u32).to_le_bytes());
                body.extend_from_slice(bytes);
            }
        }
        let header = [VERSION, (HEADER + body.len()) as u32, checksum(&body)];
        [&MAGIC, header.map(u32::to_le_bytes).as_flattened(), &body].concat()
    }
}
