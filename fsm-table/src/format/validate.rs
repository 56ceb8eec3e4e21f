//! Checks a file once, so that nothing that reads it later can panic or loop.

use alloc::boxed::Box;
use core::ops::Range;

use fsm_chart::{Check, Kind, Param, Rule, Shape, Slot, State, StateId, Summary};

use super::record::Bounds;
use super::{Entries, MAGIC, Op, PREAMBLE, Probe, Reader, Record, Section, VERSION, checksum};
use crate::LoadError;

/// The deepest nesting that the compiler accepts. It bounds every recursion over states.
const DEPTH: usize = 16;

/// A valid file, as one block of words in this machine's byte order.
pub(crate) struct Block {
    words: Box<[u32]>,
    sections: [Range<usize>; Section::ALL.len()],
}

impl Block {
    #[inline(always)]
    pub(crate) fn words(&self, section: Section) -> &[u32] {
        &self.words[self.sections[section as usize].clone()]
    }

    #[inline]
    pub(crate) fn count(&self, section: Section) -> u32 {
        (self.sections[section as usize].len() / section.width()) as u32
    }

    #[inline(always)]
    pub(crate) fn read<'a, R: Record<'a>>(&'a self, section: Section, index: u32) -> Option<R> {
        self.read_within(None, section, index)
    }

    /// The records of a section that is `N` words wide, undecoded.
    #[inline(always)]
    pub(crate) fn rows<const N: usize>(&self, section: Section) -> &[[u32; N]] {
        debug_assert_eq!(N, section.width());
        self.words(section).as_chunks().0
    }

    /// Looks up the [`Probe`]s of a state, undecoded. A forged state has none.
    #[inline(always)]
    pub(crate) fn probes_by_state<'a>(&'a self) -> impl Fn(StateId) -> &'a [[u32; 4]] {
        let (lists, probes) = (self.rows(Section::ProbeLists), self.rows(Section::Probes));
        |state| {
            let [first, end] = lists.get(state.0 as usize).copied().unwrap_or_default();
            probes.get(first as usize..end as usize).unwrap_or_default()
        }
    }

    #[inline(always)]
    fn read_within<'a, R: Record<'a>>(
        &'a self,
        bounds: Option<Bounds>,
        section: Section,
        index: u32,
    ) -> Option<R> {
        let words = self
            .words(section)
            .chunks_exact(section.width())
            .nth(index as usize)?;
        R::read(&mut Reader {
            words,
            names: bytemuck::cast_slice(self.words(Section::Names)),
            bounds,
        })
    }
}

pub(crate) fn validate(bytes: &[u8]) -> Result<Block, LoadError> {
    let block = split(bytes)?;
    let count = |section| block.count(section);
    let bounds = Bounds {
        registers: count(Section::Registers),
        states: count(Section::States),
        rules: count(Section::Rules),
        code: count(Section::Code),
    };
    let checker = Checker {
        block: &block,
        bounds,
    };
    let counts_agree = count(Section::Summary) == 1
        && bounds.states > 1
        && bounds.states == count(Section::StateKeys)
        && count(Section::Params) == count(Section::ParamKeys)
        && count(Section::Params) <= bounds.registers
        && count(Section::Events) == count(Section::EventKeys);
    if !counts_agree {
        return Err(LoadError::Corrupt("header"));
    }
    checker.each(
        Section::Summary,
        "header",
        |_, (summary, _): (Summary, Entries)| {
            [
                summary.states,
                summary.params,
                summary.rules,
                summary.registers,
            ] == [
                bounds.states,
                count(Section::Params),
                bounds.rules,
                bounds.registers,
            ]
        },
    )?;
    checker.each(Section::States, "states", |id, state| {
        checker.fits_tree(id, state).unwrap_or(false)
    })?;
    checker.each(Section::Params, "parameters", |_, _: Param| true)?;
    checker.each(Section::Events, "events", |_, _: &str| true)?;
    checker.each(Section::Rules, "transitions", |_, rule: Rule| {
        rule.first_check
            .checked_add(rule.checks)
            .is_some_and(|end| end <= count(Section::Checks))
    })?;
    checker.each(Section::Checks, "conditions", |_, _: Check| true)?;
    checker.each(Section::Triggers, "triggers", |_, _: Slot| true)?;
    checker.each(Section::ParamKeys, "parameters", |_, _: (u64, Kind)| true)?;
    checker.each(Section::Lanes, "states", |_, _: (Slot, Slot)| true)?;
    checker.each(Section::Probes, "conditions", |_, probe: Probe| {
        probe.slot().0 < bounds.registers
    })?;
    checker.each(Section::Code, "code", |_, _: Op| true)?;
    Ok(block)
}

