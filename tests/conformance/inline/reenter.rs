fsm_macros::fsm! {
    pub mod reenter {
        params { hit: trigger }
        initial Idle;
        any { -> Stagger if hit reenter; }
        state Idle { -> Idle after 2s; }
        state Stagger { -> Idle after 1000ms; }
    }
}
