fsm_macros::fsm! {
    initial A;
    state A;
}

fsm_macros::fsm! {
    pub mod { initial A; state A; }
    pub mod no_body;
    pub mod no_states {}
    pub mod no_initial { state A; }
}

fn main() {}
