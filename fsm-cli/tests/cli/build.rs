use std::collections::BTreeMap;
use std::fs;
use std::path::PathBuf;

use fsm_table::{Definition, Instance};

use crate::project::{BROKEN, Project, UNREACHABLE};

/// Everything in `out`, hidden files included.
fn output(project: &Project) -> BTreeMap<PathBuf, Option<Vec<u8>>> {
    let paths = fs::read_dir(project.path("out"))
        .unwrap()
        .map(|entry| entry.unwrap().path());
    paths
        .map(|path| (path.clone(), fs::read(path).ok()))
        .collect()
}

#[test]
fn a_binary_definition_loads_and_runs() {
    let project = Project::new();
    let results = project.run("build . --out new/deep").results();
    assert_eq!(results.replace('\\', "/"), "wrote new/deep/guard.fsmb\n");
    let guard = Definition::load(&fs::read(project.path("new/deep/guard.fsmb")).unwrap()).unwrap();
    let mut agent = Instance::new(&guard);
    agent.send("wasHit");
    agent.update(0.1, &mut ());
    assert_eq!(guard.state_name(agent.state()), Some("Chase"));
}

#[test]
fn rust_source_needs_no_build_script() {
    let project = Project::new();
    project
        .run("build guard.fsm --out out --format rust")
        .results();
    let source = fs::read_to_string(project.path("out/guard.rs")).unwrap();
    assert!(source.contains("pub mod guard {"));
    assert!(!source.contains("OUT_DIR") && !source.contains("include!"));
}

#[test]
fn only_what_has_changed_is_written() {
    let project = Project::new();
    let line = "build guard.fsm --out out --format rust";
    project.run(line).results();
    assert_eq!(project.run(line).results(), "");
    let project = project.with("guard.fsm", UNREACHABLE);
    assert!(project.run(line).stdout.ends_with("guard.rs\n"));
}

#[test]
fn a_failed_run_leaves_earlier_output_intact() {
    // Each failure is about a machine that comes after the edited guard.
    let failures = [
        ("zombie.fsm", BROKEN, "zombie.fsm:2:18"),
        ("out/zombie.rs/inside", "", "cannot write"),
        (
            "out/zombie.rs",
            "fn by_hand() {}",
            "it is not a generated file",
        ),
    ];
    for (name, contents, cause) in failures {
        let (project, line) = (Project::new(), "build . --out out --format rust");
        project.run(line).results();
        let project = project
            .with("guard.fsm", UNREACHABLE)
            .with("zombie.fsm", UNREACHABLE)
            .with(name, contents);
        let before = output(&project);
        let errors = project.run(line).errors();
        assert!(errors.contains(cause), "{errors}");
        assert_eq!(output(&project), before);
    }
}

#[test]
fn a_denied_warning_writes_nothing() {
    let project = Project::new().with("lonely.fsm", UNREACHABLE);
    project.run("build . --out out --deny-warnings").errors();
    assert!(!project.path("out").exists());
}
