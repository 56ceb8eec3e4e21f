//! One moment of a run: where the agent is, its values, and why it goes nowhere else.

use std::collections::BTreeMap;
use std::sync::Arc;

use fsm_chart::account::{Fact, Trial, Verdict};
use fsm_chart::{FormulaId, Kind, Scope};
use fsm_recorder::{Change, ChangeKind, Moment, Recording};
use fsm_runtime::internal::{LIBRARY, seconds};
use fsm_table::{Definition, Instance};
use serde::Serialize;
use serde_json::{Value as Json, json};

use super::timeline::Timeline;
use crate::machine::{Likeness, shown};

/// How many changes are listed before the moment, and how many after it.
const HISTORY: usize = 30;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Frame {
    /// The version of the machine that the numbers below belong to.
    #[serde(skip)]
    pub definition: Definition,
    #[serde(skip)]
    pub likeness: Arc<Likeness>,
    update: u64,
    seconds: f64,
    first: u64,
    last: u64,
    /// The entered states.
    states: Vec<Entered>,
    /// The transitions of the latest update that took any.
    taken: Vec<usize>,
    values: Vec<Json>,
    formulas: Vec<Json>,
    trials: Vec<Json>,
    history: Vec<Json>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Entered {
    state: u32,
    is_paused: bool,
    seconds: f32,
}

impl Frame {
    /// `present` is a simulated agent, which may have been given inputs since its last step.
    pub fn of(
        recording: &Recording,
        timeline: &Timeline,
        present: Option<&Instance>,
        wanted: Option<u64>,
    ) -> Option<Self> {
        let (first, last) = timeline.updates().into_inner();
        let update = wanted.unwrap_or(last).clamp(first, last);
        let steps = recording.moments_from(update);
        let steps = Vec::from_iter(steps.take_while(|it| it.update() == update));
        let recorded = steps.last().map(Moment::after);
        let instance = present.filter(|_| update == last).or(recorded)?;
        // What the update found is of interest only while nothing has happened since.
        let step = (steps.first()).filter(|it| it.after() == instance && update > 0);

        let (agent, definition) = (instance.agent(), instance.definition());
        let (plan, likeness) = (agent.plan, timeline.likeness(definition));
        let states = plan.states().filter_map(|state| {
            Some(Entered {
                state: state.0,
                is_paused: !agent.is_in(state),
                seconds: seconds(agent.clock_of(state)?),
            })
        });
        let values = plan.params().map(|(slot, it)| {
            let has_it = step.filter(|_| it.kind == Kind::Trigger);
            let registers = has_it.map_or(agent, |it| it.before().agent()).registers;
            shown(plan, plan.get(slot).ty, registers[slot.index()])
        });
        let formulas = plan.ids().map(|id: FormulaId| {
            let bits = Scope::new(agent, &LIBRARY).value(plan.get(id).value);
            shown(plan, plan.get(id).ty, bits)
        });
        let past = (timeline.changes).partition_point(|it| it.0.update <= update);
        let near = past.saturating_sub(HISTORY)..timeline.changes.len().min(past + HISTORY);
        Some(Self {
            update,
            seconds: timeline.seconds_at(update),
            first,
            last,
            states: states.collect(),
            taken: taken(timeline, past, &likeness),
            values: values.collect(),
            formulas: formulas.collect(),
            trials: trials(instance, step),
            history: timeline
                .changes
                .range(near)
                .map(|it| change(&it.0))
                .collect(),
            definition: definition.clone(),
            likeness,
        })
    }
}

/// Looks among the first `past` changes.
fn taken(timeline: &Timeline, past: usize, likeness: &Likeness) -> Vec<usize> {
    let changes = timeline.changes.range(..past).rev();
    let mut moves = changes.filter(|(it, _)| it.kind != ChangeKind::Reaction && !it.to.is_empty());
    let latest = moves.next();
    let others = moves.take_while(|it| Some(it.0.update) == latest.map(|it| it.0.update));
    let all = latest.into_iter().chain(others);
    let numbered_alike = all.filter(|it| it.1.shape == likeness.shape);
    numbered_alike.filter_map(|it| it.0.entry).collect()
}

/// What `step` made of each entry that it checked, and what the next would make of the others.
fn trials(agent: &Instance, step: Option<&Moment>) -> Vec<Json> {
    let mut trials = BTreeMap::new();
    let mut hear = |fact: Fact, is_past: bool| {
        if let Fact::Tried(it) = fact {
            let rule = it.entry().index();
            let was_taken = |known: &Json| known["isPast"] == true && known["verdict"] == "passes";
            // A `settle` may check a transition again after taking it.
            if !trials.get(&rule).is_some_and(was_taken) {
                trials.insert(rule, trial(it, is_past));
            }
        }
    };
    agent.explain_with(|fact| hear(fact, false));
    step.inspect(|it| it.account(|fact| hear(fact, true)));
    trials.into_values().collect()
}

fn trial(trial: Trial, is_past: bool) -> Json {
    let needs = trial.needs().map(|need| {
        json!({
            "text": need.text(),
            "isMet": need.is_met(),
            "readings": Vec::from_iter(need.readings().map(|it| it.to_string())),
            "progress": need.progress(),
        })
    });
    let (line, entry) = (trial.to_string(), format!("{}: ", trial.entry()));
    json!({
        "rule": trial.entry().index(),
        "isPast": is_past,
        "verdict": match trial.verdict() {
            Verdict::Passes => "passes",
            Verdict::Blocked => "blocked",
            _ => "overruled",
        },
        "reason": line.strip_prefix(&entry),
        "needs": Vec::from_iter(needs),
    })
}

fn change(it: &Change) -> Json {
    json!({
        "update": it.update,
        "seconds": it.seconds,
        "summary": it.summary,
        "details": it.details(),
    })
}
