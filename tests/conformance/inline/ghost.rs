fsm_macros::fsm! {
    pub mod ghost {
        params { pellet: trigger }
        initial Hunt;
        any { push Frightened if pellet reenter; }
        state Hunt {
            initial Scatter;
            state Scatter { -> Chase after 7s; }
            state Chase { -> Scatter after 20s; }
        }
        state Frightened { pop after 6s; }
    }
}