/// Checks the header, and copies the rest into place.
fn split(bytes: &[u8]) -> Result<Block, LoadError> {
    if !bytes.starts_with(&MAGIC) {
        return Err(if MAGIC.starts_with(bytes) {
            LoadError::Truncated
        } else {
            LoadError::NotADefinition
        });
    }
    let stored: &[[u8; 4]] = bytemuck::cast_slice(&bytes[..bytes.len() / 4 * 4]);
    let word = |index: usize| {
        stored
            .get(index)
            .map(|&word| u32::from_le_bytes(word))
            .ok_or(LoadError::Truncated)
    };
    if word(2)? != VERSION {
        return Err(LoadError::UnknownVersion(word(2)?));
    }
    let mut sections = Section::ALL.map(|_| 0..0);
    let mut end = PREAMBLE + Section::ALL.len();
    for (index, section) in Section::ALL.into_iter().enumerate() {
        let start = end;
        end = start
            .saturating_add((word(PREAMBLE + index)? as usize).saturating_mul(section.width()));
        sections[index] = start..end;
    }
    if end > stored.len() {
        return Err(LoadError::Truncated);
    }
    if bytes.len() != 4 * end || word(3)? != checksum(&bytes[4 * PREAMBLE..]) {
        return Err(LoadError::Corrupt("checksum"));
    }
    let names = sections[Section::Names as usize].start;
    let native = |(index, &word)| {
        if index < names {
            u32::from_le_bytes(word)
        } else {
            u32::from_ne_bytes(word)
        }
    };
    Ok(Block {
        words: stored.iter().enumerate().map(native).collect(),
        sections,
    })
}

struct Checker<'a> {
    block: &'a Block,
    bounds: Bounds,
}

impl<'a> Checker<'a> {
    fn each<R: Record<'a>>(
        &self,
        section: Section,
        part: &'static str,
        is_valid: impl Fn(u32, R) -> bool,
    ) -> Result<(), LoadError> {
        let record = |index| self.block.read_within(Some(self.bounds), section, index);
        let all_valid = (0..self.block.count(section))
            .all(|index| record(index).is_some_and(|it| is_valid(index, it)));
        if all_valid {
            Ok(())
        } else {
            Err(LoadError::Corrupt(part))
        }
    }

    /// Whether state number `id` lies directly inside its parent, in a tree of bounded depth.
    fn fits_tree(&self, id: u32, state: State) -> Option<bool> {
        let get = |id: StateId| self.block.read::<State>(Section::States, id.0);
        let has_children = state.end > id + 1;
        let shape_fits = match state.shape {
            Shape::Leaf | Shape::Final => !has_children,
            Shape::Parallel => has_children && id > 0,
            Shape::Exclusive(initial) => initial.0 > id && get(initial)?.parent.0 == id,
        };
        if id == 0 {
            return Some(
                shape_fits && state.end == self.bounds.states && state.parent == StateId::ROOT,
            );
        }
        // Its parent is the nearest earlier state that has not ended, and it is not too deep.
        let lineage =
            core::iter::successors(Some(StateId(id - 1)), |&inner| Some(get(inner)?.parent));
        let enclosing = lineage
            .take(DEPTH + 1)
            .find(|&outer| get(outer).is_some_and(|outer| outer.end > id))?;
        let lineage = core::iter::successors(Some(state.parent), |&inner| Some(get(inner)?.parent));
        let is_shallow = lineage.take(DEPTH).any(|outer| outer == StateId::ROOT);
        Some(
            shape_fits
                && is_shallow
                && state.parent == enclosing
                && (id + 1..=get(enclosing)?.end).contains(&state.end),
        )
    }
}
