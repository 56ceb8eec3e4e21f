fsm_macros::fsm! {
    #[allow(unused_parameter)]
    pub mod finished {
        params { fade: f32, hit: trigger, fuse: timer = 5s }
        events { ouch }
        initial Alive;
        react if hit emit ouch;
        state Alive { -> Dead; }
        final state Dead { rates { fade: 0.25 } }
    }
}
