//! The steps of an [`Interpreted`].

use std::ops::Deref;

use fsm_chart::{Inspect, Order, Recordable, Tape};
use fsm_runtime::{Notice, Observer, Step};
use fsm_table::{Behavior, Context, Event, Instance, State, Transition};

use super::Interpreted;

/// Gives the interpreter's callbacks to an observer.
struct Relay<'a, 'b>(&'a mut Observer<'b, Interpreted>);

impl Behavior for Relay<'_, '_> {
    fn agent_name(&self) -> &str {
        self.0.name()
    }

    fn transition(&mut self, transition: Transition, _: &mut Context) {
        self.0.notify(Notice::Transition(transition));
    }

    fn emit(&mut self, event: Event, _: &mut Context) {
        self.0.notify(Notice::Emit(event));
    }

    fn enter(&mut self, state: State, _: &mut Context) {
        self.0.notify(Notice::Enter(state));
    }

    fn exit(&mut self, state: State, _: &mut Context) {
        self.0.notify(Notice::Exit(state));
    }

    fn pause(&mut self, state: State, _: &mut Context) {
        self.0.notify(Notice::Pause(state));
    }

    fn resume(&mut self, state: State, _: &mut Context) {
        self.0.notify(Notice::Resume(state));
    }

    /// It has no update callbacks.
    fn is_silent(&self) -> bool {
        true
    }
}

impl Interpreted {
    fn running(&mut self) -> Option<&mut Instance> {
        (!self.is_waiting()).then_some(&mut **self)
    }
}

impl Inspect for Interpreted {
    fn inspect<T>(&self, look: impl FnOnce(fsm_chart::Agent<'_>) -> T) -> T {
        look(self.agent())
    }
}

impl Recordable<Observer<'_, Self>> for Interpreted {
    type Target = State;
    type Taken = Vec<Transition>;
    type Settled = Vec<Transition>;

    fn update_on(
        &mut self,
        tape: &mut impl Tape,
        dt: f32,
        observer: &mut Observer<Self>,
    ) -> Vec<Transition> {
        let taken = self
            .running()
            .map(|it| it.update_on(tape, dt, &mut Relay(observer)));
        taken.unwrap_or_default()
    }

    fn settle_on(
        &mut self,
        tape: &mut impl Tape,
        dt: f32,
        observer: &mut Observer<Self>,
    ) -> Vec<Transition> {
        let taken = self
            .running()
            .map(|it| it.settle_on(tape, dt, &mut Relay(observer)));
        taken.unwrap_or_default()
    }

    fn obey_on(
        &mut self,
        tape: &mut impl Tape,
        order: Order<State>,
        observer: &mut Observer<Self>,
    ) -> bool {
        (self.running()).is_some_and(|it| it.obey_on(tape, order, &mut Relay(observer)))
    }
}

impl<'a> Step<Observer<'a, Self>> for Interpreted {
    fn update(
        &mut self,
        dt: f32,
        observer: &mut Observer<'a, Self>,
    ) -> impl Deref<Target = [Transition]> + use<'a> {
        self.update_on(&mut (), dt, observer)
    }

    fn settle(
        &mut self,
        dt: f32,
        observer: &mut Observer<'a, Self>,
    ) -> impl Deref<Target = [Transition]> + use<'a> {
        self.settle_on(&mut (), dt, observer)
    }

    fn force_state(&mut self, state: State, observer: &mut Observer<Self>) {
        self.obey_on(&mut (), Order::Force(state), observer);
    }

    fn push_state(&mut self, state: State, observer: &mut Observer<Self>) -> bool {
        self.obey_on(&mut (), Order::Push(state), observer)
    }

    fn pop_state(&mut self, state: State, observer: &mut Observer<Self>) -> bool {
        self.obey_on(&mut (), Order::Pop(state), observer)
    }

    fn clear_paused(&mut self, observer: &mut Observer<Self>) {
        self.obey_on(&mut (), Order::Clear, observer);
    }

    fn stop(&mut self, observer: &mut Observer<Self>) {
        self.obey_on(&mut (), Order::Stop, observer);
    }
}
