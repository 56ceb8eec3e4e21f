//! statig has no clocks, so a state that waits keeps one in its local storage. It asks a state
//! before its superstate, so each state defers when an interruption is due.

pub use guard::Guard;
pub use mob::Mob;

/// Both machines are initialised up front, which spares every event a check.
macro_rules! agent {
    ($agent:ident, $brain:expr, { $($state:ident),* }) => {
        pub struct $agent {
            inputs: crate::peers::Inputs,
            machine: statig::blocking::InitializedStateMachine<Brain>,
        }

        impl crate::contest::Agent for $agent {
            fn new() -> Self {
                Self {
                    inputs: crate::peers::Inputs::DEFAULT,
                    machine: $brain.uninitialized_state_machine().init(),
                }
            }

            #[inline]
            fn sense(&mut self, senses: crate::workload::Senses) {
                self.inputs.sense(senses);
            }

            #[inline]
            fn update(&mut self, dt: f32) {
                self.machine.handle(&self.inputs.tick(dt));
            }

            fn leaf(&self) -> &'static str {
                match self.machine.state() {
                    $(State::$state { .. } => stringify!($state),)*
                }
            }
        }
    };
}

mod guard {
    use statig::prelude::*;

    use crate::peers::Tick;

    agent!(Guard, Brain, { Patrol, Chase, Attack, Flee });

    pub struct Brain;

    #[state_machine(initial = "State::patrol()")]
    impl Brain {
        #[superstate]
        fn on_duty() -> Outcome<State> {
            Transition(State::flee())
        }

        #[state(superstate = "on_duty")]
        fn patrol(event: &Tick) -> Outcome<State> {
            match event.inputs {
                now if now.health < 20.0 => Super,
                now if now.sees_foe || now.was_hit => Transition(State::chase(0.0)),
                _ => Handled,
            }
        }

        #[state(superstate = "on_duty")]
        fn chase(time: &mut f32, event: &Tick) -> Outcome<State> {
            *time += event.dt;
            match event.inputs {
                now if now.health < 20.0 => Super,
                now if now.distance < 2.0 => Transition(State::attack()),
                now if !now.sees_foe && *time >= 3.0 => Transition(State::patrol()),
                _ => Handled,
            }
        }

        #[state(superstate = "on_duty")]
        fn attack(event: &Tick) -> Outcome<State> {
            match event.inputs {
                now if now.health < 20.0 => Super,
                now if now.distance > 2.5 => Transition(State::chase(0.0)),
                _ => Handled,
            }
        }

        #[state]
        fn flee() -> Outcome<State> {
            Handled
        }
    }
}

mod mob {
    use statig::prelude::*;

    use crate::peers::{Inputs, Tick};

    agent!(Mob, Brain { paused: State::patrolling() }, {
        Patrolling, Fighting, Fleeing, Idle, Flinching, Stunned, Falling, Dead
    });

    /// statig has no stack, so a hook remembers the state that a flinch interrupts.
    pub struct Brain {
        paused: State,
    }

    fn is_harmed(now: Inputs) -> bool {
        now.health <= 0.0 || now.was_hit
    }

    impl Brain {
        fn remember(&mut self, source: &State, target: &State, _context: &mut ()) {
            if matches!(target, State::Flinching { .. }) {
                self.paused = *source;
            }
        }
    }

    #[state_machine(
        initial = "State::patrolling()",
        after_transition = "Self::remember",
        state(derive(Clone, Copy))
    )]
    impl Brain {
        #[superstate]
        fn acting(event: &Tick) -> Outcome<State> {
            if event.inputs.health <= 0.0 {
                Transition(State::falling(0.0))
            } else {
                Transition(State::flinching(0.0))
            }
        }

        #[state(superstate = "acting")]
        fn patrolling(event: &Tick) -> Outcome<State> {
            match event.inputs {
                now if is_harmed(now) => Super,
                now if now.distance < 10.0 => Transition(State::fighting()),
                _ => Handled,
            }
        }

        #[state(superstate = "acting")]
        fn fighting(event: &Tick) -> Outcome<State> {
            match event.inputs {
                now if is_harmed(now) => Super,
                now if now.health < 30.0 => Transition(State::fleeing()),
                now if now.distance > 15.0 => Transition(State::idle(0.0)),
                _ => Handled,
            }
        }

        #[state(superstate = "acting")]
        fn fleeing(event: &Tick) -> Outcome<State> {
            match event.inputs {
                now if is_harmed(now) => Super,
                now if now.distance > 15.0 => Transition(State::idle(0.0)),
                _ => Handled,
            }
        }

        #[state(superstate = "acting")]
        fn idle(time: &mut f32, event: &Tick) -> Outcome<State> {
            *time += event.dt;
            match event.inputs {
                now if is_harmed(now) => Super,
                now if now.distance < 10.0 => Transition(State::fighting()),
                _ if *time >= 2.0 => Transition(State::patrolling()),
                _ => Handled,
            }
        }

        #[superstate]
        fn hurt() -> Outcome<State> {
            Transition(State::falling(0.0))
        }

        #[state(superstate = "hurt")]
        fn flinching(&mut self, time: &mut f32, event: &Tick) -> Outcome<State> {
            *time += event.dt;
            match event.inputs {
                now if now.health <= 0.0 => Super,
                now if now.was_hit => Transition(State::stunned(0.0)),
                _ if *time >= 0.5 => Transition(self.paused),
                _ => Handled,
            }
        }

        #[state(superstate = "hurt")]
        fn stunned(&mut self, time: &mut f32, event: &Tick) -> Outcome<State> {
            *time += event.dt;
            match event.inputs {
                now if now.health <= 0.0 => Super,
                _ if *time >= 2.0 => Transition(self.paused),
                _ => Handled,
            }
        }

        #[state]
        fn falling(time: &mut f32, event: &Tick) -> Outcome<State> {
            *time += event.dt;
            if *time >= 1.0 {
                Transition(State::dead())
            } else {
                Handled
            }
        }

        #[state]
        fn dead() -> Outcome<State> {
            Handled
        }
    }
}
