//! Exit codes and streams, whatever the subcommand.

use std::io;

use crate::project::{Project, Run, command};

#[test]
fn wrong_usage_exits_with_two() {
    let project = Project::new();
    for line in [
        "",
        "draw",
        "check",
        "graph guard.fsm --format png",
        "build guard.fsm",
        "simulate guard.fsm",
    ] {
        let run = project.run(line);
        assert_eq!((run.code, &*run.stdout), (2, ""), "{line}");
    }
}

#[test]
fn a_missing_file_is_an_error_in_the_input() {
    let project = Project::new();
    for line in [
        "check gone",
        "graph gone",
        "build gone --out out",
        "simulate gone guard.fsm",
        "simulate guard.fsm gone",
    ] {
        let run = project.run(line);
        assert_eq!(run.code, 1, "{line}");
        assert!(
            run.stderr.contains("cannot read `gone`: it does not exist"),
            "{run:?}"
        );
    }
}

#[test]
fn a_closed_pipe_does_not_change_the_verdict() {
    let busy = "for i = 1, 500 do force('Chase') force('Patrol') end";
    let project = Project::new()
        .with("good.lua", busy)
        .with("bad.lua", format!("{busy} expect('Flee')"));
    let lines = [
        ("graph guard.fsm", 0),
        ("check gone", 1),
        ("simulate guard.fsm good.lua", 0),
        ("simulate guard.fsm bad.lua", 1),
    ];
    for (line, code) in lines {
        let (reader, writer) = io::pipe().unwrap();
        drop(reader);
        let mut command = command(&project.path(""), line);
        command.stdout(writer.try_clone().unwrap()).stderr(writer);
        assert_eq!(Run::of(command).code, code, "{line}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_is_an_error() {
    let project = Project::new();
    let mut command = command(&project.path(""), "graph guard.fsm");
    command.stdout(
        std::fs::File::options()
            .write(true)
            .open("/dev/full")
            .unwrap(),
    );
    let errors = Run::of(command).errors();
    assert!(
        errors.starts_with("error: cannot write to standard output"),
        "{errors}"
    );
}
