//! Step 2 of an update: clocks, buffers, rates and moments.

use fsm_chart::{Arithmetic, Expr, Role, Slot, Stmt, Type};
use fsm_runtime::internal::{latest, wait_ticks};

use super::Lowering;
use super::code::Body;
use super::entry::{Entry, Wait};
use crate::model::{Moment, ParameterId, ROOT, StateId};
use crate::names;

impl Lowering<'_> {
    pub(super) fn tick(&self) -> Body {
        let code = &self.code;
        let ticks = code.expr(Expr::Ticks);
        let mut body = Body::new();
        for (slot, register) in code.lasting() {
            let lane = Slot(slot.0.saturating_sub(1));
            match (register.role, register.ty) {
                (Role::Clock, _) if code.get(lane).ty == Type::MaybeState => {
                    let (clock, is_occupied) = (code.register(slot), code.not(code.holds(lane, 0)));
                    let gained = code.combine(Arithmetic::Add, Type::Ticks, clock, ticks);
                    // An empty lane's clock is 0 already. Saying so spares a crowd a masked store.
                    let zero = code.constant(Type::Ticks, 0);
                    body.push(Stmt::Assign(slot, code.select(is_occupied, gained, zero)));
                }
                (Role::Clock, _) => body.push(code.change(slot, Arithmetic::Add, ticks)),
                (_, Type::Timer) => body.push(code.change(slot, Arithmetic::Subtract, ticks)),
                _ => {}
            }
        }
        let cooldowns = self.memories.entries.iter().filter_map(|it| it.cooldown);
        body.extend(cooldowns.map(|it| code.change(it, Arithmetic::Subtract, ticks)));
        body.extend(
            (self.memories.machine_clock).map(|it| code.change(it, Arithmetic::Add, ticks)),
        );
        body
    }

    pub(super) fn advance(&self) -> Body {
        let mut body: Body = self
            .machine
            .parameter_ids()
            .flat_map(|it| self.advance_trigger(it))
            .collect();
        body.extend(self.apply_rates());
        body.extend(self.for_active(ROOT, &|state| {
            let entries = Entry::of(self.machine, &self.entries, state).into_iter();
            entries
                .flat_map(|entry| self.advance_entry(entry))
                .collect()
        }));
        body
    }

    fn advance_trigger(&self, id: ParameterId) -> Body {
        let (code, kept) = (&self.code, &self.memories.parameters[id.0]);
        let fired = code.register(id.into());
        let mut body = Body::from_iter(kept.fresh.map(|fresh| code.set(fresh, 0)));
        if let (Some(buffer), Some(seconds)) = (kept.buffer, self.machine[id].buffer) {
            let by_reaction = kept.fresh.map(|_| code.holds(buffer, self.width.limit()));
            let aging = code.change(buffer, Arithmetic::Subtract, code.expr(Expr::Ticks));
            body.extend(code.first_of([
                (
                    code.any([fired].into_iter().chain(by_reaction)),
                    vec![code.set(buffer, latest(wait_ticks(seconds)) + 1)],
                ),
                (code.not(code.holds(buffer, 0)), vec![aging]),
            ]));
        }
        body.extend(code.when(fired, self.redraw_for(id)));
        body
    }

    /// The firings that a reaction has just caused. A full buffer is one that step 2 has yet to see.
    pub(super) fn notice(&self) -> Body {
        let code = &self.code;
        let notice = |id: ParameterId| {
            let kept = &self.memories.parameters[id.0];
            let mut body = vec![code.set(kept.fresh?, 0)];
            body.extend(kept.buffer.map(|it| code.set(it, self.width.limit())));
            body.extend(self.redraw_for(id));
            Some(code.when(code.register(kept.fresh?), body))
        };
        self.machine
            .parameter_ids()
            .filter_map(notice)
            .flatten()
            .collect()
    }

    fn redraw_for(&self, trigger: ParameterId) -> Body {
        let redrawn = self.memories.parameters[trigger.0].redrawn.iter();
        let redraw = |rule: usize| {
            let draw = self.memories.entries[rule].chance.map(Stmt::Draw);
            self.code.when(
                self.is_entered(self.entries[rule].owner),
                Body::from_iter(draw),
            )
        };
        redrawn.flat_map(|rule| redraw(rule.index())).collect()
    }

    fn apply_rates(&self) -> Body {
        let (machine, code) = (self.machine, &self.code);
        let local = |id: ParameterId, part: &str, ty: Type| {
            code.local(
                format!("{}_{part}", names::snake(&machine[id].name.value)),
                ty,
            )
        };
        let sum = |id: ParameterId| local(id, "rate", Type::Float);
        let is_changing = |id: ParameterId| local(id, "changes", Type::Bool);
        let mut body = self.for_active(ROOT, &|state: StateId| {
            let mut body = Body::new();
            for rate in &machine[state].rates {
                body.push(code.change(
                    sum(rate.parameter),
                    Arithmetic::Add,
                    self.value(&rate.value),
                ));
                body.push(code.set(is_changing(rate.parameter), 1));
            }
            body
        });
        let rates = machine.states.iter().flat_map(|state| &state.rates);
        let changed: std::collections::BTreeSet<_> = rates.map(|rate| rate.parameter).collect();
        let dt = code.expr(Expr::Dt);
        for id in changed {
            let change = code.combine(
                Arithmetic::Multiply,
                Type::Float,
                code.register(sum(id)),
                dt,
            );
            let value = code.combine(Arithmetic::Add, Type::Float, self.read(id), change);
            body.extend(code.when(code.register(is_changing(id)), vec![self.write(id, value)]));
        }
        code.when(code.is_positive(dt), body)
    }

    fn advance_entry(&self, entry: &Entry) -> Body {
        let (code, kept) = (&self.code, &self.memories.entries[entry.id.index()]);
        let gain = |clock: Slot| code.change(clock, Arithmetic::Add, code.expr(Expr::Ticks));
        let mut body = kept.held.map_or(Body::new(), |held| {
            code.either(
                self.conditions(entry),
                vec![gain(held)],
                vec![code.set(held, 0)],
            )
        });
        let (Some(moment), Some(register)) = (&entry.requirements.moment, kept.moment) else {
            return body;
        };
        let (is_due, mut when_due) = match moment {
            Moment::At(time) => {
                let is_time =
                    self.has_reached(self.clock(entry), self.wait(entry, Wait::Moment, time));
                let is_due = code.all([code.not(code.register(register)), is_time]);
                (is_due, vec![code.set(register, 1)])
            }
            Moment::Every(period) => {
                let period = self.wait(entry, Wait::Moment, period);
                body.push(gain(register));
                let remainder = code.change(register, Arithmetic::Modulo, period);
                (
                    self.has_reached(register, period),
                    [vec![remainder], self.renew(entry)].concat(),
                )
            }
        };
        when_due.push(code.set(self.due(entry), 1));
        body.extend(code.either(is_due, when_due, vec![code.set(self.due(entry), 0)]));
        body
    }

    /// Whether the `at` or `every` of `entry` is due in this round.
    pub(super) fn due(&self, entry: &Entry) -> Slot {
        self.code.local(format!("due_{}", entry.id.0), Type::Bool)
    }

    /// Draws again for the waits and the chance of `entry`.
    pub(super) fn renew(&self, entry: &Entry) -> Body {
        let kept = &self.memories.entries[entry.id.index()];
        let draws = kept.draws.iter().map(|&(_, slot)| slot);
        draws.chain(kept.chance).map(Stmt::Draw).collect()
    }
}
