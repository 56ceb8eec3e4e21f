//! `fsm test`. The crate `fsm-test` has the tests of what it finds.

use serde_json::Value;

use crate::project::Project;

const GOOD: &str = r#"
test("Chases when hit", function() fire("wasHit") update(1) expect("Chase") end)
prove("can attack", { canReach = "inState(Attack)" })
"#;

const BAD: &str = r#"
test("stays calm", function() fire("wasHit") update(1/60, 3) expect("Patrol") end)
prove("never flees", { never = "inState(Flee)" })
prove("forgets", { whenever = "wasHit", leadsTo = "inState(Patrol)", within = 5 })
prove("gets no sense", { never = "inState(Flee)", assume = "health < 1 and health > 2" })
"#;

fn project(tests: &str) -> Project {
    Project::new().with("guard.test.lua", tests)
}

#[test]
fn a_directory_a_machine_and_a_test_file_all_name_the_same_tests() {
    let project = project(GOOD);
    for path in [
        ".",
        "guard.fsm",
        "guard.test.lua",
        "guard.fsm guard.test.lua",
    ] {
        let results = project.run(&format!("test {path}")).results();
        assert!(
            results.ends_with("\n1 passed, 1 proved; coverage 30%\n"),
            "{results}"
        );
    }
}

#[test]
fn every_failure_is_shown() {
    let run = project(&format!("{BAD}{GOOD}")).run("test guard.fsm");
    assert_eq!(
        (run.code, &*run.stderr),
        (1, "error: 4 of 6 did not hold\n")
    );
    insta::assert_snapshot!(run.stdout);
}

#[test]
fn json_has_a_line_for_each_case_with_a_scenario_that_simulate_runs() {
    let project = project(&format!("{BAD}{GOOD}"));
    let run = project.run("test . --format json");
    assert_eq!(run.code, 1);
    let found = run.stdout.lines().map(|line| {
        let case: Value = serde_json::from_str(line).unwrap();
        let replay = case["scenario"].as_str().map(|scenario| {
            std::fs::write(project.path("way.lua"), scenario).unwrap();
            project.run("simulate guard.fsm way.lua").code
        });
        format!("{} {} {replay:?}", case["name"], case["verdict"])
    });
    assert_eq!(
        Vec::from_iter(found),
        [
            r#""stays calm" "failed" Some(1)"#,
            r#""never flees" "refuted" Some(0)"#,
            r#""forgets" "refuted" Some(0)"#,
            r#""gets no sense" "failed" None"#,
            r#""Chases when hit" "passed" None"#,
            r#""can attack" "proved" Some(0)"#,
        ]
    );
}

#[test]
fn a_filter_picks_by_name_and_must_pick_something() {
    let project = project(&format!("{BAD}{GOOD}"));
    assert!(
        project
            .run("test . --filter chases")
            .results()
            .contains("\n1 passed;")
    );
    assert_eq!(
        project.run("test . --filter sleeps").errors(),
        "error: no test or proof in `.` has `sleeps` in its name\n"
    );
}

#[test]
fn too_little_coverage_and_an_unknown_fail_the_run() {
    let project = project(GOOD);
    project.run("test . --min-coverage 30").results();
    let run = project.run("test . --min-coverage 31");
    assert_eq!(
        (run.code, &*run.stderr),
        (1, "error: coverage is 30%, below 31%\n")
    );
    assert_eq!(project.run("test . --min-coverage 101").code, 2);
    let run = project.run("test . --max-steps 1");
    assert!(
        run.code == 1 && run.stdout.contains("UNKNOWN  can attack"),
        "{run:?}"
    );
}

#[test]
fn finding_no_test_is_an_error() {
    let project = Project::new();
    assert_eq!(
        project.run("test .").errors(),
        "error: there is no NAME.test.lua file in `.`\n"
    );
    assert!(
        project
            .run("test guard.fsm")
            .errors()
            .contains("guard.test.lua")
    );
    let project = project.with("gaurd.test.lua", GOOD);
    assert!(
        project
            .run("test .")
            .errors()
            .contains("gaurd.fsm` to test")
    );
}

#[test]
fn a_file_with_an_error_does_not_stop_the_others() {
    let project = project(GOOD)
        .with("a.fsm", crate::project::BROKEN)
        .with("a.test.lua", GOOD);
    let run = project.with("b.test.lua", GOOD).run("test .");
    assert!(
        run.code == 1 && run.stdout.contains("1 passed, 1 proved"),
        "{run:?}"
    );
    assert!(
        run.stderr.contains("Idel") && run.stderr.contains("b.fsm"),
        "{run:?}"
    );
}
