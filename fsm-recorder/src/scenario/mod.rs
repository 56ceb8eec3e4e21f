//! A recording as a script for `fsm simulate`.
//!
//! It knows everything by name, so it goes on working as a test when the machine is edited.

mod inputs;
mod lua;

use std::collections::HashMap;

use fsm_chart::Text;
use fsm_table::{Instance, State};

use crate::{Callback, Moment, Step};
use inputs::{Call, catch_up};

/// `moments` are of one version of a machine.
pub(crate) fn write<'a>(moments: impl Iterator<Item = Moment<'a>>, seed: u32) -> String {
    let (mut script, mut last) = (Script::default(), None::<Moment>);
    for moment in moments {
        let agent = match &last {
            Some(last) => last.after().clone(),
            None => script.begin(&moment, seed),
        };
        script.inputs(agent, moment.before());
        script.callbacks(&moment);
        script.step(&moment);
        let was_active = |state| has_started(moment.before()) && moment.before().is_in(state);
        script.expect(moment.after(), |state| !was_active(state));
        last = Some(moment);
    }
    if let Some(last) = last {
        script.line("-- The recording ends here.");
        script.expect(last.after(), |_| true);
    }
    script.text
}

fn has_started(agent: &Instance) -> bool {
    agent.agent().has_started()
}

#[derive(Default)]
struct Script {
    text: String,
    /// If the last line is an `update`: where it starts, its `dt` and its count.
    run: Option<(usize, String, u64)>,
}

impl Script {
    fn line(&mut self, line: &str) {
        self.text.extend([line, "\n"]);
        self.run = None;
    }

    fn call(&mut self, Call { verb, arguments }: Call) {
        self.line(&format!("{verb}({arguments})"));
    }

    /// Returns the agent that a scenario starts with.
    fn begin(&mut self, first: &Moment, seed: u32) -> Instance {
        let definition = first.before().definition();
        let is_update = matches!(first.step(), Step::Update(_) | Step::Settle(_));
        let (name, update) = (
            Text(definition.name()),
            first.update() + u64::from(!is_update),
        );
        self.line(&format!(
            "-- A recording of {name}, from its update {update} on."
        ));
        if seed != 0 {
            self.line(&format!("seed({seed})"));
        }
        Instance::with_seed(definition, seed.into())
    }

    /// Brings `agent` to `goal`.
    fn inputs(&mut self, mut agent: Instance, goal: &Instance) {
        let calls = catch_up(&mut agent, goal);
        if agent == *goal {
            calls.into_iter().for_each(|call| self.call(call));
        } else {
            let json =
                serde_json::to_string(&goal.snapshot()).expect("its maps have names for keys");
            self.line(&format!("restore({})", lua::long_string(&json)));
        }
    }

    fn callbacks(&mut self, moment: &Moment) {
        let (definition, mut runs) = (moment.before().definition(), HashMap::new());
        moment.replay(None, &mut |callback, before, after, request| {
            let run: &mut u32 = runs.entry(callback).or_default();
            *run += 1;
            if before == after && request.is_none() {
                return;
            }
            let [mut agent, goal] =
                [before, after].map(|it| Instance::from_registers(definition, it));
            let mut calls = catch_up(&mut agent, &goal);
            // Nothing comes before this callback, so its writes are as good as inputs.
            if callback == Callback::BeforeUpdate && has_started(moment.before()) {
                return calls.into_iter().for_each(|call| self.call(call));
            }
            calls.extend(request.map(|target| Call {
                verb: "goTo",
                arguments: path(&goal, target),
            }));
            let name = lua::string(&callback.name(definition));
            let nth = if *run > 1 {
                format!(", {run}")
            } else {
                String::new()
            };
            for Call { verb, arguments } in calls {
                self.line(&format!("during({name}{nth}, \"{verb}\", {arguments})"));
            }
        });
    }

    fn step(&mut self, moment: &Moment) {
        let (verb, arguments) = match moment.step() {
            Step::Update(dt) => return self.update(lua::seconds(dt)),
            Step::Settle(dt) => ("settle", lua::seconds(dt)),
            Step::Force(state) => ("force", path(moment.before(), state)),
            Step::Push(state) => ("push", path(moment.before(), state)),
            Step::Pop(state) => ("pop", path(moment.before(), state)),
            Step::Clear => ("clear", String::new()),
            Step::Stop => ("stop", String::new()),
        };
        self.call(Call { verb, arguments });
    }

    fn update(&mut self, dt: String) {
        let same = self.run.take().filter(|(_, other, _)| *other == dt);
        let (start, count) =
            same.map_or((self.text.len(), 1), |(start, _, count)| (start, count + 1));
        self.text.truncate(start);
        match count {
            1 => self.line(&format!("update({dt})")),
            _ => self.line(&format!("update({dt}, {count})")),
        }
        self.run = Some((start, dt, count));
    }

    /// Expects those of the innermost active states that are `wanted`.
    fn expect(&mut self, agent: &Instance, wanted: impl Fn(State) -> bool) {
        let (definition, plan) = (agent.definition(), agent.definition().plan());
        for (state, id) in definition.states().zip(plan.states()) {
            let is_leaf = plan.get(id).end == id.0 + 1;
            if is_leaf && has_started(agent) && agent.is_in(state) && wanted(state) {
                self.line(&format!("expect({})", path(agent, state)));
            }
        }
    }
}

fn path(agent: &Instance, state: State) -> String {
    lua::string(agent.definition().state_name(state).unwrap_or_default())
}
