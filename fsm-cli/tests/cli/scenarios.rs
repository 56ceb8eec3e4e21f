//! What a scenario may say, and what it is told when it may not.

use crate::project::{Project, Run};

fn simulate(machine: &str, scenario: impl AsRef<[u8]>) -> Run {
    let project = Project::new().copying(&format!("tests/cases/{machine}.fsm"));
    project
        .with("s.lua", scenario)
        .run(&format!("simulate {machine}.fsm s.lua --trace"))
}

#[test]
fn all_mistakes_are_reported_before_anything_runs() {
    let scenario = r#"update(1)
set("helth", 1)
set("health", "full")
set("ammo", 2.5)
set("ammo", 1 << 31)
fire("health")
expect("slam")
force("Nowhere")
force(3)
update("1")
update(1, -1)
settle(1, 5)
seed(0.5)
expect(Think)
updte(1)"#;
    insta::assert_snapshot!(simulate("boss", scenario).errors());
}

#[test]
fn a_callback_that_cannot_be_stood_in_for_is_reported() {
    let scenario = r#"update(1)
during("enter Chace", "set", "health", 1)
during("start", "fire", "wasHit")
during("emit shout", "fire", "wasHit")
during("enter Chase", "goTo", "Flee")
during("enter Chase", 0, "fire", "wasHit")
during("enter Chase", "set", "health", "full")
during("enter Chase")
restore({})"#;
    insta::assert_snapshot!(simulate("guard", scenario).errors());
}

#[test]
fn a_snapshot_that_does_not_fit_is_reported_at_its_line() {
    let errors = simulate("guard", "\nrestore('{}')\nupdate(1)").errors();
    assert!(
        errors.starts_with("error: cannot restore this snapshot: "),
        "{errors}"
    );
    assert!(errors.contains("s.lua:2:1"), "{errors}");
}

#[test]
fn a_state_goes_by_any_end_of_its_path_that_is_unique() {
    let trace = simulate(
        "parallel",
        "force('Aim') force('Legs.End') expect('Alive.Legs.End')",
    )
    .results();
    assert!(trace.ends_with("0 enter Alive.Legs.End\n"), "{trace}");
    let errors = simulate("parallel", "force('End')").errors();
    assert!(
        errors.contains("such as `Alive.Legs.End` or `Alive.Arms.End`"),
        "{errors}"
    );
}

#[track_caller]
fn assert_refused(scenario: &str, message: &str) {
    let errors = simulate("guard", scenario).errors();
    assert!(
        errors.contains(message) && errors.contains("s.lua:1:"),
        "{errors}"
    );
}

#[test]
fn a_scenario_cannot_reach_out_or_pass_by_doing_nothing() {
    assert_refused("io.write('hello')", "`io` is not available");
    assert_refused("pcall(fire, 'nothing')", "unknown parameter `nothing`");
    assert_refused("update(1", "not valid Lua");
    assert_refused("update(1, 1e18)", "at most 10 million updates");
    assert_refused("", "this scenario does nothing");
    assert_refused("return { states = {} }", "this scenario does nothing");
}

#[test]
#[ignore = "uses up whole budgets, which takes seconds in a debug build"]
fn an_endless_scenario_is_stopped() {
    assert_refused("while true do end", "still running after 50 million steps");
    assert_refused("while true do pcall(clear) end", "at most 1 million calls");
}

#[test]
fn a_scenario_saved_on_windows_keeps_its_lines() {
    let text = "\u{feff}update(1)\r\n\r\nexpect('Flee')\r\n";
    let utf16: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [text.as_bytes(), &utf16] {
        let run = simulate("guard", bytes);
        assert_eq!(run.stdout, "1 enter Patrol\n");
        assert!(run.stderr.contains("s.lua:3:1"), "{}", run.stderr);
    }
}

#[test]
fn a_machine_in_the_place_of_the_scenario_is_named() {
    let project = Project::new().with("s.lua", "update(1)");
    let errors = project.run("simulate s.lua guard.fsm").errors();
    assert!(errors.contains("`guard.fsm` is a machine"), "{errors}");
}

#[test]
fn scenarios_can_share_code() {
    let project = Project::new()
        .with(
            "tests/hit.lua",
            "return function() fire('wasHit') update(1) end",
        )
        .with("tests/s.lua", "require('hit')() expect('Chase')");
    let trace = project
        .run("simulate guard.fsm tests/s.lua --trace")
        .results();
    assert!(trace.ends_with("1 enter Chase\n"), "{trace}");
}
