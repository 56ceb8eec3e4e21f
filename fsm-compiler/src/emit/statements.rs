//! Statements.

use std::collections::HashMap;

use fsm_chart::{
    Arm, Block, Case, Cause, Expr, ExprId, Hook, Job, List, Routine, RoutineId, RuleId, Slot,
    State, StateId, Stmt, Type,
};

use super::Emitter;
use super::expressions::{Printer, Setting};
use super::strategy::is_cheap_to_copy;
use super::text::{each, joined};
use crate::diagnostic::printable;

/// Lines of code.
#[derive(Default)]
pub(super) struct Lines {
    pub(super) text: String,
    /// Whether they always return. rustc would warn of anything after them.
    pub(super) returns: bool,
}

impl Lines {
    fn going_on(text: String) -> Self {
        Self {
            text,
            returns: false,
        }
    }
}

/// Prints the statements of one routine.
#[derive(Clone, Copy)]
pub(super) struct Body<'a> {
    emitter: &'a Emitter<'a>,
    routine: Routine,
    printer: Printer<'a>,
}

impl Emitter<'_> {
    pub(super) fn body(&self, routine: Routine, setting: Setting) -> Lines {
        let printer = self.printer(setting);
        Body {
            emitter: self,
            routine,
            printer,
        }
        .block(routine.body)
    }
}

