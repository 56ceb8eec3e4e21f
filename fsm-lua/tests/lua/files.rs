//! `require`, and finding files.

use std::path::PathBuf;

use fsm_lua::{Loaded, load_all};
use insta::assert_snapshot;

use crate::support::{Project, SMALLEST, accepted, refusal, state_paths};

const HOST: &str =
    "return { initialState = 'Idle', states = { Idle = {}, Hurt = require('shared/hurt') } }";

#[test]
fn require_is_relative_to_the_requiring_file() {
    let project = Project::new(&[
        ("mob.fsm", HOST),
        (
            "shared/hurt.lua",
            "local later = require './later'\nreturn later()",
        ),
        (
            "shared/later.lua",
            "return function() return require('../leaf') end",
        ),
        ("leaf.lua", "return { transitions = { { to = 'Idle' } } }"),
    ]);
    let loaded = project.load("mob.fsm");
    let files = [
        "mob.fsm",
        "shared/hurt.lua",
        "shared/later.lua",
        "shared/../leaf.lua",
    ];
    assert_eq!(loaded.files, files.map(|name| project.path(name)));
    assert!(
        loaded
            .location(accepted(&loaded).transitions[0].span)
            .ends_with("leaf.lua:1")
    );
}

#[test]
fn a_file_runs_once_and_each_use_is_a_copy() {
    let project = Project::new(&[
        (
            "mob.fsm",
            "runs = 0
            local a, b = require('hurt'), require('./shared/../hurt')
            assert(runs == 1 and a == b)
            return { initialState = 'A', states = { A = a, B = b } }",
        ),
        ("shared/other.lua", ""),
        (
            "hurt.lua",
            "runs = runs + 1\nreturn { initialState = 'X', states = { X = {} } }",
        ),
    ]);
    assert_eq!(
        state_paths(&project.load("mob.fsm")),
        ["A", "A.X", "B", "B.X"]
    );
}

fn hurt_report(hurt: &str) -> String {
    let project = Project::new(&[
        ("mob.fsm", HOST),
        ("shared/hurt.lua", hurt),
        ("shared/stun.lua", "return require('hurt')"),
    ]);
    let loaded = project.load("mob.fsm");
    refusal(&loaded);
    assert!(loaded.files.contains(&project.path("shared/hurt.lua")));
    project.rendered(&loaded)
}

#[test]
fn errors_are_placed_in_the_required_file() {
    assert_snapshot!(
        "required_unknown_state",
        hurt_report("return { transitions = { { to = 'Idel' } } }")
    );
    assert_snapshot!(
        "required_syntax_error",
        hurt_report("return { final = true\n  history = 'deep' }")
    );
    assert_snapshot!(
        "required_runtime_error",
        hurt_report("local delay\nreturn delay + 1")
    );
    assert_snapshot!("required_without_return", hurt_report("local hurt = {}"));
    assert_snapshot!(
        "required_in_a_circle",
        hurt_report("return require('stun')")
    );
    assert_snapshot!("required_misspelt", hurt_report("return require('stnu')"));
}

#[test]
fn a_missing_file_is_still_watched() {
    let project = Project::new(&[("mob.fsm", HOST)]);
    let loaded = project.load("mob.fsm");
    refusal(&loaded);
    assert_eq!(loaded.files[1], project.path("shared/hurt.lua"));
}

#[test]
fn require_goes_only_so_deep() {
    let files: Vec<_> = (0..40)
        .map(|n| (format!("{n}.lua"), format!("return require('{}')", n + 1)))
        .collect();
    let mut files: Vec<_> = files
        .iter()
        .map(|(name, text)| (name.as_str(), text.as_str()))
        .collect();
    files.push(("a.fsm", "return require('0')"));
    assert_eq!(
        refusal(&Project::new(&files).load("a.fsm")).1,
        "`require` can go at most 32 files deep"
    );
}

#[test]
fn required_files_count_towards_the_size_limit() {
    let padding = " ".repeat(16 << 20);
    let project = Project::new(&[("mob.fsm", HOST), ("shared/hurt.lua", &padding)]);
    assert_eq!(
        refusal(&project.load("mob.fsm")).1,
        "a machine's files can be at most 16 MiB together"
    );
}

#[cfg(unix)]
#[test]
fn require_reads_nothing_but_lua_files() {
    let project = Project::new(&[("mob.fsm", HOST), ("shared/notes.txt", "return {}")]);
    std::os::unix::fs::symlink("notes.txt", project.path("shared/hurt.lua")).unwrap();
    assert!(
        refusal(&project.load("mob.fsm"))
            .1
            .ends_with("it links to a file that is not a `.lua` file")
    );
    let project = Project::new(&[("mob.fsm", HOST), ("shared/hurt.lua/inside", "")]);
    assert!(
        refusal(&project.load("mob.fsm"))
            .1
            .ends_with("it is not a file")
    );
}

fn search(project: &Project, paths: &[&str]) -> Vec<Loaded> {
    let paths: Vec<PathBuf> = paths.iter().map(|name| project.path(name)).collect();
    load_all(&paths, &[])
}

#[test]
fn a_search_is_sorted_and_finds_each_machine_once() {
    let names = [
        "b.fsm",
        "a/Big Boss.fsm",
        "c/type.FSM",
        "U\u{308}bel.fsm",
        "notes.lua",
        "b.fsm~",
        ".#b.fsm",
        ".git/x.fsm",
        "target/CACHEDIR.TAG",
        "target/y.fsm",
    ];
    let project = Project::new(&names.map(|name| (name, SMALLEST)));
    #[cfg(unix)]
    std::os::unix::fs::symlink("..", project.path("a/loop")).unwrap();
    let found = search(&project, &["", "b.fsm", "a/../c"]);
    let modules: Vec<_> = found
        .iter()
        .map(|loaded| loaded.module.as_deref().unwrap())
        .collect();
    assert_eq!(modules, ["übel", "big_boss", "b", "type_"]);
    assert_eq!(accepted(&found[1]).states[0].name.value, "Big Boss");
}

#[test]
fn every_broken_file_is_reported() {
    let typo = SMALLEST.replace("'Idle'", "'Idel'");
    let project = Project::new(&[("a.fsm", "return {"), ("b.fsm", SMALLEST), ("c.fsm", &typo)]);
    let found = search(&project, &[""]);
    let errors: Vec<_> = found.iter().map(|loaded| loaded.reports.len()).collect();
    assert_eq!(errors, [1, 0, 1]);
}

#[test]
fn files_that_cannot_be_modules_are_errors() {
    let names = [
        "2nd.fsm",
        "a/BigBoss.fsm",
        "b/big-boss.fsm",
        "c/bigboss.fsm",
    ];
    let project = Project::new(&names.map(|name| (name, SMALLEST)));
    let found = search(&project, &["", "missing"]);
    let accepted: Vec<_> = found
        .iter()
        .map(|loaded| loaded.machine.is_some())
        .collect();
    assert_eq!(accepted, [false, true, false, false, false]);
    let reports: Vec<_> = found
        .iter()
        .map(|loaded| project.rendered(loaded))
        .collect();
    assert_snapshot!(reports.join("\n"));
}
