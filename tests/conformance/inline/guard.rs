fsm_macros::fsm! {
    pub mod guard {
        params {
            distance_to_player: f32 = 1000.0,
            can_see_player: bool = false,
            health: f32 = 100.0,
            was_hit: trigger,
        }
        initial Patrol;
        any { -> Flee if health < 20.0; }
        state Patrol {
            -> Chase if can_see_player;
            -> Chase if was_hit;
        }
        state Chase {
            -> Attack if distance_to_player < 2.0;
            -> Patrol if !can_see_player after 3s;
        }
        state Attack { -> Chase if distance_to_player > 2.5; }
        state Flee;
    }
}
