//! The step between 2 and 3: every reaction that passes runs.

use fsm_chart::{Cause, Job, RuleKind, Stmt, Type};

use super::Lowering;
use super::code::Body;
use super::entry::Entry;
use crate::model::{Assignment, ROOT};

impl Lowering<'_> {
    pub(super) fn react(&self) -> Body {
        let body = self.for_active(ROOT, &|state| {
            let entries = Entry::of(self.machine, &self.entries, state).into_iter();
            let reactions = entries.filter(|entry| entry.kind == RuleKind::Reaction);
            reactions.flat_map(|entry| self.reaction(entry)).collect()
        });
        self.code.when(self.code.not(self.is_done(ROOT)), body)
    }

    fn reaction(&self, entry: &Entry) -> Body {
        let (code, effects) = (&self.code, entry.effects);
        // A local lasts through all the rounds of a `settle`.
        let has_run = code.local(format!("has_run_{}", entry.id.0), Type::Bool);
        let top = self.active_child(ROOT);
        let mut body = vec![code.set(has_run, 1)];
        body.extend(self.mark_taken(entry));
        body.extend(self.assignments(effects));
        // As for a transition, whoever is told can see what it wrote.
        body.push(Stmt::Log(Cause::Rule(entry.id), top, top));
        body.extend(self.emit(effects, entry.owner));
        let is_watched = |it: &Assignment| self.memories.parameters[it.parameter.0].fresh.is_some();
        if effects.emit.is_some() || effects.set.iter().any(is_watched) {
            body.extend(
                self.needed(Job::Notice)
                    .map(|notice| Stmt::Call(notice, None)),
            );
        }
        let passes = code.all([self.guards(entry).0, code.not(code.register(has_run))]);
        [vec![Stmt::Consider(entry.id)], code.when(passes, body)].concat()
    }
}
