fsm_macros::fsm! {
    #[allow(lost_trigger)]
    pub mod history {
        params { next: trigger, swap: trigger }
        initial Shallow;
        state Shallow {
            initial One;
            history shallow;
            state One { -> Two if next; }
            state Two {
                initial X;
                state X { -> Y if next; }
                state Y;
            }
            -> Deep if swap;
        }
        state Deep {
            initial One;
            history deep;
            state One { -> Two if next; }
            state Two {
                initial X;
                state X { -> Y if next; }
                state Y;
            }
            -> Shallow if swap;
        }
    }
}
