//! A crowd of birds, all run by `bird.fsm`, that scatter before the player.

use std::f32::consts::TAU;
use std::time::{Duration, Instant};

use fastrand::Rng;
use fsm_link::{Link, Tap};
use macroquad::math::Vec2;

use crate::bird::{Crowd, State};
use crate::{DT, Input, map};

const CLAP_SPEED: f32 = 9.0;
/// Birds hatch over this many ticks, so that their waits do not all end in the same one.
const HATCHING_TICKS: usize = 120;

/// The part of a bird that is in the world.
#[derive(Clone, Copy, Debug)]
pub struct Bird {
    /// Where it is.
    pub position: Vec2,
    /// Where it lives.
    pub nest: Vec2,
    velocity: Vec2,
}

/// A ring of sound that startles the birds that it passes.
#[derive(Clone, Copy, Debug)]
pub struct Clap {
    /// Where it began.
    pub origin: Vec2,
    /// How far it has spread.
    pub radius: f32,
}

impl Clap {
    /// The radius at which it dies away.
    pub const RANGE: f32 = 9.0;
}

/// What one tick cost.
#[derive(Clone, Copy, Debug)]
pub struct Timing {
    /// `Crowd::update`.
    pub machines: Duration,
    /// Setting the parameters and moving the birds.
    pub rest: Duration,
}

/// The game of birds.
#[derive(Debug)]
pub struct Meadow {
    /// Where the player stands.
    pub player: Vec2,
    /// The clap that is spreading.
    pub clap: Option<Clap>,
    birds: Vec<Bird>,
    crowd: Crowd,
    rng: Rng,
    /// The bird that `fsm studio` shows, by its place in the crowd.
    shown: Option<(usize, Tap)>,
}

impl Meadow {
    /// A meadow of `count` birds, with the player in the middle.
    pub fn new(count: usize) -> Self {
        let mut meadow = Self {
            player: map::SIZE.as_vec2() / 2.0,
            clap: None,
            birds: Vec::new(),
            crowd: Crowd::new(0),
            rng: Rng::with_seed(0),
            shown: None,
        };
        for tick in 1..=HATCHING_TICKS {
            while meadow.birds.len() < count * tick / HATCHING_TICKS {
                meadow.hatch();
            }
            meadow.tick(Input::default());
        }
        meadow
    }

    /// Lists one bird in `fsm studio`: that whose nest is nearest to the player.
    pub fn show(&mut self, link: &Link) {
        let distance = |agent: usize| self.birds[agent].nest.distance(self.player);
        let nearest = (0..self.birds.len()).min_by(|&a, &b| distance(a).total_cmp(&distance(b)));
        self.shown = nearest.map(|agent| (agent, link.tap("nearest bird")));
    }

    /// The birds' machines.
    pub fn crowd(&self) -> &Crowd {
        &self.crowd
    }

    /// Each bird, with its state.
    pub fn birds(&self) -> impl Iterator<Item = (&Bird, State)> {
        self.birds.iter().zip(self.crowd.states())
    }

    /// Advances the game by [`DT`].
    pub fn tick(&mut self, input: Input) -> Timing {
        let start = Instant::now();
        self.player = (self.player + input.step()).clamp(Vec2::ZERO, map::SIZE.as_vec2());
        self.spread_clap(input);
        self.sense();
        if let Some((agent, tap)) = &mut self.shown {
            (self.crowd).edit(*agent, |bird| tap.follow(bird, DT, &mut ()));
        }

        let sensed = Instant::now();
        self.crowd.update(DT);
        let machines = sensed.elapsed();

        self.fly();
        Timing {
            machines,
            rest: start.elapsed() - machines,
        }
    }

    fn hatch(&mut self) {
        let nest = Vec2::new(self.rng.f32(), self.rng.f32()) * map::SIZE.as_vec2();
        self.birds.push(Bird {
            position: nest,
            nest,
            velocity: Vec2::ZERO,
        });
        let agent = self.crowd.add();
        self.crowd.columns().nerve[agent] = 1.0 + 1.5 * self.rng.f32();
    }

    fn spread_clap(&mut self, input: Input) {
        let fresh = input.hit.then_some(Clap {
            origin: self.player,
            radius: 0.0,
        });
        self.clap = self.clap.filter(|it| it.radius < Clap::RANGE).or(fresh);
        let Some(clap) = &mut self.clap else { return };
        let passed = clap.radius..clap.radius + CLAP_SPEED * DT;
        for (startled, bird) in self.crowd.columns().startled.iter_mut().zip(&self.birds) {
            *startled = passed.contains(&bird.position.distance(clap.origin));
        }
        clap.radius = passed.end;
    }

    fn sense(&mut self) {
        let columns = self.crowd.columns();
        for (agent, bird) in self.birds.iter().enumerate() {
            columns.distance_to_player[agent] = bird.position.distance(self.player);
            columns.distance_to_nest[agent] = bird.position.distance(bird.nest);
        }
    }

    /// Only the few birds that changed state need a new course.
    fn fly(&mut self) {
        for change in self.crowd.changes() {
            let bird = &mut self.birds[change.agent];
            let whim = Vec2::from_angle(self.rng.f32() * TAU);
            bird.velocity = match change.to {
                State::Feed | State::Wary => Vec2::ZERO,
                State::Hop => whim * 0.6,
                State::Flee => (bird.position - self.player).normalize_or_zero() * 3.5 + whim,
                State::Return => (bird.nest - bird.position).normalize_or_zero() * 1.5,
            };
        }
        for bird in &mut self.birds {
            bird.position += bird.velocity * DT;
        }
    }
}
