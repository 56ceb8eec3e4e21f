fsm_macros::fsm! {
    #[allow(contradictory_conditions)]
    pub mod parallel {
        params { go: trigger }
        initial Alive;
        any { -> Alive if go && in Gone; }
        parallel state Alive {
            state Legs {
                initial Stand;
                state Stand { -> Run if go; }
                state Run { -> End if go; }
                final state End;
            }
            state Arms {
                initial Rest;
                state Rest { -> Aim if go; }
                state Aim { -> End if in Legs.End; }
                final state End;
            }
            -> Gone when done;
        }
        final state Gone;
    }
}
