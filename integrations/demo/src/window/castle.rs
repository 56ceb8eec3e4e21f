//! Draws the castle, and the mind of one guard.

use fsm_demo::guard::{Machine, Param, State};
use fsm_demo::map::{self, Room};
use fsm_demo::{Body, Castle, Input, Player, Soldier};
use fsm_link::Link;
use macroquad::prelude::*;

use crate::Scene;
use crate::look::{self, Look};
use crate::panel::{self, Panel};
use crate::screen::{Screen, TILE};

const LEGEND: [(State, &str); 7] = [
    (State::DutyPatrol, "Patrol"),
    (State::DutyWatch, "Watch"),
    (State::CombatChase, "Chase"),
    (State::CombatAttack, "Attack"),
    (State::Flee, "Flee"),
    (State::Stunned, "Stunned"),
    (State::Down, "Down"),
];

const KEYS: [(&str, &str); 7] = [
    ("Arrows", "move"),
    ("Space", "hit"),
    ("Tab", "next guard"),
    ("C", "crowd"),
    ("P", "pause"),
    ("R", "restart"),
    ("Esc", "quit"),
];

const HINT: &str =
    "Edit integrations/demo/machines/guard.fsm and save: the guards change as you play.";

const SIGNS: [(&str, Vec2); 4] = [
    ("HALL", vec2(1.3, 1.7)),
    ("LIBRARY", vec2(16.3, 1.7)),
    ("VAULT", vec2(11.3, 18.7)),
    ("YARD", vec2(1.3, 18.7)),
];

pub struct CastleScene {
    castle: Castle,
    selected: usize,
}

impl CastleScene {
    pub fn new(link: &Link) -> Self {
        let mut castle = Castle::default();
        castle.show(link);
        Self {
            castle,
            selected: 0,
        }
    }

    pub fn read_keys(&mut self, link: &Link) {
        if is_key_pressed(KeyCode::Tab) {
            self.selected = (self.selected + 1) % self.castle.soldiers.len();
        }
        if is_key_pressed(KeyCode::R) {
            self.castle = Self::new(link).castle;
        }
    }
}

impl Scene for CastleScene {
    fn tick(&mut self, input: Input) {
        self.castle.tick(input);
    }

    fn draw(&mut self, screen: &Screen) {
        let castle = &self.castle;
        let selected = &castle.soldiers[self.selected];

        draw_floors(castle);
        for (name, place) in SIGNS {
            screen.text(name, place * TILE, 14.0, look::DIM);
        }
        castle.soldiers.iter().for_each(draw_view);
        draw_walls();
        for alarm in &castle.alarms {
            let (radius, color) = (1.5 - alarm.strength, look::BAD.with_alpha(alarm.strength));
            look::ring(alarm.origin * TILE, radius * TILE, 3.0, color);
        }
        castle.soldiers.iter().for_each(draw_soldier);
        look::ring(selected.body.position * TILE, 17.0, 1.5, look::BRIGHT);
        draw_player(&castle.player);

        let legend = LEGEND.map(|(state, name)| (Look::of_guard(state), name));
        panel::footer(screen, &legend, &KEYS, HINT);
        let title = format!("Guard {} of {}", self.selected + 1, castle.soldiers.len());
        describe(&selected.brain, Panel::side(screen, &title));
    }
}

fn describe(brain: &Machine, mut panel: Panel) {
    panel.heading("Parameters");
    let cell = |&param: &Param| format!("{:<12}{:<12}", param.name(), brain.get(param).to_string());
    for row in Param::ALL.chunks(2) {
        let row: String = row.iter().map(cell).collect();
        panel.line(row.trim_end(), look::PLAIN);
    }

    panel.heading("Active states");
    for state in State::ALL {
        if let Some(seconds) = brain.time_in(state) {
            let (note, color) = if brain.is_paused(state) {
                ("paused", look::DIM)
            } else {
                ("", Look::of_guard(state).color)
            };
            panel.line(
                &format!("{:<14}{seconds:5.1} s  {note}", state.name()),
                color,
            );
        }
    }

    panel.heading("explain()");
    for line in brain.explain().to_string().lines() {
        let color = match line.trim_start().get(..3) {
            Some("[x]") => look::GOOD,
            Some("[ ]") => look::DIM,
            _ => look::BRIGHT,
        };
        panel.line(line, color);
    }
}

