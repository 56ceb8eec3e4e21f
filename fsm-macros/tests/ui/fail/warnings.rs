fsm_macros::fsm! {
    mod warned {
        params { health: f32, spare: bool, hit: trigger }
        events { alarm }
        initial A;
        state A {
            -> B if health < 10.0 && health > 20.0;
            -> B if health < 50.0;
            -> B if health < 40.0;
        }
        state B { -> A if health < 60.0; }
        state Cutscene { -> A if hit; }
    }

    #[deny(unreachable_state)]
    mod denied { initial A; state A; state B; }
}

fn main() {}
