//! The castle's floor plan: what blocks sight and movement, and the way around it.

use std::collections::{HashSet, VecDeque};

use macroquad::math::{IVec2, Vec2, ivec2, vec2};

/// A `#` is a wall, and a letter is the floor of the room that begins with it.
const PLAN: [&[u8; 26]; 20] = [
    b"##########################",
    b"#hhhhhhhhhhhhhh#lllllllll#",
    b"#hhhhhhhhhhhhhh#lllllllll#",
    b"#hhhhhhhhhhhhhh#lllllllll#",
    b"#hhhhhhhhhhhhhhhlll###lll#",
    b"#hhh##hhhh##hhhhlllllllll#",
    b"#hhh##hhhh##hhh#lllllllll#",
    b"#hhhhhhhhhhhhhh#lllllllll#",
    b"#hhhhhhhhhhhhhh#lllllllll#",
    b"#hhhhhhhhhhhhhh#####ll####",
    b"#hhhhhhhhhhhhhh#vvvvvvvvv#",
    b"###yy###########vvvvvvvvv#",
    b"#yyyyyyyyy#vvvvvvvvvvvvvv#",
    b"#yyyyyyyyy#vvvvvvvvvvvvvv#",
    b"#yyyyyyyyy#vvvvvvv##vvvvv#",
    b"#yyyyy#yyyyvvvvvvv##vvvvv#",
    b"#yyyyyyyyyyvvvvvvvvvvvvvv#",
    b"#yyyyyyyyy#vvvvvvvvvvvvvv#",
    b"#yyyyyyyyy#vvvvvvvvvvvvvv#",
    b"##########################",
];

/// The number of tiles across and down.
pub const SIZE: IVec2 = ivec2(PLAN[0].len() as i32, PLAN.len() as i32);

/// Half the width of the player or a guard.
pub const RADIUS: f32 = 0.35;

const CORNERS: [Vec2; 4] = [
    vec2(-RADIUS, -RADIUS),
    vec2(RADIUS, -RADIUS),
    vec2(-RADIUS, RADIUS),
    vec2(RADIUS, RADIUS),
];

/// As far as an alarm carries.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Room {
    /// North-west.
    Hall,
    /// North-east.
    Library,
    /// South-east.
    Vault,
    /// South-west, where the player starts.
    Yard,
}

/// The room that `point` is in, or `None` inside a wall.
pub fn room_at(point: Vec2) -> Option<Room> {
    match PLAN.get(point.y as usize)?.get(point.x as usize)? {
        b'h' => Some(Room::Hall),
        b'l' => Some(Room::Library),
        b'v' => Some(Room::Vault),
        b'y' => Some(Room::Yard),
        _ => None,
    }
}

/// The middle of a tile.
pub fn centre(tile: IVec2) -> Vec2 {
    tile.as_vec2() + 0.5
}

/// Where the line from `from` to `to` first meets a wall.
pub fn first_wall(from: Vec2, to: Vec2) -> Option<Vec2> {
    let samples = (from.distance(to) * 16.0).ceil() as u32;
    (1..=samples)
        .map(|sample| from.lerp(to, sample as f32 / samples as f32))
        .find(|&point| room_at(point).is_none())
}

/// Moves a body by `step`, sliding along any wall in the way.
pub(crate) fn slide(position: &mut Vec2, step: Vec2) {
    for part in [step * Vec2::X, step * Vec2::Y] {
        let next = *position + part;
        if CORNERS.iter().all(|&it| room_at(next + it).is_some()) {
            *position = next;
        }
    }
}

/// The direction in which a body at `from` sets out for `goal`.
pub(crate) fn heading(from: Vec2, goal: Vec2) -> Vec2 {
    let is_blocked = |&corner: &Vec2| first_wall(from + corner, goal + corner).is_some();
    let target = if CORNERS.iter().any(is_blocked) {
        next_tile(from.as_ivec2(), goal.as_ivec2()).map_or(goal, centre)
    } else {
        goal
    };
    (target - from).normalize_or_zero()
}

/// Floods outward from `goal`, so the first tile to touch `from` is on a shortest path.
fn next_tile(from: IVec2, goal: IVec2) -> Option<IVec2> {
    let (mut queue, mut seen) = (VecDeque::from([goal]), HashSet::from([goal]));
    while let Some(tile) = queue.pop_front() {
        for neighbour in [IVec2::X, IVec2::NEG_X, IVec2::Y, IVec2::NEG_Y].map(|it| tile + it) {
            if neighbour == from {
                return Some(tile);
            }
            if room_at(centre(neighbour)).is_some() && seen.insert(neighbour) {
                queue.push_back(neighbour);
            }
        }
    }
    None
}
