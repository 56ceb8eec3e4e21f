//! The functions whose instructions `unoptimised.sh` counts.

use crate::acting::Acting;
use crate::contest::{self, Contestant};
use crate::hand_written::Guard;
use crate::ours::guard::Machine;

macro_rules! counted {
    ($($name:ident: $agent:ty,)*) => {
        $(
            #[inline(never)]
            fn $name(guards: &mut Vec<$agent>, dt: f32) {
                guards.update(dt);
            }
        )*

        #[divan::bench(ignore)]
        fn all() {
            $(contest::count($name);)*
        }
    };
}

counted! {
    hand_written: Guard,
    machine: Machine,
    hand_written_acting: Acting<Guard>,
    machine_acting: Acting<Machine>,
}
