fsm_macros::fsm! {
    pub mod weights_in_step_3 {
        params { flip: bool }
        initial Both;
        parallel state Both {
            state Left {
                initial L1;
                state L1 { -> L2 set { flip = true }; }
                state L2;
            }
            state Right {
                initial R1;
                state R1 {
                    -> { Before: if flip { 0 } else { 1 }, After: if flip { 1 } else { 0 } };
                }
                state Before;
                state After;
            }
        }
    }
}
