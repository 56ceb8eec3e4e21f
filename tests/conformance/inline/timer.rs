fsm_macros::fsm! {
    #[allow(competing_triggers)]
    pub mod timer {
        params {
            dash: trigger,
            jump: trigger,
            onGround: bool = true,
            dashWait: timer,
            grace: timer,
        }
        initial Ground;
        state Ground {
            -> Dash if dash && dashWait == 0s;
            -> Fall if !onGround set { grace = 100ms };
        }
        state Fall {
            -> Dash if dash && dashWait == 0s;
            -> Jump if jump && grace > 0s;
        }
        state Dash {
            on enter set { dashWait = 0.5s };
            -> Fall after 50ms;
        }
        state Jump;
    }
}
