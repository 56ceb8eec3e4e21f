//! Random claims about random machines. Each verdict is held against the naive interpreter.

use std::collections::BTreeMap;
use std::path::Path;

use fastrand::Rng;
use fsm_compiler::model::{Action, Amount, Kind, Machine, Moment, ParameterId, Requirements};
use fsm_lua::scenario::Scenario;
use fsm_lua::suite::{Body, Claim, Proof, Suite};
use fsm_oracle::{Command, Input, Keys, Sample, Value, generate, script};
use fsm_runtime::internal::{latest, seconds, wait_ticks};
use fsm_test::{Outcome, Verdict};

use crate::runs::{LONGEST_WAIT, Runs, Update};
use crate::support::{file, is_input, machines, outcomes, steps};

const MAX_DT: f32 = 0.5;

/// So that there are few enough moves to try them all, these inputs keep one value.
const FIXED: [(&str, &str, Value); 6] = [
    ("x", "1", Value::Float(1.0)),
    ("y", "2", Value::Float(2.0)),
    ("n", "1", Value::Int(1)),
    ("m", "2", Value::Int(2)),
    ("mood", "Wary", Value::Enum(1)),
    ("fuse", "0", Value::Float(0.0)),
];

#[derive(Clone, Copy, PartialEq)]
enum Search {
    Random,
    Exhaustive,
}

/// How many verdicts of each kind were checked.
type Tally = BTreeMap<(&'static str, &'static str), u32>;

fn check(search: Search, keys: Keys, seeds: std::ops::Range<u64>) -> Tally {
    let mut tally = Tally::new();
    for seed in seeds {
        let sample = generate(seed, keys);
        let loaded = sample.load();
        let machine = &loaded.machine.clone().unwrap();
        let text = claims(machine, search, &mut Rng::with_seed(seed));
        let suite =
            &Suite::load_source(Path::new("it.test.lua"), text.as_bytes(), machine).unwrap();
        let mut runs = Runs::new(machine, &suite.conditions);
        match search {
            Search::Random => {
                (0..8).for_each(|it| drop(runs.play(&random_run(machine, seed * 8 + it))))
            }
            Search::Exhaustive => {
                runs.explore(fsm_oracle::Oracle::new(machine), &moves(machine), 60)
            }
        }
        let judge = Judge {
            sample: &sample,
            machine,
            suite,
            search,
            runs,
        };
        for (case, outcome) in suite
            .cases
            .iter()
            .zip(outcomes(&file(loaded, &text), steps(20_000)))
        {
            let Body::Proof(proof) = &case.body else {
                unreachable!("the file has only proofs");
            };
            let kind = judge.check(proof, &outcome);
            *tally.entry((kind, outcome.verdict.word())).or_default() += 1;
        }
    }
    println!("{tally:#?}");
    tally
}

fn claims(machine: &Machine, search: Search, rng: &mut Rng) -> String {
    let mut assumed = vec!["true".to_owned()];
    if search == Search::Exhaustive {
        assumed.extend(fixed(machine).map(|(_, (name, text, _))| format!("{name} == {text}")));
    }
    let patterns = [
        "never = '$S and $S'",
        "never = '$S and not $S'",
        "never = '$S and $D'",
        "canReach = '$S and $D'",
        "canAlwaysReach = '$S'",
        "canAlwaysReach = '$S or $S', unless = '$S'",
        "whenever = '$A', leadsTo = 'not $A', within = $W",
        "whenever = 'u and $A', leadsTo = '$S or not $A', unless = '$D', within = $W",
    ];
    let data = [
        "p",
        "not q",
        "p == q",
        "n > 1",
        "n < m",
        "m ~= 2",
        "x < 1",
        "x > y",
        "y >= 2",
        "not (x == x)",
    ];
    let state = |rng: &mut Rng| {
        format!(
            "inState({})",
            machine.states[rng.usize(1..machine.states.len())].path
        )
    };
    let line = |pattern: &str| {
        let mut keys = pattern.replace("$A", &state(rng));
        while keys.contains("$S") {
            keys = keys.replacen("$S", &state(rng), 1);
        }
        keys = keys.replace("$D", rng.choice(data).unwrap());
        keys = keys.replace("$W", rng.choice(["0", "0.5", "0.8", "1.5", "3"]).unwrap());
        format!(
            "prove([[{keys}]], {{ {keys}, maxDt = {MAX_DT}, assume = '{}' }})\n",
            assumed.join(" and ")
        )
    };
    patterns.into_iter().map(line).collect()
}

