//! The colours, and the shape of each state.

use fsm_demo::{bird, guard};
use macroquad::prelude::*;

pub const BACKGROUND: Color = Color::from_hex(0x11131a);
pub const PANEL: Color = Color::from_hex(0x191c26);
pub const BRIGHT: Color = Color::from_hex(0xf2f4f8);
pub const PLAIN: Color = Color::from_hex(0xc3c9d6);
pub const DIM: Color = Color::from_hex(0x969eb2);
pub const GOOD: Color = Color::from_hex(0x6fdc8c);
pub const BAD: Color = Color::from_hex(0xff5d6c);

pub const AMBER: Color = Color::from_hex(0xffb03b);
const AZURE: Color = Color::from_hex(0x5ab8ff);
const LILAC: Color = Color::from_hex(0xc792ff);
const LEMON: Color = Color::from_hex(0xfff27a);

#[derive(Clone, Copy)]
enum Shape {
    Disc,
    Ring,
    Arrow,
    Star(u8),
    Diamond,
    Cross,
    Dot,
}

#[derive(Clone, Copy)]
pub struct Look {
    pub color: Color,
    shape: Shape,
}

impl Look {
    pub fn of_guard(state: guard::State) -> Self {
        use guard::State;
        let (color, shape) = match state {
            State::DutyPatrol => (GOOD, Shape::Disc),
            State::DutyWatch => (AZURE, Shape::Ring),
            State::CombatChase => (AMBER, Shape::Arrow),
            State::CombatAttack => (BAD, Shape::Star(8)),
            State::Flee => (LILAC, Shape::Diamond),
            State::Stunned => (LEMON, Shape::Star(4)),
            State::Down => (DIM, Shape::Cross),
            // The parents, and any state that is added to the file.
            _ => (PLAIN, Shape::Dot),
        };
        Self { color, shape }
    }

    pub fn of_bird(state: bird::State) -> Self {
        use bird::State;
        let color = match state {
            State::Feed => Color::from_hex(0x2f7d62),
            State::Hop => GOOD,
            State::Flee => BAD,
            State::Wary => AMBER,
            State::Return => AZURE,
        };
        let shape = Shape::Dot;
        Self { color, shape }
    }

    pub fn draw(self, at: Vec2, radius: f32, facing: Vec2) {
        let Self { color, shape } = self;
        let point = |x, y| at + facing.rotate(vec2(x, y)) * radius;
        match shape {
            Shape::Disc => disc(at, radius * 0.9, color),
            Shape::Dot => disc(at, radius * 0.6, color),
            Shape::Ring => ring(at, radius * 0.55, radius * 0.4, color),
            Shape::Arrow => {
                for side in [-0.9, 0.9] {
                    draw_triangle(point(1.2, 0.0), point(-0.9, side), point(-0.4, 0.0), color);
                }
            }
            Shape::Diamond => draw_poly(at.x, at.y, 4, radius * 1.1, 0.0, color),
            Shape::Star(spikes) => {
                for spike in 0..spikes {
                    let turns = f32::from(spike) / f32::from(spikes);
                    let out = Vec2::from_angle(turns * std::f32::consts::TAU) * radius;
                    let side = out.perp() * 0.45;
                    draw_triangle(at + out * 1.3, at + side, at - side, color);
                }
            }
            Shape::Cross => {
                for arm in [vec2(0.7, 0.7), vec2(0.7, -0.7)].map(|it| it * radius) {
                    line(at - arm, at + arm, radius * 0.4, color);
                }
            }
        }
    }
}

pub fn player(at: Vec2) {
    draw_poly(at.x, at.y, 6, 13.0, 30.0, BRIGHT);
    draw_poly(at.x, at.y, 6, 5.0, 30.0, BACKGROUND);
}

pub fn disc(at: Vec2, radius: f32, color: Color) {
    draw_poly(at.x, at.y, 40, radius, 0.0, color);
}

pub fn ring(at: Vec2, radius: f32, thickness: f32, color: Color) {
    draw_poly_lines(at.x, at.y, 64, radius, 0.0, thickness, color);
}

pub fn line(from: Vec2, to: Vec2, thickness: f32, color: Color) {
    draw_line(from.x, from.y, to.x, to.y, thickness, color);
}
