fsm_macros::fsm! {
    mod shapes {
        params { seen: bool, heard: bool, health: f32 }
        initial A;
        state A {
            -> A if;
            -> A if ();
            -> A if health = 20.0;
            -> A if health < Self::LOW;
            -> A if (seen heard);
        }
    }

    mod types {
        params { seen: bool, hit: trigger, health: f32, ammo: i32 }
        initial A;
        state A {
            -> A if health;
            -> A if !ammo;
            -> A if hit == true;
            -> A if seen < true;
        }
    }
}

macro_rules! unless {
    ($condition:expr) => {
        fsm_macros::fsm! {
            mod fragment {
                params { seen: bool, health: f32 }
                initial A;
                state A { -> A if !$condition; }
            }
        }
    };
}

unless!(seen && health);

fn main() {}
