//! The examples in the manual do what it says.

use fsm_compiler::lint::Lint;

use super::assert_warns;

const PAGE: &str = include_str!("../../../../docs/warnings.md");

/// The messages of the others are kept as the manual's examples draw them.
const HAVE_OWN_SNAPSHOTS: &[Lint] = Lint::ALL.split_at(9).0;

/// The code blocks in `text`, each with its language.
fn blocks(text: &str) -> impl Iterator<Item = (&str, &str)> {
    let fenced = text.split("```").skip(1).step_by(2);
    fenced.map(|block| {
        block
            .split_once('\n')
            .map(|(tag, code)| (tag.trim(), code))
            .unwrap()
    })
}

/// Each mistake in the section on `lint`, with its cure.
pub fn examples(lint: Lint) -> Vec<[&'static str; 2]> {
    let heading = format!("`{}`", lint.name());
    let section = PAGE.split("\n## ").find(|it| it.starts_with(&heading));
    let blocks: Vec<_> = blocks(section.expect(&heading)).collect();
    assert!(!blocks.is_empty(), "{heading} has no example");
    let pairs = blocks.chunks(2).map(|pair| match *pair {
        [("lua,warns", mistake), ("lua", fix)] => [mistake, fix],
        _ => panic!("an example of {heading} is not followed by its fix"),
    });
    pairs.collect()
}

#[test]
fn each_example_draws_its_warning_and_its_fix_draws_none() {
    for &lint in Lint::STRICT {
        for [mistake, fix] in examples(lint) {
            assert_warns(mistake, &[lint]);
            assert_warns(fix, &[]);
            if !HAVE_OWN_SNAPSHOTS.contains(&lint) {
                super::messages::assert_messages(lint.name(), mistake);
            }
        }
    }
}

#[test]
fn the_example_of_allowing_is_silent_because_it_allows() {
    let (_, source) = blocks(PAGE).next().unwrap();
    assert_warns(source, &[]);
    let bare = source
        .replace(r#""unused_parameter""#, "")
        .replace(r#""unreachable_state""#, "");
    assert_warns(&bare, &[Lint::UnusedParameter, Lint::UnreachableState]);
}
