//! What is worth trying next with a real agent: one choice of inputs for each way of its update.

use std::collections::BTreeSet;

use fsm_chart::{Slot, Type};
use fsm_runtime::internal::{LIBRARY, seconds};

use super::{Input, Player};
use crate::budget::Meter;
use crate::range::{Range, Scale};
use crate::set::{AgentSet, Focus};
use crate::step::{End, Need, Stepper, Time, Trail};
use crate::survey::{Flow, Survey};

/// A scenario waits no longer than this many updates at a time.
pub const LONGEST_WAIT: i64 = 100_000;

/// One way for the next update to go.
pub struct Offer {
    pub inputs: Vec<Input>,
    /// What each of its draws must be.
    pub draws: Vec<Range>,
    /// How long it may be. Beyond what the game may give, this tells how long the way stays open.
    pub ticks: Range,
    pub has_nan: bool,
}

pub struct Offers {
    pub now: Vec<Offer>,
    /// The ticks from now at which something new becomes possible.
    pub moments: BTreeSet<i64>,
}

impl Offers {
    /// `stepper` has a range for every register.
    pub fn to(player: &Player, stepper: &mut Stepper, meter: &mut Meter) -> Self {
        const MOST: usize = 4_000;
        let (survey, kept) = (player.stage.survey, player.kept());
        let from = Focus::all_ranged(survey).set(survey, player.key(), &kept);
        let horizon = (survey.max_ticks * LONGEST_WAIT).min(survey.limit / 2);
        let (time, mut trail) = (Time::Stretched(horizon), Trail::default());
        let (mut now, mut moments) = (Vec::new(), BTreeSet::new());
        loop {
            if let End::Reached(_) = stepper.run(&from, time, &mut trail, meter) {
                let ticks = stepper.ticks();
                moments.insert(ticks.low);
                if ticks.low <= survey.max_ticks {
                    let values = pin(
                        survey,
                        stepper,
                        (&from, time, &trail),
                        player.registers(),
                        meter,
                    );
                    now.push(Offer::new(player, &values, ticks));
                }
            }
            if now.len() >= MOST || meter.is_spent() || !trail.advance() {
                break;
            }
        }
        // What nothing tests here may be tested in a state where there is no time to wait for it.
        for (kept, value) in survey.kept.iter().zip(kept) {
            moments.extend(kept.flow.map(|flow| match flow {
                Flow::Down => value.low,
                Flow::Up => (kept.ceiling + 1).saturating_sub(value.low),
            }));
        }
        moments.retain(|&it| 0 < it && it <= horizon);
        Self { now, moments }
    }
}

/// A need, the values that go the way in question, and the one that was picked.
pub type Pick = (Need, Range, u64);

/// Picks values that go the way that `stepper` has just run. It leaves what it can as `registers`
/// have it, and makes the rest round.
pub fn pin(
    survey: &Survey,
    stepper: &mut Stepper,
    (from, time, trail): (&AgentSet, Time, &Trail),
    registers: &[u64],
    meter: &mut Meter,
) -> Vec<Pick> {
    let (mut needs, is_tangled) = (stepper.needs(), stepper.is_tangled());
    let mut picks = Vec::new();
    for position in 0..needs.len() {
        let Some(&(need, range)) = needs.get(position) else {
            break;
        };
        let mut candidates = candidates(survey, need, range, registers);
        let preferred = candidates.next().unwrap_or_default();
        let mut picked = preferred;
        if is_tangled {
            let mut goes_that_way = |bits: u64| {
                stepper.pins().first.truncate(position);
                stepper.pins().first.push(bits);
                if range.only().is_some() {
                    return true;
                }
                let end = stepper.run(from, time, &mut trail.clone(), meter);
                matches!(end, End::Reached(_)) && {
                    needs = stepper.needs();
                    true
                }
            };
            if !goes_that_way(preferred) {
                picked = candidates
                    .find(|&it| goes_that_way(it))
                    .unwrap_or(preferred);
            }
        }
        picks.push((need, range, picked));
    }
    stepper.pins().first.clear();
    picks
}

/// Values that the game can give, best first.
fn candidates(
    survey: &Survey,
    need: Need,
    range: Range,
    registers: &[u64],
) -> impl Iterator<Item = u64> + use<> {
    let (present, is_timer) = match need {
        Need::Value(slot) => (Some(registers[slot.index()]), is_timer(survey, slot)),
        _ => (None, false),
    };
    let present = present.filter(|&bits| range.includes(Range::point(range.scale, bits)));
    let others = [1.0, -1.0, 0.5, 2.0, 10.0, -10.0, 1000.0].into_iter();
    let others = others.map(move |it| range.scale.bits(range.scale.place(it)));
    let others = others.filter(move |&bits| range.includes(Range::point(range.scale, bits)));
    let round = std::iter::once_with(move || match is_timer {
        true => {
            let place = |ticks: i64| Scale::Float.place(seconds(ticks as u64).into());
            let round = Range::new(Scale::Float, place(range.low), place(range.high)).roundest();
            (LIBRARY.timer)(f32::from_bits(round as u32)).into()
        }
        false => range.roundest(),
    });
    let all = present.into_iter().chain(round).chain(others);
    // Not every count of ticks is a number of seconds.
    (all.chain(range.corners())).map(move |bits| match is_timer {
        true => (LIBRARY.timer)(seconds(bits)).into(),
        false => bits,
    })
}

fn is_timer(survey: &Survey, slot: Slot) -> bool {
    survey.plan.get(slot).ty == Type::Timer
}

impl Offer {
    fn new(player: &Player, picks: &[Pick], ticks: Range) -> Self {
        let (survey, mut inputs, mut draws) = (player.stage.survey, Vec::new(), Vec::new());
        for (position, &(need, range, bits)) in picks.iter().enumerate() {
            match need {
                Need::Value(slot) if bits == player.registers()[slot.index()] => {}
                Need::Value(slot) if is_timer(survey, slot) => {
                    inputs.push(Input::Set(slot, seconds(bits).to_bits().into()));
                }
                Need::Value(slot) => inputs.push(Input::Set(slot, bits)),
                Need::Fire(slot) if bits == 1 => inputs.push(Input::Fire(slot)),
                Need::FireWith(slot) if bits == 1 => {
                    inputs.extend(
                        picks
                            .get(position + 1)
                            .map(|it| Input::FireWith(slot, it.2)),
                    );
                }
                Need::Draw => draws.push(range),
                Need::Fire(_) | Need::FireWith(_) | Need::Carried => {}
            }
        }
        let has_nan = |&(_, range, bits): &Pick| Range::point(range.scale, bits).has_nan;
        Self {
            inputs,
            draws,
            ticks,
            has_nan: picks.iter().any(has_nan),
        }
    }
}
