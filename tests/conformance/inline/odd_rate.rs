fsm_macros::fsm! {
    pub mod odd_rate {
        initial Look;
        state Look { -> Sleep after 10s / 35; }
        state Sleep { -> Look after 7_200s; }
    }
}
