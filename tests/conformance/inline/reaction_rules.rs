fsm_macros::fsm! {
    #[allow(drifting_wait)]
    pub mod reaction_rules {
        params { go: trigger, log: i32, on: bool = true, pause: i32 = 1 }
        events { held, cooled }
        initial Both;
        react if on for 2s emit held;
        react cooldown pause set { pause *= 2 } emit cooled;
        parallel state Both {
            state Left {
                initial Inner;
                state Inner { react if go set { log = log * 10 + 1 }; }
            }
            state Right { react if go set { log = log * 10 + 2 }; }
        }
    }
}
