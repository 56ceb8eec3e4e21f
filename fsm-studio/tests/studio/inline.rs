//! A machine that no file describes.

fsm_macros::fsm! {
    pub mod wolf {
        params {
            hunger: f32,
            prey: trigger carries size,
            size: i32,
            scared: trigger,
            time: enum { Day, Night },
        }
        initial Roam;
        any { push Hide if scared; }
        state Roam {
            -> Hunt if hunger > 5.0;
            -> Hunt if prey && size > 2;
            -> best { Sleep: 1.0, Hunt: hunger } if time == Night;
        }
        state Hunt { -> Roam if hunger < 1.0; }
        state Sleep { -> Roam if time == Day; }
        state Hide { pop after 1s; }
    }
}
