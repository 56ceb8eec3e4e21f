//! Requests about breakpoints.

use fsm_link::wire::{BreakpointId, Test};
use serde_json::{Value as Json, json};

use crate::breakpoints::Breakpoint;
use crate::studio::Studio;
use crate::{Answer, lock};

pub fn list(studio: &Studio, key: Option<&str>) -> Json {
    let machine = key.and_then(|it| studio.machine(it).ok());
    let plan = machine.as_ref().and_then(|it| it.definition.as_ref());
    let (plan, breakpoints) = (plan.map(|it| it.plan()), lock(&studio.breakpoints));
    let list = breakpoints.list.iter().map(|(id, breakpoint)| {
        let mut row = json!({ "id": id, "breakpoint": breakpoint });
        let plan = plan.filter(|it| it.name() == breakpoint.machine);
        match plan.map(|it| breakpoint.on.test(it)) {
            Some(Ok(Test::Enters(state))) => row["state"] = state.into(),
            Some(Ok(Test::Takes(rule))) => row["rule"] = rule.into(),
            Some(Err(problem)) => row["problem"] = problem.into(),
            Some(Ok(Test::Holds(..))) | None => {}
        }
        row
    });
    json!({ "list": Vec::from_iter(list), "trouble": breakpoints.trouble })
}

pub fn put(studio: &Studio, breakpoint: Breakpoint, key: Option<&str>) -> Answer<()> {
    if let Some(key) = key {
        breakpoint
            .on
            .test(studio.machine(key)?.runnable()?.plan())?;
    }
    let (games, mut breakpoints) = (lock(&studio.games), lock(&studio.breakpoints));
    breakpoints.put(breakpoint)?;
    games.arm(&breakpoints);
    Ok(())
}

pub fn remove(studio: &Studio, id: BreakpointId) {
    let (games, mut breakpoints) = (lock(&studio.games), lock(&studio.breakpoints));
    breakpoints.remove(id);
    games.arm(&breakpoints);
}
