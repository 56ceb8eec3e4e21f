//! Draws the crowd, a pixel to a bird, and what it costs.

use std::collections::VecDeque;
use std::time::Duration;

use fsm_demo::bird::State;
use fsm_demo::{Clap, Input, Meadow, Timing};
use fsm_link::Link;
use macroquad::prelude::*;

use crate::Scene;
use crate::look::{self, Look};
use crate::panel::{self, Panel};
use crate::screen::{FIELD, Screen, TILE};

const BIRDS: usize = 100_000;
const TIMINGS_KEPT: usize = 60;

const KEYS: [(&str, &str); 5] = [
    ("Arrows", "move"),
    ("Space", "clap"),
    ("C", "castle"),
    ("P", "pause"),
    ("Esc", "quit"),
];

const HINT: &str =
    "A crowd runs the compiled machine: after editing bird.fsm, start the demo again.";

/// The number of birds in each state.
type Census = [usize; State::ALL.len()];

pub struct MeadowScene {
    meadow: Meadow,
    timings: VecDeque<Timing>,
    image: Image,
    texture: Texture2D,
}

impl MeadowScene {
    pub fn new(link: &Link) -> Self {
        let mut meadow = Meadow::new(BIRDS);
        meadow.show(link);
        let image = Image::gen_image_color(FIELD.x as u16, FIELD.y as u16, BLANK);
        Self {
            timings: VecDeque::from([meadow.tick(Input::default())]),
            texture: Texture2D::from_image(&image),
            image,
            meadow,
        }
    }

    fn draw_birds(&mut self) -> Census {
        let colors = State::ALL.map(|state| <[u8; 4]>::from(Look::of_bird(state).color));
        let mut census = Census::default();
        let pixels = self.image.get_image_data_mut();
        pixels.fill(Color::from_hex(0x0b1512).into());
        for (bird, state) in self.meadow.birds() {
            census[state as usize] += 1;
            let at = bird.position * TILE;
            if at.cmpge(Vec2::ZERO).all() && at.cmplt(FIELD).all() {
                pixels[at.y as usize * FIELD.x as usize + at.x as usize] = colors[state as usize];
            }
        }
        self.texture.update(&self.image);
        draw_texture(&self.texture, 0.0, 0.0, WHITE);
        census
    }

    fn median_seconds(&self, part: impl Fn(&Timing) -> Duration) -> f64 {
        let mut times: Vec<_> = self.timings.iter().map(part).collect();
        times.sort();
        times[times.len() / 2].as_secs_f64()
    }

    fn describe(&self, census: Census, mut panel: Panel) {
        let machines = self.median_seconds(|it| it.machines);
        panel.heading("Crowd::update, on one thread");
        panel.large(&format!("{:.3} ms", machines * 1e3), look::GOOD);
        let each = machines * 1e9 / BIRDS as f64;
        panel.line(&format!("{each:.1} ns for each agent"), look::PLAIN);
        let changes = self.meadow.crowd().changes().len();
        panel.line(
            &format!("{changes} transitions in the last tick"),
            look::PLAIN,
        );

        let rest = self.median_seconds(|it| it.rest);
        panel.heading("Setting parameters and moving the birds");
        panel.large(&format!("{:.3} ms", rest * 1e3), look::PLAIN);
        panel.line("Both times are medians over the last second.", look::DIM);

        panel.heading("States");
        for (state, count) in State::ALL.into_iter().zip(census) {
            let bar = "█".repeat((40 * count).div_ceil(BIRDS));
            let row = format!("{:<8}{count:>6} {bar}", state.name());
            panel.line(&row, Look::of_bird(state).color);
        }
    }
}

impl Scene for MeadowScene {
    fn tick(&mut self, input: Input) {
        self.timings.push_front(self.meadow.tick(input));
        self.timings.truncate(TIMINGS_KEPT);
    }

    fn draw(&mut self, screen: &Screen) {
        let census = self.draw_birds();
        if let Some(Clap { origin, radius }) = self.meadow.clap {
            let color = look::BRIGHT.with_alpha(1.0 - radius / Clap::RANGE);
            look::ring(origin * TILE, radius * TILE, 2.0, color);
        }
        look::player(self.meadow.player * TILE);

        let legend = State::ALL.map(|state| (Look::of_bird(state), state.name()));
        panel::footer(screen, &legend, &KEYS, HINT);
        let title = format!("A crowd of {},{:03}", BIRDS / 1000, BIRDS % 1000);
        self.describe(census, Panel::side(screen, &title));
    }
}
