fsm_macros::fsm! {
    pub mod order_of_writes {
        params { go: trigger, log: i32, copy: i32 }
        events { left, moved, came }
        initial A;
        state A {
            initial A1;
            on exit set { log = log * 10 + 2 };
            -> B if go set { log = log * 10 + 3, copy = log } emit moved;
            state A1 { on exit set { log = log * 10 + 1 } emit left; }
        }
        state B { on enter set { log = log * 10 + 4 } emit came; }
    }
}
