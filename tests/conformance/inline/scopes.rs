fsm_macros::fsm! {
    pub mod scopes {
        initial Town;
        state Town {
            initial Walk;
            state Walk { -> Rest; }
            state Rest { -> Wild; }
        }
        state Wild {
            initial Walk;
            state Walk { -> Rest; }
        }
        state Rest;
    }
}
