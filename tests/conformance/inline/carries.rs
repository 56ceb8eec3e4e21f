fsm_macros::fsm! {
    pub mod carries {
        params {
            noise: trigger carries loudness combine max,
            loudness: f32,
            hit: trigger carries damage combine sum,
            damage: i32,
            health: i32 = 10 in 0..,
        }
        initial Patrol;
        react if hit set { health -= damage };
        state Patrol { -> Search if noise && loudness > 0.5; }
        state Search { -> Patrol if !noise for 4s; }
    }
}
