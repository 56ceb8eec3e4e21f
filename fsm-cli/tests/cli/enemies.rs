//! The machines in `examples/enemies`. Each has its scenarios in a directory of its name.

use std::collections::BTreeSet;
use std::fs;

use crate::project::{Run, command, repository};

fn run(line: &str) -> String {
    Run::of(command(&repository("examples/enemies"), line)).results()
}

fn files(directory: &str) -> impl Iterator<Item = String> + use<> {
    let entries = fs::read_dir(repository("examples/enemies").join(directory)).unwrap();
    entries.map(|entry| entry.unwrap().file_name().into_string().unwrap())
}

/// The transitions and reactions that a scenario, which must hold, leaves untried.
fn untried(enemy: &str, scenario: &str) -> BTreeSet<String> {
    let timeline = run(&format!("simulate {enemy}.fsm {enemy}/{scenario}"));
    let (_, summary) = timeline.split_once("\n\n").unwrap();
    let listed = summary.lines().filter(|line| line.starts_with("  "));
    listed.map(str::to_owned).collect()
}

#[test]
fn the_enemies_draw_no_warning() {
    assert!(run("check . --strict").starts_with("checked 6 machines"));
}

#[test]
fn the_scenarios_hold_and_between_them_try_everything() {
    for file in files(".") {
        let Some(enemy) = file.strip_suffix(".fsm") else {
            continue;
        };
        let each = files(enemy).map(|scenario| untried(enemy, &scenario));
        let by_all = each.reduce(|some, others| &some & &others);
        assert_eq!(by_all, Some(BTreeSet::new()), "{enemy}");
    }
}
