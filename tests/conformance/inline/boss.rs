fsm_macros::fsm! {
    pub mod boss {
        params {
            distance: f32 = 1.0,
            reach: f32 = 2.0,
            ammo: i32 = 3,
            health: f32 = 100.0,
        }
        events { enraged }
        initial Think;
        any { -> Roar if health < 50.0 && !in Slam once emit enraged; }
        state Think {
            -> Slam if distance < reach cooldown 4s;
            -> Shoot if ammo > 0;
        }
        state Slam { -> Think after 1s; }
        state Shoot { -> Think; }
        state Roar { -> Think; }
    }
}
