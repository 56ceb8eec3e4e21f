fsm_macros::fsm! {
    pub mod trigger_expires {
        params { jump: trigger }
        initial A;
        state A { -> B after 1s; }
        state B { -> A if jump; }
    }
}
