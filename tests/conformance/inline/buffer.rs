fsm_macros::fsm! {
    pub mod buffer {
        params { attack: trigger buffer 100ms }
        events { click }
        initial First;
        react if attack emit click;
        state First { -> Second if attack after 0.5s; }
        state Second { -> First if attack; }
    }
}
