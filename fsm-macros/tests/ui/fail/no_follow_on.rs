//! Each machine has one mistake, and the code that uses it adds no message.

fsm_macros::fsm! {
    mod bad_transition {
        params { health: f32 }
        events { alarm }
        initial Patrol;
        state Patrol { -> Flee if health < 20.0 after; }
        state Flee;
    }

    mod lost_state {
        params { health: f32 }
        events { alarm }
        initial Patrol;
        state Patrol { -> Flee if health < 20.0 emit alarm; }
        stat Flee;
    }

    mod bad_reaction {
        params { time: enum { Day, Night }, noise: trigger carries volume, volume: f32 }
        formulas { louder = volume * 2.0 }
        initial Patrol;
        state Patrol { react if noise set { time = }; }
    }

    mod bad_formula {
        params { time: enum { Day, Night }, noise: trigger carries volume, volume: f32 }
        formulas { louder = volume * }
        initial Patrol;
        state Patrol;
    }

    mod bad_type {
        params { health: f64 }
        events { alarm }
        initial Patrol;
        state Patrol { -> Flee if health < 20.0 emit alarm; }
        state Flee;
    }
}

macro_rules! play {
    ($module:ident) => {{
        use $module::{Behavior, Machine, State::Patrol};

        struct Body;

        impl Behavior for Body {
            fn enter_flee(&mut self, cx: &mut $module::Context) {
                cx.set_health(1.0);
            }
            fn emit(&mut self, event: $module::Event, _: &mut $module::Context) {
                assert_eq!(event, $module::Event::Alarm);
            }
        }

        let mut machine = Machine::with_seed(1);
        machine.update(0.1, &mut Body);
        match machine.state() {
            Patrol => machine.set_health(10.0),
            $module::State::Flee => machine.stop(&mut Body),
        }
    }};
}

macro_rules! compute {
    ($module:ident) => {{
        use $module::*;

        let mut machine = Machine::new();
        machine.set_time(values::Time::Night);
        machine.fire_noise(0.5);
        let formulas: Formulas = machine.formulas();
        let _: f32 = formulas.louder;
    }};
}

fn main() {
    compute!(bad_reaction);
    compute!(bad_formula);
    play!(bad_transition);
    play!(lost_state);
    play!(bad_type);

    use lost_state::*;
    let _: State = Machine::new().state();
    let _: fn(Param, Params, Event, Transition, Taken, Settled, UpdateContext);
    let _: fn(Crowd, Chunk, Change, Columns, Emitted);
}
