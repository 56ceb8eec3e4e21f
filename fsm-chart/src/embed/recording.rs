//! How generated code shows its steps to a flight recorder.

/// Makes `Machine` recordable. Each state comes with its own update callback.
#[doc(hidden)]
#[macro_export]
macro_rules! embed_recording {
    ($($state:path => $update:ident),*) => {
        const _: () = {
            use $crate::{Cue, Order, Tape, Taped};

            /// Runs one callback. If that is inlined and writes nothing, this comes to nothing.
            #[inline(always)]
            fn around<T: Tape, B: ?Sized>(
                taped: &mut Taped<'_, T, B>,
                agent: &mut Machine,
                callback: impl FnOnce(&mut Machine, &mut B),
            ) {
                let before = to_registers(agent);
                callback(agent, taped.behavior);
                let mut after = to_registers(agent);
                if before.iter().zip(&after).fold(false, |any, (old, new)| any | (old != new)) {
                    taped.tape.hold(&before);
                    if taped.tape.overrule(&mut after) {
                        *agent = from_registers(&after);
                    }
                    taped.tape.answer(taped.callbacks, &after);
                }
                taped.callbacks += 1;
            }

            impl<T: Tape, B: Behavior + ?Sized> Behavior for Taped<'_, T, B> {
                fn agent_name(&self) -> &str { self.behavior.agent_name() }
                #[inline(always)]
                fn is_silent(&self) -> bool { self.behavior.is_silent() }
                #[inline(always)]
                fn before_update(&mut self, cx: &mut Context<'_>, dt: f32) {
                    around(self, cx.agent, |agent, it| it.before_update(&mut Context { agent, clock: cx.clock }, dt));
                }
                fn transition(&mut self, transition: Transition, cx: &mut Context<'_>) {
                    around(self, cx.agent, |agent, it| it.transition(transition, &mut Context { agent, clock: cx.clock }));
                }
                fn emit(&mut self, event: Event, cx: &mut Context<'_>) {
                    around(self, cx.agent, |agent, it| it.emit(event, &mut Context { agent, clock: cx.clock }));
                }
                fn while_paused(&mut self, state: State, cx: &mut Context<'_>, dt: f32) {
                    around(self, cx.agent, |agent, it| it.while_paused(state, &mut Context { agent, clock: cx.clock }, dt));
                }
                fn enter(&mut self, state: State, cx: &mut Context<'_>) {
                    around(self, cx.agent, |agent, it| on_enter(agent, state, cx.clock, it));
                }
                fn exit(&mut self, state: State, cx: &mut Context<'_>) {
                    around(self, cx.agent, |agent, it| on_exit(agent, state, cx.clock, it));
                }
                fn pause(&mut self, state: State, cx: &mut Context<'_>) {
                    around(self, cx.agent, |agent, it| on_pause(agent, state, cx.clock, it));
                }
                fn resume(&mut self, state: State, cx: &mut Context<'_>) {
                    around(self, cx.agent, |agent, it| on_resume(agent, state, cx.clock, it));
                }
                #[inline]
                fn update(&mut self, state: State, cx: &mut UpdateContext<'_>, dt: f32) {
                    let (callback, clock, mut requests) = (self.callbacks, cx.context.clock, rt::Requests(None));
                    around(self, cx.context.agent, |agent, it| {
                        let cx = &mut UpdateContext::new(clock, agent, state, &mut requests);
                        it.update(state, cx, dt);
                        match state { $($state => it.$update(cx, dt),)* }
                    });
                    if let Some(&[.., (_, target)]) = requests.0.as_deref() {
                        self.tape.request(callback, rt::Numbered::id(target));
                        cx.go_to(target);
                    }
                }
            }

            impl $crate::Inspect for Machine {
                fn inspect<T>(&self, look: impl FnOnce($crate::Agent<'_>) -> T) -> T {
                    look($crate::Agent { plan: &PLAN, registers: &to_registers(self) })
                }
            }

            impl<B: Behavior + ?Sized> $crate::Recordable<B> for Machine {
                type Target = State;
                type Taken = Taken;
                type Settled = Settled;

                #[inline(always)]
                fn update_on(&mut self, tape: &mut impl Tape, dt: f32, behavior: &mut B) -> Taken {
                    tape.begin(&&PLAN, &to_registers(self), Cue::Update(dt));
                    let taken = self.update(dt, &mut Taped { tape, behavior, callbacks: 0 });
                    tape.end(&PLAN, &to_registers(self));
                    taken
                }

                fn settle_on(&mut self, tape: &mut impl Tape, dt: f32, behavior: &mut B) -> Settled {
                    tape.begin(&&PLAN, &to_registers(self), Cue::Settle(dt));
                    let taken = self.settle(dt, &mut Taped { tape, behavior, callbacks: 0 });
                    tape.end(&PLAN, &to_registers(self));
                    taken
                }

                fn obey_on(&mut self, tape: &mut impl Tape, order: Order<State>, behavior: &mut B) -> bool {
                    if let Some(order) = order.convert(|state| Some(rt::Numbered::id(state))) {
                        tape.begin(&&PLAN, &to_registers(self), Cue::Order(order));
                    }
                    let (taped, mut is_done) = (&mut Taped { tape, behavior, callbacks: 0 }, true);
                    match order {
                        Order::Force(state) => self.force_state(state, taped),
                        Order::Push(state) => is_done = self.push_state(state, taped),
                        Order::Pop(state) => is_done = self.pop_state(state, taped),
                        Order::Clear => self.clear_paused(taped),
                        Order::Stop => self.stop(taped),
                    }
                    tape.end(&PLAN, &to_registers(self));
                    is_done
                }
            }
        };
    };
}
