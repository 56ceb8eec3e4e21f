fsm_macros::fsm! {
    #[allow(swallowed_trigger)]
    pub mod at {
        params { hit: trigger, armed: bool = true }
        events { strike }
        initial Swing;
        state Swing {
            react at 0.75s if armed emit strike;
            -> Swing after 2s;
            push Flinch if hit;
        }
        state Flinch { pop after 1s; }
    }
}
