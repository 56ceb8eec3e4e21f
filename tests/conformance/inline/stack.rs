fsm_macros::fsm! {
    pub mod stack {
        params { talk: trigger, duck: trigger, back: trigger }
        initial Work;
        any {
            push Talk if talk;
            push Duck if duck;
        }
        state Work;
        state Talk { pop if back; }
        state Duck { pop if back; }
    }
}
