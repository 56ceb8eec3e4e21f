//! The plan's routines, as private functions.
//!
//! They are not methods, since a game may have given `Machine` methods of its own.

use fsm_chart::{Entries, FormulaId, Job, RoutineId, Slot, StateId};

use super::Emitter;
use super::expressions::Setting;
use super::statements::logging;
use super::text::{code, each, mentions, parameter};
use crate::names;

/// What a routine takes after the agent.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Input {
    State,
    Value(Slot),
    Transition,
    TransitionMut,
    Ticks,
    Dt,
    Requests,
    Step,
    Behavior,
}

impl Input {
    fn of(job: Job) -> Vec<Self> {
        use Input::{Behavior, Dt, Requests, State, Step, Ticks, Transition, TransitionMut, Value};
        match job {
            Job::ClearTriggers | Job::Clamp => vec![],
            Job::Tick => vec![Ticks],
            Job::Write(slot) | Job::Carry(slot) => vec![Value(slot)],
            Job::Choose | Job::Advance | Job::Notice | Job::Rank => vec![Step],
            Job::Claim => vec![Transition],
            Job::Commit => vec![TransitionMut, Step],
            Job::Take => vec![TransitionMut, Step, Behavior],
            Job::Run => vec![Dt, Requests, Behavior],
            Job::RunPaused => vec![State, Dt, Behavior],
            Job::Enter | Job::Recall | Job::Force | Job::Push | Job::Pop => {
                vec![State, Step, Behavior]
            }
            Job::React
            | Job::Round
            | Job::Start
            | Job::Exit
            | Job::Pause
            | Job::Resume
            | Job::ClearPaused
            | Job::Stop => vec![Step, Behavior],
        }
    }

    fn name(self) -> &'static str {
        match self {
            Self::State => "state",
            Self::Value(_) => "value",
            Self::Transition | Self::TransitionMut => "transition",
            Self::Ticks => "ticks",
            Self::Dt => "dt",
            Self::Requests => "requests",
            Self::Step => "step",
            Self::Behavior => "behavior",
        }
    }
}

