//! A scenario's calls become typed steps.

use fsm_compiler::model::{Constant, Machine, ParameterId};
use fsm_lua::Report;
use fsm_lua::scenario::{Command, Scenario};

use crate::support::{Project, accepted, computing, sample};

fn machine() -> Machine {
    accepted(&sample(computing(
        "formulas = { low = 'few and seen', few = 'ammo < 2' },",
    )))
    .clone()
}

fn commands(script: &str) -> Result<Vec<Command>, Vec<Report>> {
    let project = Project::new(&[("test.lua", script)]);
    let scenario = Scenario::load(&project.path("test.lua"), &machine())?;
    Ok(scenario
        .steps
        .into_iter()
        .map(|step| step.command)
        .collect())
}

#[test]
fn values_take_the_type_of_their_parameter() {
    assert_eq!(
        commands("set('phase', 'worn out') set('stun', 2) fire('noise', 3) fire('noise')").unwrap(),
        [
            Command::Set(ParameterId(4), Constant::Enum(2)),
            Command::Set(ParameterId(6), Constant::Float(2.0)),
            Command::FireWith(ParameterId(8), Constant::Float(3.0)),
            Command::Fire(ParameterId(8)),
        ]
    );
}

#[test]
fn a_condition_can_name_all_that_the_machine_can() {
    let commands =
        commands("expectThat('low and time == Night and not hit and inState(Aim)')").unwrap();
    let [Command::ExpectThat(condition)] = &commands[..] else {
        panic!("{commands:?}")
    };
    assert_eq!(
        machine().expr_text(condition),
        "low and time == Night and not hit and inState(Combat.Aim)"
    );
}

#[test]
fn mistakes_are_reported_at_their_columns() {
    let script = [
        "expectThat('seen and helth > 1 and sen')",
        "expectThat('ammo')",
        "expectThat('random(0, 1) < 1')",
        "expectThat(true)",
        "set('phase', 'Angy')",
        "set('phase', 1)",
        "fire('hit', 1)",
        "fire('noise', true)",
    ];
    let reports = commands(&script.join("\n")).unwrap_err();
    let found: Vec<_> = reports
        .iter()
        .map(|it| (it.place.line, it.place.column, it.message.as_str()))
        .collect();
    assert_eq!(
        found,
        [
            (1, 22, "unknown parameter or formula `helth`"),
            (1, 36, "unknown parameter or formula `sen`"),
            (2, 13, "expected a bool, but `ammo` is an int"),
            (3, 13, "`random` can only be used in `set` and in waits"),
            (
                4,
                1,
                "a condition is an expression in quotes, but this is `true`"
            ),
            (5, 1, "unknown value `Angy`"),
            (
                6,
                1,
                "`phase` takes one of its values, in quotes, but this is 1"
            ),
            (7, 1, "`hit` carries no value"),
            (8, 1, "`health` takes a number, but this is `true`"),
        ]
    );
}
