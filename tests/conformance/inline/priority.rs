fsm_macros::fsm! {
    #[allow(shadowed_transition)]
    pub mod priority {
        params { a: trigger, b: trigger }
        initial Combat;
        state Combat {
            initial Approach;
            any { -> Idle if a; }
            state Approach {
                -> Strafe if a;
                -> Strafe if b;
            }
            state Strafe;
            -> Idle if b;
        }
        state Idle { -> Combat; }
    }
}