fn fixed(machine: &Machine) -> impl Iterator<Item = (ParameterId, (&str, &str, Value))> {
    let inputs = machine.parameter_ids().filter(|&id| is_input(machine, id));
    inputs.filter_map(|id| {
        Some((
            id,
            FIXED
                .into_iter()
                .find(|it| it.0 == machine[id].name.value)?,
        ))
    })
}

/// Every choice of bools and triggers, with the shortest update and the longest.
fn moves(machine: &Machine) -> Vec<Vec<Command>> {
    let set = |id: ParameterId, value: Value| Some(Command::Input(Input::Set(id, value)));
    let mut choices: Vec<Vec<Option<Command>>> =
        fixed(machine).map(|(id, it)| vec![set(id, it.2)]).collect();
    for id in machine.parameter_ids().filter(|&id| is_input(machine, id)) {
        match machine[id].kind {
            Kind::Bool => choices.push([false, true].map(|it| set(id, Value::Bool(it))).into()),
            Kind::Trigger => choices.push(vec![None, Some(Command::Input(Input::Fire(id)))]),
            _ => {}
        }
    }
    choices.push([0.0, MAX_DT].map(|dt| Some(Command::Update(dt))).into());
    choices.iter().fold(vec![Vec::new()], |moves, choice| {
        let longer = |start: &Vec<Command>| {
            Vec::from_iter(choice.iter().map(|it| [start, it.as_slice()].concat()))
        };
        moves.iter().flat_map(longer).collect()
    })
}

/// The part of a random script that a proof allows.
pub fn random_run(machine: &Machine, seed: u64) -> Vec<Command> {
    let mut commands = script(machine, seed, 150);
    commands.retain(|&it| is_allowed(machine, it));
    commands
}

fn is_allowed(machine: &Machine, command: Command) -> bool {
    match command {
        Command::Input(Input::Set(id, _)) => is_input(machine, id),
        Command::Input(_) | Command::Seed(_) => true,
        Command::Update(dt) => (0.0..=MAX_DT).contains(&dt),
        _ => false,
    }
}

/// Whether the moves can do all that a game can, and the search tells apart all agents that differ.
fn is_modelled_exactly(sample: &Sample, machine: &Machine) -> bool {
    let is_short = |it: &Requirements| {
        let moment = it
            .moment
            .iter()
            .map(|(Moment::At(wait) | Moment::Every(wait))| wait);
        let mut waits = [&it.minimum_time, &it.maximum_time, &it.held_for]
            .into_iter()
            .flatten()
            .chain(moment);
        waits.all(|it| matches!(*it, Amount::Fixed(wait) if wait < LONGEST_WAIT))
    };
    let is_drawn = |action: &Action| matches!(action, Action::To(targets) if targets.len() > 1);
    machine
        .transitions
        .iter()
        .all(|it| is_short(&it.requirements) && !is_drawn(&it.action))
        && machine
            .reactions
            .iter()
            .all(|it| is_short(&it.requirements))
        && !["random", "chance", "carries"]
            .iter()
            .any(|key| sample.text.contains(key))
}

struct Judge<'a> {
    sample: &'a Sample,
    machine: &'a Machine,
    suite: &'a Suite,
    search: Search,
    runs: Runs<'a>,
}

