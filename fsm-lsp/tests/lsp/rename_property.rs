//! After a rename, the machine is the same but for the name.
//!
//! The server checks that for itself, and refuses if in doubt. So these tests show that it does not
//! refuse, and judge its edits in ways of their own.

use std::fs;
use std::ops::Range;
use std::path::Path;

use fastrand::Rng;
use fsm_compiler::model::Machine;
use fsm_compiler::names::continues_word;
use fsm_lua::scenario::Scenario;
use fsm_oracle::{Keys, generate};

use crate::editor::Editor;

fn declared(machine: &Machine) -> [Vec<&str>; 5] {
    let values = machine.parameters.iter().flat_map(|it| &it.values);
    [
        machine.states[1..]
            .iter()
            .map(|it| &*it.name.value)
            .collect(),
        machine
            .parameters
            .iter()
            .map(|it| &*it.name.value)
            .collect(),
        machine.formulas.iter().map(|it| &*it.name.value).collect(),
        machine.events.iter().map(|it| &*it.name.value).collect(),
        values.map(|it| &*it.value).collect(),
    ]
}

/// Where `word` stands whole.
fn places(text: &str, word: &str) -> Vec<usize> {
    let is_whole = |&at: &usize| {
        !text[..at].ends_with(continues_word)
            && !text[at + word.len()..].starts_with(continues_word)
    };
    text.match_indices(word)
        .map(|it| it.0)
        .filter(is_whole)
        .collect()
}

fn replace_word(text: &str, old: &str, new: &str) -> String {
    let mut text = text.to_owned();
    for at in places(&text, old).into_iter().rev() {
        text.replace_range(at..at + old.len(), new);
    }
    text
}

/// Passes some strings through Lua, joins some from two, and puts emoji before some.
fn disguised(text: &str, rng: &mut Rng) -> String {
    let mut lua = "local function same(text) return text end\n".to_owned();
    for (number, part) in text.split('\'').enumerate() {
        lua += &match (number % 2, rng.u8(..24), part.split_once(' ')) {
            (0, ..) => part.to_owned(),
            (_, 0, _) => format!("same('{part}')"),
            (_, 1, Some((left, right))) => format!("'{left} ' .. '{right}'"),
            (_, 2, _) => format!("--[[🐺]] [[{part}]]"),
            _ => format!("'{part}'"),
        };
    }
    if rng.bool() {
        lua.replace('\n', "\r\n")
    } else {
        lua
    }
}

/// The whole model, which has each name only where it is declared and in the paths of states.
fn model(text: &str) -> String {
    let loaded = fsm_lua::load_source(Path::new("a.fsm"), text.as_bytes(), &[]);
    format!(
        "{:?}",
        loaded
            .machine
            .unwrap_or_else(|| panic!("{text}\n{:?}", loaded.reports))
    )
}

fn rename_random_machines(seeds: Range<u64>) {
    let mut editor = Editor::with(&[("a.fsm", "")]);
    for seed in seeds {
        let rng = &mut Rng::with_seed(seed);
        let sample = generate(
            seed,
            if seed % 3 == 0 {
                Keys::Plain
            } else {
                Keys::Computing
            },
        );
        let machine = sample.load().machine.unwrap();
        let text = disguised(&sample.text, rng);
        let before = model(&text);
        for old in Vec::from_iter(
            declared(&machine)
                .into_iter()
                .filter_map(|it| rng.choice(it)),
        ) {
            let new = *rng.choice(&["Zed", "zed two", "Zéd", "while"]).unwrap();
            editor.write("a.fsm", &text);
            let cursor = editor.cursor_at("a.fsm", rng.choice(places(&text, old)).unwrap());
            let context = format!("seed {seed}, {old} to {new}, at {cursor}\n{text}");
            editor
                .rename_at(cursor, new)
                .unwrap_or_else(|reason| panic!("{reason}\n{context}"));
            let after = editor.text("a.fsm");
            assert!(places(&after, old).is_empty(), "{context}");
            assert!(
                replace_word(&model(&after), new, old) == before,
                "{context}"
            );
            // In these machines, no two things have the same name.
            assert!(
                new != "Zed" || after == replace_word(&text, old, new),
                "{context}"
            );
        }
    }
}

#[test]
fn random_machines() {
    rename_random_machines(0..6);
}

#[test]
#[ignore = "takes a quarter of a minute"]
fn more_random_machines() {
    rename_random_machines(6..36);
}

/// Gives its commands, which are by number and not by name.
fn commands(editor: &Editor, enemy: &str, scenario: &str) -> String {
    let path = editor.path(enemy);
    let machine = fsm_lua::load_source(&path, editor.text(enemy).as_bytes(), &[])
        .machine
        .unwrap();
    editor.save(scenario, &editor.text(scenario));
    let steps = Scenario::load(&editor.path(scenario), &machine)
        .unwrap()
        .steps;
    format!("{:?}", Vec::from_iter(steps.iter().map(|it| &it.command)))
}

#[test]
fn a_real_enemy_with_helpers_in_its_machine_and_its_scenario() {
    let examples = Path::new(env!("CARGO_MANIFEST_DIR")).join("../examples/enemies");
    let (enemy, scenario) = ("warden.fsm", "warden/combos.lua");
    let [text, script] = [enemy, scenario].map(|it| fs::read_to_string(examples.join(it)).unwrap());
    let mut editor = Editor::with(&[(enemy, &text), (scenario, &script)]);
    let before = commands(&editor, enemy, scenario);
    for old in ["Slash", "Dash", "Leap", "Recover", "Idle"] {
        editor
            .rename(enemy, &format!("|{old}"), &format!("New{old}"))
            .unwrap();
        assert!(places(&editor.text(enemy), old).is_empty());
    }
    assert_eq!(editor.text(enemy).replace("New", ""), text);
    assert_eq!(commands(&editor, enemy, scenario), before);
}
