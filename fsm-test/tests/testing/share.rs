//! How many claims the prover decides.

use fastrand::Rng;
use fsm_oracle::{Keys, generate};
use fsm_test::{Budget, Verdict};

use crate::support::{file, machines, outcomes, steps};

/// The share of `never` claims about two states that get a verdict, with five for each machine.
fn decided(keys: Keys, count: u64, budget: Budget) -> f64 {
    let mut verdicts = Vec::new();
    for seed in 0..count {
        let (loaded, rng) = (generate(seed, keys).load(), &mut Rng::with_seed(seed));
        let states = &loaded.machine.as_ref().unwrap().states[1..];
        let claim = |number: usize| {
            let [one, other] = [(); 2].map(|()| &states[rng.usize(..states.len())].path);
            // Two states are often siblings, which makes `and` alone too easy.
            let not = ["", "not"][number % 2];
            format!(
                "prove('{number}: {one} {not} {other}', {{ never = 'inState({one}) and {not} inState({other})' }})\n"
            )
        };
        let text: String = (0..5).map(claim).collect();
        for outcome in outcomes(&file(loaded, &text), budget) {
            if outcome.verdict == Verdict::Unknown {
                print!("{keys:?} {seed}:{outcome}");
            }
            verdicts.push(outcome.verdict);
        }
    }
    let [proved, refuted, unknown] = [Verdict::Proved, Verdict::Refuted, Verdict::Unknown]
        .map(|verdict| verdicts.iter().filter(|&&it| it == verdict).count());
    println!("{keys:?}: {proved} proved, {refuted} refuted, {unknown} unknown");
    (proved + refuted) as f64 / verdicts.len() as f64
}

#[test]
#[ignore = "slow"]
fn nearly_all_claims_about_plain_machines_are_decided() {
    assert!(decided(Keys::Plain, machines(20), steps(200_000)) >= 0.95);
}

#[test]
#[ignore = "slow"]
fn many_claims_about_computing_machines_are_decided() {
    assert!(decided(Keys::Computing, machines(10), steps(50_000)) >= 0.3);
}
