//! The Lua samples compile, and no sample escapes checking.

use std::fs;
use std::path::Path;

use fsm_lua::Loaded;

use crate::{Sample, game, pages, repository};

/// `fsm-lua`'s tests check which warning each of its samples draws.
const WARNINGS: &str = "docs/warnings.md";

fn samples() -> Vec<Sample> {
    pages().into_iter().flat_map(|page| page.samples).collect()
}

fn machines() -> Vec<Loaded> {
    fsm_lua::load_all(&[game().join("machines")], &[])
}

fn assert_clean(file: &Loaded) {
    let reports: Vec<_> = file.reports.iter().map(|it| &*it.rendered).collect();
    assert!(reports.is_empty(), "\n{}", reports.join("\n"));
}

#[test]
fn every_block_is_of_a_kind_that_is_checked_or_holds_no_code() {
    for sample in samples() {
        let Sample { place, text, .. } = &sample;
        match &*sample.language {
            "rust" | "rust,no_run" | "lua" => {}
            "lua,warns" => assert!(place.starts_with(WARNINGS), "{place} is not checked"),
            "console" => assert!(text.starts_with("$ fsm "), "{place} is not a command"),
            "sh" | "toml" | "text" => {
                let starts = ["return {", "local ", "fn ", "let ", "use ", "$ fsm "];
                let is_code = |line: &str| starts.iter().any(|start| line.starts_with(start));
                assert!(!text.lines().any(is_code), "{place} hides code");
            }
            other => panic!("{place}: nothing checks a block in `{other}`"),
        }
    }
}

#[test]
fn the_bevy_page_is_a_doctest_of_the_plugin() {
    let plugin = fs::read_to_string(repository("integrations/fsm-bevy/src/lib.rs")).unwrap();
    assert!(plugin.contains(r#"include_str!("../../../docs/bevy.md")"#));
}

#[test]
fn every_machine_compiles_without_a_warning() {
    machines().iter().for_each(assert_clean);
    for sample in samples() {
        if sample.language == "lua"
            && sample.file().is_none()
            && !sample.place.starts_with(WARNINGS)
        {
            let name = sample.place.replace(['/', '.', ':'], "_") + ".fsm";
            let source = sample.text.as_bytes();
            assert_clean(&fsm_lua::load_source(Path::new(&name), source, &[]));
        }
    }
}

#[test]
fn every_file_is_read_by_a_machine_or_run_by_a_command() {
    let (samples, machines) = (samples(), machines());
    let commands = samples.iter().filter(|it| it.language == "console");
    let words: Vec<_> = commands
        .flat_map(|it| it.text.lines().take(1).flat_map(str::split_whitespace))
        .collect();
    for path in samples.iter().filter_map(Sample::file) {
        let mut read = machines.iter().flat_map(|machine| &machine.files);
        assert!(
            read.any(|file| file.ends_with(path)) || words.contains(&path),
            "nothing runs {path}"
        );
    }
}

#[test]
fn the_readme_shows_the_guard_of_the_example() {
    let guard = fs::read_to_string(repository("examples/machines/guard.fsm")).unwrap();
    let shown = samples()
        .into_iter()
        .find(|it| it.place.starts_with("README.md") && it.language == "lua");
    assert_eq!(shown.unwrap().text, guard.replace("\r\n", "\n"));
}
