fsm_macros::fsm! {
    pub mod counter {
        params { hit: trigger, hits: i32 }
        initial Guard;
        react if hit && !in Stagger set { hits += 1 };
        any { -> Stagger if hits >= 3 set { hits = 0 }; }
        state Guard { -> Swing after 1s; }
        state Swing { -> Guard after 1s; }
        state Stagger { -> Guard after 2s; }
    }
}
