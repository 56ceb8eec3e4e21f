//! `during`, with which a scenario does what one of a game's callbacks would.

use fsm_compiler::diagnostic::suggest;
use fsm_compiler::names;
use mlua::Value;

use super::session::Complaint;
use super::verbs::{Verb, Vocabulary, mismatch, text, unknown, whole};
use crate::scenario::{Command, During};

/// The methods of `Behavior` that are about a state.
const HOOKS: [&str; 6] = ["enter", "exit", "pause", "resume", "update", "while_paused"];

impl Vocabulary {
    /// `rest` is which run of the callback is meant, if not the first, then a call and its arguments.
    pub(super) fn during(&self, callback: &Value, rest: &[Value]) -> Result<Command, Complaint> {
        let callback = self.callback(&text(callback)?)?;
        let (run, rest) = match rest {
            [run, rest @ ..] if !run.is_string() => {
                let number = whole(run).filter(|&it| it > 0);
                let rule = "the runs of a callback count from 1";
                (number.ok_or_else(|| mismatch(rule, run))?, rest)
            }
            _ => (1, rest),
        };
        let call = rest.first().map(text).transpose()?;
        let verb = match (call.as_deref(), rest.len()) {
            (Some("set"), _) => Verb::Set,
            (Some("fire"), _) => Verb::Fire,
            (Some("goTo"), 2) if callback.starts_with("update ") => Verb::Force,
            _ => {
                return Err(Complaint::new(
                    "a callback can `set` or `fire`, and an `update` callback can `goTo` one state",
                    r#"write, for example, `during("enter Chase", "set", "speed", 4)`"#,
                ));
            }
        };
        Ok(Command::During(Box::new(During {
            callback,
            run,
            command: self.simple_command(verb, &rest[1..])?,
        })))
    }

    /// The same callback, with its state or event spelled in full.
    fn callback(&self, name: &str) -> Result<String, Complaint> {
        let (method, subject) = name.split_once(' ').unwrap_or((name, ""));
        let subject = match (method, subject) {
            ("before_update" | "transition", "") => return Ok(name.to_owned()),
            ("emit", _) => {
                let events = self
                    .machine()
                    .events
                    .iter()
                    .map(|it| it.name.value.as_str());
                let found = events
                    .clone()
                    .find(|it| names::snake(it) == names::snake(subject));
                found
                    .ok_or_else(|| unknown("event", subject, suggest(subject, "events", events)))?
            }
            _ if HOOKS.contains(&method) && !subject.is_empty() => {
                &self.machine()[self.state(subject)?].path
            }
            _ => {
                let help = format!(
                    "write `before_update`, `transition`, `emit` and an event, or a state after one of `{}`",
                    HOOKS.join("`, `")
                );
                return Err(unknown("callback", name, help));
            }
        };
        Ok(format!("{method} {subject}"))
    }
}
