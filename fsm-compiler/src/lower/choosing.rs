//! Step 3 of an update: choosing transitions. It writes only locals.

use fsm_chart::{Arithmetic, Comparison, Expr, ExprId, Job, Query, RuleKind, Slot, Stmt, Type};

use super::Lowering;
use super::code::Body;
use super::entry::Entry;
use crate::model::{self, Action, ROOT, Stage, StateId, Target, TransitionId};

impl Lowering<'_> {
    pub(super) fn choose(&self, state: StateId) -> Body {
        let stage = |stage: Stage| match stage {
            // A final state has no transitions, so only the root's list could lead out of one.
            Stage::Entries(ids) if state == ROOT => self
                .code
                .when(self.code.not(self.is_done(ROOT)), self.choose_among(ids)),
            Stage::Entries(ids) => self.choose_among(ids),
            Stage::Inside(children) => self.choose_inside(state, children),
        };
        self.machine
            .search(state)
            .into_iter()
            .flat_map(stage)
            .collect()
    }

    /// The first entry that passes ends the list, even one that is not chosen.
    fn choose_among(&self, ids: &[TransitionId]) -> Body {
        self.code.first_of(ids.iter().map(|&id| {
            let (passes, is_vacant) = self.guards(&self.entries[id.0]);
            (passes, self.code.when(is_vacant, vec![self.choice(id)]))
        }))
    }

    fn choose_inside(&self, state: StateId, children: &[StateId]) -> Body {
        let inside = children.iter().map(|&child| (child, self.choose(child)));
        let mut inside: Vec<_> = inside.filter(|(_, body)| !body.is_empty()).collect();
        if self.machine.is_exclusive(state) {
            let lane = self.code.register(self.layout.level(state).lane);
            return self.code.by_state(lane, inside, Body::new());
        }
        if inside.len() < 2 {
            return inside.pop().map(|(_, body)| body).unwrap_or_default();
        }
        let regions = inside
            .into_iter()
            .map(|(region, body)| self.define(Job::Choose, region, body));
        vec![Stmt::Regions(self.code.add_all(regions))]
    }

    fn choice(&self, id: TransitionId) -> Stmt {
        let (code, entry) = (&self.code, &self.entries[id.0]);
        let source = match entry.kind {
            RuleKind::AnyState if self.machine.is_exclusive(entry.owner) => {
                self.active_child(entry.owner)
            }
            _ => code.state(entry.owner),
        };
        let target = match self.machine[id].action {
            // A draw replaces this, once the transition is sure to be taken.
            Action::To(ref targets) => code.state(targets[0].state),
            Action::Best(ref targets, _) => {
                self.or_else(Expr::Register(self.winner(entry)), targets[0].state)
            }
            Action::Push(target) => code.state(target),
            Action::Pop(covering) => self.resumed_by(covering),
        };
        Stmt::Choose(entry.id, source, target)
    }

    /// The state that popping `covering` resumes.
    pub(super) fn resumed_by(&self, covering: StateId) -> ExprId {
        match self.layout.seat(self.machine, covering).stack {
            Some(stack) => self.or_else(Expr::Stack(stack.slot, Query::Newest), covering),
            None => self.code.state(covering),
        }
    }

    pub(super) fn rank(&self) -> Body {
        self.for_active(ROOT, &|state| {
            let mut body = Body::new();
            for entry in Entry::of(self.machine, &self.entries, state) {
                if let Some(Action::Best(targets, inertia)) = entry.transition.map(|it| &it.action)
                {
                    body.extend(self.find_winner(self.winner(entry), targets, inertia.as_ref()));
                }
            }
            body
        })
    }

    fn find_winner(&self, winner: Slot, targets: &[Target], inertia: Option<&model::Expr>) -> Body {
        let code = &self.code;
        let [score, best] = ["score", "best_score"].map(|name| code.local(name, Type::Float));
        let [this_score, best_score] = [score, best].map(|slot| code.register(slot));
        let is_better = code.compare(Comparison::Greater, Type::Float, this_score, best_score);
        let mut body = vec![code.set(best, 0), code.set(winner, 0)];
        for target in targets {
            let is_entered = self.is_entered(target.state);
            body.push(Stmt::Assign(score, self.amount(&target.weight)));
            let bonus = inertia.map(|it| code.change(score, Arithmetic::Add, self.value(it)));
            body.extend(code.when(
                code.all([is_entered, code.is_positive(this_score)]),
                Body::from_iter(bonus),
            ));
            let [none, state] =
                [0, target.state.0 as u64].map(|it| code.constant(Type::MaybeState, it));
            let lead = vec![
                Stmt::Assign(best, this_score),
                Stmt::Assign(winner, code.select(is_entered, none, state)),
            ];
            body.extend(code.when(is_better, lead));
        }
        body
    }

    /// The winner of the `best` of `entry` in this round, unless that is entered already.
    pub(super) fn winner(&self, entry: &Entry) -> Slot {
        self.code
            .local(format!("winner_{}", entry.id.0), Type::MaybeState)
    }
}
