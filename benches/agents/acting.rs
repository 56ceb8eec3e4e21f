//! Guards that also do something in each state on each update, as most agents in a game do.

use std::hint::black_box;

use crate::contest::Agent;
use crate::hand_written::{self, GuardState};
use crate::ours::guard::{Behavior, Machine, UpdateContext};
use crate::workload::Senses;

/// Its deeds are opaque and unlike, so that the optimiser cannot merge them into one.
#[derive(Default)]
struct Body {
    walked: f32,
    blows: u32,
}

impl Body {
    #[inline(always)]
    fn patrol(&mut self, dt: f32) {
        self.walked += dt;
    }

    #[inline(always)]
    fn chase(&mut self, dt: f32) {
        self.walked += black_box(4.0 * dt);
    }

    #[inline(always)]
    fn attack(&mut self) {
        self.blows += black_box(1);
    }

    #[inline(always)]
    fn flee(&mut self, dt: f32) {
        self.walked -= dt;
    }
}

impl Behavior for Body {
    fn update_patrol(&mut self, _: &mut UpdateContext, dt: f32) {
        self.patrol(dt);
    }

    fn update_chase(&mut self, _: &mut UpdateContext, dt: f32) {
        self.chase(dt);
    }

    fn update_attack(&mut self, _: &mut UpdateContext, _: f32) {
        self.attack();
    }

    fn update_flee(&mut self, _: &mut UpdateContext, dt: f32) {
        self.flee(dt);
    }
}

pub struct Acting<A> {
    brain: A,
    body: Body,
}

trait Brain: Agent {
    fn act(&mut self, body: &mut Body, dt: f32);
}

impl Brain for Machine {
    #[inline(always)]
    fn act(&mut self, body: &mut Body, dt: f32) {
        self.update(dt, body);
    }
}

impl Brain for hand_written::Guard {
    #[inline(always)]
    fn act(&mut self, body: &mut Body, dt: f32) {
        self.update(dt);
        match self.state {
            GuardState::Patrol => body.patrol(dt),
            GuardState::Chase => body.chase(dt),
            GuardState::Attack => body.attack(),
            GuardState::Flee => body.flee(dt),
        }
    }
}

impl<A: Brain> Agent for Acting<A> {
    fn new() -> Self {
        Self {
            brain: A::new(),
            body: Body::default(),
        }
    }

    #[inline]
    fn sense(&mut self, senses: Senses) {
        self.brain.sense(senses);
    }

    #[inline(always)]
    fn update(&mut self, dt: f32) {
        self.brain.act(&mut self.body, dt);
    }

    fn leaf(&self) -> &'static str {
        self.brain.leaf()
    }
}
