fsm_macros::fsm! {
    mod deep {
        state A { state B { state C { state D { state E { state F {
        state G { state H { state I { state J { state K { state L {
        state M { state N { state O { state P { state Q {
        }}}}}}}}}}}}}}}}}
    }
}

fsm_macros::fsm! {
    mod parentheses {
        initial A;
        state A {
            -> A if (((((((((((((((((((((((((((((((((((((((((((((((((((((((((((((((((
                (((((((((((((((((((((((((((((((((((((((((((((((((((((((((((((((((
                in A
                )))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))
            )))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))));
        }
    }
}

fn main() {}
