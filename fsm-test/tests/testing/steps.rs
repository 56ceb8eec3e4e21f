//! Every proof rests on this: an update of a set of agents loses none of them.
//!
//! A verdict is often reached before the sets track much. So here they track a random choice of
//! registers, and follow a real agent through a random run.

use fastrand::Rng;
use fsm_chart::FormulaId;
use fsm_compiler::model::ParameterId;
use fsm_oracle::{Command, Keys, Value, generate};
use fsm_prove::parts::{
    AgentSet, End, Flow, Focus, Meter, Need, Player, Range, Stage, Stepper, Survey, Time, Trail,
};
use fsm_prove::{Budget, Claim, Input, Question};
use fsm_runtime::internal::{wait_ticks, wide_ticks};
use fsm_table::Definition;

use crate::claims::random_run;
use crate::support::machines;

/// A run is left where one update has more ways than this.
const MOST_WAYS: usize = 1_500;

/// Returns how many updates it followed.
fn follow(seed: u64) -> usize {
    let (sample, rng) = (generate(seed, Keys::Computing), &mut Rng::with_seed(seed));
    let machine = &sample.load().machine.unwrap();
    let plan = fsm_compiler::lower::lower(machine, &|_| String::new());
    let formula = |name: &str| {
        let id = machine
            .formula_ids()
            .find(|&it| machine[it].name.value == name);
        plan.get(FormulaId::from(id.unwrap())).value
    };
    let question = &Question {
        claim: Claim::LeadsTo {
            whenever: formula("pressed"),
            goal: formula("busy"),
            unless: None,
            within: wait_ticks(1.0),
        },
        assume: None,
        inputs: Vec::new(),
        max_dt: 0.5,
    };
    let definition = &Definition::load(&plan.to_bytes()).unwrap();
    let survey = &Survey::new(definition.plan(), question);
    let mut tracked = Focus::least(survey).missing(survey, u64::MAX);
    tracked.retain(|_| rng.u8(..8) > 0);
    let (focus, stage) = (
        &Focus::least(survey).with(survey, tracked),
        &Stage::new(survey, definition),
    );

    let (mut player, mut stepper) = (stage.player(), Stepper::new(survey, focus));
    let (mut set, mut followed) = (focus.set(survey, player.key(), &player.kept()), 0);
    let quiet = &mut |_| {};
    let meter = &mut Meter::new(Budget::default(), quiet);
    for command in random_run(machine, seed) {
        let dt = match command {
            Command::Update(dt) => dt,
            Command::Input(input) => {
                player.give(&[translated(survey, input)]);
                continue;
            }
            _ => continue,
        };
        let (given, mut trail) = (player.registers().to_vec(), Trail::default());
        assert!(player.update(dt));
        let has_given = |&(need, range): &(Need, Range)| match need {
            Need::Value(slot) => range.includes(Range::point(range.scale, given[slot.index()])),
            _ => true,
        };
        for ways in 0.. {
            if let End::Reached(mut way) = stepper.run(&set, Time::Allowed, &mut trail, meter)
                && stepper
                    .ticks()
                    .includes(Range::point(stepper.ticks().scale, wide_ticks(dt)))
                && stepper.needs().iter().all(has_given)
                && contains(survey, focus, &way.to, &player)
            {
                focus.coarsen(survey, &mut way.to);
                assert!(contains(survey, focus, &way.to, &player), "{sample}");
                set = way.to;
                break;
            }
            assert!(
                trail.advance(),
                "{sample}\nupdate {followed} loses the agent"
            );
            if ways == MOST_WAYS {
                return followed;
            }
        }
        followed += 1;
    }
    followed
}

fn translated(survey: &Survey, input: fsm_oracle::Input) -> Input {
    let bits = |value: Value| match value {
        Value::Float(number) => number.to_bits().into(),
        Value::Int(number) => number.cast_unsigned().into(),
        Value::Bool(flag) => flag.into(),
        Value::Enum(position) => position.into(),
    };
    let is_trigger = |id: ParameterId| survey.triggers.iter().any(|it| it.0 == id.into());
    match input {
        fsm_oracle::Input::Set(id, value) if !is_trigger(id) => Input::Set(id.into(), bits(value)),
        fsm_oracle::Input::Set(id, _) | fsm_oracle::Input::Fire(id) => Input::Fire(id.into()),
        fsm_oracle::Input::FireWith(id, value) => Input::FireWith(id.into(), bits(value)),
    }
}

fn contains(survey: &Survey, focus: &Focus, set: &AgentSet, player: &Player) -> bool {
    /// A wait without end is any number beyond this.
    const FAR: i64 = 1 << 50;
    let (values, mut zone) = (player.kept(), set.zone.clone());
    let fits = |(variable, &position): (usize, &usize)| {
        let (kept, ticks) = (&survey.kept[position], values[position].low.min(FAR));
        let (plus, minus) = kept.ends(variable, 0);
        let has_run_out = ticks == 0 && kept.flow == Some(Flow::Down);
        (has_run_out || zone.require(minus, plus, -ticks))
            && (ticks == FAR || zone.require(plus, minus, ticks))
    };
    set.key == player.key()
        && (focus.ranged.iter().zip(&set.ranges))
            .all(|(&position, range)| range.includes(values[position]))
        && (1..).zip(&focus.zoned).all(fits)
}

fn follow_all(seeds: std::ops::Range<u64>) {
    let (count, followed) = (seeds.clone().count(), seeds.map(follow).sum::<usize>());
    println!("followed {followed} updates of {count} machines");
    assert!(followed > 20 * count);
}

#[test]
fn no_update_loses_an_agent() {
    follow_all(0..30);
}

#[test]
#[ignore = "slow"]
fn no_update_of_more_machines_loses_an_agent() {
    follow_all(100..100 + machines(100));
}
