//! A canvas of one size, fitted to the window.

use macroquad::prelude::*;

use crate::look;

pub const SIZE: Vec2 = vec2(1280.0, 720.0);
/// The side of a tile.
pub const TILE: f32 = 30.0;
/// The part that shows the game. The legend is below it, and the panel to its right.
pub const FIELD: Vec2 = vec2(
    fsm_demo::map::SIZE.x as f32 * TILE,
    fsm_demo::map::SIZE.y as f32 * TILE,
);
/// The width of a letter, as a share of the font's size.
pub const LETTER: f32 = 0.602;

pub struct Screen {
    scale: f32,
}

impl Screen {
    pub fn begin() -> Self {
        let window = vec2(screen_width(), screen_height()).max(Vec2::ONE);
        let scale = (window / SIZE).min_element();
        set_camera(&Camera2D {
            target: SIZE / 2.0,
            zoom: 2.0 * scale / window,
            ..Camera2D::default()
        });
        clear_background(look::BACKGROUND);
        Self { scale }
    }

    /// Draws from the left end of the baseline, and returns its right end.
    pub fn text(&self, text: &str, at: Vec2, size: f32, color: Color) -> Vec2 {
        // Letters are rendered at their size in the window, which keeps them sharp.
        let pixels = (size * self.scale).round().max(1.0);
        let params = TextParams {
            font_size: pixels as u16,
            font_scale: size / pixels,
            color,
            ..TextParams::default()
        };
        at + Vec2::X * draw_text_ex(text, at.x, at.y, params).width
    }
}
