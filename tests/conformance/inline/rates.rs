fsm_macros::fsm! {
    pub mod rates {
        params { sees: bool, dust: trigger, suspicion: f32 in 0.0..=1.0 }
        initial Watch;
        rates { suspicion: -0.125 }
        state Watch {
            rates { suspicion: if sees { 0.625 } else { -0.25 } }
            -> Alarm if suspicion >= 1.0;
            push Sneeze if dust;
        }
        state Sneeze { pop after 1s; }
        state Alarm;
    }
}
