fsm_macros::fsm! {
    mod declarations {
        clocks narrow;
        params {
            open: i32 in 0..8,
            worded: i32 min 0 max 8,
            bare: enum,
            path: enum { Day, Night } = Time::Day,
            grace: timer = 5,
            jump: trigger bufer 0.1s,
            noise: trigger carries open combine greatest,
            twice: f32 = 1.0 = 2.0,
        }
        formulas {
            typed: bool = open > 3,
            cut = open 3,
            user = typed && cut,
        }
        initial A;
        state A;
    }

    mod items {
        params { hit: trigger, hits: i32, heat: f32 }
        events { ouch }
        initial A;
        any { react if hit emit ouch; }
        state A {
            clocks wide;
            formulas { hot = heat > 1.0 }
            rates { heat = 1.0 }
            reactions { hit }
            on hit emit ouch;
            on enter { hits = 0 }
            on exit if hot emit ouch;
            react when done emit ouch;
            react if hit set hits = 1;
            react if hit set { hits: 1 };
            react if hit set { hits = 1; heat = 2.0 };
            react if hit set { hits = 1 } set { heat = 2.0 };
            react if hit once per state emit ouch;
            #[formerly(B)]
            -> A;
            -> best { A };
        }
    }

    mod rules {
        params { hit: trigger, seen: bool in 0..=1, hits: i32 in 1..=8 }
        events { ouch }
        initial A;
        on enter emit ouch;
        state A {
            on exit emit ouch;
            on exit emit ouch;
            react if hit;
            -> A at 1s;
            -> A before 1s;
            -> A max_in_a_row 2;
            -> A inertia 0.1;
        }
    }
}

fn main() {}
