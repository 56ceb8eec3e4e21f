//! The functions that a test can call.

use fsm_compiler::diagnostic::suggest;
use fsm_compiler::model::EventId;
use fsm_compiler::names;
use mlua::Value;

use super::options::number;
use super::{Call, Mistake, mistake, usage};
use crate::evaluate::session::Complaint;
use crate::evaluate::verbs::{Verb, mismatch, text, unknown, whole};
use crate::scenario::Command;
use crate::suite::Action;

const USUAL_DT: f64 = 1.0 / 60.0;

#[derive(Clone, Copy)]
pub(super) enum TestVerb {
    Scenario(Verb),
    ExpectAlways,
    ExpectEvent,
    ExpectNoEvent,
    ExpectShare,
    UpdateUntil,
}

impl TestVerb {
    pub fn all() -> impl Iterator<Item = Self> {
        Verb::ALL.map(Self::Scenario).into_iter().chain([
            Self::ExpectAlways,
            Self::ExpectEvent,
            Self::ExpectNoEvent,
            Self::ExpectShare,
            Self::UpdateUntil,
        ])
    }

    pub fn name(self) -> &'static str {
        self.usage().split('(').next().unwrap_or_default()
    }

    fn usage(self) -> &'static str {
        match self {
            Self::Scenario(verb) => verb.usage(),
            Self::ExpectAlways => "expectAlways(condition)",
            Self::ExpectEvent => "expectEvent(event [, count])",
            Self::ExpectNoEvent => "expectNoEvent(event)",
            Self::ExpectShare => "expectShare(condition, low, high)",
            Self::UpdateUntil => "updateUntil(condition, seconds [, dt])",
        }
    }
}

impl Call<'_> {
    pub(super) fn step(&mut self, verb: TestVerb, arguments: &[Value]) -> Result<(), Mistake> {
        let action = self.action(verb, arguments)?;
        self.notes.size += 1;
        let Some(test) = &mut self.notes.open else {
            return Err(mistake(
                format!("`{}` is outside any test", verb.name()),
                "each test has an agent of its own; put this inside `test(\"name\", function() ... end)`",
            ));
        };
        match (&action, test.seeds) {
            (Action::Command(Command::Seed(_)), Some(_)) => Err(mistake(
                "this would give every run of the test the same seed",
                "remove either this call or `seeds`",
            )),
            (Action::ExpectShare(..), None) => Err(mistake(
                "a share needs many runs",
                "begin the test with `test(\"name\", { seeds = 1000 }, function()`",
            )),
            _ => {
                test.steps.push((action, self.site));
                Ok(())
            }
        }
    }

    fn action(&mut self, verb: TestVerb, arguments: &[Value]) -> Result<Action, Mistake> {
        Ok(match (verb, arguments) {
            (TestVerb::Scenario(Verb::ExpectThat), [condition]) => {
                Action::ExpectThat(self.condition(condition)?)
            }
            (TestVerb::Scenario(verb), _) => {
                Action::Command(self.notes.vocabulary.simple_command(verb, arguments)?)
            }
            (TestVerb::ExpectAlways, [condition]) => {
                Action::ExpectAlways(self.condition(condition)?)
            }
            (TestVerb::ExpectEvent, [event]) => Action::ExpectEvent(self.event(event)?, None),
            (TestVerb::ExpectEvent, [event, count]) => {
                let count = whole(count)
                    .ok_or_else(|| mismatch("a count is a whole number, 0 or more", count))?;
                Action::ExpectEvent(self.event(event)?, Some(count))
            }
            (TestVerb::ExpectNoEvent, [event]) => Action::ExpectEvent(self.event(event)?, Some(0)),
            (TestVerb::ExpectShare, [condition, low, high]) => {
                let low = number(low, 0.0, 1.0, "a share is from 0 to 1, such as 0.55")?;
                let high = number(high, low, 1.0, "the highest share is from the lowest to 1")?;
                Action::ExpectShare(self.condition(condition)?, low..=high)
            }
            (TestVerb::UpdateUntil, [condition, seconds, dt @ ..]) if dt.len() < 2 => {
                let rule = "a time limit is a number of seconds, 0 or more";
                let seconds = number(seconds, 0.0, f64::MAX, rule)?;
                let rule = "an update of `updateUntil` takes from 0.0001 to 3600 seconds";
                let dt = dt.first().map(|dt| number(dt, 1e-4, 3600.0, rule));
                let dt = dt.transpose()?.unwrap_or(USUAL_DT);
                Action::UpdateUntil {
                    condition: self.condition(condition)?,
                    seconds,
                    dt: dt as f32,
                    // A limit of a whole number of updates includes the last, despite rounding.
                    most: (seconds / dt * (1.0 + 1e-9)) as u64,
                }
            }
            _ => return Err(usage(verb.name(), verb.usage()).into()),
        })
    }

    fn event(&self, written: &Value) -> Result<EventId, Complaint> {
        let (machine, name) = (self.notes.vocabulary.machine(), text(written)?);
        let known = machine.events.iter().map(|it| it.name.value.as_str());
        let key = names::snake(&name);
        let found = known.clone().position(|it| names::snake(it) == key);
        (found.map(EventId)).ok_or_else(|| unknown("event", &name, suggest(&name, "events", known)))
    }
}
