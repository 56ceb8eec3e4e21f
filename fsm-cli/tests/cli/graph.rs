use crate::project::{BROKEN, Project};

#[test]
fn diagrams_are_as_reviewed() {
    for name in ["everything", "computing", "odd_names"] {
        let project = Project::new().copying(&format!("fsm-cli/tests/machines/{name}.fsm"));
        for format in ["dot", "mermaid"] {
            let source = project
                .run(&format!("graph {name}.fsm --format {format}"))
                .results();
            insta::assert_snapshot!(format!("{name}_{format}"), source);
        }
    }
}

fn mermaid_of(transitions: &str) -> String {
    let machine = format!(
        "return {{ initialState = 'A', states = {{ A = {{ transitions = {{ {transitions} }} }}, B = {{}} }} }}"
    );
    Project::new()
        .with("a.fsm", machine)
        .run("graph a.fsm --format mermaid")
        .stdout
}

#[test]
fn extreme_weights_give_honest_chances() {
    let even = mermaid_of("{ to = { A = 1e308, B = 1e308 } }");
    assert_eq!(even.matches(" : 50#37;\n").count(), 2, "{even}");
    let skewed = mermaid_of("{ to = { A = 1, B = 1e9 } }");
    assert!(
        skewed.contains("s1 : #lt; 0.1#37;") && skewed.contains("s2 : #gt; 99.9#37;"),
        "{skewed}"
    );
}

#[test]
fn a_second_loop_goes_by_way_of_a_mark() {
    let source = mermaid_of("{ to = 'A', once = true }, { to = 'A', cooldown = 1 }");
    let arrows = "s1 --> s1 : [1] once\n    s1 --> s0_0 : [2] cooldown 1 s\n    s0_0 --> s1\n";
    assert!(source.contains(arrows), "{source}");
}

#[test]
fn a_broken_machine_gives_no_diagram() {
    let errors = Project::new()
        .with("a.fsm", BROKEN)
        .run("graph a.fsm")
        .errors();
    assert!(errors.contains("a.fsm:2:18"), "{errors}");
}

#[test]
fn the_pops_of_a_state_share_one_mark() {
    let machine = "return { initialState = 'A', states = {
        A = { transitions = { { push = 'B', once = true } } },
        B = { transitions = { { pop = true, once = true }, { pop = true } } },
    } }";
    let project = Project::new().with("a.fsm", machine);
    let source = project.run("graph a.fsm --format mermaid").stdout;
    assert_eq!(source.matches("state \"pop B\"").count(), 1, "{source}");
    assert_eq!(source.matches("s2 --> s0_0").count(), 2, "{source}");
}

#[test]
fn the_picture_in_the_docs_is_current() {
    let svg = Project::new().run("graph guard.fsm --format svg").results();
    let committed = include_str!("../../../docs/images/guard.svg");
    assert!(
        svg.lines().eq(committed.lines()),
        "run `fsm graph examples/machines/guard.fsm --format svg > docs/images/guard.svg`"
    );
}

#[test]
fn root_and_depth_trim_every_format() {
    let project = Project::new().copying("fsm-cli/tests/machines/everything.fsm");
    for format in ["dot", "mermaid", "svg"] {
        let shown = |options: &str| {
            let line = format!("graph everything.fsm --format {format} {options}");
            let source = project.run(&line).results();
            let names = ["Wander", "Body", "Toss", "Hurt", "states inside"];
            names.map(|name| source.contains(name))
        };
        assert_eq!(shown(""), [true, true, true, true, false]);
        assert_eq!(shown("--root Body"), [false, true, true, false, false]);
        assert_eq!(shown("--depth 1")[1..], [false, false, true, true]);
        let both = shown("--root Asleep --depth 1");
        assert_eq!(both, [false, true, false, false, true]);
    }
    for (name, options) in [("rooted", "--root Asleep"), ("folded", "--depth 1")] {
        let line = format!("graph everything.fsm --format mermaid {options}");
        insta::assert_snapshot!(name, project.run(&line).results());
    }
}

#[test]
fn a_root_must_name_one_state() {
    let project = Project::new().copying("fsm-cli/tests/machines/everything.fsm");
    let errors = |root| {
        let line = format!("graph everything.fsm --root {root}");
        project.run(&line).errors()
    };
    assert!(errors("Awak").contains("did you mean `Awake`?"));
    assert!(errors("Still").contains("`Asleep.Body.Still` or `Asleep.Mind.Still`"));
    assert_eq!(project.run("graph everything.fsm --depth 0").code, 2);
}