impl Judge<'_> {
    /// Panics if the naive interpreter contradicts `outcome`. Returns what kind of check it made.
    fn check(&self, proof: &Proof, outcome: &Outcome) -> &'static str {
        let expect = |is_right: bool| assert!(is_right, "{}\n{outcome}", self.sample);
        let mut replay = Runs::new(self.machine, &self.suite.conditions);
        let end = outcome
            .scenario
            .as_ref()
            .map(|it| replay.play(&self.commands(it)));
        match (proof.claim, outcome.verdict) {
            (_, Verdict::Unknown) => "any",
            (Claim::Never(goal), Verdict::Proved) | (Claim::CanReach(goal), Verdict::Refuted) => {
                expect(!self.runs.reaches(goal));
                "unreachable"
            }
            (Claim::Never(goal), Verdict::Refuted) | (Claim::CanReach(goal), Verdict::Proved) => {
                expect(replay.updates.last().is_some_and(|it| it.holds(goal)));
                "reachable"
            }
            (Claim::CanAlwaysReach { goal, unless }, Verdict::Proved) => {
                if !self.runs.is_closed || !is_modelled_exactly(self.sample, self.machine) {
                    return "unchecked";
                }
                expect(!self.runs.has_trap(goal, unless));
                "canAlwaysReach"
            }
            (Claim::CanAlwaysReach { goal, unless }, Verdict::Refuted) => {
                expect(
                    replay
                        .updates
                        .last()
                        .is_some_and(|it| !it.holds(goal) && !it.holds(unless)),
                );
                let mut future = Runs::new(self.machine, &self.suite.conditions);
                let most = if self.search == Search::Exhaustive {
                    10
                } else {
                    3
                };
                future.explore(end.unwrap(), &moves(self.machine), most);
                expect(!future.reaches(goal));
                "canAlwaysReach"
            }
            (
                Claim::LeadsTo {
                    whenever,
                    goal,
                    unless,
                    within,
                },
                Verdict::Proved | Verdict::Refuted,
            ) => {
                let (limit, worst) = (latest(wait_ticks(within)), outcome.worst_time.unwrap());
                let ends = |it: Update| it.holds(goal) || it.holds(unless);
                let longest = |runs: &Runs| runs.longest_wait(|it| it.holds(whenever), ends, limit);
                expect(match outcome.verdict {
                    Verdict::Proved => {
                        seconds(longest(&self.runs)) <= worst && worst <= seconds(limit)
                    }
                    _ => longest(&replay) > limit && worst >= seconds(limit),
                });
                "leadsTo"
            }
            _ => panic!("{}\n{outcome}", self.sample),
        }
    }

    /// Those of a scenario, which must do only what a game may.
    fn commands(&self, text: &str) -> Vec<Command> {
        let scenario =
            Scenario::load_source(Path::new("way.lua"), text.as_bytes(), self.machine).unwrap();
        let commands: Vec<Command> = scenario
            .steps
            .iter()
            .flat_map(|it| Command::all_of(&it.command))
            .collect();
        assert!(
            commands.iter().all(|&it| is_allowed(self.machine, it)),
            "{}\n{text}",
            self.sample
        );
        commands
    }
}

/// Fails if a run has checked too little to mean anything.
fn assert_varied(tally: &Tally, search: Search) {
    let mut kinds = vec![
        ("unreachable", "proved"),
        ("reachable", "refuted"),
        ("canAlwaysReach", "refuted"),
        ("leadsTo", "proved"),
        ("leadsTo", "refuted"),
    ];
    kinds.extend((search == Search::Exhaustive).then_some(("canAlwaysReach", "proved")));
    assert!(
        kinds.iter().all(|it| tally.get(it) >= Some(&2)),
        "{tally:#?}"
    );
}

#[test]
fn random_runs_bear_out_every_verdict() {
    assert_varied(&check(Search::Random, Keys::Plain, 0..8), Search::Random);
}

#[test]
fn exhaustive_runs_bear_out_every_verdict() {
    assert_varied(
        &check(Search::Exhaustive, Keys::Plain, 0..12),
        Search::Exhaustive,
    );
}

/// Which kinds of verdict come up depends on the seeds, so this asks only for one from each machine.
fn check_more(search: Search, count: u64) {
    for keys in [Keys::Plain, Keys::Computing] {
        let mut tally = check(search, keys, 100..100 + count);
        tally.retain(|&(kind, verdict), _| kind != "unchecked" && verdict != "unknown");
        assert!(
            u64::from(tally.values().sum::<u32>()) >= count,
            "{tally:#?}"
        );
    }
}

#[test]
#[ignore = "slow"]
fn random_runs_of_more_machines_bear_out_every_verdict() {
    check_more(Search::Random, machines(20));
}

#[test]
#[ignore = "slow"]
fn exhaustive_runs_of_more_machines_bear_out_every_verdict() {
    check_more(Search::Exhaustive, machines(15));
}
