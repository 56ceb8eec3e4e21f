//! Generated code draws no warning from a strict crate.

#![deny(warnings, missing_docs, unused, rust_2018_compatibility, unused_qualifications)]
#![forbid(unsafe_code)]

fsm_macros::fsm! {
    pub mod public {
        params { wasHit: trigger, Health: f32 }
        events { Ouch }
        initial at_rest;
        any { push HURT if wasHit && Health > 0 emit Ouch; }
        state at_rest;
        state HURT { pop after 1s; }
    }

    mod never_used { initial A; state A; }
}

fsm_macros::fsm! {}

fn main() {}
