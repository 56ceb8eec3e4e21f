//! No half-typed file makes a request fail.

use fastrand::Rng;

use crate::WOLF;
use crate::editor::{Editor, list};

const TESTS: &str = "test('a', function() set('time', 'Day') expectThat('inState(Hunt.Leap)') end)
prove('b', { never = 'hit and time == Day', inputs = { 'hit' } })";

const PIECES: &[&str] = &[
    "",
    "",
    "\"",
    "'",
    "{",
    "}",
    "(",
    ")",
    "[",
    "]",
    "[[",
    "=",
    ",",
    ".",
    "\n",
    "--",
    "\\",
    "🐺",
    "é",
    " ",
    "end",
    "x",
    "[\"\"] = {},",
    "states = {",
    "\"\"",
    "return",
];

fn type_at_random(seeds: std::ops::Range<u64>) {
    let mut editor = Editor::with(&[("wolf.fsm", WOLF), ("wolf.test.lua", TESTS)]);
    for seed in seeds {
        let rng = &mut Rng::with_seed(seed);
        let (name, whole) = if seed % 5 == 0 {
            ("wolf.test.lua", TESTS)
        } else {
            ("wolf.fsm", WOLF)
        };
        let (start, piece) = (rng.usize(..whole.len()), rng.choice(PIECES).unwrap());
        let end = whole
            .len()
            .min(start + rng.choice([0, 0, 1, 5, 40, 9999]).unwrap());
        editor.write(
            name,
            &format!("{}{piece}{}", &whole[..start], &whole[end..]),
        );
        let mut cursor = editor.cursor_at(name, start + piece.len());
        if let Some(first) = editor.diagnostics(name).first() {
            editor.covered(name, &first["range"]);
            cursor["range"] = first["range"].clone();
        }
        for method in [
            "completion",
            "codeAction",
            "hover",
            "definition",
            "documentSymbol",
            "semanticTokens/full",
        ] {
            let answer = editor.request(&format!("textDocument/{method}"), cursor.clone());
            let answer = answer.unwrap_or_else(|error| panic!("seed {seed}, {method}: {error:?}"));
            for edit in list(&answer)
                .iter()
                .filter_map(|it| it.get("textEdit"))
                .take(1)
            {
                editor.covered(name, &edit["range"]);
            }
        }
        editor.write(name, whole);
    }
}

#[test]
fn random_slips() {
    type_at_random(0..60);
}

#[test]
#[ignore = "takes several seconds"]
fn more_random_slips() {
    type_at_random(60..400);
}
