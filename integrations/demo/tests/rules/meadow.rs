use fsm_demo::Meadow;
use fsm_demo::bird::State::{self, *};
use macroquad::math::Vec2;

use crate::{HIT, STILL, ticks, walk};

/// The states of the birds whose nests are within `range` of the player.
fn states_at(meadow: &Meadow, range: std::ops::Range<f32>) -> Vec<State> {
    let birds = meadow.birds();
    let near = birds.filter(|(bird, _)| range.contains(&bird.nest.distance(meadow.player)));
    let states: Vec<_> = near.map(|(_, state)| state).collect();
    assert!(!states.is_empty());
    states
}

fn is_scared(state: &State) -> bool {
    matches!(state, Flee | Wary)
}

#[test]
fn a_hundred_thousand_birds_keep_clear_of_the_player() {
    let mut meadow = Meadow::new(100_000);
    ticks(1.0).for_each(|_| _ = meadow.tick(STILL));
    assert_eq!(meadow.birds().count(), 100_000);
    for (bird, _) in meadow.birds() {
        assert!(bird.position.distance(meadow.player) > 0.9, "{bird:?}");
    }
    assert!(!states_at(&meadow, 0.0..0.8).contains(&Feed));
    assert!(!states_at(&meadow, 4.0..99.0).iter().any(is_scared));
}

#[test]
fn a_clap_startles_the_birds_in_its_range() {
    let mut meadow = Meadow::new(5_000);
    meadow.tick(HIT);
    ticks(1.1).for_each(|_| _ = meadow.tick(STILL));
    assert!(meadow.clap.is_none());
    let within = states_at(&meadow, 4.0..8.0);
    assert!(within.iter().filter(|it| is_scared(it)).count() > within.len() * 99 / 100);
    assert!(!states_at(&meadow, 10.0..99.0).iter().any(is_scared));
}

#[test]
fn birds_go_home_when_the_player_has_left() {
    let mut meadow = Meadow::new(5_000);
    meadow.tick(HIT);
    ticks(25.0).for_each(|_| _ = meadow.tick(walk(Vec2::NEG_ONE)));
    let left_in_peace = meadow.birds().filter(|(bird, _)| bird.nest.length() > 8.0);
    for (bird, state) in left_in_peace {
        assert!(
            bird.position.distance(bird.nest) < 0.6,
            "{bird:?} {state:?}"
        );
    }
}

#[test]
fn the_birds_do_not_all_change_in_one_tick() {
    let mut meadow = Meadow::new(6_000);
    for _ in ticks(5.0) {
        meadow.tick(STILL);
        assert!((1..300).contains(&meadow.crowd().changes().len()));
    }
}
