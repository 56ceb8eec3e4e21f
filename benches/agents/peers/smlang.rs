//! smlang is flat and has no clocks, so the tables list leaves, and the context keeps a clock that
//! an action restarts.

pub use guard::Guard;
pub use mob::Mob;

/// Implements guards that cannot fail.
macro_rules! guards {
    ($($name:ident($context:ident) = $test:expr;)*) => {
        $(fn $name(&self) -> Result<bool, ()> {
            let $context = self;
            Ok($test)
        })*
    };
}

macro_rules! agent {
    ($agent:ident, { $($state:ident),* }) => {
        pub struct $agent(StateMachine<Context>);

        impl crate::contest::Agent for $agent {
            fn new() -> Self {
                Self(StateMachine::new(Context::NEW))
            }

            #[inline]
            fn sense(&mut self, senses: crate::workload::Senses) {
                self.0.context_mut().inputs.sense(senses);
            }

            #[inline]
            fn update(&mut self, dt: f32) {
                self.0.context_mut().time += dt;
                // An error says only that no transition was taken.
                let _ = self.0.process_event(Events::Tick);
                self.0.context_mut().inputs.was_hit = false;
            }

            fn leaf(&self) -> &'static str {
                match self.0.state() {
                    $(States::$state => stringify!($state),)*
                }
            }
        }
    };
}

mod guard {
    use crate::peers::Inputs;

    smlang::statemachine! {
        transitions: {
            *Patrol | Chase | Attack + Tick [is_wounded] = Flee,
            Patrol + Tick [sees_player || was_hit] / restart = Chase,
            Chase + Tick [is_in_reach] = Attack,
            Chase + Tick [!sees_player && has_waited] = Patrol,
            Attack + Tick [is_out_of_reach] / restart = Chase,
        }
    }

    agent!(Guard, { Patrol, Chase, Attack, Flee });

    struct Context {
        inputs: Inputs,
        time: f32,
    }

    impl Context {
        const NEW: Self = Self {
            inputs: Inputs::DEFAULT,
            time: 0.0,
        };
    }

    impl StateMachineContext for Context {
        guards! {
            is_wounded(guard) = guard.inputs.health < 20.0;
            sees_player(guard) = guard.inputs.sees_foe;
            was_hit(guard) = guard.inputs.was_hit;
            is_in_reach(guard) = guard.inputs.distance < 2.0;
            is_out_of_reach(guard) = guard.inputs.distance > 2.5;
            has_waited(guard) = guard.time >= 3.0;
        }

        fn restart(&mut self) -> Result<(), ()> {
            self.time = 0.0;
            Ok(())
        }
    }
}

mod mob {
    use crate::peers::Inputs;

    // There is no stack either: the context notes what was paused, with a way back to each state.
    smlang::statemachine! {
        transitions: {
            *Patrolling | Fighting | Fleeing | Idle | Flinching | Stunned
                + Tick [is_killed] / restart = Falling,
            Patrolling | Fighting | Fleeing | Idle + Tick [was_hit] / pause = Flinching,
            Patrolling | Idle + Tick [is_near] = Fighting,
            Fighting + Tick [is_wounded] = Fleeing,
            Fighting | Fleeing + Tick [is_far] / restart = Idle,
            Idle + Tick [has_waited] = Patrolling,

            Flinching + Tick [was_hit] / restart = Stunned,
            Flinching + Tick [has_flinched && was_patrolling] = Patrolling,
            Flinching + Tick [has_flinched && was_fighting] = Fighting,
            Flinching + Tick [has_flinched && was_fleeing] = Fleeing,
            Flinching + Tick [has_flinched] / resume = Idle,
            Stunned + Tick [has_waited && was_patrolling] = Patrolling,
            Stunned + Tick [has_waited && was_fighting] = Fighting,
            Stunned + Tick [has_waited && was_fleeing] = Fleeing,
            Stunned + Tick [has_waited] / resume = Idle,

            Falling + Tick [has_fallen] = Dead,
        }
    }

    agent!(Mob, { Patrolling, Fighting, Fleeing, Idle, Flinching, Stunned, Falling, Dead });

    struct Context {
        inputs: Inputs,
        time: f32,
        paused: States,
        paused_time: f32,
    }

    impl Context {
        const NEW: Self = Self {
            inputs: Inputs::DEFAULT,
            time: 0.0,
            paused: States::Patrolling,
            paused_time: 0.0,
        };
    }

    impl StateMachineContext for Context {
        guards! {
            is_killed(mob) = mob.inputs.health <= 0.0;
            is_wounded(mob) = mob.inputs.health < 30.0;
            was_hit(mob) = mob.inputs.was_hit;
            is_near(mob) = mob.inputs.distance < 10.0;
            is_far(mob) = mob.inputs.distance > 15.0;
            has_flinched(mob) = mob.time >= 0.5;
            has_fallen(mob) = mob.time >= 1.0;
            has_waited(mob) = mob.time >= 2.0;
            was_patrolling(mob) = mob.paused == States::Patrolling;
            was_fighting(mob) = mob.paused == States::Fighting;
            was_fleeing(mob) = mob.paused == States::Fleeing;
        }

        fn restart(&mut self) -> Result<(), ()> {
            self.time = 0.0;
            Ok(())
        }

        fn pause(&mut self) -> Result<(), ()> {
            self.paused_time = self.time;
            self.restart()
        }

        fn resume(&mut self) -> Result<(), ()> {
            self.time = self.paused_time;
            Ok(())
        }

        fn on_exit_patrolling(&mut self) {
            self.paused = States::Patrolling;
        }

        fn on_exit_fighting(&mut self) {
            self.paused = States::Fighting;
        }

        fn on_exit_fleeing(&mut self) {
            self.paused = States::Fleeing;
        }

        fn on_exit_idle(&mut self) {
            self.paused = States::Idle;
        }
    }
}
