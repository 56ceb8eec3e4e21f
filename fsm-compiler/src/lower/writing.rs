//! Writing parameters, which goes the same way for the machine and for the game.

use fsm_chart::{Arithmetic, Expr, ExprId, Function, Job, RoutineId, Stmt, Type};

use super::Lowering;
use super::code::Body;
use super::expressions::bits;
use crate::model::{Combine, Constant, Effects, Kind, ParameterId, ROOT, StateId};

impl Lowering<'_> {
    /// The `set` of `effects`.
    pub(super) fn assignments(&self, effects: &Effects) -> Body {
        let mut body = Body::new();
        for assignment in &effects.set {
            let (draws, value) = self.drawn_now(&assignment.value);
            body.extend(draws);
            if value != self.code.register(assignment.parameter.into()) {
                body.push(self.write(assignment.parameter, value));
            }
        }
        body
    }

    /// The `emit` of `effects`, which belong to `state`.
    pub(super) fn emit(&self, effects: &Effects, state: StateId) -> Body {
        Body::from_iter(
            effects
                .emit
                .map(|event| Stmt::Emit(event.into(), state.into())),
        )
    }

    pub(super) fn write(&self, id: ParameterId, value: ExprId) -> Stmt {
        match self.writer(id) {
            Some(routine) => Stmt::Call(routine, Some(value)),
            None => Stmt::Assign(id.into(), value),
        }
    }

    /// The routine that writes a parameter, if that takes more than storing the value.
    pub(super) fn writer(&self, id: ParameterId) -> Option<RoutineId> {
        let is_plain = self.write_body(id) == [Stmt::Assign(id.into(), self.written(id))];
        (!is_plain).then(|| self.routine(Job::Write(id.into()), ROOT))
    }

    pub(super) fn write_body(&self, id: ParameterId) -> Body {
        let (value, fresh) = (self.written(id), self.memories.parameters[id.0].fresh);
        let stored = match self.machine[id].kind {
            Kind::Timer => self.code.apply(Function::ToTimer, value),
            _ => self.bounded(id, value),
        };
        let fresh = fresh.map(|fresh| Stmt::Assign(fresh, value));
        [Stmt::Assign(id.into(), stored)]
            .into_iter()
            .chain(fresh)
            .collect()
    }

    pub(super) fn carry(&self, trigger: ParameterId) -> Body {
        let Some((id, combine)) = self.machine[trigger].carries else {
            return Body::new();
        };
        let (code, carried) = (&self.code, self.memories.parameters[id.0].carried);
        let arithmetic = match combine {
            Combine::Last => None,
            Combine::Max => Some(Arithmetic::Max),
            Combine::Min => Some(Arithmetic::Min),
            Combine::Sum => Some(Arithmetic::Add),
        };
        let mut value = self.written(id);
        if let (Some(arithmetic), Some(carried)) = (arithmetic, carried) {
            let combined = code.combine(arithmetic, self.written_type(id), self.read(id), value);
            value = code.select(code.register(carried), combined, value);
        }
        let mut body = vec![self.write(id, value), self.write(trigger, code.bool(true))];
        body.extend(carried.map(|it| code.set(it, 1)));
        body
    }

    pub(super) fn clamp(&self) -> Body {
        let clamp = |id: ParameterId| {
            let value = self.code.register(id.into());
            let bounded = self.bounded(id, value);
            (bounded != value).then(|| Stmt::Assign(id.into(), bounded))
        };
        self.machine.parameter_ids().filter_map(clamp).collect()
    }

    pub(super) fn clear_triggers(&self) -> Body {
        let ids = self.machine.parameter_ids();
        let triggers = ids.filter(|&id| self.machine[id].kind == Kind::Trigger);
        let carried = self.memories.parameters.iter().filter_map(|it| it.carried);
        triggers
            .map(Into::into)
            .chain(carried)
            .map(|slot| self.code.set(slot, 0))
            .collect()
    }

    fn bounded(&self, id: ParameterId, value: ExprId) -> ExprId {
        let ty = self.written_type(id);
        let bound = |it: Option<Constant>| it.map(|it| self.code.constant(ty, bits(it)));
        self.clamped(
            ty,
            value,
            bound(self.machine[id].min),
            bound(self.machine[id].max),
        )
    }

    /// The argument of a routine that writes this parameter.
    fn written(&self, id: ParameterId) -> ExprId {
        self.code.expr(Expr::Argument(self.written_type(id)))
    }

    fn written_type(&self, id: ParameterId) -> Type {
        match self.code.get(fsm_chart::Slot::from(id)).ty {
            Type::Timer => Type::Float,
            ty => ty,
        }
    }
}