/// Each tile, with its room.
fn tiles() -> impl Iterator<Item = (IVec2, Option<Room>)> {
    let tiles = (0..map::SIZE.y).flat_map(|y| (0..map::SIZE.x).map(move |x| ivec2(x, y)));
    tiles.map(|tile| (tile, map::room_at(map::centre(tile))))
}

fn fill(tile: IVec2, size: Vec2, color: Color) {
    let corner = tile.as_vec2() * TILE;
    draw_rectangle(corner.x, corner.y, size.x, size.y, color);
}

fn draw_floors(castle: &Castle) {
    for (tile, room) in tiles() {
        let color = match room {
            Some(Room::Hall) => 0x1f2636,
            Some(Room::Library) => 0x2b2427,
            Some(Room::Vault) => 0x252136,
            Some(Room::Yard) => 0x1b2a27,
            None => continue,
        };
        let paving = Vec2::splat(TILE - 1.0);
        fill(tile, paving, Color::from_hex(color));
        if let Some(alarm) = castle.alarms.iter().rfind(|it| it.room == room) {
            fill(tile, paving, look::BAD.with_alpha(0.2 * alarm.strength));
        }
    }
}

fn draw_walls() {
    for (tile, _) in tiles().filter(|(_, room)| room.is_none()) {
        fill(tile, Vec2::splat(TILE), Color::from_hex(0x2c3243));
        let shows_face = map::room_at(map::centre(tile + IVec2::Y)).is_some();
        let top = if shows_face { TILE - 8.0 } else { TILE };
        fill(tile, vec2(TILE, top), Color::from_hex(0x454d64));
    }
}

fn draw_view(Soldier { brain, body, .. }: &Soldier) {
    const RAYS: i8 = 24;
    if brain.is_in(State::Down) {
        return;
    }
    let edge = |ray: i8| {
        let turn = Vec2::from_angle(Body::HALF_VIEW * f32::from(ray) / f32::from(RAYS));
        let end = body.position + turn.rotate(body.facing) * Body::SIGHT;
        map::first_wall(body.position, end).unwrap_or(end) * TILE
    };
    let color = Look::of_guard(brain.state()).color.with_alpha(0.1);
    for ray in -RAYS..RAYS {
        draw_triangle(body.position * TILE, edge(ray), edge(ray + 1), color);
    }
}

fn draw_soldier(Soldier { brain, body, .. }: &Soldier) {
    let at = body.position * TILE;
    if brain.is_in(State::CombatAttack) {
        // The spear is thrust as the blow lands, and drawn back for the next.
        let tip = at + body.facing * TILE * (1.1 - 0.6 * body.wind_up);
        look::line(at, tip, 3.0, look::PLAIN);
    }
    Look::of_guard(brain.state()).draw(at, 11.5, body.facing);
    draw_health(at, body.health);
}

fn draw_player(player: &Player) {
    let at = player.position * TILE;
    let flash = look::BRIGHT.with_alpha(0.35 * player.swing);
    look::disc(at, Player::REACH * TILE, flash);
    look::player(at);
    draw_health(at, player.health);
}

fn draw_health(at: Vec2, health: f32) {
    if health < 100.0 {
        let left = at - vec2(14.0, 23.0);
        let end = |health: f32| left + Vec2::X * 0.28 * health;
        look::line(left, end(100.0), 4.0, look::BACKGROUND);
        look::line(left, end(health), 4.0, look::GOOD);
    }
}
