fsm_macros::fsm! {
    pub mod live_waits {
        params { level: i32 = 1, rest: f32 = 0.3 }
        formulas { fright = lookup(level, 6s, 5s, 10s / 35) }
        initial Blue;
        state Blue { -> Normal after fright; }
        state Normal { -> Blue after rest; }
    }
}
