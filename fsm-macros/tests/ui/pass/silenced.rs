#![deny(warnings)]

fsm_macros::fsm! {
    mod in_place {
        params { #[allow(unused_parameter)] spare: f32 }
        initial A;
        state A { #[allow(flicker, reason = "it blinks")] -> B; }
        state B { -> A; }
        #[allow(unreachable_state)]
        state Cutscene;
        state Editor { #![allow(unreachable_state)] }
    }

    #[allow(unused_event, dead_code)]
    #[deny(unreachable_state, unused_imports)]
    mod on_the_module {
        events { spare }
        initial A;
        state A;
        #[allow(unreachable_state)]
        state B;
    }

    #[allow(deprecated)]
    mod all_at_once { initial A; state A; state B; }
}

fn main() {}
