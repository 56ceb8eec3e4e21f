//! A rabbit grazes 20 m from a fox, until an edit of its file makes it warier.

use std::process::ExitCode;
use std::thread::sleep;
use std::time::Duration;

use rabbit::{Behavior, Context, Machine};

fsm_runtime::include_fsm!(rabbit);

const RATE: u16 = 100;

#[derive(Default)]
struct Body {
    seconds_grazed: f32,
}

impl Behavior for Body {
    fn enter_graze(&mut self, cx: &mut Context) {
        cx.set_hunger(3);
        println!("grazing");
    }

    fn exit_graze(&mut self, cx: &mut Context) {
        self.seconds_grazed = cx.time_in_state();
    }
}

fn main() -> ExitCode {
    let (mut brain, mut body) = (Machine::new(), Body::default());
    brain.set_distance_to_fox(20.0);
    let mut has_shown_error = false;
    for frame in 1..60 * RATE {
        if let Some(error) = fsm_reload::poll().error()
            && !has_shown_error
        {
            println!("{}", error.lines().next().unwrap_or_default());
            has_shown_error = true;
        }
        brain.update(1.0 / f32::from(RATE), &mut body);
        if brain.is_finished() {
            assert_eq!(body.seconds_grazed, f32::from(frame) / f32::from(RATE));
            println!("running with hunger {}", brain.params().hunger);
            return ExitCode::SUCCESS;
        }
        sleep(Duration::from_secs(1) / RATE.into());
    }
    ExitCode::FAILURE
}
