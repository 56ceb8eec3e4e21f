//! The file, version 1. It is stored data: change it only with a new version, and keep reading the
//! old ones.
//!
//! Numbers are little-endian, and have 8 bytes unless the table says otherwise. A list is its length
//! and then its items.
//!
//! | Bytes | Contents |
//! | --- | --- |
//! | 8 | [`MAGIC`] |
//! | 4 | [`VERSION`] |
//! | 4 | The checksum of the body, as in a binary definition |
//! | 8 | The length of the body |
//! | | The list of machines, each a binary definition as a list of bytes |
//! | | The list of stretches |
//!
//! A stretch is the position of its machine, the updates and the ticks before it, the list of its
//! registers, and the list of its [`Record`]s.

use std::fmt::{self, Display, Formatter};
use std::sync::Arc;

use fsm_chart::format::checksum;
use fsm_chart::{Cue, Order, Plan, State, StateId};
use fsm_table::Definition;

use crate::record::{Item, Record};
use crate::stretch::{Stretch, Time, Version};

/// Text-mode transfers would damage these bytes, and no text file starts with them.
const MAGIC: [u8; 8] = *b"\x89FSR\r\n\x1a\n";
const VERSION: u32 = 1;
/// No game gets this far, and counting on from here cannot overflow.
const MOST_UPDATES: u64 = 1 << 62;

/// Why bytes are not a [`Recording`](crate::Recording).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum LoadError {
    /// They are some other kind of file.
    NotARecording,
    /// They are in this version of the format, which this build does not know.
    UnknownVersion(u32),
    /// They end too soon.
    Truncated,
    /// This part of them is damaged.
    Corrupt(&'static str),
    /// The machine in them does not load.
    Machine(fsm_table::LoadError),
}

impl Display for LoadError {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        match self {
            Self::NotARecording => f.write_str("not a recording; `Recording::to_bytes` makes one"),
            Self::UnknownVersion(found) => write!(
                f,
                "the recording has format version {found}, but this build reads up to version {VERSION}"
            ),
            Self::Truncated => f.write_str("the recording is cut short"),
            Self::Corrupt(part) => write!(f, "the recording is damaged, in its {part}"),
            Self::Machine(error) => write!(f, "the recording's machine does not load: {error}"),
        }
    }
}

impl std::error::Error for LoadError {}

pub(crate) fn write(stretches: &[Arc<Stretch>]) -> Vec<u8> {
    let versions = || stretches.chunk_by(|it, next| Arc::ptr_eq(&it.version, &next.version));
    let mut body = Vec::new();
    let put = |body: &mut Vec<u8>, number: u64| body.extend(number.to_le_bytes());
    put(&mut body, versions().count() as u64);
    for run in versions() {
        let definition = run[0].version.plan().to_bytes();
        put(&mut body, definition.len() as u64);
        body.extend(definition);
    }
    put(&mut body, stretches.len() as u64);
    for (machine, run) in (0..).zip(versions()) {
        for it in run {
            let head = [
                machine,
                it.start.updates,
                it.start.ticks,
                it.registers.len() as u64,
            ];
            let numbers = (head.into_iter().chain(it.registers.iter().copied()))
                .chain([it.records.len() as u64])
                .chain(it.records.iter().map(|record| record.0));
            numbers.for_each(|number| put(&mut body, number));
        }
    }
    let words = [VERSION, checksum(&body)].map(u32::to_le_bytes);
    let length = (body.len() as u64).to_le_bytes();
    [&MAGIC, words.as_flattened(), &length, &body].concat()
}

pub(crate) fn read(bytes: &[u8]) -> Result<Vec<Arc<Stretch>>, LoadError> {
    let mut body = Reader(body_of(bytes)?);
    let broken = LoadError::Corrupt;
    let mut versions = Vec::new();
    for _ in 0..body.number().ok_or(broken("machines"))? {
        let definition = Definition::load(body.list(1).ok_or(broken("machines"))?);
        let definition = definition.map_err(LoadError::Machine)?;
        versions.push(Arc::new(Version::loaded(definition)));
    }
    let mut stretches: Vec<Arc<Stretch>> = Vec::new();
    for _ in 0..body.number().ok_or(broken("steps"))? {
        let stretch = body.stretch(&versions).ok_or(broken("steps"))?;
        if stretches.last().is_some_and(|it| it.end() != stretch.start) {
            return Err(broken("times"));
        }
        stretches.push(Arc::new(stretch));
    }
    body.0
        .is_empty()
        .then_some(stretches)
        .ok_or(broken("steps"))
}

fn body_of(bytes: &[u8]) -> Result<&[u8], LoadError> {
    if !bytes.starts_with(&MAGIC) && !MAGIC.starts_with(bytes) {
        return Err(LoadError::NotARecording);
    }
    let mut rest = Reader(bytes.get(MAGIC.len()..).unwrap_or_default());
    let mut word = || {
        rest.take()
            .map(u32::from_le_bytes)
            .ok_or(LoadError::Truncated)
    };
    match word()? {
        VERSION => {}
        unknown => return Err(LoadError::UnknownVersion(unknown)),
    }
    let sum = word()?;
    let body = rest.list(1).ok_or(LoadError::Truncated)?;
    let is_whole = rest.0.is_empty() && checksum(body) == sum;
    is_whole
        .then_some(body)
        .ok_or(LoadError::Corrupt("checksum"))
}

struct Reader<'a>(&'a [u8]);

impl<'a> Reader<'a> {
    fn take<const N: usize>(&mut self) -> Option<[u8; N]> {
        self.0.split_off(..N)?.try_into().ok()
    }

    fn number(&mut self) -> Option<u64> {
        self.take().map(u64::from_le_bytes)
    }

    /// The bytes of a list whose items have this size.
    fn list(&mut self, size: usize) -> Option<&'a [u8]> {
        let length = usize::try_from(self.number()?).ok()?;
        self.0.split_off(..length.checked_mul(size)?)
    }

    fn numbers(&mut self) -> Option<impl Iterator<Item = u64> + use<'a>> {
        let (numbers, _) = self.list(size_of::<u64>())?.as_chunks();
        Some(numbers.iter().copied().map(u64::from_le_bytes))
    }

    fn stretch(&mut self, versions: &[Arc<Version>]) -> Option<Stretch> {
        let stretch = Stretch {
            version: versions.get(usize::try_from(self.number()?).ok()?)?.clone(),
            start: Time {
                updates: self.number().filter(|&it| it < MOST_UPDATES)?,
                ticks: self.number()?,
            },
            registers: self.numbers()?.collect(),
            records: self.numbers()?.map(Record).collect(),
        };
        let plan = stretch.version.plan();
        let is_sound = stretch.registers.len() == plan.summary().lasting as usize
            && (stretch.records.iter()).all(|it| it.item().is_some_and(|item| fits(item, plan)));
        is_sound.then_some(stretch)
    }
}

/// Whether `plan` has the part that `item` names.
fn fits(item: Item, plan: &Plan) -> bool {
    let exists = |state: StateId| (1..plan.count::<State>()).contains(&state.0);
    match item {
        Item::Input(slot, _) | Item::Upper(slot, _) | Item::Answer(slot, _) => {
            slot.0 < plan.summary().lasting
        }
        Item::Cue(Cue::Order(Order::Force(state) | Order::Push(state) | Order::Pop(state)))
        | Item::Request(state) => exists(state),
        Item::Cue(_) | Item::Callback(_) => true,
    }
}
