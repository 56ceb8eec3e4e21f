//! Writes a definition.

use alloc::collections::BTreeMap;
use alloc::string::String;
use alloc::vec::Vec;

use fsm_chart::{Chart, Kind, RuleId, Slot, StateId};
use fsm_runtime::internal::name_key;

use super::{Entries, MAGIC, Op, Probe, Record, Section, VERSION, checksum};

/// What the interpreter needs besides a chart.
pub struct Executable {
    /// A new agent.
    pub registers: Vec<u64>,
    /// Each register that holds an active state, with that of its clock.
    pub lanes: Vec<(Slot, Slot)>,
    /// By state.
    pub probes: Vec<Vec<Probe>>,
    /// The instructions.
    pub code: Vec<Op>,
    /// Where its routines begin.
    pub entries: Entries,
}

/// The bytes of a definition.
pub fn write(chart: &dyn Chart, events: &[&str], executable: &Executable) -> Vec<u8> {
    let summary = chart.summary();
    let states = (0..summary.states).map(|id| chart.state(StateId(id)));
    let slots = (0..summary.params).map(Slot);
    let params = slots.clone().map(|slot| chart.param(slot));
    let rules = (0..summary.rules).map(|id| chart.rule(RuleId(id)));
    let checks = rules
        .clone()
        .map(|rule| rule.first_check + rule.checks)
        .max()
        .unwrap_or(0);

    let mut writer = Writer::default();
    writer.section(Section::Summary, [(summary, executable.entries)]);
    writer.section(Section::States, states.clone());
    writer.section(Section::Params, params.clone());
    writer.section(Section::Events, events.iter().copied());
    writer.section(Section::Rules, rules);
    writer.section(Section::Checks, (0..checks).map(|index| chart.check(index)));
    writer.section(
        Section::StateKeys,
        state_keys(states.map(|state| state.key)),
    );
    writer.section(
        Section::ParamKeys,
        params.map(|param| (name_key(param.name), param.kind)),
    );
    writer.section(
        Section::EventKeys,
        events.iter().map(|event| name_key(event)),
    );
    writer.section(
        Section::Triggers,
        slots.filter(|&slot| chart.param(slot).kind == Kind::Trigger),
    );
    writer.section(Section::Lanes, executable.lanes.iter().copied());
    let probe_lists = executable.probes.iter().scan(0, |end, list| {
        let first = core::mem::replace(end, *end + list.len() as u32);
        Some((first, *end))
    });
    writer.section(Section::ProbeLists, probe_lists);
    writer.section(Section::Probes, executable.probes.iter().flatten().copied());
    writer.section(Section::Registers, executable.registers.iter().copied());
    writer.section(Section::Code, executable.code.iter().copied());
    writer.finish()
}

/// A key of its own for each state's path. `name_key` takes a run of capitals for one word, so
/// where that would confuse `XY` with `Xy`, each capital starts a word.
fn state_keys<'a>(paths: impl Iterator<Item = &'a str> + Clone) -> impl Iterator<Item = u64> {
    let mut sharers = BTreeMap::<u64, usize>::new();
    for path in paths.clone() {
        *sharers.entry(name_key(path)).or_default() += 1;
    }
    paths.map(move |path| match name_key(path) {
        key if sharers[&key] == 1 => key,
        _ => name_key(&break_before_capitals(path)),
    })
}

fn break_before_capitals(path: &str) -> String {
    let spaced = |letter: char| {
        letter
            .is_uppercase()
            .then_some(' ')
            .into_iter()
            .chain([letter])
    };
    path.chars().flat_map(spaced).collect()
}

#[derive(Default)]
pub(crate) struct Writer<'a> {
    counts: [u32; Section::ALL.len()],
    words: Vec<u32>,
    names: Vec<u8>,
    offsets: BTreeMap<&'a str, u32>,
}

impl<'a> Writer<'a> {
    pub(super) fn word(&mut self, word: u32) {
        self.words.push(word);
    }

    /// The offset of `name`, which is stored once however often it is used.
    pub(super) fn name(&mut self, name: &'a str) -> u32 {
        *self.offsets.entry(name).or_insert_with(|| {
            self.names.extend(name.bytes());
            (self.names.len() - name.len()) as u32
        })
    }

    fn section(&mut self, section: Section, records: impl IntoIterator<Item = impl Record<'a>>) {
        for record in records {
            let end = self.words.len() + section.width();
            record.write(self);
            assert!(self.words.len() <= end, "a record has outgrown its section");
            self.words.resize(end, 0);
            self.counts[section as usize] += 1;
        }
    }

    fn finish(mut self) -> Vec<u8> {
        self.names.resize(self.names.len().next_multiple_of(4), 0);
        self.counts[Section::Names as usize] = (self.names.len() / 4) as u32;
        let words = self.counts.iter().chain(&self.words);
        let body: Vec<u8> = words
            .flat_map(|word| word.to_le_bytes())
            .chain(self.names)
            .collect();
        [
            &MAGIC[..],
            &VERSION.to_le_bytes(),
            &checksum(&body).to_le_bytes(),
            &body,
        ]
        .concat()
    }
}
