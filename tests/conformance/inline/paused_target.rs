fsm_macros::fsm! {
    pub mod paused_target {
        params { health: f32 = 10.0, hit: trigger }
        initial Fight;
        any {
            push Hurt if hit;
            -> Flee if health < 20.0;
        }
        state Fight;
        state Flee;
        state Hurt { pop after 3s; }
    }
}
