//! The guard and the mob as a careful programmer would write them, with the same parameters.

use crate::contest::Agent;
use crate::workload::Senses;

#[derive(Clone, Copy)]
pub enum GuardState {
    Patrol,
    Chase,
    Attack,
    Flee,
}

pub struct Guard {
    distance_to_player: f32,
    can_see_player: bool,
    health: f32,
    was_hit: bool,
    pub state: GuardState,
    time: f32,
}

impl Agent for Guard {
    fn new() -> Self {
        Self {
            distance_to_player: 1000.0,
            can_see_player: false,
            health: 100.0,
            was_hit: false,
            state: GuardState::Patrol,
            time: 0.0,
        }
    }

    #[inline]
    fn sense(&mut self, senses: Senses) {
        self.distance_to_player = senses.distance;
        self.can_see_player = senses.sees_foe;
        self.health = senses.health;
        if senses.was_hit {
            self.was_hit = true;
        }
    }

    #[inline]
    fn update(&mut self, dt: f32) {
        use GuardState::{Attack, Chase, Flee, Patrol};
        self.time += dt;
        let was_hit = self.was_hit;
        self.was_hit = false;
        self.state = match self.state {
            Flee => return,
            _ if self.health < 20.0 => Flee,
            Patrol if self.can_see_player || was_hit => Chase,
            Chase if self.distance_to_player < 2.0 => Attack,
            Chase if !self.can_see_player && self.time >= 3.0 => Patrol,
            Attack if self.distance_to_player > 2.5 => Chase,
            _ => return,
        };
        self.time = 0.0;
    }

    fn leaf(&self) -> &'static str {
        ["Patrol", "Chase", "Attack", "Flee"][self.state as usize]
    }
}

#[derive(Clone, Copy)]
enum MobState {
    Patrolling,
    Fighting,
    Fleeing,
    Idle,
    Flinching,
    Stunned,
    Falling,
    Dead,
}

pub struct Mob {
    foe_distance: f32,
    health: f32,
    was_hit: bool,
    state: MobState,
    time: f32,
    paused_state: MobState,
    paused_time: f32,
}

impl Agent for Mob {
    fn new() -> Self {
        Self {
            foe_distance: 1000.0,
            health: 100.0,
            was_hit: false,
            state: MobState::Patrolling,
            time: 0.0,
            paused_state: MobState::Patrolling,
            paused_time: 0.0,
        }
    }

    #[inline]
    fn sense(&mut self, senses: Senses) {
        self.foe_distance = senses.distance;
        self.health = senses.health;
        if senses.was_hit {
            self.was_hit = true;
        }
    }

    #[inline]
    fn update(&mut self, dt: f32) {
        use MobState::{Dead, Falling, Fighting, Fleeing, Flinching, Idle, Patrolling, Stunned};
        self.time += dt;
        let was_hit = self.was_hit;
        self.was_hit = false;
        (self.state, self.time) = match self.state {
            Falling if self.time >= 1.0 => (Dead, 0.0),
            Falling | Dead => return,
            _ if self.health <= 0.0 => (Falling, 0.0),
            Flinching if was_hit => (Stunned, 0.0),
            Flinching if self.time >= 0.5 => (self.paused_state, self.paused_time),
            Stunned if self.time >= 2.0 => (self.paused_state, self.paused_time),
            Flinching | Stunned => return,
            _ if was_hit => {
                (self.paused_state, self.paused_time) = (self.state, self.time);
                (Flinching, 0.0)
            }
            Patrolling | Idle if self.foe_distance < 10.0 => (Fighting, 0.0),
            Fighting if self.health < 30.0 => (Fleeing, 0.0),
            Fighting | Fleeing if self.foe_distance > 15.0 => (Idle, 0.0),
            Idle if self.time >= 2.0 => (Patrolling, 0.0),
            _ => return,
        };
    }

    fn leaf(&self) -> &'static str {
        let acting = ["Patrolling", "Fighting", "Fleeing", "Idle"];
        let harmed = ["Flinching", "Stunned", "Falling", "Dead"];
        [acting, harmed].as_flattened()[self.state as usize]
    }
}
