//! From the bytes of a definition to a plan that is safe to run.

mod nesting;
mod validate;
mod version1;

use fsm_chart::Plan;
use fsm_chart::format::{HEADER, MAGIC, VERSION, checksum, sections};

use crate::LoadError;

/// Reads any version of the format.
pub(crate) fn load(bytes: &[u8]) -> Result<Plan, LoadError> {
    if !bytes.starts_with(&MAGIC) && !MAGIC.starts_with(bytes) {
        return Err(LoadError::NotADefinition);
    }
    let plan = match word(bytes, 2)? {
        1 => version1::upgrade(bytes)?,
        VERSION => read(bytes)?,
        unknown => return Err(LoadError::UnknownVersion(unknown)),
    };
    validate::validate(&plan)?;
    Ok(plan)
}

fn read(bytes: &[u8]) -> Result<Plan, LoadError> {
    let (length, sum) = (word(bytes, 3)? as usize, word(bytes, 4)?);
    if bytes.len() < length {
        return Err(LoadError::Truncated);
    }
    let is_whole = bytes.len() == length && sum == checksum(&bytes[HEADER..]);
    require(is_whole, "checksum")?;
    let sections = sections(bytes).ok_or(LoadError::Corrupt("header"))?;
    Ok(Plan::with_sections(sections))
}

fn word(bytes: &[u8], index: usize) -> Result<u32, LoadError> {
    let word = bytes.as_chunks().0.get(index).ok_or(LoadError::Truncated)?;
    Ok(u32::from_le_bytes(*word))
}

fn require(holds: bool, part: &'static str) -> Result<(), LoadError> {
    holds.then_some(()).ok_or(LoadError::Corrupt(part))
}
