fsm_macros::fsm! {
    pub mod levels {
        params { a: trigger, b: trigger }
        initial Combat;
        any { -> Combat.Strafe if a; }
        state Combat {
            initial Approach;
            state Approach;
            state Strafe;
            -> Combat.Approach if b;
        }
    }
}
