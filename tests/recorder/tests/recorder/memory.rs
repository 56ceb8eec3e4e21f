//! What a recorder costs.

use allocation_counter::measure;
use fsm_recorder::Recorder;

use crate::scout;

/// Gives `distance` a new value on every update.
struct Eyes(f32);

impl scout::Behavior for Eyes {
    fn before_update(&mut self, cx: &mut scout::Context, dt: f32) {
        self.0 += dt;
        cx.set_distance(20.0 + 15.0 * self.0.sin());
    }
}

#[test]
fn a_minute_at_sixty_hertz_takes_under_a_hundred_kilobytes() {
    let (mut scout, mut recorder) = (scout::Machine::new(), Recorder::off());
    let held = measure(|| {
        recorder = Recorder::new();
        let mut eyes = Eyes(0.0);
        (0..3_600).for_each(|_| _ = recorder.update(&mut scout, 1.0 / 60.0, &mut eyes));
    });
    let recording = recorder.recording();
    assert_eq!(recording.updates(), 1..3_601);
    assert!(held.bytes_max <= 100_000, "{held:?}");
    assert!(recording.to_bytes().len() <= 100_000);
}

#[test]
fn memory_stays_within_the_capacity_and_most_of_it_is_used() {
    for capacity in [4_000, 20_000, 100_000] {
        let (mut scout, mut recorder) = (scout::Machine::new(), Recorder::off());
        let held = measure(|| {
            recorder = Recorder::with_capacity(capacity);
            let mut eyes = Eyes(0.0);
            (0..20_000).for_each(|_| _ = recorder.update(&mut scout, 1.0 / 60.0, &mut eyes));
        });
        assert!(
            (capacity * 3 / 4..=capacity).contains(&(held.bytes_max as usize)),
            "{capacity}: {held:?}"
        );
        let recording = recorder.recording();
        assert!(recording.updates().start > 1 && recording.updates().end == 20_001);
        let last = recording.moment(20_000).unwrap();
        assert_eq!(
            (last.after().snapshot(), last.seconds()),
            (scout.snapshot(), 20_000.0 / 60.0)
        );
    }
}

#[test]
fn no_capacity_at_all_keeps_the_latest_step() {
    let (mut scout, mut recorder) = (scout::Machine::new(), Recorder::with_capacity(0));
    (0..10).for_each(|_| _ = recorder.update(&mut scout, 0.1, &mut Eyes(1.0)));
    assert_eq!(recorder.recording().updates(), 10..11);
}

#[test]
fn a_recorder_that_is_off_allocates_nothing() {
    let step = || _ = Recorder::off().update(&mut scout::Machine::new(), 0.1, &mut Eyes(4.0));
    assert_eq!(measure(step).count_total, 0);
}
