//! Whatever happens to a valid file, the result is valid Rust or an error with a real place.

use std::fs;

use fastrand::Rng;
use fsm_compiler::emit::{self, Options};
use fsm_compiler::lower::lower;
use fsm_lua::{Level, Loaded};
use syn::parse::{ParseStream, Parser};
use syn::{File, Item, LitInt, Token};

use crate::cases;
use crate::support::sample;

const SCRAPS: &[&str] = &[
    "{",
    "}",
    ",",
    "=",
    "\"",
    "\n",
    "--",
    "[[",
    "nil",
    "true",
    "false",
    "0",
    "-1",
    "2,5",
    "1e99",
    "0/0",
    "{}",
    "...",
    "\"\"",
    "\"Self\"",
    "\"a.b\"",
    "\"é\\n*/\"",
    "“",
    "\0",
    "type",
    "to",
    "push",
    "pop",
    "final",
    "parallel",
    "states",
];

#[test]
fn mutated_files_never_panic() {
    assert_all_sound(5, 600);
}

#[test]
#[ignore = "takes several seconds"]
fn many_more_mutated_files_never_panic() {
    assert_all_sound(6, 3_000);
}

fn assert_all_sound(seed: u64, files: usize) {
    let texts = cases::all()
        .into_iter()
        .map(|case| fs::read_to_string(case.path).unwrap());
    let texts: Vec<_> = texts.filter(|text| text.len() < 4_000).collect();
    let mut random = Rng::with_seed(seed);
    let (mut machines, mut refusals) = (0, 0);
    for _ in 0..files {
        let text = mutate(random.choice(&texts).unwrap(), &mut random);
        let outcome = std::panic::catch_unwind(|| {
            let loaded = sample(&text);
            assert_sound(&loaded, &text);
            loaded.machine.is_some()
        });
        match outcome {
            Ok(true) => machines += 1,
            Ok(false) => refusals += 1,
            Err(_) => panic!("with this file:\n{text}"),
        }
    }
    assert!(
        machines > 50 && refusals > 50,
        "{machines} machines, {refusals} refusals"
    );
}

fn assert_sound(loaded: &Loaded, text: &str) {
    let has_error = loaded
        .reports
        .iter()
        .any(|report| report.level == Level::Error);
    assert_eq!(loaded.machine.is_none(), has_error);
    for report in &loaded.reports {
        let line = text.split('\n').nth(report.place.line - 1).unwrap();
        assert!(report.place.column <= line.chars().count() + 1);
        assert!(!report.message.contains(char::is_control) && !report.message.contains("sandbox"));
        assert!(report.rendered.contains("machines/guard.fsm:"));
    }
    if let Some(machine) = &loaded.machine {
        let plan = lower(machine, &|span| loaded.location(span));
        // Through text, as in a build, so that each token has to be valid too.
        let rust = emit::module(&plan, "guard", Options::default());
        assert!(count_items(&syn::parse_str::<File>(&rust).unwrap().items) > 10);
    }
}

/// Parses what is inside the runtime's macros too, where they take items.
fn count_items(items: &[Item]) -> usize {
    let body = |input: ParseStream<'_>| {
        if input.parse::<Option<LitInt>>()?.is_some() {
            input.parse::<Token![;]>()?;
        }
        input.parse::<File>()
    };
    let takes_items = |call: &syn::ItemMacro| {
        let name = call.mac.path.segments.last().unwrap().ident.to_string();
        name == "interface" || name.starts_with("if_")
    };
    let count = |item: &Item| match item {
        Item::Mod(module) => count_items(&module.content.as_ref().unwrap().1),
        Item::Macro(call) if takes_items(call) => {
            count_items(&body.parse2(call.mac.tokens.clone()).unwrap().items)
        }
        _ => 1,
    };
    items.iter().map(count).sum()
}

fn mutate(text: &str, random: &mut Rng) -> String {
    let mut pieces = pieces(text);
    for _ in 0..random.usize(1..3) {
        let at = random.usize(..pieces.len());
        match random.u8(..8) {
            0 => drop(pieces.remove(at)),
            1 => pieces.insert(at, random.choice(SCRAPS).unwrap()),
            2 | 3 => pieces[at] = random.choice(SCRAPS).unwrap(),
            // Like for like keeps the Lua valid, and so reaches the later passes.
            _ => {
                let class = |piece: &str| {
                    piece
                        .chars()
                        .next()
                        .map(|first| (first == '"', first.is_alphabetic(), first.is_numeric()))
                };
                let alike = pieces
                    .iter()
                    .filter(|piece| class(piece) == class(pieces[at]));
                pieces[at] = random.choice(alike.copied().collect::<Vec<_>>()).unwrap();
            }
        }
    }
    pieces.concat()
}

/// Words, numbers and quoted names, and what lies between them.
fn pieces(text: &str) -> Vec<&str> {
    let is_word = |byte: &u8| byte.is_ascii_alphanumeric() || b"\"._".contains(byte);
    let chunks = text.as_bytes().chunk_by(|a, b| is_word(a) == is_word(b));
    chunks.map(|chunk| str::from_utf8(chunk).unwrap()).collect()
}
