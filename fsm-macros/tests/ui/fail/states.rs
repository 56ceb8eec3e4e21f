fsm_macros::fsm! {
    mod keys {
        initial Leaf;
        state Leaf {
            initial A;
            history deep;
            any { -> Leaf; }
        }
        parallel state Empty;
        parallel state Both {
            initial Left;
            history shallow;
            state Left;
            final state Right;
        }
        final state End {
            initial Inner;
            state Inner;
            -> Leaf;
        }
    }

    mod stack {
        initial A;
        state A {
            push A;
            push Both.Left;
            push Other.Inner;
        }
        parallel state Both { state Left; state Right; }
        state Other { initial Inner; state Inner; }
    }

    mod nothing_pushed { initial A; state A { pop; } }
}

fn main() {}
