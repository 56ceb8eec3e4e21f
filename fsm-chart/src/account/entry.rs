//! Transitions and reactions, as they were written.

use core::fmt::{self, Debug, Display, Formatter};

use crate::{Plan, Purpose, Rule, RuleId, RuleKind, StateId, Text};

/// A transition or a reaction of a machine. It prints as `Patrol -> Chase (guard.fsm:16)`.
#[derive(Clone, Copy)]
pub struct Entry<'a> {
    pub(super) plan: &'a Plan,
    pub(super) id: RuleId,
}

impl<'a> Entry<'a> {
    /// `None` if `plan` has no rule with this number.
    #[doc(hidden)]
    pub fn new(plan: &'a Plan, index: usize) -> Option<Self> {
        let id = RuleId(index.try_into().ok()?);
        (id.0 < plan.count::<Rule>()).then_some(Self { plan, id })
    }

    /// Its number in its machine, which is a `Transition`'s `index()`. Transitions count from 0 in
    /// the order of checking, and reactions come after them.
    #[must_use]
    pub fn index(self) -> usize {
        self.id.index()
    }

    /// Where it leads from and to, or what it does: `Patrol -> Chase`, `Slash: emit strike`.
    #[must_use]
    pub fn name(self) -> &'a str {
        self.plan.text(self.rule().name)
    }

    /// The file that it was written in. If a helper made it, the file of the call.
    #[must_use]
    pub fn file(self) -> &'a str {
        self.place().0
    }

    /// Its line there, counting from 1.
    #[must_use]
    pub fn line(self) -> u32 {
        self.place().1
    }

    /// Its description, which may be empty.
    #[must_use]
    pub fn description(self) -> &'a str {
        self.plan.text(self.rule().docs)
    }

    /// The path of the state that lists it, or `None` if the machine itself does.
    #[must_use]
    pub fn owner(self) -> Option<&'a str> {
        let owner = self.rule().owner;
        (owner != StateId::ROOT).then(|| self.plan.state_name(owner))
    }

    /// Whether it is a reaction, and no transition.
    #[must_use]
    pub fn is_reaction(self) -> bool {
        self.rule().kind == RuleKind::Reaction
    }

    /// What it asks for, in words: `when health < 20 (guard.fsm:11)`.
    #[must_use]
    pub fn reason(self) -> impl Display + use<'a> {
        let (plan, rule) = (self.plan, self.rule());
        fmt::from_fn(move |f| {
            let checks = plan.list(rule.checks);
            let written = checks.filter(|check| check.purpose == Purpose::Written);
            let mut texts = written.map(|check| Text(plan.text(check.text)));
            match texts.next() {
                Some(first) => write!(f, "when {first}")?,
                None => f.write_str("at once")?,
            }
            texts.try_for_each(|text| write!(f, " and {text}"))?;
            write!(f, " ({})", Text(plan.text(rule.place)))
        })
    }

    pub(super) fn rule(self) -> Rule {
        self.plan.get(self.id)
    }

    fn place(self) -> (&'a str, u32) {
        let place = self.plan.text(self.rule().place);
        let parts = place.rsplit_once(':');
        let parsed = parts.and_then(|(file, line)| Some((file, line.parse().ok()?)));
        parsed.unwrap_or((place, 0))
    }
}

/// Entries are equal if they are the same one of the same loaded machine.
impl PartialEq for Entry<'_> {
    fn eq(&self, other: &Self) -> bool {
        core::ptr::eq(self.plan, other.plan) && self.id == other.id
    }
}

impl Eq for Entry<'_> {}

impl Display for Entry<'_> {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let place = self.plan.text(self.rule().place);
        write!(f, "{} ({})", Text(self.name()), Text(place))
    }
}

impl Debug for Entry<'_> {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        Display::fmt(self, f)
    }
}
