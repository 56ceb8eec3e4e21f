fsm_macros::fsm! {
    pub mod best {
        params { hunger: f32, dirt: f32, time: enum { Morning, Evening, Night } }
        initial Free;
        any {
            -> Bed if time == Night;
            -> Free if time < Night;
        }
        state Free {
            initial Idle;
            any { -> best { Idle: 0.25, Eat: hunger, Wash: dirt * dirt } inertia 0.125; }
            state Idle;
            state Eat;
            state Wash;
        }
        state Bed;
    }
}
