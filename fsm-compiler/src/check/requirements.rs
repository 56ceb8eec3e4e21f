//! What an entry waits for.

use super::Checker;
use super::expr::{Place, plain_number};
use super::literals::shown;
use crate::diagnostic::{Diagnostic, quoted};
use crate::model::{Amount, Constant, Expr, Moment, Node, Requirements, StateId};
use crate::syntax::{self, Reading};

impl Checker {
    /// `reading` is that of the entry.
    pub(super) fn requirements(
        &mut self,
        scope: StateId,
        written: &syntax::Requirements,
        reading: Reading,
    ) -> Requirements {
        let conditions = self.conditions(scope, &written.conditions);
        let [minimum_time, maximum_time, held_for, at, every] = [
            &written.minimum_time,
            &written.maximum_time,
            &written.held_for,
            &written.at,
            &written.every,
        ]
        .map(|wait| self.wait(scope, Place::Wait, wait.as_ref()?));
        let requirements = Requirements {
            conditions,
            minimum_time,
            maximum_time,
            held_for,
            cooldown: written
                .cooldown
                .as_ref()
                .and_then(|it| self.wait(scope, Place::Cooldown, it)),
            moment: at.map(Moment::At).or(every.map(Moment::Every)),
            once: written.once.map(|once| once.value),
            chance: written
                .chance
                .as_ref()
                .and_then(|it| self.chance(scope, it)),
        };
        self.check_held_for(written, reading, &requirements.conditions);
        self.check_window(written, &requirements);
        if let (Some(at), Some(every)) = (&written.at, &written.every) {
            self.errors.push(
                Diagnostic::error(every.span, "an entry cannot have both `at` and `every`")
                    .related(at.span, "`at` is here")
                    .help(format!(
                        "to repeat from some time on, use `every` with {}",
                        self.minimum_key()
                    )),
            );
        }
        requirements
    }

    fn wait(&mut self, scope: StateId, place: Place, written: &syntax::Expr) -> Option<Amount> {
        match plain_number(written) {
            Some(seconds) => self.seconds(seconds).map(Amount::Fixed),
            None => self.float(scope, place, written).map(Amount::Computed),
        }
    }

    fn chance(&mut self, scope: StateId, written: &syntax::Expr) -> Option<Expr> {
        match plain_number(written) {
            Some(odds) if !(0.0..=1.0).contains(&odds.value) => self.refuse(
                odds.span,
                format!("a chance cannot be {}", shown(odds.value)),
                "write a number from 0 to 1, such as 0.6 for 60%",
            ),
            _ => self.float(scope, Place::Number, written),
        }
    }

    fn check_held_for(
        &mut self,
        written: &syntax::Requirements,
        reading: Reading,
        conditions: &[Expr],
    ) {
        let Some(held_for) = &written.held_for else {
            return;
        };
        let key = self.dialect.pick("`heldFor`", "`for`");
        if written.conditions.is_empty() && reading == Reading::Whole {
            let help = format!("to just wait, use {}", self.minimum_key());
            self.error(
                held_for.span,
                format!("{key} needs a condition to hold"),
                help,
            );
        }
        let awaited = |condition: &Expr| Some((condition.span, self.measure(condition).awaited?));
        if let Some((span, trigger)) = conditions.iter().find_map(awaited) {
            let absent =
                self.dialect.pick("not ", "!").to_owned() + &self.machine[trigger].name.value;
            self.errors.push(
                Diagnostic::error(held_for.span, format!("{key} cannot wait on a trigger"))
                    .related(span, "a trigger lasts for one update only")
                    .help(format!(
                        "make the parameter a bool, or wait for a time without it: {}",
                        quoted(&absent)
                    )),
            );
        }
    }

    fn check_window(&mut self, written: &syntax::Requirements, checked: &Requirements) {
        let known = |wait: &Option<Amount>| match *wait.as_ref()? {
            Amount::Fixed(seconds) => Some(seconds as f32),
            Amount::Computed(Expr {
                node: Node::Constant(Constant::Float(seconds)),
                ..
            }) => Some(seconds.max(0.0)),
            Amount::Computed(_) => None,
        };
        if let (Some(opens), Some(closes)) =
            (known(&checked.minimum_time), known(&checked.maximum_time))
            && let (Some(minimum), Some(maximum)) = (&written.minimum_time, &written.maximum_time)
            && closes < opens
        {
            let message = format!(
                "{} is below {}, so this never passes",
                self.maximum_key(),
                self.minimum_key()
            );
            let error = Diagnostic::error(maximum.span, message)
                .related(minimum.span, "it cannot pass before this");
            self.errors.push(
                error.help(
                    "both count from when the state was entered; swap them, or raise this one",
                ),
            );
        }
    }

    /// On its own, a maximum reads like a timeout, and would do the opposite.
    pub(super) fn check_lone_maximum(&mut self, written: &syntax::Requirements, reading: Reading) {
        let syntax::Requirements {
            conditions,
            minimum_time,
            maximum_time,
            held_for,
            cooldown,
            at,
            every,
            once,
            chance,
        } = written;
        let others = [minimum_time, held_for, cooldown, at, every, chance];
        if let Some(maximum) = maximum_time
            && conditions.is_empty()
            && once.is_none()
            && others.iter().all(|other| other.is_none())
            && reading == Reading::Whole
        {
            let message = format!(
                "{} is the only requirement here, so this would pass at once",
                self.maximum_key()
            );
            let help = format!(
                "it ends the time in which other requirements count; add a condition, or for a timeout use {}",
                self.minimum_key()
            );
            self.error(maximum.span, message, help);
        }
    }

    fn minimum_key(&self) -> &'static str {
        self.dialect.pick("`minimumTimeInState`", "`after`")
    }

    fn maximum_key(&self) -> &'static str {
        self.dialect.pick("`maximumTimeInState`", "`before`")
    }
}
