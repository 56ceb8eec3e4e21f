//! The player among the guards: hits, alarms and jostling.

use fsm_link::Link;
use macroquad::math::{Vec2, vec2};

use crate::map::{self, RADIUS, Room};
use crate::{DT, Input, Player, Soldier};

const GATE: Vec2 = vec2(4.0, 16.5);
const SWORD_DAMAGE: f32 = 40.0;

#[rustfmt::skip]
const ROUTES: [&[Vec2]; 8] = [
    &[vec2(13.5, 9.0), vec2(7.5, 9.0), vec2(2.5, 9.0), vec2(7.5, 8.0)],
    &[vec2(2.5, 3.0), vec2(8.0, 3.0), vec2(8.0, 6.5)],
    &[vec2(13.5, 2.5), vec2(13.5, 7.0), vec2(9.5, 2.5)],
    &[vec2(17.5, 2.5), vec2(23.5, 2.5), vec2(23.5, 7.0), vec2(17.5, 7.0)],
    &[vec2(23.5, 7.0), vec2(17.5, 7.0), vec2(17.5, 2.5), vec2(23.5, 2.5)],
    &[vec2(13.0, 13.5), vec2(16.5, 13.5), vec2(16.5, 17.5), vec2(13.0, 17.5)],
    &[vec2(23.5, 17.5), vec2(18.0, 17.5), vec2(22.0, 14.5)],
    &[vec2(17.5, 11.5), vec2(23.5, 11.5), vec2(23.5, 14.0)],
];

/// A recent shout, kept so that it can be drawn.
#[derive(Clone, Copy, Debug)]
pub struct Alarm {
    /// Where it came from.
    pub origin: Vec2,
    /// The room that heard it.
    pub room: Option<Room>,
    /// From 1 down to 0, over a second.
    pub strength: f32,
}

/// The game of guards.
#[derive(Clone, Debug)]
pub struct Castle {
    /// The intruder, who starts again at the gate when beaten.
    pub player: Player,
    /// The guards.
    pub soldiers: Vec<Soldier>,
    /// The alarms that are still ringing.
    pub alarms: Vec<Alarm>,
}

impl Default for Castle {
    fn default() -> Self {
        let soldiers = ROUTES.iter().zip(0..);
        Self {
            player: Player::new(GATE),
            soldiers: soldiers.map(|(it, seed)| Soldier::new(it, seed)).collect(),
            alarms: Vec::new(),
        }
    }
}

impl Castle {
    /// Lists the guards in `fsm studio`.
    pub fn show(&mut self, link: &Link) {
        for (soldier, number) in self.soldiers.iter_mut().zip(1..) {
            soldier.tap = link.tap(format_args!("guard {number}"));
        }
    }

    /// Advances the game by [`DT`].
    pub fn tick(&mut self, input: Input) {
        if self.player.act(input) {
            self.hit_all_in_reach();
        }
        self.alarms.retain_mut(|alarm| {
            alarm.strength -= DT;
            alarm.strength > 0.0
        });
        self.update_soldiers();
        self.jostle();
        if self.player.health <= 0.0 {
            self.player = Player::new(GATE);
        }
    }

    fn hit_all_in_reach(&mut self) {
        for soldier in &mut self.soldiers {
            if soldier.body.reaches(self.player.position, Player::REACH) {
                soldier.take_hit(SWORD_DAMAGE);
            }
        }
    }

    /// Events are delivered after every guard has updated, so all hear them in the same tick.
    fn update_soldiers(&mut self) {
        let mut mail = Vec::new();
        for soldier in &mut self.soldiers {
            let events = soldier.tick(&mut self.player);
            mail.extend(events.into_iter().map(|it| (soldier.body.position, it)));
        }
        for (origin, event) in mail {
            let room = map::room_at(origin);
            for soldier in &mut self.soldiers {
                if map::room_at(soldier.body.position) == room {
                    soldier.brain.send(event);
                }
            }
            self.alarms.push(Alarm {
                origin,
                room,
                strength: 1.0,
            });
        }
    }

    /// Guards that overlap ease apart, each to its own side, so that two who meet head-on get past.
    fn jostle(&mut self) {
        let positions: Vec<_> = self.soldiers.iter().map(|it| it.body.position).collect();
        for (soldier, &here) in self.soldiers.iter_mut().zip(&positions) {
            for &there in &positions {
                let overlap = (2.5 * RADIUS - here.distance(there)).max(0.0);
                let away = (here - there).normalize_or_zero();
                let step = (away + 0.3 * away.perp()) * overlap * 0.25;
                map::slide(&mut soldier.body.position, step);
            }
        }
    }
}
