//! `fsm replay`, on a recording that is made as a game would.

use fsm_recorder::Recorder;
use fsm_table::{Behavior, Context, Definition, Instance, Param, Transition};

use crate::project::Project;

/// Is wounded by whatever makes it change state.
struct Frail(Param);

impl Behavior for Frail {
    fn transition(&mut self, _: Transition, cx: &mut Context) {
        cx.set(self.0, 5.0).unwrap();
    }
}

/// A project with the guard, and two seconds of its play in `guard.fsmrec`.
fn recorded() -> Project {
    let project = Project::new();
    assert_eq!(project.run("build guard.fsm --out .").code, 0);
    let guard = Definition::load(&std::fs::read(project.path("guard.fsmb")).unwrap()).unwrap();
    let (mut agent, mut recorder) = (Instance::new(&guard), Recorder::new());
    let body = &mut Frail(guard.param("health").unwrap());
    for update in 1..=120 {
        if update % 45 == 0 {
            agent.send("wasHit");
        }
        recorder.update(&mut agent, 1.0 / 60.0, body);
    }
    project.with("guard.fsmrec", recorder.recording().to_bytes())
}

#[test]
fn a_recording_shows_its_changes_and_any_update_without_the_machine() {
    let project = recorded();
    for file in ["guard.fsm", "guard.fsmb"] {
        std::fs::remove_file(project.path(file)).unwrap();
    }
    let shown =
        ["", "--at 46"].map(|it| project.run(&format!("replay guard.fsmrec {it}")).results());
    insta::assert_snapshot!(shown.join("\n"));
}

#[test]
fn its_scenario_passes_until_the_machine_behaves_otherwise() {
    let project = recorded();
    let scenario = project.run("replay guard.fsmrec --scenario").results();
    let project = project.with("bug.lua", scenario);
    let results = project.run("simulate guard.fsm bug.lua").results();
    assert!(
        results.contains("guard is in Flee after update 120 (2.00 s)"),
        "{results}"
    );

    let text = std::fs::read_to_string(project.path("guard.fsm")).unwrap();
    let braver = project.with("guard.fsm", text.replace("health < 20", "health < 2"));
    let run = braver.run("simulate guard.fsm bug.lua");
    assert_eq!(run.code, 1);
    assert!(
        run.stderr
            .starts_with("error: expected `Flee` to be active after update 46"),
        "{run:?}"
    );
}

#[test]
fn what_cannot_be_shown_gets_an_error() {
    let project = recorded();
    let bytes = std::fs::read(project.path("guard.fsmrec")).unwrap();
    let project = project.with("half.fsmrec", &bytes[..bytes.len() / 2]);
    let errors = ["half.fsmrec", "guard.fsm", "guard.fsmrec --at 121"]
        .map(|it| project.run(&format!("replay {it}")).errors());
    assert_eq!(
        errors,
        [
            "error: cannot open `half.fsmrec`: the recording is cut short\n",
            "error: cannot open `guard.fsm`: not a recording; `Recording::to_bytes` makes one\n",
            "error: there is no update 121: the recording holds 120 updates, from 1 to 120\n",
        ]
    );
    assert!(
        project
            .run("replay absent")
            .errors()
            .starts_with("error: cannot open `absent`: ")
    );
}
