fsm_macros::fsm! {
    pub mod any_state_holds {
        params { health: f32 = 100.0 }
        initial Fight;
        any {
            -> Down if health <= 0;
            -> Flee if health < 20;
        }
        state Fight;
        state Flee;
        state Down;
    }
}
