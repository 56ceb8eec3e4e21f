fsm_macros::fsm! {
    mod lua_spellings {
        params { seen: bool, heard: bool, ammo: i32, phase: enum { Calm, Angry } }
        initial A;
        state A {
            -> A if seen and heard or not seen;
            -> A if ammo ~= 3;
            -> A if inState(A);
            -> A if "ammo > 3";
            -> A after if(seen, 1s, 2s);
            -> A after lookup(phase, Calm = 1s, Angry = 2s);
            -> A after randomInt(1, 3);
        }
    }

    mod shapes {
        params { seen: bool, ammo: i32, phase: enum { Calm, Angry } }
        initial A;
        state A {
            -> A if 0 < ammo < 9;
            -> A if ammo + > 3;
            -> A if ammo ^ 2 > 3;
            -> A if ammo as f32 > 3.0;
            -> A if seen & seen;
            -> A if A.B;
            -> A if min(ammo 3) > 1;
            -> A if phase == Phase::Calm;
            -> A after if seen { 1s };
            -> A after if seen { 1s; } else { 2s };
            -> A after match phase { Calm => 1s, _ => 2s };
            -> A after match phase { Calm | Angry => 1s };
            -> A after match ammo { 1 => 1s };
        }
    }

    mod types {
        params { seen: bool, ammo: i32, phase: enum { Calm, Angry } }
        formulas { armed = amo > 0 }
        initial A;
        state A {
            -> A if armed && phase == Angyr;
            -> A if ammo + seen > 1;
            -> A if !ammo < 3;
            -> A if ammo.sqrt() > 1;
            -> A if random(0, 1) < 0.5;
            -> A after phase;
            -> A after match phase { Calm => 1s };
            -> A after match ammo { Calm => 1s };
            -> A after match seen { Calm => 1s };
            -> A after lookup(phase, 1s, 2s);
            -> A set { ammo /= 2, amo += 1 };
        }
    }
}

fn main() {}
