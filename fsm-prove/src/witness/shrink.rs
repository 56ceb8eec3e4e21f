//! Makes a run as short and plain as it will go. Each change stands only if a replay from the start
//! still comes to the goal.

use super::{Goal, Input, Move, Player, Stage};
use crate::budget::Meter;

/// The shortened run, with the agent that its last replay ended with. `None` if `run` itself does
/// not replay.
pub fn shrink<'a>(
    stage: &'a Stage<'a>,
    run: &[Move],
    goal: &mut Goal,
    meter: &mut Meter,
) -> Option<(Vec<Move>, Player<'a>)> {
    let mut best = replay(stage, run, goal, meter)?;
    let mut is_changing = true;
    while std::mem::take(&mut is_changing) {
        let mut position = 0;
        while position < best.0.len() && !meter.is_spent() {
            let rivals = simpler(&best.0, position, stage.survey.question.max_dt).into_iter();
            match rivals
                .filter_map(|it| replay(stage, &it, goal, meter))
                .next()
            {
                Some(better) => (best, is_changing) = (better, true),
                None => position += 1,
            }
        }
    }
    Some(best)
}

/// `run` up to where it comes to the goal, with like updates joined, if it does come there.
fn replay<'a>(
    stage: &'a Stage<'a>,
    run: &[Move],
    goal: &mut Goal,
    meter: &mut Meter,
) -> Option<(Vec<Move>, Player<'a>)> {
    let (mut player, mut played) = (stage.player(), Vec::<Move>::new());
    let mut pending = Move::waiting(0.0, 1);
    for the_move in run {
        player.prepare(the_move);
        pending.seed = the_move.seed.or(pending.seed);
        pending.inputs.extend(&the_move.inputs);
        for number in 0..the_move.count {
            meter.spend(u64::from(number.is_multiple_of(4)));
            if !player.update(the_move.dt) {
                return None;
            }
            let given = std::mem::replace(&mut pending, Move::waiting(0.0, 1));
            let (dt, is_bare) = (the_move.dt, given == pending);
            match played.last_mut() {
                Some(last) if is_bare && last.dt == dt => last.count += 1,
                _ => played.push(Move { dt, ..given }),
            }
            if goal(&player, meter) {
                return Some((played, player));
            }
        }
    }
    None
}

/// Runs that differ from `run` at this position, each with fewer updates or inputs, or rounder numbers.
fn simpler(run: &[Move], position: usize, max_dt: f32) -> Vec<Vec<Move>> {
    const PLAIN_SEEDS: u64 = 20;
    let (the_move, mut rivals) = (&run[position], Vec::new());
    let mut change = |edit: &dyn Fn(&mut Move)| {
        let mut rival = run.to_vec();
        edit(&mut rival[position]);
        rivals.push(rival);
    };
    change(&|it| *it = Move::waiting(0.0, 0));
    change(&|it| {
        it.inputs.retain(|input| matches!(input, Input::Set(..)));
        it.count = 0;
    });
    for input in 0..the_move.inputs.len() {
        change(&|it| _ = it.inputs.remove(input));
    }
    let cuts = std::iter::successors(Some(the_move.count / 2), |cut| Some(cut / 2));
    for cut in cuts.take_while(|&cut| cut > 0) {
        change(&|it| it.count -= cut);
    }
    if let Some(seed) = the_move.seed {
        change(&|it| it.seed = None);
        for plainer in 1..seed.min(PLAIN_SEEDS) {
            change(&|it| it.seed = Some(plainer));
        }
    }
    let rounded = |unit: f64| ((f64::from(the_move.dt) / unit).floor() * unit) as f32;
    let rounder = [max_dt, 0.0]
        .into_iter()
        .chain([0.1, 0.01, 0.001].map(rounded));
    for dt in rounder.take_while(|&dt| dt != the_move.dt) {
        change(&|it| it.dt = dt);
    }
    rivals
}
