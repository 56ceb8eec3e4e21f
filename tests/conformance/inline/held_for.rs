fsm_macros::fsm! {
    pub mod held_for {
        params { seen: bool = true }
        initial Chase;
        state Chase { -> Patrol if !seen for 3s; }
        state Patrol;
    }
}
