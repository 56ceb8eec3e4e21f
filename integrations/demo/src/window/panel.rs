//! Everything that is written: the side panel, the legend, the keys and the news of a reload.

use macroquad::prelude::*;

use crate::look::{self, Look};
use crate::screen::{FIELD, LETTER, SIZE, Screen};

const MARGIN: f32 = 18.0;
const TEXT: f32 = 13.0;
const LINE: f32 = 17.0;

/// Writes lines downward in a box, and leaves out those that do not fit.
pub struct Panel<'a> {
    screen: &'a Screen,
    area: Rect,
    baseline: f32,
}

impl<'a> Panel<'a> {
    fn new(screen: &'a Screen, area: Rect, color: Color) -> Self {
        draw_rectangle(area.x, area.y, area.w, area.h, color);
        Self {
            screen,
            area,
            baseline: area.y + 4.0,
        }
    }

    pub fn side(screen: &'a Screen, title: &str) -> Self {
        let area = Rect::new(FIELD.x, 0.0, SIZE.x - FIELD.x, SIZE.y);
        let mut panel = Self::new(screen, area, look::PANEL);
        panel.large(title, look::BRIGHT);
        panel
    }

    pub fn large(&mut self, text: &str, color: Color) {
        self.write(text, 20.0, 26.0, color);
    }

    pub fn heading(&mut self, text: &str) {
        self.write(text, TEXT, LINE + 12.0, look::DIM);
        let left = vec2(self.area.x + MARGIN, self.baseline + 6.0);
        let right = vec2(self.area.right() - MARGIN, left.y);
        look::line(left, right, 1.0, look::DIM.with_alpha(0.3));
        self.baseline += 6.0;
    }

    pub fn line(&mut self, text: &str, color: Color) {
        for row in wrap(text, self.area.w) {
            self.write(&row, TEXT, LINE, color);
        }
    }

    fn write(&mut self, text: &str, size: f32, height: f32, color: Color) {
        self.baseline += height;
        if self.baseline < self.area.bottom() {
            let at = vec2(self.area.x + MARGIN, self.baseline);
            self.screen.text(text, at, size, color);
        }
    }
}

/// Breaks a line to fit a box of this width, at a space where there is one.
fn wrap(line: &str, width: f32) -> Vec<String> {
    const INDENT: [char; 4] = [' '; 4];
    let columns = ((width - 2.0 * MARGIN) / (TEXT * LETTER)) as usize;
    let mut rest: Vec<char> = line.chars().collect();
    let mut rows = Vec::new();
    while rest.len() > columns {
        let space = (columns / 2..columns).rfind(|&column| rest[column] == ' ');
        let end = space.map_or(columns, |column| column + 1);
        rows.push(rest.splice(..end, INDENT).collect());
    }
    rows.push(rest.into_iter().collect());
    rows
}

/// The strip below the field.
pub fn footer(screen: &Screen, legend: &[(Look, &str)], keys: &[(&str, &str)], hint: &str) {
    let row = |y: f32| vec2(MARGIN, FIELD.y + y);
    let mut at = row(32.0);
    for (look, name) in legend {
        look.draw(at + vec2(10.0, -5.0), 9.0, Vec2::X);
        at = screen.text(name, at + Vec2::X * 28.0, 15.0, look::PLAIN) + Vec2::X * 24.0;
    }
    at = row(68.0);
    for (key, action) in keys {
        let width = key.len() as f32 * TEXT * LETTER + 12.0;
        draw_rectangle(at.x, at.y - 15.0, width, 21.0, look::DIM.with_alpha(0.3));
        screen.text(key, at + Vec2::X * 6.0, TEXT, look::BRIGHT);
        at = screen.text(action, at + Vec2::X * (width + 6.0), TEXT, look::PLAIN) + Vec2::X * 16.0;
    }
    screen.text(hint, row(101.0), TEXT, look::DIM);
}

/// Shows an error or a warning until it is mended, and a reload for a moment.
#[derive(Default)]
pub struct ReloadNotice {
    status: fsm_reload::Status,
    shown_until: f64,
}

impl ReloadNotice {
    pub fn update(&mut self, status: fsm_reload::Status) {
        if !status.reloaded().is_empty() {
            self.shown_until = get_time() + 2.5;
        }
        self.status = status;
    }

    pub fn draw(&self, screen: &Screen) {
        if let Some(error) = self.status.error() {
            let title = "Not reloaded: the last good machine is running";
            banner(screen, title, error, look::BAD);
        } else if let Some(warnings) = self.status.warnings() {
            banner(screen, "Running, with warnings", warnings, look::AMBER);
        } else if get_time() < self.shown_until {
            banner(screen, "Reloaded", "", look::GOOD);
        }
    }
}

fn banner(screen: &Screen, title: &str, body: &str, color: Color) {
    // As wide as the window, so that a line of source stays above its carets.
    let width = SIZE.x;
    let rows: Vec<_> = body.lines().flat_map(|line| wrap(line, width)).collect();
    let height = (44.0 + rows.len() as f32 * LINE).min(SIZE.y);
    let area = Rect::new(0.0, SIZE.y - height, width, height);
    let mut panel = Panel::new(screen, area, look::BACKGROUND);
    draw_rectangle_lines(area.x, area.y, area.w, area.h, 4.0, color);
    panel.large(title, color);
    panel.baseline += 4.0;
    for row in rows {
        panel.line(&row, look::BRIGHT);
    }
}