impl Emitter<'_> {
    /// The routines that say when the machine changes, and then all others.
    pub(super) fn routines(&self) -> (String, String) {
        let Entries {
            start,
            tick,
            round,
            clear_triggers,
            run,
            force,
            push,
            pop,
            clear_paused,
            stop,
            clamp,
        } = self.summary.entries;
        let entries = [
            start,
            tick,
            round,
            clear_triggers,
            run,
            force,
            push,
            pop,
            clear_paused,
            stop,
            clamp,
        ];
        self.called.borrow_mut().extend(entries);
        // A routine comes after those that it calls.
        let called = self
            .plan
            .ids()
            .rev()
            .filter(|id| self.called.borrow().contains(id));
        let mut printed: Vec<_> = called
            .map(|id| (self.plan.get(id), self.routine(id)))
            .collect();
        printed.sort_by_key(|(routine, _)| (routine.job, routine.within));
        let (first, rest) =
            printed.split_at(printed.partition_point(|(it, _)| it.job <= Job::React));
        let formulas = self.plan.ids().map(|id| self.formula(id));
        let texts = |list: &[(_, String)]| {
            list.iter()
                .map(|(_, text)| text.clone())
                .collect::<Vec<_>>()
        };
        (
            texts(first)
                .into_iter()
                .chain(formulas)
                .collect::<Vec<_>>()
                .join("\n"),
            texts(rest).join("\n"),
        )
    }

    /// A call of `routine` from another, which has the same names for what they share.
    pub(super) fn call(&self, routine: RoutineId, argument: Option<String>) -> String {
        self.call_on("agent", routine, argument)
    }

    pub(super) fn call_on(
        &self,
        agent: &str,
        routine: RoutineId,
        argument: Option<String>,
    ) -> String {
        self.called.borrow_mut().insert(routine);
        let arguments = each(Input::of(self.plan.get(routine).job), |input| {
            match (input, &argument) {
                (Input::State | Input::Value(_), Some(argument)) => format!(", {argument}"),
                _ => format!(", {}", input.name()),
            }
        });
        format!("{}({agent}{arguments})", self.routine_name(routine))
    }

    fn routine(&self, id: RoutineId) -> String {
        let routine = self.plan.get(id);
        let (job, inputs) = (routine.job, Input::of(routine.job));
        let lines = self.body(
            routine,
            if job == Job::Tick {
                Setting::Tick
            } else {
                Setting::Routine
            },
        );
        let (mut body, mut output) = (lines.text, "");
        match job {
            Job::Choose | Job::Push | Job::Pop => {
                output = " -> bool";
                body += if lines.returns { "" } else { "false\n" };
            }
            Job::Claim => {
                output = " -> rt::Claim";
                body = format!("let mut claimed = rt::Claim::NONE;\n{body}claimed\n");
            }
            Job::Take if mentions(&body, "source_clock") => {
                body = format!(
                    "let source_clock = clock_of(agent, transition.source).unwrap_or(0);\n{body}"
                );
            }
            Job::Round => body = format!("{}\n{body}", logging("log_round(agent")),
            _ => {}
        }
        // Without the `debug` feature, the log is not there to use these.
        let is_used = |line: &str| line.contains("behavior") && !line.contains("if_debug!");
        if matches!(job, Job::React | Job::Round) && !body.lines().any(is_used) {
            body = format!("let _ = (&agent, &step, &behavior);\n{body}");
        }
        let agent = if matches!(job, Job::Choose | Job::Claim | Job::Rank) {
            "&Machine"
        } else {
            "&mut Machine"
        };
        let parameters = each(&inputs, |&input| {
            format!(
                ", {}",
                parameter(input.name(), &self.input_type(job, input), &body)
            )
        });
        let generics = if inputs.contains(&Input::Behavior) {
            "<B: Behavior + ?Sized>"
        } else {
            ""
        };
        let qualifiers = match (job, routine.within) {
            (Job::Write(_) | Job::Carry(_), _) => "#[inline]\nconst ",
            (
                Job::Tick | Job::ClearTriggers | Job::Run | Job::Round | Job::Clamp,
                StateId::ROOT,
            ) => "#[inline(always)]\n",
            _ => "#[inline]\n",
        };
        let (docs, name, agent) = (
            self.routine_docs(job, routine.within),
            self.routine_name(id),
            parameter("agent", agent, &body),
        );
        let body = if body.is_empty() {
            body
        } else {
            format!("\n{body}")
        };
        format!(
            "/// {docs}\n{qualifiers}fn {name}{generics}({agent}{parameters}){output} {{{body}}}\n"
        )
    }

    fn formula(&self, id: FormulaId) -> String {
        let formula = self.plan.get(id);
        let (name, ty) = (self.formula_name(id), self.type_name(formula.ty));
        let value = self.printer(Setting::Routine).expr(formula.value);
        let agent = parameter("agent", "&Machine", &value);
        format!("#[inline]\nfn {name}({agent}) -> {ty} {{\n{value}\n}}\n")
    }

    fn input_type(&self, job: Job, input: Input) -> String {
        let fixed = match input {
            Input::Value(slot) => {
                let carried = self
                    .plan
                    .param(slot)
                    .carries
                    .filter(|_| job == Job::Carry(slot));
                return self.public_type(carried.map_or(slot, |(carried, _)| carried));
            }
            Input::State => "State",
            Input::Transition => "Transition",
            Input::TransitionMut => "&mut Transition",
            Input::Ticks => "Clock",
            Input::Dt => "f32",
            Input::Requests => "&mut Requests",
            Input::Step => "&mut Step<'_>",
            Input::Behavior => "&mut B",
        };
        fixed.to_owned()
    }

    fn routine_name(&self, id: RoutineId) -> String {
        let routine = self.plan.get(id);
        let param = |slot: Slot| names::snake(self.name(self.plan.param(slot).label));
        let verb = match routine.job {
            Job::Write(slot) => format!("write_{}", param(slot)),
            Job::Carry(slot) => format!("carry_{}", param(slot)),
            job => names::snake(&format!("{job:?}")),
        };
        match routine.within {
            StateId::ROOT => verb,
            state => format!("{verb}_in_{}", names::snake(self.plan.state_name(state))),
        }
    }

    fn routine_docs(&self, job: Job, within: StateId) -> String {
        let place = match within {
            StateId::ROOT => "the machine".to_owned(),
            state => code(self.plan.state_name(state)),
        };
        let docs = match job {
            Job::Choose => "The transitions of PLACE, in order of priority.",
            Job::React => "The reactions, in the order in which they run.",
            Job::Round => "What an update does between moving the clocks and the update callbacks.",
            Job::Tick => "Moves the clocks, which count 720,000 ticks to the second.",
            Job::Advance => "Brings buffers, rates, `heldFor`, `at` and `every` up to date.",
            Job::Notice => "Deals with the triggers that a reaction has fired.",
            Job::Rank => "Finds the winner of each `best`.",
            Job::Claim => "The states that `transition` would disturb.",
            Job::Commit => "Uses up the buffered triggers of `transition`, and draws its target.",
            Job::ClearTriggers => "Clears the triggers.",
            Job::Take => "Takes a chosen transition.",
            Job::Run => "Runs the update callbacks inside PLACE.",
            Job::RunPaused => "Runs `while_paused` for `state`, a child of PLACE.",
            Job::Start => "Enters the initial states.",
            Job::Enter => "Enters down to `state`, inside PLACE.",
            Job::Recall => "Enters `state`, which PLACE remembers, and what that remembers.",
            Job::Exit => "Exits the active child of PLACE.",
            Job::Pause => "Pauses the active child of PLACE.",
            Job::Resume => "Resumes the child of PLACE that was paused last.",
            Job::Force => "Goes to `state`, which is not active.",
            Job::Push => "Covers what is running with `state`, if that is possible.",
            Job::Pop => "Leaves the covering `state`, if that is possible.",
            Job::ClearPaused => "Ends every interruption inside PLACE.",
            Job::Stop => "Exits everything, and forgets all but the parameters and the generator.",
            Job::Clamp => "Brings what a crowd's columns held within its bounds.",
            Job::Write(_) => "Sets a parameter, for the game or for the machine.",
            Job::Carry(_) => "Fires a trigger with a value.",
        };
        docs.replace("PLACE", &place)
    }
}
