//! The `Behavior` trait, and the code that calls it.

use fsm_chart::StateId;

use super::text::{code, each};
use super::{Declaration, Emitter};
use crate::names;

/// The callbacks about a change of state, and when each runs.
const CHANGES: [(&str, &str); 4] = [
    ("enter", "is entered"),
    ("exit", "is exited"),
    ("pause", "is paused"),
    ("resume", "is resumed"),
];

impl Emitter<'_> {
    pub(super) fn behavior(&self) -> String {
        let per_state = each(self.plan.states(), |state| {
            let shown = code(self.plan.state_name(state));
            let method =
                |verb: &str| self.declare(Declaration::State(state), &self.callback(verb, state));
            let changes = each(CHANGES, |(verb, when)| {
                format!(
                    "/// Runs when {shown} {when}.\nfn {}(&mut self, _cx: &mut Context<'_>) {{}}\n",
                    method(verb)
                )
            });
            format!(
                "\n{changes}/// Runs on each update while {shown} is active.
                #[inline(always)]
                fn {}(&mut self, _cx: &mut UpdateContext<'_>, _dt: f32) {{}}\n",
                method("update")
            )
        });
        format!(
            "/// What an agent does in each state. Every method has a default that does nothing.
            pub trait Behavior {{
                // The callbacks for any state, such as `enter`, `transition` and `emit`.
                runtime::callbacks! {{}}
                {per_state}}}\n"
        )
    }

    /// A function for each callback about a change of state.
    pub(super) fn dispatch(&self) -> String {
        let functions = CHANGES.map(|(verb, _)| {
            let arms = self.arms(self.plan.states(), verb, "cx");
            format!(
                "#[inline]
                fn on_{verb}<B: Behavior + ?Sized>(agent: &mut Machine, state: State, clock: Clock, behavior: &mut B) {{
                    let cx = &mut Context {{ agent, clock }};
                    behavior.{verb}(state, cx);
                    match state {{\n{arms}}}
                }}\n"
            )
        });
        functions.join("\n")
    }

    /// The update callbacks of `state`, which is one of `among`. They run on every update and are
    /// inlined, so a `match` over all states at each level would take rustc quadratic time.
    pub(super) fn update_callbacks(&self, state: &str, among: &[StateId], clock: &str) -> String {
        let arms = self.arms(among.iter().copied(), "update", "cx, dt");
        let own = match among {
            [only] => format!("behavior.{}(cx, dt);", self.callback("update", *only)),
            _ if among.len() + 1 == self.variants.len() => format!("match {state} {{\n{arms}}}"),
            _ => format!("match {state} {{\n{arms}_ => {{}}\n}}"),
        };
        format!(
            "let cx = &mut UpdateContext::new({clock}, agent, {state}, requests);
            behavior.update({state}, cx, dt);
            {own}"
        )
    }

    fn arms(&self, states: impl Iterator<Item = StateId>, verb: &str, arguments: &str) -> String {
        each(states, |it| {
            format!(
                "{} => behavior.{}({arguments}),\n",
                self.state(it),
                self.callback(verb, it)
            )
        })
    }

    /// A method such as `enter_chase`.
    pub(super) fn callback(&self, verb: &str, state: StateId) -> String {
        format!("{verb}_{}", names::snake(self.plan.state_name(state)))
    }
}
