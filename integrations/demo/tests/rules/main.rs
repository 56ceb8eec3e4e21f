//! The game's rules, played without a window.

mod castle;
mod meadow;

use fsm_demo::{Clock, DT, Input};
use macroquad::math::Vec2;

const STILL: Input = walk(Vec2::ZERO);
const HIT: Input = Input { hit: true, ..STILL };

const fn walk(direction: Vec2) -> Input {
    Input {
        direction,
        hit: false,
    }
}

fn ticks(seconds: f32) -> std::ops::Range<u32> {
    0..(seconds / DT).round() as u32
}

#[test]
fn the_machines_draw_no_warnings() {
    let files = fsm_lua::load_all(&["machines".into()], &[]);
    assert_eq!(files.len(), 2);
    let reports = files.iter().flat_map(|file| &file.reports);
    let reports: Vec<_> = reports.map(|it| it.rendered.to_string()).collect();
    assert!(reports.is_empty(), "{}", reports.join("\n"));
}

#[test]
fn every_frame_rate_gives_sixty_ticks_a_second() {
    for rate in [7_u16, 30, 60, 144, 1000] {
        let mut clock = Clock::default();
        let frames = (0..10 * rate).map(|_| clock.ticks(1.0 / f32::from(rate)));
        let ticks: u32 = frames.sum();
        assert!((599..=600).contains(&ticks), "{ticks} at {rate} Hz");
    }
}

#[test]
fn a_stall_is_not_made_up_for() {
    let mut clock = Clock::default();
    assert!(clock.ticks(60.0) <= 15);
    assert!(clock.ticks(DT) <= 2);
}
