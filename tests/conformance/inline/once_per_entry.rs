fsm_macros::fsm! {
    pub mod once_per_entry {
        params { touching: bool }
        events { blow }
        initial Swing;
        state Swing {
            react if touching once per entry emit blow;
            -> Swing after 3s;
        }
    }
}
