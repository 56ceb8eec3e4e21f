fsm_macros::fsm! {
    mod unknown {
        parameters { health: f32 }
        inital A;
        stat A;
        B { -> A; }
        state "C";
        state D(f32);
        final E;
        any -> A;
        any { A -> B; }
    }

    mod misplaced {
        initial A;
        initial B;
        history deep;
        -> A;
        state A {
            params { health: f32 }
            history shalow;
            history deep;
            history shallow;
        }
    }

    mod semicolons {
        initial A
        state A {
            -> B after 1s
            -> A after 2s
        }
        state B
    }
}

fn main() {}
