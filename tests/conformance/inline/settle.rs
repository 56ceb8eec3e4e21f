fsm_macros::fsm! {
    pub mod settle {
        params { health: f32 = 100.0 }
        initial A;
        any {
            -> Down if health <= 0.0;
            -> Flee if health < 20.0;
        }
        state A { -> B; }
        state B { -> C; }
        state C { -> A; }
        state Flee;
        state Down;
    }
}
