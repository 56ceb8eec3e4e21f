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

    mod nested {
        params { hit: trigger, tired: bool }
        initial Work;
        any { push Hurt if hit; }
        state Work {
            initial Dig;
            state Dig;
            -> Hurt if tired;
            -> Work when done;
        }
        state Hurt { pop after 1s; }
    }

    #[deny(unreachable_state)]
    mod denied { initial A; state A; state B; }
}

macro_rules! with_spare {
    ($name:ident) => {
        fsm_macros::fsm! {
            mod assembled { initial A; state A; state $name; }
        }
    };
}

with_spare!(Spare);

fsm_macros::fsm! {
    mod lost {
        params { hit: trigger }
        initial Patrol;
        state Patrol {
            initial Walk;
            state Walk { -> Wait after 4s; }
            state Wait { -> Walk after 2s; }
            -> Fight if hit;
        }
        state Fight;
    }

    mod discarded {
        params { hit: trigger, blast: trigger, heavy: bool }
        initial Work;
        state Work {
            push Stunned if blast;
            push Flinch if hit;
        }
        state Flinch {
            -> Stunned if heavy;
            pop after 1s;
        }
        state Stunned { pop after 3s; }
    }
}

fn main() {}
