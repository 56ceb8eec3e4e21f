//! A duel with `enemies/warden.fsm`. The game reports hits and distance, and the machine does the
//! counting, the timing and the choosing.

fsm_runtime::include_fsm!(warden);

use warden::{Context, Event, State};

const DT: f32 = 1.0 / 60.0;
const FRAMES_PER_SWING: u32 = 30;

#[derive(Default)]
struct Arena {
    frame: u32,
    distance: f32,
    deeds: Vec<(u32, &'static str)>,
}

impl warden::Behavior for Arena {
    /// The player runs at the warden, and swings whenever it is in reach.
    fn before_update(&mut self, cx: &mut Context, dt: f32) {
        self.frame += 1;
        self.distance = (self.distance - 5.0 * dt).max(1.0);
        cx.set_distance(self.distance);
        if cx.formulas().close && self.frame.is_multiple_of(FRAMES_PER_SWING) {
            cx.set_health(cx.params().health - 40);
            cx.fire_hit();
        }
    }

    fn enter(&mut self, state: State, _cx: &mut Context) {
        let deed = match state {
            State::AliveSlashStrike => "slashes",
            State::AliveDashStrike => "dashes past",
            State::AliveLeapStrike => "leaps",
            State::AliveOrbsStrike => "casts orbs",
            State::AliveStagger => "staggers",
            State::Dead => "falls",
            _ => return,
        };
        self.deeds.push((self.frame, deed));
    }

    fn exit_alive_dash_strike(&mut self, _cx: &mut Context) {
        self.distance = 9.0;
    }

    fn emit(&mut self, event: Event, _cx: &mut Context) {
        match event {
            Event::Roar => self.deeds.push((self.frame, "roars")),
        }
    }
}

fn duel(seed: u64) -> Vec<(u32, &'static str)> {
    let mut brain = warden::Machine::with_seed(seed);
    let mut arena = Arena {
        distance: 12.0,
        ..Arena::default()
    };
    while !brain.is_finished() {
        brain.update(DT, &mut arena);
    }
    arena.deeds
}

fn main() {
    for (frame, deed) in duel(1) {
        println!("{:5.2} s  {deed}", frame as f32 * DT);
    }
}

#[test]
fn duels_differ_but_each_has_two_roars_and_no_orbs_before_the_first() {
    assert_ne!(duel(1), duel(2));
    for seed in 0..20 {
        let deeds: Vec<_> = duel(seed).into_iter().map(|(_, deed)| deed).collect();
        let phases: Vec<_> = deeds.split(|&deed| deed == "roars").collect();
        assert_eq!(phases.len(), 3, "{deeds:?}");
        assert!(!phases[0].contains(&"casts orbs"), "{deeds:?}");
        assert!(deeds.contains(&"staggers"), "{deeds:?}");
    }
}
