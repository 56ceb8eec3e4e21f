fsm_macros::fsm! {
    pub mod window {
        params { attack: trigger }
        initial Recover;
        state Recover { -> Combo if attack after 3s / 35 before 7s / 35; }
        state Combo { -> Recover; }
    }
}
