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

fn main() {}
