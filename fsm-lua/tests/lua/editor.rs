//! The editor annotations and the manual list what the compiler accepts.

use fsm_compiler::limits as machine;
use fsm_compiler::lint::Lint;
use fsm_lua::{keys, limits};

const ANNOTATIONS: &str = include_str!("../../../editor/fsm.lua");
const MANUAL: &str = include_str!("../../../docs/format.md");

const CLASSES: [(&str, &[&str]); 7] = [
    ("Machine", keys::MACHINE),
    ("Parameter", keys::PARAMETER),
    ("State", keys::STATE),
    ("Transition", keys::TRANSITION),
    ("Reaction", keys::REACTION),
    ("Effects", keys::EFFECTS),
    ("Condition", keys::CONDITION),
];

/// The second word of each line in the block that declares `name`.
fn members(name: &str) -> Vec<&'static str> {
    let heading = format!(" fsm.{name}");
    let block = ANNOTATIONS
        .lines()
        .skip_while(|line| !line.ends_with(&heading))
        .skip(1);
    let words = block.map_while(|line| line.split(' ').nth(1));
    words
        .map(|word| word.trim_matches(['"', '?']))
        .filter(|word| !word.starts_with('['))
        .collect()
}

fn words<T>(table: &[(&'static str, T)]) -> Vec<&'static str> {
    table.iter().map(|&(word, _)| word).collect()
}

#[test]
fn each_class_has_the_keys_of_its_table() {
    for (class, keys) in CLASSES {
        assert_eq!(members(class), keys);
    }
}

#[test]
fn the_calls_of_a_test_file_are_declared_and_a_proof_has_its_keys() {
    let functions = ANNOTATIONS
        .lines()
        .filter_map(|line| line.strip_prefix("function ")?.split('(').next());
    assert_eq!(Vec::from_iter(functions), fsm_lua::suite::calls());
    assert_eq!(members("Proof"), keys::PROOF);
}

#[test]
fn each_alias_has_the_words_that_are_accepted() {
    assert_eq!(members("Type"), words(keys::TYPES));
    assert_eq!(members("Combine"), words(keys::COMBINATIONS));
    assert_eq!(members("Once"), words(keys::ONCE));
    assert_eq!(members("History"), words(keys::HISTORIES));
    assert_eq!(members("Operator"), words(keys::OPERATORS));
    assert_eq!(
        members("Warning"),
        Lint::STRICT
            .iter()
            .map(|lint| lint.name())
            .collect::<Vec<_>>()
    );
}

#[test]
fn the_manual_has_a_row_for_each_key() {
    for key in CLASSES.iter().flat_map(|(_, keys)| *keys) {
        let starts = [
            format!("| `{key}`"),
            format!("| `{key} ="),
            format!("| `{{ {key} ="),
        ];
        assert!(starts.iter().any(|start| MANUAL.contains(start)), "{key}");
    }
}

#[test]
fn the_manual_states_each_limit() {
    let rows = [
        ("States, at all levels", machine::STATES),
        ("Levels of nesting", machine::DEPTH),
        ("Transitions", machine::TRANSITIONS),
        ("Checks that a region is done", machine::DONE_CHECKS),
        ("Parameters", machine::PARAMETERS),
        ("Events", machine::EVENTS),
        ("Formulas", machine::FORMULAS),
        ("Values of one enum", machine::ENUM_VALUES),
        ("The count of `maxInARow`", machine::IN_A_ROW as usize),
        ("An expression or a description", limits::TEXT),
        ("Parentheses, calls and signs", limits::NESTING),
        ("Levels of one expression", machine::EXPRESSION_DEPTH),
        ("Parts of one expression", machine::EXPRESSION_SIZE),
        ("Parts of all expressions", machine::TOTAL_EXPRESSION_SIZE),
        ("Lists spliced", limits::SPLICE_DEPTH),
        ("A time in seconds", machine::SECONDS as usize / (24 * 3600)),
        ("A name", limits::NAME),
        ("Values in the machine", limits::VALUES),
        ("A file and all", limits::SOURCE / limits::MIB),
        ("Required files", limits::REQUIRE_DEPTH),
        ("Lua instructions", limits::INSTRUCTIONS / 1_000_000),
        ("Lua memory", limits::MEMORY / limits::MIB),
        ("Processor time", limits::TIME.as_secs() as usize),
    ];
    for (what, limit) in rows {
        let mut rows = MANUAL
            .lines()
            .filter_map(|line| line.strip_prefix("| ")?.split_once(" | "));
        let (_, stated) = rows.find(|row| row.0.starts_with(what)).expect(what);
        assert!(
            stated.replace(',', "").starts_with(&format!("{limit} ")),
            "{what}"
        );
    }
}
