use std::fs;

use crate::project::{Project, Run, command, repository};

#[test]
fn every_case_gives_its_trace() {
    let mut cases = 0;
    for directory in ["tests/cases", "tests/cases/generated"].map(repository) {
        for entry in fs::read_dir(&directory).unwrap() {
            let file = entry.unwrap().file_name().into_string().unwrap();
            let Some(name) = file.strip_suffix(".fsm") else {
                continue;
            };
            let line = format!("simulate {name}.fsm {name}.scenario.lua --trace");
            let expected = fs::read_to_string(directory.join(format!("{name}.trace"))).unwrap();
            let trace = Run::of(command(&directory, &line)).results();
            assert_eq!(trace, expected.replace("\r\n", "\n"), "{name}");
            cases += 1;
        }
    }
    assert!(cases >= 41, "{cases}");
}

#[test]
fn timelines_are_as_reviewed() {
    for name in ["boss", "mob", "parallel", "stack"] {
        let line = format!("simulate {name}.fsm {name}.scenario.lua");
        let run = Run::of(command(&repository("tests/cases"), &line));
        assert_eq!(run.code, 0);
        insta::assert_snapshot!(name, run.stdout);
    }
}

#[test]
fn a_failed_expect_gives_its_line_and_the_explanation() {
    let scenario = "\
local function soon(state)
    update(0.5)
    expect(state)
end
fire('was_hit')
soon('Chase')
soon('Patrol')
force('Flee')";
    let run = Project::new()
        .with("s.lua", scenario)
        .run("simulate guard.fsm s.lua --trace");
    assert_eq!(run.code, 1);
    assert_eq!(run.stdout, "1 enter Patrol\n1 exit Patrol\n1 enter Chase\n");
    insta::assert_snapshot!(run.stderr);
}

const COOK: &str = r#"return {
    initialState = "Stir",
    parameters = {
        { name = "order", type = "trigger", carries = "dish" },
        { name = "dish", type = "enum", values = { "Soup", "Fish Pie" } },
        { name = "orders", type = "int", max = 2 },
        { name = "rush", type = "trigger" },
    },
    events = { "sigh", "bell" },
    formulas = { busy = "orders >= 2" },
    reactions = {
        { conditions = "order", set = { orders = "orders + 5", rush = true } },
        { at = 60, emit = "sigh" },
    },
    states = {
        Stir = {
            onEnter = { emit = "bell" },
            reactions = { { conditions = "rush and orders > 1", emit = "sigh" } },
            onExit = { set = { orders = 0 }, emit = "sigh" },
            transitions = { { to = "Bake", conditions = "busy and dish == FishPie" } },
        },
        Bake = { onEnter = { set = { dish = "Soup" }, emit = "bell" } },
    },
}"#;

fn cook(scenario: &str) -> Run {
    let project = Project::new().with("cook.fsm", COOK);
    project
        .with("s.lua", scenario)
        .run("simulate cook.fsm s.lua")
}

#[test]
fn the_timeline_tells_of_reactions_writes_and_events() {
    let scenario = "fire('order', 'Fish Pie') update(1) expectThat('not busy') force('Stir')";
    insta::assert_snapshot!(cook(scenario).results());
}

#[test]
fn a_failed_expect_that_gives_the_values_that_it_read() {
    let run = cook("expectThat('dish == Soup')\nexpectThat('busy or dish > Soup or orders < 0')");
    insta::assert_snapshot!(run.errors());
}

#[test]
fn a_scenario_may_have_more_expectations_than_a_machine_has_formulas() {
    let run = cook("for i = 1, 2000 do expectThat('orders < ' .. i) end");
    assert!(run.results().contains("2000 expectations held"));
}

#[test]
fn forcing_an_agent_that_has_not_started_is_two_changes() {
    let project = Project::new().with("s.lua", "force('Flee')");
    let timeline = project.run("simulate guard.fsm s.lua").results();
    let changes = "start in Patrol\n     0    0.00 s  force Flee (s.lua:1)\n";
    assert!(timeline.contains(changes), "{timeline}");
}

#[test]
fn the_seed_decides_the_draws() {
    let trace = |seed: &str| {
        let project = Project::new()
            .copying("tests/machines/dice.fsm")
            .with("s.lua", format!("{seed} update(1, 60)"));
        project.run("simulate dice.fsm s.lua --trace").results()
    };
    assert_eq!(trace(""), trace("seed(0)"));
    // An `f64` cannot tell these two apart.
    assert_ne!(trace("seed(1 << 60)"), trace("seed((1 << 60) + 1)"));
}
