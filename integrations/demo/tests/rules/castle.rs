use fsm_demo::guard::State::{self, *};
use fsm_demo::map::{self, Room};
use fsm_demo::{Castle, Input, Soldier};
use macroquad::math::{Vec2, vec2};

use crate::{HIT, STILL, ticks, walk};

/// A patrol along the north wall of the hall, starting eastward.
const BEAT: [Vec2; 2] = [vec2(4.0, 2.5), vec2(9.0, 2.5)];
const AHEAD: Vec2 = vec2(8.0, 2.5);
const BEHIND: Vec2 = vec2(2.7, 2.5);
const FAR_AWAY: Vec2 = vec2(23.5, 17.5);

fn castle(routes: &[[Vec2; 2]], player: Vec2) -> Castle {
    let mut castle = Castle {
        soldiers: routes.iter().map(|it| Soldier::new(it, 0)).collect(),
        ..Castle::default()
    };
    castle.player.position = player;
    castle
}

/// Plays on, and returns the states that the first guard passed through.
fn play(castle: &mut Castle, input: Input, seconds: f32) -> Vec<State> {
    let mut states = Vec::new();
    for _ in ticks(seconds) {
        castle.tick(input);
        states.push(castle.soldiers[0].brain.state());
    }
    states.dedup();
    states
}

fn states(castle: &Castle) -> Vec<State> {
    castle.soldiers.iter().map(|it| it.brain.state()).collect()
}

fn distance(castle: &Castle) -> f32 {
    (castle.soldiers[0].body.position).distance(castle.player.position)
}

#[test]
fn a_guard_walks_to_its_post_and_keeps_watch() {
    let mut castle = castle(&[BEAT], FAR_AWAY);
    assert_eq!(play(&mut castle, STILL, 4.0), [DutyPatrol, DutyWatch]);
    assert!(castle.soldiers[0].body.position.distance(BEAT[1]) < 0.25);
}

#[test]
fn left_alone_every_guard_keeps_patrolling_its_own_room() {
    let mut castle = Castle::default();
    let room = |it: &Soldier| map::room_at(it.body.position);
    let rooms: Vec<_> = castle.soldiers.iter().map(room).collect();
    for _ in ticks(120.0) {
        castle.tick(STILL);
        for (soldier, &home) in castle.soldiers.iter().zip(&rooms) {
            assert!(soldier.brain.is_in(Duty), "{soldier:?}");
            assert!(soldier.brain.time_in_state() < 10.0, "stuck: {soldier:?}");
            assert_eq!(room(soldier), home);
        }
    }
}

#[test]
fn a_guard_that_sees_the_player_chases_and_attacks() {
    let mut castle = castle(&[BEAT], AHEAD);
    assert_eq!(play(&mut castle, STILL, 1.5), [CombatChase, CombatAttack]);
    assert_eq!(castle.player.health, 100.0);
    play(&mut castle, STILL, 0.8);
    assert_eq!(castle.player.health, 92.0);
    assert_eq!(
        play(&mut castle, walk(Vec2::X), 0.5),
        [CombatAttack, CombatChase]
    );
}

#[test]
fn a_guard_sees_neither_backward_nor_through_walls() {
    let facing_the_yard = [vec2(8.0, 9.5), vec2(8.0, 10.5)];
    for (route, player) in [(BEAT, BEHIND), (facing_the_yard, vec2(8.0, 12.5))] {
        assert_eq!(
            play(&mut castle(&[route], player), STILL, 0.3),
            [DutyPatrol]
        );
    }
}

#[test]
fn a_guard_gives_up_after_three_seconds_without_sight() {
    let mut castle = castle(&[BEAT], AHEAD);
    castle.tick(STILL);
    castle.player.position = FAR_AWAY;
    assert_eq!(play(&mut castle, STILL, 2.9), [CombatChase]);
    assert_eq!(play(&mut castle, STILL, 0.2), [CombatChase, DutyPatrol]);
}

