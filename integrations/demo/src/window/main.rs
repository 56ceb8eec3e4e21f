//! The window: reads the keys, ticks the game, and draws it.

mod castle;
mod look;
mod meadow;
mod panel;
mod screen;

use fsm_demo::{Clock, Input};
use fsm_link::Link;
use macroquad::prelude::*;

use castle::CastleScene;
use meadow::MeadowScene;
use panel::ReloadNotice;
use screen::Screen;

/// One of the two games, with the way that it is shown.
trait Scene {
    fn tick(&mut self, input: Input);
    fn draw(&mut self, screen: &Screen);
}

fn window() -> Conf {
    Conf {
        window_title: "State machine demo".into(),
        window_width: screen::SIZE.x as i32,
        window_height: screen::SIZE.y as i32,
        high_dpi: true,
        sample_count: 4,
        ..Conf::default()
    }
}

fn direction() -> Vec2 {
    let axis = |less, more| f32::from(is_key_down(more)) - f32::from(is_key_down(less));
    vec2(
        axis(KeyCode::Left, KeyCode::Right),
        axis(KeyCode::Up, KeyCode::Down),
    )
}

#[macroquad::main(window)]
async fn main() {
    let font = load_ttf_font_from_bytes(epaint_default_fonts::HACK_REGULAR);
    set_default_font(font.expect("the built-in font is valid"));

    let link = Link::new();
    let mut castle = CastleScene::new(&link);
    let mut meadow: Option<MeadowScene> = None;
    let mut notice = ReloadNotice::default();
    let mut clock = Clock::default();
    let mut input = Input::default();
    let mut is_paused = false;

    while !is_key_pressed(KeyCode::Escape) {
        notice.update(fsm_reload::poll());

        is_paused ^= is_key_pressed(KeyCode::P);
        if is_key_pressed(KeyCode::C) {
            meadow = meadow.is_none().then(|| MeadowScene::new(&link));
        }
        let scene: &mut dyn Scene = match &mut meadow {
            Some(meadow) => meadow,
            None => {
                castle.read_keys(&link);
                &mut castle
            }
        };

        if !is_paused {
            input.direction = direction();
            // A frame may have no tick, so a press is kept until one uses it.
            input.hit |= is_key_pressed(KeyCode::Space);
            for _ in (0..clock.ticks(get_frame_time())).take_while(|_| link.may_advance()) {
                scene.tick(input);
                input.hit = false;
            }
        }

        let screen = Screen::begin();
        scene.draw(&screen);
        notice.draw(&screen);
        if is_paused || link.is_paused() {
            screen.text("PAUSED", vec2(704.0, 20.0), 16.0, look::BRIGHT);
        }
        next_frame().await;
    }
}
