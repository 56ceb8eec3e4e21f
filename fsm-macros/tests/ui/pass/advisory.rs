#![deny(warnings, deprecated)]

fsm_macros::fsm! {
    mod drifting { initial A; state A { -> A after 0.125s; } }

    #[deny(deprecated)]
    mod denying { initial A; state A { -> A after 0.125s; } }
}

fn main() {}
