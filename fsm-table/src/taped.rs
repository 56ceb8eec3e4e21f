//! How an agent shows its steps to a flight recorder.

use alloc::vec::Vec;

use fsm_chart::{
    Agent, Cue, Inspect, Order, Plan, Recordable, Scope, SharedPlan, Sight, Tape, Taped,
};

use crate::{
    Audience, Behavior, Context, Definition, Event, Instance, State, Transition, UpdateContext,
};

impl SharedPlan for Definition {
    #[inline(always)]
    fn shared(&self) -> &Plan {
        &self.0.plan
    }
}

impl Inspect for Instance {
    fn inspect<T>(&self, look: impl FnOnce(Agent<'_>) -> T) -> T {
        look(self.agent())
    }
}

impl Instance {
    #[inline(always)]
    fn taped<T: Tape, B: ?Sized, R>(
        &mut self,
        tape: &mut T,
        cue: Cue,
        behavior: &mut B,
        step: impl FnOnce(&mut Self, &mut Taped<T, B>) -> R,
    ) -> R {
        tape.begin(&self.definition, &self.registers, cue);
        let callbacks = 0;
        let outcome = step(
            self,
            &mut Taped {
                tape,
                behavior,
                callbacks,
            },
        );
        tape.end(self.definition.shared(), &self.registers);
        outcome
    }
}

impl<B: Behavior + ?Sized> Recordable<B> for Instance {
    type Target = State;
    type Taken = Vec<Transition>;
    type Settled = Vec<Transition>;

    #[inline(always)]
    fn update_on(&mut self, tape: &mut impl Tape, dt: f32, behavior: &mut B) -> Self::Taken {
        self.taped(tape, Cue::Update(dt), behavior, |it, taped| {
            it.update(dt, taped)
        })
    }

    fn settle_on(&mut self, tape: &mut impl Tape, dt: f32, behavior: &mut B) -> Self::Settled {
        self.taped(tape, Cue::Settle(dt), behavior, |it, taped| {
            it.settle(dt, taped)
        })
    }

    fn obey_on(&mut self, tape: &mut impl Tape, order: Order<State>, behavior: &mut B) -> bool {
        let known = order.convert(|state| self.definition.0.state_id(state));
        known.is_some_and(|known| {
            self.taped(tape, Cue::Order(known), behavior, |it, taped| {
                match order {
                    Order::Force(state) => return it.force_state(state, taped).is_ok(),
                    Order::Push(state) => return it.push_state(state, taped),
                    Order::Pop(state) => return it.pop_state(state, taped),
                    Order::Clear => it.clear_paused(taped),
                    Order::Stop => it.stop(taped),
                }
                true
            })
        })
    }
}

/// Defines a callback that runs the game's own, and shows the tape what that has written.
macro_rules! around {
    ($($method:ident($($before:ident: $first:ty)?; $($after:ident: $last:ty)?);)*) => {$(
        #[inline]
        fn $method(&mut self, $($before: $first,)? cx: &mut Context<'_> $(, $after: $last)?) {
            self.tape.hold(inputs(cx));
            self.behavior.$method($($before,)? cx $(, $after)?);
            self.tape.overrule(cx.registers);
            self.tape.answer(self.callbacks, inputs(cx));
            self.callbacks += 1;
        }
    )*};
}

/// The registers that a callback could write.
#[inline(always)]
fn inputs<'a>(cx: &'a Context) -> &'a [u64] {
    &cx.registers[..cx.table.summary.lasting as usize]
}

impl<T: Tape, B: Behavior + ?Sized> Behavior for Taped<'_, T, B> {
    around! {
        before_update(; dt: f32);
        transition(transition: Transition;);
        emit(event: Event;);
        enter(state: State;);
        exit(state: State;);
        pause(state: State;);
        resume(state: State;);
        while_paused(state: State; dt: f32);
    }

    #[inline]
    fn update(&mut self, state: State, cx: &mut UpdateContext<'_>, dt: f32) {
        self.tape.hold(inputs(cx));
        self.behavior.update(state, cx, dt);
        self.tape.overrule(cx.registers);
        self.tape.answer(self.callbacks, inputs(cx));
        if let Some(target) = cx.request.and_then(|it| cx.table.state_id(it)) {
            self.tape.request(self.callbacks, target);
        }
        self.callbacks += 1;
    }

    fn agent_name(&self) -> &str {
        self.behavior.agent_name()
    }

    #[inline(always)]
    fn is_silent(&self) -> bool {
        self.behavior.is_silent()
    }

    #[inline(always)]
    fn audience(&self) -> Audience {
        self.behavior.audience()
    }

    fn see(&mut self, sight: Sight, scope: &Scope) {
        self.behavior.see(sight, scope);
    }
}
