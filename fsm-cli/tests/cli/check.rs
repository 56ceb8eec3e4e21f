use serde_json::Value;

use crate::project::{BROKEN, Project, UNREACHABLE};

#[test]
fn a_sound_machine_passes() {
    let results = Project::new().run("check . --deny-warnings").results();
    assert_eq!(results, "checked 1 machine: 0 errors, 0 warnings\n");
}

#[test]
fn every_file_is_reported_with_its_place() {
    let project = Project::new()
        .with("a/broken.fsm", BROKEN)
        .with("b/lonely.fsm", UNREACHABLE);
    let run = project.run("check a b guard.fsm");
    assert_eq!(run.code, 1);
    assert_eq!(run.stdout, "checked 3 machines: 1 error, 1 warning\n");
    for place in ["a/broken.fsm:2:18", "b/lonely.fsm:1:49"] {
        assert!(run.stderr.contains(place), "{}", run.stderr);
    }
}

#[test]
fn warnings_fail_only_when_denied() {
    let project = Project::new().with("lonely.fsm", UNREACHABLE);
    assert_eq!(project.run("check lonely.fsm").code, 0);
    assert_eq!(project.run("check lonely.fsm --deny-warnings").code, 1);
}

#[test]
fn only_strict_denies_an_advisory_warning() {
    let beat = "return { initialState = 'A',
        states = { A = { transitions = { { to = 'A', minimumTimeInState = 0.125 } } } } }";
    let project = Project::new()
        .with("beat.fsm", beat)
        .with("lonely.fsm", UNREACHABLE);
    let run = project.run("check beat.fsm --deny-warnings");
    assert!(
        run.code == 0 && run.stderr.contains("[drifting_wait]"),
        "{}",
        run.stderr
    );
    for command in [
        "check beat.fsm",
        "check lonely.fsm",
        "build beat.fsm --out out",
    ] {
        assert_eq!(project.run(&format!("{command} --strict")).code, 1);
    }
}

#[test]
fn json_has_an_object_on_each_line() {
    let project = Project::new()
        .with("broken.fsm", BROKEN)
        .with("lonely.fsm", UNREACHABLE);
    let run = project.run("check broken.fsm lonely.fsm --format json");
    assert_eq!((run.code, &*run.stderr), (1, ""));
    let objects = run
        .stdout
        .lines()
        .map(|line| serde_json::from_str(line).unwrap());
    let objects: Vec<Value> = objects.collect();
    insta::assert_snapshot!(serde_json::to_string_pretty(&objects).unwrap());
}

#[test]
fn finding_no_machine_is_an_error() {
    let errors = Project::new()
        .with("notes/todo.txt", "")
        .run("check notes")
        .errors();
    assert_eq!(errors, "error: there is no .fsm file in `notes`\n");
}