impl Body<'_> {
    fn block(self, block: Block) -> Lines {
        let mut lines = Lines::default();
        let statements: Vec<Stmt> = self.emitter.plan.list(block).collect();
        let mut rest = &statements[..];
        while !rest.is_empty() {
            let (next, count) = match self.choice_from_a_copy(rest) {
                Some(three) => (three, 3),
                None => (self.statement(rest[0]), 1),
            };
            rest = &rest[count..];
            lines.text += &next.text;
            if next.returns {
                return Lines {
                    returns: true,
                    ..lines
                };
            }
        }
        lines
    }

    /// Choosing, arbitrating and clearing the triggers, with the clearing first. Nothing then stands
    /// between a round's branch on the state and that of the update callbacks, so they become one.
    fn choice_from_a_copy(self, statements: &[Stmt]) -> Option<Lines> {
        let (emitter, plan) = (self.emitter, self.emitter.plan);
        let [
            Stmt::Call(choose, None),
            Stmt::Arbitrate(None),
            Stmt::Call(clear, None),
            ..,
        ] = *statements
        else {
            return None;
        };
        let jobs = [choose, clear].map(|it| plan.get(it).job);
        (jobs == [Job::Choose, Job::ClearTriggers] && is_cheap_to_copy(plan)).then(|| {
            Lines::going_on(format!(
                "let before = &{{ *agent }};\n{};\n{};\n{}",
                emitter.call(clear, None),
                emitter.call_on("before", choose, None),
                self.arbitrate(None, "before")
            ))
        })
    }

    /// `tested` is the agent with its triggers still set, which the log needs.
    fn arbitrate(self, claim: Option<RoutineId>, tested: &str) -> String {
        let claim = claim.map_or("|_| rt::Claim::NONE".to_owned(), |it| {
            format!("|transition| {}", self.emitter.call(it, None))
        });
        let log = logging(&format!("log_choices({tested}"));
        format!("step.arbitrate({claim});\n{log}")
    }

    fn statement(self, statement: Stmt) -> Lines {
        let (emitter, plan, print) = (self.emitter, self.emitter.plan, self.printer);
        let returning = |answer: String| Lines {
            text: format!("return {answer};\n"),
            returns: true,
        };
        let line = match statement {
            Stmt::Assign(slot, value) => self.assign(slot, value),
            Stmt::Draw(slot) => {
                let random = each(emitter.summary.random, |it| print.place(it));
                format!("{} = {random}.draw();", print.place(slot))
            }
            Stmt::If(arms, otherwise) => return self.branch(arms, otherwise),
            Stmt::Switch(key, cases, otherwise) => return self.switch(key, cases, otherwise),
            Stmt::Call(routine, argument) => {
                emitter.call(routine, argument.map(|it| print.expr(it))) + ";"
            }
            Stmt::Bind(lane) => match plan.get(lane).ty {
                Type::State => format!("let state = {};", print.place(lane)),
                _ => format!("let Some(state) = {} else {{ return }};", print.place(lane)),
            },
            Stmt::Return(answer) => return returning(answer.to_string()),

            Stmt::Stow(stack, clock) => format!(
                "{}.push(state, {});",
                print.place(stack),
                print.place(clock)
            ),
            Stmt::Unstow(stack, lane, clock) => {
                let state = if plan.get(lane).ty == Type::State {
                    "state"
                } else {
                    "Some(state)"
                };
                let [stack, lane, clock] = [stack, lane, clock].map(|it| print.place(it));
                format!(
                    "if let Some((state, clock)) = {stack}.pop() {{\n({lane}, {clock}) = ({state}, clock);\n}}"
                )
            }
            Stmt::Drain(stack, keep, body) => {
                format!(
                    "while {}.depth() > {keep} {{\n{}}}",
                    print.place(stack),
                    self.block(body).text
                )
            }
            Stmt::EachPaused(stack, routine) => {
                let call = emitter.call(routine, Some("state".to_owned()));
                format!(
                    "let paused = {};\nfor (state, _) in paused.entries() {{\n{call};\n}}",
                    print.place(stack)
                )
            }

            Stmt::Choose(rule, source, target) => {
                let event = plan
                    .get(rule)
                    .event
                    .map(|it| format!("Some({})", emitter.event(it)));
                let (source, target, event) = (
                    print.expr(source),
                    print.expr(target),
                    event.as_deref().unwrap_or("None"),
                );
                let choice = returning(format!(
                    "step.choose({}, {source}, {target}, {event})",
                    rule.0
                ));
                return Lines {
                    text: self.citation(rule) + &choice.text,
                    ..choice
                };
            }
            Stmt::Regions(regions) => {
                let calls = each(plan.list(regions), |it| {
                    format!("has_chosen |= {};\n", emitter.call(it, None))
                });
                format!("let mut has_chosen = false;\n{calls}if has_chosen {{\nreturn true;\n}}")
            }
            Stmt::Arbitrate(claim) => self.arbitrate(claim, "agent"),
            Stmt::Claim(level) => format!("claimed.widen({}, {});", level.0, plan.get(level).end),
            Stmt::EachChosen(routine) => format!(
                "step.each_chosen(|transition, step| {});",
                emitter.call(routine, None)
            ),
            Stmt::Aim(target) => format!("transition.target = {};", print.expr(target)),

            Stmt::Consider(reaction) => {
                self.citation(reaction) + &logging(&format!("log_trial(agent, {}", reaction.0))
            }
            Stmt::Callback(hook, state) => self.callback(hook, state),
            Stmt::Announce => {
                "announce(agent, *transition, source_clock, step, behavior);".to_owned()
            }
            Stmt::Emit(event, about) => {
                let clock = match about {
                    StateId::ROOT => "leaf_clock(agent)".to_owned(),
                    _ => print.place(plan.get(about).seat.clock),
                };
                format!(
                    "emit(agent, {}, {clock}, step, behavior);",
                    emitter.event(event)
                )
            }
            Stmt::Log(Cause::Rule(rule), ..) => logging(&format!("log_reaction(agent, {}", rule.0)),
            Stmt::Log(cause, from, to) => format!(
                "runtime::if_debug!(log(behavior, Cause::{cause:?}, {}, {}));",
                print.expr(from),
                print.expr(to)
            ),
        };
        Lines::going_on(line + "\n")
    }

    /// `// guard.fsm:22`
    fn citation(self, rule: RuleId) -> String {
        let place = self.emitter.plan.text(self.emitter.plan.get(rule).place);
        format!(
            "// {}\n",
            printable(place.rsplit(['/', '\\']).next().unwrap_or(place))
        )
    }

    fn assign(self, slot: Slot, value: ExprId) -> String {
        let place = self.printer.place(slot);
        format!(
            "{place} = {};",
            self.printer.expr_as(self.emitter.plan.get(slot).ty, value)
        )
    }

    fn branch(self, arms: List<Arm>, otherwise: Block) -> Lines {
        let (mut text, mut all_return) = (String::new(), true);
        for arm in self.emitter.plan.list(arms) {
            // After arms that all return, `else` would only make a long list nest.
            if !all_return {
                text.pop();
                text += " else ";
            }
            let body = self.block(arm.body);
            text += &format!(
                "if {} {{\n{}}}\n",
                self.printer.expr(arm.condition),
                body.text
            );
            all_return &= body.returns;
        }
        let last = self.block(otherwise);
        if all_return {
            text += &last.text;
        } else if !last.text.is_empty() {
            text.pop();
            text += &format!(" else {{\n{}}}\n", last.text);
        }
        Lines {
            text,
            returns: all_return && last.returns,
        }
    }

    fn switch(self, key: ExprId, cases: List<Case>, otherwise: Block) -> Lines {
        let (plan, ty) = (self.emitter.plan, self.emitter.plan.type_of(key));
        let (mut groups, mut positions) = (Vec::new(), HashMap::new());
        for case in plan.list(cases) {
            let position = *positions.entry(case.body).or_insert(groups.len());
            groups.resize(groups.len().max(position + 1), (case.body, Vec::new()));
            groups[position].1.push(case.key);
        }
        let is_exhaustive = ty == Type::State && cases.len + 1 == plan.count::<State>();
        let groups = groups
            .iter()
            .map(|(body, keys)| (self.pattern(ty, keys), *body));
        let mut returns = true;
        let arms = each(
            groups.chain((!is_exhaustive).then(|| ("_".to_owned(), otherwise))),
            |(pattern, body)| {
                let body = self.block(body);
                returns &= body.returns;
                match body.text.strip_suffix(";\n") {
                    _ if body.text.is_empty() => format!("{pattern} => {{}}\n"),
                    Some(only) if !only.contains('\n') => format!("{pattern} => {only},\n"),
                    _ => format!("{pattern} => {{\n{}}}\n", body.text),
                }
            },
        );
        Lines {
            text: format!("match {} {{\n{arms}}}\n", self.printer.expr(key)),
            returns,
        }
    }

    fn pattern(self, ty: Type, keys: &[u32]) -> String {
        let states = || self.emitter.any_of(keys.iter().map(|&key| StateId(key)));
        let range = |run: &[u32]| match run {
            [first, _, .., last] => format!("{first}..={last}"),
            _ => run
                .iter()
                .map(u32::to_string)
                .collect::<Vec<_>>()
                .join(" | "),
        };
        match ty {
            Type::State => states(),
            Type::MaybeState => format!("Some({})", states()),
            _ => joined(
                &keys
                    .chunk_by(|a, b| a + 1 == *b)
                    .map(range)
                    .collect::<Vec<_>>(),
                "|",
            ),
        }
    }

    fn callback(self, hook: Hook, state: ExprId) -> String {
        let plan = self.emitter.plan;
        // The argument is one of the children of the routine's state, which share their clock.
        let states: Vec<StateId> = match plan.get(state) {
            Expr::Const(_, number) => vec![StateId(number as u32)],
            _ => plan.children(self.routine.within).collect(),
        };
        let (state, clock) = (
            self.printer.expr(state),
            self.printer.place(plan.get(states[0]).seat.clock),
        );
        match hook {
            Hook::Enter => format!("on_enter(agent, {state}, {clock}, behavior);"),
            Hook::Exit => format!("on_exit(agent, {state}, {clock}, behavior);"),
            Hook::Pause => format!("on_pause(agent, {state}, {clock}, behavior);"),
            Hook::Resume => format!("on_resume(agent, {state}, {clock}, behavior);"),
            Hook::Update => self.emitter.update_callbacks(&state, &states, &clock),
            Hook::WhilePaused => {
                format!(
                    "let clock = clock_of(agent, {state}).unwrap_or(0);\nbehavior.while_paused({state}, &mut Context {{ agent, clock }}, dt);"
                )
            }
        }
    }
}

/// Ends a call that shows a round to the log, and leaves it out without the `debug` feature.
pub(super) fn logging(call: &str) -> String {
    format!("runtime::if_debug!({call}, step, behavior));")
}

impl Emitter<'_> {
    /// A pattern for these states.
    pub(super) fn any_of(&self, states: impl IntoIterator<Item = StateId>) -> String {
        joined(
            &states
                .into_iter()
                .map(|it| self.state(it))
                .collect::<Vec<_>>(),
            "|",
        )
    }
}
