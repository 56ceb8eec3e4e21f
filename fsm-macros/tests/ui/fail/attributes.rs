fsm_macros::fsm! {
    mod attributes {
        events { #[allow(unused_event)] alarm }
        #[allow(flicker)]
        initial A;
        #[cfg(test)]
        state A;
        #[allow(unreachable_stat)]
        state B;
        //! Too late.
        # state C;
    }
}

fn main() {}
