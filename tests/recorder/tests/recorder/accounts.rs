//! The facts of an account, and the identity of a transition.

use fsm_recorder::Recorder;
use fsm_runtime::account::{Fact, Quantity};
use fsm_table::Instance;
use insta::assert_snapshot;

use crate::subject::Source;
use crate::{duelist, scout};

#[test]
fn a_transition_leads_to_its_file_line_and_description() {
    let mut generated = scout::Machine::new();
    generated.fire_noise();
    let taken = generated.update(0.1, &mut ())[0];
    let mut interpreted = Instance::new(&Source::scout().definition);
    interpreted.send("noise");
    let twin = interpreted.update(0.1, &mut ())[0];
    assert_eq!((taken.index(), twin.index()), (2, 2));

    for entry in [generated.describe(taken), interpreted.describe(twin)].map(Option::unwrap) {
        // A helper made it, so this is the line of the call.
        assert_eq!((entry.file(), entry.line()), ("machines/scout.fsm", 22));
        assert_eq!(
            (entry.name(), entry.owner()),
            ("Patrol -> push Startled", Some("Patrol"))
        );
        assert_eq!(
            (entry.index(), entry.description()),
            (2, "Jumps at any noise.")
        );
    }
    let other = Source::at("../fixtures/v2/duelist.fsm");
    assert!(Instance::new(&other.definition).describe(twin).is_none());
}

#[test]
fn a_panel_gets_needs_and_values_as_data_without_allocating() {
    let mut scout = scout::Machine::new();
    scout.force_state(scout::State::Chase, &mut ());
    scout.set_hits(1);
    scout.update(0.25, &mut ());

    let mut checked = 0;
    let allocations = allocation_counter::measure(|| {
        scout.explain_with(|fact| {
            let Fact::Tried(trial) = fact else { return };
            for need in trial.needs() {
                let value = need.readings().next().map(|it| it.value);
                let expected = match need.text() {
                    "hits >= 2" => (Some(Quantity::Int(1)), None),
                    "1 s in state" => (Some(Quantity::Seconds(0.25)), Some(0.25)),
                    _ => continue,
                };
                assert_eq!(((value, need.progress()), need.is_met()), (expected, false));
                checked += 1;
            }
        });
    });
    assert_eq!((checked, allocations.count_total), (2, 0));
}

#[test]
fn an_account_has_trials_rates_writes_draws_and_events() {
    struct Stubborn;
    impl duelist::Behavior for Stubborn {
        fn enter_fight_circle(&mut self, cx: &mut duelist::Context) {
            cx.set_distance(2.5);
        }
    }
    let (mut duelist, mut recorder) = (duelist::Machine::new(), Recorder::new());
    duelist.fire_hit(1.0);
    recorder.update(&mut duelist, 1.25, &mut Stubborn);
    assert_snapshot!(recorder.recording().moment(1).unwrap());
}

#[test]
fn an_entry_that_has_had_its_turn_in_a_settle_says_so() {
    let source = Source::written(
        "return { initialState = 'A', events = { 'ping' }, states = { A = {
            reactions = { { emit = 'ping' } },
            transitions = { { to = 'A' } },
        } } }",
    );
    let mut recorder = Recorder::new();
    recorder.settle(&mut Instance::new(&source.definition), 0.5, &mut ());
    assert_eq!(
        Vec::from_iter(recorder.recording().moment(1).unwrap().to_string().lines()),
        [
            "update 1 (0.50 s)",
            "  starts in A",
            "  enter A",
            "  A: emit ping (m.fsm:2): passes",
            "  A: emit ping at once (m.fsm:2)",
            "  emit ping",
            "  A -> A (m.fsm:3): passes",
            "  A -> A at once (m.fsm:3)",
            "  exit A",
            "  enter A",
            "  A: emit ping (m.fsm:2): has had its turn in this settle",
            "  A -> A (m.fsm:3): has had its turn in this settle",
        ]
    );
}
