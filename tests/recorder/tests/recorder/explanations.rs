//! `explain()` says what the next update does, on random machines.

use std::collections::{BTreeMap, BTreeSet};

use fsm_compiler::model::{Kind, Machine, ParameterId, ReactionId, TransitionId};
use fsm_oracle::{Command, script};
use fsm_recorder::Recorder;
use fsm_table::account::{Fact, Verdict};
use fsm_table::{Behavior, Context, Event, Instance, Value};

use crate::game::Game;
use crate::subject::{Source, Subject};

struct Events(Vec<Event>);

impl Behavior for Events {
    fn emit(&mut self, event: Event, _: &mut Context) {
        self.0.push(event);
    }
}

/// What an explanation says. Each entry has the first word of its verdict, and the entry it blames.
#[derive(Default)]
struct Claims {
    verdicts: BTreeMap<usize, (&'static str, Option<usize>)>,
    events: Vec<String>,
    unused: BTreeSet<String>,
}

impl Claims {
    fn of(agent: &Instance) -> Self {
        let mut claims = Self::default();
        agent.explain_with(|fact| match fact {
            Fact::Tried(trial) => {
                let verdict = match trial.verdict() {
                    Verdict::Passes => ("passes", None),
                    Verdict::Blocked => ("blocked", None),
                    Verdict::TargetEntered => ("entered", None),
                    Verdict::LosesTo(winner) => ("loses", Some(winner.index())),
                    Verdict::DroppedFor(winner) => ("dropped", Some(winner.index())),
                    Verdict::Silenced => ("silenced", None),
                    other => panic!("{other:?} in one round"),
                };
                assert_eq!(
                    trial.needs().all(|it| it.is_met()),
                    verdict.0 != "blocked",
                    "{trial}"
                );
                assert_eq!(claims.verdicts.insert(trial.entry().index(), verdict), None);
            }
            Fact::Emitted(event) => claims.events.push(event.to_owned()),
            Fact::Unused(trigger) => _ = claims.unused.insert(trigger.to_owned()),
            _ => {}
        });
        claims
    }

    fn with(&self, word: &str) -> impl Iterator<Item = usize> {
        self.verdicts
            .iter()
            .filter(move |(_, it)| it.0 == word)
            .map(|(&entry, _)| entry)
    }
}

/// The parameters in the conditions of an entry.
fn named(machine: &Machine, entry: usize) -> Vec<ParameterId> {
    let requirements = match entry.checked_sub(machine.transitions.len()) {
        Some(reaction) => &machine[ReactionId(reaction)].requirements,
        None => &machine[TransitionId(entry)].requirements,
    };
    requirements
        .conditions
        .iter()
        .flat_map(|it| machine.parameters_in(it))
        .collect()
}

fn assert_true(
    Source {
        machine,
        definition,
    }: &Source,
    agent: &Instance,
) -> Claims {
    let (claims, text) = (Claims::of(agent), agent.explain().to_string());
    let mut events = Events(Vec::new());
    let taken = agent.clone().update(0.0, &mut events);

    let taken = BTreeSet::from_iter(taken.iter().map(|it| it.index()));
    let passing = claims
        .with("passes")
        .filter(|&it| it < machine.transitions.len());
    assert_eq!(BTreeSet::from_iter(passing), taken, "{text}");
    assert_eq!(
        text.matches("): passes").count(),
        claims.with("passes").count(),
        "{text}"
    );
    let events = events
        .0
        .iter()
        .map(|&it| definition.event_name(it).unwrap());
    assert_eq!(claims.events, Vec::from_iter(events), "{text}");

    for (&entry, &(word, winner)) in &claims.verdicts {
        let is_fair = match (word, winner.map(|it| claims.verdicts[&it].0)) {
            ("loses", winner) => matches!(winner, Some("passes" | "dropped")),
            ("dropped", winner) => winner == Some("passes"),
            ("silenced", _) => claims.with("entered").any(|above| {
                above < entry
                    && machine[TransitionId(above)].owner == machine[TransitionId(entry)].owner
            }),
            _ => true,
        };
        assert!(is_fair, "entry {entry} in {text}");
    }

    // A machine that writes to nothing cannot fire or clear a trigger before it is tested.
    let is_plain = definition.name().starts_with("plain");
    let used = BTreeSet::from_iter(claims.with("passes").flat_map(|it| named(machine, it)));
    for (id, param) in machine.parameter_ids().zip(definition.params()) {
        let is_fired =
            machine[id].kind == Kind::Trigger && agent.get(param) == Ok(Value::Bool(true));
        if is_plain {
            let is_unused = is_fired && !used.contains(&id);
            assert_eq!(
                claims.unused.contains(&machine[id].name.value),
                is_unused,
                "{text}"
            );
        }
    }
    claims
}

#[test]
fn explain_says_what_the_next_update_does() {
    let mut tally = BTreeMap::<&str, usize>::new();
    for (seed, source) in Source::random(60) {
        let (mut agent, game) = (
            Instance::new(&source.definition),
            &mut Game::new(&source, seed),
        );
        for command in script(&source.machine, seed, 60) {
            match command {
                Command::Input(input) => agent.input(game, input),
                Command::Seed(seed) => agent.reseed(seed),
                _ => agent.step(&mut Recorder::off(), command, game),
            }
            let claims = assert_true(&source, &agent);
            let unused = claims.unused.iter().map(|_| "unused");
            for word in claims.verdicts.values().map(|it| it.0).chain(unused) {
                *tally.entry(word).or_default() += 1;
            }
        }
    }
    assert!(
        tally.len() == 7 && tally.values().all(|&it| it >= 10),
        "{tally:?}"
    );
}
