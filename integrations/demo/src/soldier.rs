//! What a guard senses, and what it does in each state of `guard.fsm`.

use fsm_link::Tap;
use macroquad::math::Vec2;

use crate::guard::{Behavior, Context, Event, Machine, UpdateContext};
use crate::{DT, Player, map};

const WALK: f32 = 1.5;
const RUN: f32 = 3.2;
/// Radians per second.
const TURN: f32 = 8.0;
/// A player this close is noticed even from behind.
const TOUCH: f32 = 1.0;
const SAFE_DISTANCE: f32 = 7.0;
const SPEAR_REACH: f32 = 1.5;
const SPEAR_DAMAGE: f32 = 8.0;
const WIND_UP_TIME: f32 = 0.8;
/// Health per second.
const RECOVERY: f32 = 5.0;

/// A guard. Its two halves are separate fields so that the machine can drive the body.
#[derive(Clone, Debug)]
pub struct Soldier {
    /// Decides.
    pub brain: Machine,
    /// Acts.
    pub body: Body,
    /// Shows the brain in `fsm studio`.
    pub tap: Tap,
}

/// The part of a guard that is in the world.
#[derive(Clone, Debug)]
pub struct Body {
    /// Where it stands.
    pub position: Vec2,
    /// The way it looks, as a unit vector.
    pub facing: Vec2,
    /// From 100 down to 0.
    pub health: f32,
    /// How near its next blow is, from 0 up to 1.
    pub wind_up: f32,
    /// The posts of its patrol, starting with the one that it is bound for.
    route: Vec<Vec2>,
}

impl Soldier {
    /// A guard that stands at the first post of `route` and faces the second.
    ///
    /// # Panics
    ///
    /// If there are fewer than two posts.
    pub fn new(route: &[Vec2], seed: u64) -> Self {
        Self {
            brain: Machine::with_seed(seed),
            tap: Tap::default(),
            body: Body {
                position: route[0],
                facing: (route[1] - route[0]).normalize(),
                health: 100.0,
                wind_up: 0.0,
                route: route.to_vec(),
            },
        }
    }

    pub(crate) fn take_hit(&mut self, damage: f32) {
        self.body.health = (self.body.health - damage).max(0.0);
        self.brain.fire_was_hit();
    }

    /// Senses, decides and acts. Returns the events that the machine emitted.
    pub(crate) fn tick(&mut self, player: &mut Player) -> Vec<Event> {
        let Self { brain, body, tap } = self;
        // Rounded, so that they can be read on the panel while they change.
        let distance = body.position.distance(player.position);
        brain.set_distance((distance * 10.0).round() / 10.0);
        brain.set_health(body.health.ceil());
        brain.set_sees_player(body.sees(player.position));
        brain.set_arrived(body.is_at_post());

        let taken = tap.update(brain, DT, &mut Turn { body, player });
        taken.iter().filter_map(|it| it.event()).collect()
    }
}

impl Body {
    /// How far a guard sees.
    pub const SIGHT: f32 = 5.0;
    /// How far to either side it sees, in radians.
    pub const HALF_VIEW: f32 = 0.75;

    fn sees(&self, point: Vec2) -> bool {
        let in_view = self.facing.angle_between(point - self.position).abs() < Self::HALF_VIEW;
        self.reaches(point, if in_view { Self::SIGHT } else { TOUCH })
    }

    /// Whether `point` is within `range`, with no wall between.
    pub(crate) fn reaches(&self, point: Vec2, range: f32) -> bool {
        self.position.distance(point) < range && map::first_wall(self.position, point).is_none()
    }

    fn is_at_post(&self) -> bool {
        self.position.distance(self.route[0]) < 0.2
    }

    fn turn(&mut self, radians: f32) {
        self.facing = Vec2::from_angle(radians).rotate(self.facing).normalize();
    }

    fn turn_to(&mut self, direction: Vec2, dt: f32) {
        if direction != Vec2::ZERO {
            let angle = self.facing.angle_between(direction);
            self.turn(angle.clamp(-TURN * dt, TURN * dt));
        }
    }

    fn go(&mut self, direction: Vec2, speed: f32, dt: f32) {
        self.turn_to(direction, dt);
        map::slide(&mut self.position, direction * speed * dt);
    }

    fn recover(&mut self, dt: f32) {
        self.health = (self.health + RECOVERY * dt).min(100.0);
    }
}

/// All that a guard can touch during its update.
struct Turn<'a> {
    body: &'a mut Body,
    player: &'a mut Player,
}

impl Turn<'_> {
    fn to_player(&self) -> Vec2 {
        self.player.position - self.body.position
    }
}

impl Behavior for Turn<'_> {
    fn enter_duty_patrol(&mut self, cx: &mut Context) {
        if self.body.is_at_post() {
            self.body.route.rotate_left(1);
            cx.set_arrived(false);
        }
    }

    fn update_duty_patrol(&mut self, _: &mut UpdateContext, dt: f32) {
        let direction = map::heading(self.body.position, self.body.route[0]);
        self.body.go(direction, WALK, dt);
    }

    fn update_duty_watch(&mut self, _: &mut UpdateContext, dt: f32) {
        self.body.turn(1.5 * dt);
    }

    fn update_combat_chase(&mut self, _: &mut UpdateContext, dt: f32) {
        let direction = map::heading(self.body.position, self.player.position);
        self.body.go(direction, RUN, dt);
    }

    fn update_combat_attack(&mut self, _: &mut UpdateContext, dt: f32) {
        self.body.turn_to(self.to_player(), dt);
        self.body.wind_up += dt / WIND_UP_TIME;
        if self.body.wind_up >= 1.0 {
            self.body.wind_up = 0.0;
            if self.body.reaches(self.player.position, SPEAR_REACH) {
                self.player.health -= SPEAR_DAMAGE;
            }
        }
    }

    fn exit_combat_attack(&mut self, _: &mut Context) {
        self.body.wind_up = 0.0;
    }

    fn update_flee(&mut self, _: &mut UpdateContext, dt: f32) {
        self.body.recover(dt);
        if self.to_player().length() < SAFE_DISTANCE {
            self.body.go(-self.to_player().normalize_or_zero(), RUN, dt);
        }
    }

    fn update_stunned(&mut self, _: &mut UpdateContext, dt: f32) {
        self.body.turn_to(self.to_player(), dt);
    }

    fn update_down(&mut self, _: &mut UpdateContext, dt: f32) {
        self.body.recover(dt);
    }
}
