//! `examples/enemies/warden.fsm`, as a programmer would write it.

use fastrand::Rng;

/// By phase, range and attack.
const WEIGHTS: [[[u8; 4]; 3]; 3] = [
    [[6, 1, 3, 0], [1, 5, 4, 0], [0, 7, 3, 0]],
    [[5, 1, 2, 2], [1, 4, 3, 2], [0, 4, 2, 4]],
    [[5, 2, 1, 2], [2, 3, 2, 3], [0, 3, 2, 5]],
];
const RESTS: [(f32, f32); 3] = [(0.6, 1.2), (0.4, 0.8), (0.1, 0.4)];

struct Attack {
    wind_up: f32,
    strike: f32,
    recover: f32,
    combo: Option<u8>,
}

#[rustfmt::skip]
const ATTACKS: [Attack; 4] = [
    Attack { wind_up: 0.3, strike: 0.15, recover: 0.6, combo: Some(2) },
    Attack { wind_up: 0.4, strike: 0.4, recover: 0.5, combo: Some(0) },
    Attack { wind_up: 0.2, strike: 0.7, recover: 0.4, combo: None },
    Attack { wind_up: 0.6, strike: 1.0, recover: 0.5, combo: None },
];

#[derive(Clone, Copy, PartialEq)]
enum State {
    Idle { rest: f32 },
    WindUp,
    Strike,
    Recover { combo: Option<u8> },
    Roar,
    Stagger,
    Dead,
}

pub struct Warden {
    pub health: i32,
    pub distance: f32,
    pub hit: bool,
    state: State,
    time: f32,
    phase: u8,
    hits: u8,
    attack: u8,
    in_a_row: u8,
    random: Rng,
}

impl Warden {
    pub fn new(health: i32, seed: u64) -> Self {
        let mut warden = Self {
            health,
            distance: 10.0,
            hit: false,
            state: State::Dead,
            time: 0.0,
            phase: 0,
            hits: 0,
            attack: 0,
            in_a_row: 0,
            random: Rng::with_seed(seed),
        };
        warden.state = warden.idle();
        warden
    }

    #[inline(always)]
    pub fn update(&mut self, dt: f32) {
        self.time += dt;
        if let Some(state) = self.next() {
            (self.state, self.time) = (state, 0.0);
        }
        self.hit = false;
    }

    /// Counts the leaves of the file, in written order.
    pub fn leaf(&self) -> usize {
        let attack = 1 + 3 * usize::from(self.attack);
        match self.state {
            State::Idle { .. } => 0,
            State::WindUp => attack,
            State::Strike => attack + 1,
            State::Recover { .. } => attack + 2,
            State::Roar => 13,
            State::Stagger => 14,
            State::Dead => 15,
        }
    }

    #[inline(always)]
    fn next(&mut self) -> Option<State> {
        if self.hit && !matches!(self.state, State::Stagger | State::Dead) {
            self.hits += 1;
        }
        if self.health <= 0 || self.state == State::Dead {
            return (self.state != State::Dead).then_some(State::Dead);
        }
        let due = u8::from(self.health < 600) + u8::from(self.health < 300);
        if due > self.phase {
            self.phase = due;
            return Some(State::Roar);
        }
        if self.hits >= 8 && !matches!(self.state, State::Roar | State::Stagger) {
            self.hits = 0;
            return Some(State::Stagger);
        }
        let (attack, time) = (&ATTACKS[usize::from(self.attack)], self.time);
        Some(match self.state {
            State::Idle { rest } if time >= rest => {
                let attack = self.pick();
                self.begin(attack)
            }
            State::WindUp if time >= attack.wind_up => State::Strike,
            State::Strike if time >= attack.strike => State::Recover {
                combo: attack.combo.filter(|_| self.random.f32() < 0.6),
            },
            State::Recover { combo: Some(next) }
                if (0.1..=0.3).contains(&time) && self.distance < 3.0 =>
            {
                self.begin(next)
            }
            State::Recover { .. } if time >= attack.recover => self.idle(),
            State::Roar if time >= 2.0 => self.idle(),
            State::Stagger if time >= 3.0 || (self.hit && time >= 0.5) => self.idle(),
            _ => return None,
        })
    }

    fn idle(&mut self) -> State {
        let (least, most) = RESTS[usize::from(self.phase)];
        let rest = least + self.random.f32() * (most - least);
        State::Idle { rest }
    }

    fn pick(&mut self) -> u8 {
        let range = usize::from(self.distance >= 3.0) + usize::from(self.distance >= 8.0);
        let mut weights = WEIGHTS[usize::from(self.phase)][range];
        if self.in_a_row >= 2 {
            weights[usize::from(self.attack)] = 0;
        }
        let (roll, mut sum) = (self.random.u8(..weights.iter().sum::<u8>()), 0);
        let passed = weights.iter().filter(|&&weight| {
            sum += weight;
            sum <= roll
        });
        passed.count() as u8
    }

    fn begin(&mut self, attack: u8) -> State {
        self.in_a_row = 1 + u8::from(attack == self.attack) * self.in_a_row.min(2);
        self.attack = attack;
        State::WindUp
    }
}
