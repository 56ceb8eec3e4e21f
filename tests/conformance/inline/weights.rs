fsm_macros::fsm! {
    pub mod weights {
        params { near: bool, leaps: f32 = -1.0 }
        initial Pick;
        state Pick {
            -> { Slash: if near { 5 } else { 0 }, Leap: leaps } max_in_a_row 2;
            -> Rest;
        }
        state Slash { -> Pick; }
        state Leap { -> Pick; }
        state Rest { -> Pick; }
    }
}