#[test]
fn a_guard_finds_its_way_through_doors() {
    let mut castle = castle(&[[vec2(2.5, 2.5), FAR_AWAY]], vec2(24.5, 1.5));
    let states = play(&mut castle, STILL, 30.0);
    assert!(states.contains(&DutyWatch), "{:?}", castle.soldiers[0]);
}

#[test]
fn an_alarm_reaches_one_room_only() {
    let in_the_hall = [vec2(13.5, 9.5), vec2(14.5, 9.5)];
    let next_door = [vec2(16.5, 2.5), vec2(23.5, 2.5)];
    let mut castle = castle(&[in_the_hall, BEAT, in_the_hall, next_door], AHEAD);
    castle.tick(STILL);
    assert_eq!(
        states(&castle),
        [DutyPatrol, CombatChase, DutyPatrol, DutyPatrol]
    );
    castle.tick(STILL);
    assert_eq!(
        states(&castle),
        [CombatChase, CombatChase, CombatChase, DutyPatrol]
    );

    play(&mut castle, STILL, 0.5);
    assert_eq!(states(&castle)[3], DutyPatrol);
    let rooms: Vec<_> = castle.alarms.iter().map(|it| it.room).collect();
    assert_eq!(rooms, [Some(Room::Hall)]);
}

#[test]
fn a_hit_stuns_a_guard_which_then_fights_back() {
    let mut castle = castle(&[BEAT], BEHIND);
    castle.tick(HIT);
    assert_eq!(castle.soldiers[0].body.health, 60.0);
    assert!(castle.soldiers[0].brain.is_paused(DutyPatrol));
    let expected = [Stunned, DutyPatrol, CombatChase, CombatAttack];
    assert_eq!(play(&mut castle, STILL, 1.0), expected);
}

#[test]
fn a_hit_needs_reach_a_clear_line_and_a_finished_swing() {
    let by_a_pillar = [vec2(3.6, 5.6), vec2(3.6, 9.0)];
    for (route, player, health) in [
        (BEAT, BEHIND, 60.0),
        (BEAT, vec2(2.0, 2.5), 100.0),
        (by_a_pillar, vec2(4.6, 4.6), 100.0),
    ] {
        let mut castle = castle(&[route], player);
        castle.tick(HIT);
        castle.tick(HIT);
        assert_eq!(castle.soldiers[0].body.health, health, "from {player}");
    }
}

#[test]
fn a_wounded_guard_flees_and_comes_back_healed() {
    let mut castle = castle(&[BEAT], BEHIND);
    play(&mut castle, HIT, 0.35);
    assert_eq!(play(&mut castle, STILL, 3.0).last(), Some(&Flee));
    assert!(distance(&castle) > 6.0);
    castle.player.position = FAR_AWAY;
    assert_eq!(play(&mut castle, STILL, 8.0)[..2], [Flee, DutyPatrol]);
}

#[test]
fn a_beaten_guard_goes_down_and_gets_up_to_flee() {
    let mut castle = castle(&[BEAT], BEHIND);
    castle.soldiers[0].body.health = 40.0;
    castle.tick(HIT);
    assert_eq!(play(&mut castle, STILL, 5.0), [Down, Flee]);
}

#[test]
fn a_beaten_player_starts_again_in_the_yard() {
    let mut castle = castle(&[BEAT], AHEAD);
    castle.player.health = 8.0;
    play(&mut castle, STILL, 2.0);
    assert_eq!(map::room_at(castle.player.position), Some(Room::Yard));
    assert_eq!(castle.player.health, 100.0);
}

#[test]
fn walls_stop_the_player() {
    let mut castle = castle(&[BEAT], FAR_AWAY);
    play(&mut castle, walk(Vec2::ONE), 2.0);
    let corner = map::SIZE.as_vec2() - 1.0 - map::RADIUS;
    assert!(castle.player.position.abs_diff_eq(corner, 0.1));
}
