//! The end of an update: judging the claim, and gathering the registers into a set again.

use fsm_chart::{Comparison, ExprId};

use super::terms::{Operand, Term};
use super::{Stepper, Way};
use crate::claim::{Ending, Mark};
use crate::range::Scale;
use crate::set::{AgentSet, Key};
use crate::survey::{Flow, Kept};
use crate::zone::Source;

impl Stepper<'_> {
    pub(super) fn conclude(&mut self, before: Mark) -> Way {
        let survey = self.survey;
        let mark = survey.question.claim.mark(before, self);
        let knowledge = &self.data.get_mut().knowledge;
        let (terms, stopwatch) = (&knowledge.terms, survey.stopwatch.index());
        let waited = terms.range(Operand(Scale::Unsigned, self.registers[stopwatch]));
        if mark != Mark::Waiting {
            self.registers[stopwatch] = 0;
        }

        let content = |kept: &Kept| Operand(kept.range.scale, self.registers[kept.slot.index()]);
        let now = terms.zone.size() - 1;
        let source = |kept: &Kept| match (kept.flow, terms.get(content(kept).1)) {
            (Some(Flow::Up), Some(Term::Span(own, to, by))) if to == now => {
                Source::Shifted(own, by)
            }
            (Some(Flow::Down), Some(Term::Span(to, own, by))) if to == now => {
                Source::Shifted(own, -by)
            }
            _ => kept.source(terms.range(content(kept))),
        };
        let ranged = self.focus.ranged.iter().map(|&it| &survey.kept[it]);
        let zoned = self.focus.zoned.iter().map(|&it| &survey.kept[it]);
        let sources: Vec<Source> = zoned.clone().map(source).collect();
        let blames = (ranged.clone().chain(zoned)).map(|it| terms.blame(content(it).1));
        Way {
            to: AgentSet {
                key: Key::new(survey, &self.registers, mark),
                ranges: ranged.map(|it| terms.range(content(it))).collect(),
                zone: terms.zone.derive(now, &sources),
            },
            blame: blames.fold(knowledge.blame, |all, one| all | one),
            is_quiet: !self.listener.has_acted,
            waited: waited.high,
        }
    }
}

impl Ending for Stepper<'_> {
    fn holds(&self, condition: ExprId) -> bool {
        self.holds(&self.registers, condition)
    }

    fn holds_as_fired(&self, condition: ExprId) -> bool {
        let mut registers = self.registers.clone();
        for (slot, _) in &self.survey.triggers {
            registers[slot.index()] = self.listener.before_clearing[slot.index()];
        }
        self.holds(&registers, condition)
    }

    fn has_waited_over(&self, ticks: u64) -> bool {
        let waited = self.registers[self.survey.stopwatch.index()];
        let knowledge = &mut self.data.borrow_mut().knowledge;
        knowledge.compare(Comparison::Greater, Scale::Unsigned, waited, ticks)
    }
}
