fsm_macros::fsm! {
    pub mod every {
        params { beats: i32 }
        initial Drum;
        state Drum { react every 125ms set { beats += 1 }; }
    }
}
