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

    pub(super) fn dispatch(&self) -> String {
        let arms = |verb: &str, arguments: &str| {
            each(self.plan.states(), |it| {
                format!(
                    "{} => behavior.{}({arguments}),\n",
                    self.state(it),
                    self.callback(verb, it)
                )
            })
        };
        let inputs = "<B: Behavior + ?Sized>(agent: &mut Machine, state: State, clock: Clock";
        let changes = each(CHANGES, |(verb, _)| {
            format!(
                "#[inline]
                fn on_{verb}{inputs}, behavior: &mut B) {{
                    let cx = &mut Context {{ agent, clock }};
                    behavior.{verb}(state, cx);
                    match state {{\n{}}}
                }}\n\n",
                arms(verb, "cx")
            )
        });
        format!(
            "{changes}#[inline(always)]
            fn on_update{inputs}, dt: f32, requests: &mut Requests, behavior: &mut B) {{
                let cx = &mut UpdateContext {{ context: Context {{ agent, clock }}, state, requests }};
                behavior.update(state, cx, dt);
                match state {{\n{}}}
            }}\n",
            arms("update", "cx, dt")
        )
    }

    /// A method such as `enter_chase`.
    fn callback(&self, verb: &str, state: StateId) -> String {
        format!("{verb}_{}", names::snake(self.plan.state_name(state)))
    }
}
