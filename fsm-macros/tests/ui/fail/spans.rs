//! rustc finds the definition of a generated name where the user wrote it, as an editor does.

mod game {
    fsm_macros::fsm! {
        pub mod guard {
            params { health: f32 }
            initial Patrol;
            state Patrol { -> Flee if health < 20.0; }
            state Flee;
        }

        mod private { initial A; state A; }
    }
}

use game::guard;

fn main() {
    let mut machine = game::guard::Machine::new();
    machine.set_health(true);
    guard::Behavior::enter_flee(&mut ());
    let _ = guard::State::Flee();
    let _ = game::private::State::A;
}
