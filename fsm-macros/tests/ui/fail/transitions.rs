fsm_macros::fsm! {
    mod shapes {
        params { seen: bool }
        initial A;
        state A {
            -> ;
            -> B::C;
            -> push B;
            -> { A, B: many };
            -> B afer 1s;
            -> B unless seen;
            -> B when seen;
            -> B if seen if in A;
            -> B once once;
            -> B after 3;
            -> B after 2min;
            -> B after 1s, once;
            -> B emit;
        }
        state B { initial C; state C; }
    }

    mod rules {
        params { hit: trigger }
        initial A;
        state A {
            -> { A: -1, B: 2, B: 3 };
            -> { B: 0 };
            -> B after -1s;
            -> B cooldown 40_000_000s;
            -> B after 0s / 0;
            -> B for 1s;
            -> B if hit for 1s;
            -> B reenter;
            -> B when done;
        }
        state B;
    }
}

fn main() {}
