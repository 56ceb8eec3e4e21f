//! What the conformance cases do not cover, through the public API.

mod chance;
mod computing;
mod crowds;
mod debugging;
mod definitions;
mod fixtures;
mod footprint;
mod golden;
mod inputs;
mod large_crowds;
mod odds;
mod patches;
mod save_formats;
mod saves;
mod steps;
mod waits;

use std::path::Path;

use fsm_runtime::{Notice, Observer, StateMachine};
use fsm_table::Definition;

fsm_runtime::include_fsm!(boss);
fsm_runtime::include_fsm!(door);
fsm_runtime::include_fsm!(guard);
fsm_runtime::include_fsm!(mob);
fsm_runtime::include_fsm!(sentry);

fn compile(file: &fsm_lua::Loaded) -> Definition {
    let output = fsm_build::output::Output::of(file).expect("the machine is valid");
    Definition::load(&output.definition()).unwrap()
}

/// The definition of a machine with these keys.
fn definition(keys: &str) -> Definition {
    let source = format!("return {{ {keys} }}");
    compile(&fsm_lua::load_source(
        Path::new("test.fsm"),
        source.as_bytes(),
        &[],
    ))
}

/// The callbacks that `step` runs, such as `+Chase` for an enter.
fn callbacks<M: StateMachine>(step: impl FnOnce(&mut Observer<M>)) -> String {
    let mut calls = Vec::new();
    step(&mut Observer::new(&mut |notice| match notice {
        Notice::Enter(state) => calls.push(format!("+{state:?}")),
        Notice::Exit(state) => calls.push(format!("-{state:?}")),
        Notice::Pause(state) => calls.push(format!("pause {state:?}")),
        Notice::Resume(state) => calls.push(format!("resume {state:?}")),
        Notice::Transition(_) => calls.push("transition".to_owned()),
        _ => {}
    }));
    calls.join(", ")
}
