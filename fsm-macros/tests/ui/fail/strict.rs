#![deny(warnings)]

fsm_macros::fsm! {
    mod advised { initial A; state A { -> A after 0.125s; } }

    #[allow(deprecated)]
    mod silenced { initial A; state A { -> A after 0.125s; } }

    #[deny(strict)]
    mod denied { initial A; state A { -> A after 0.125s; } state B; }
}

fn main() {}
