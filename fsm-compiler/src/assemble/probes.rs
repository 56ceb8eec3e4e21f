//! The checks of transitions as ranges, which the interpreter can test without branching.
//!
//! Probes only decide whether the `Choose` routine is worth running, so a check that is no range is
//! left out, and a range may be too wide.

use fsm_table::format::Probe;

use crate::plan::{Comparison, Program, Slot, StateId, Test, Width};

/// Short lists are worth copying and padding, so that an update runs one loop of a known length.
const SHORT: usize = 6;

/// For each state, the probes of the transitions that are checked while it is in a lane.
pub(super) fn by_state(program: &Program) -> Vec<Vec<Probe>> {
    let mut lists = vec![Vec::new(); program.states.len()];
    let top_lane = program.state(StateId(1)).seat.lane;
    let at_the_top = |&state: &StateId| program.state(state).parent == StateId::ROOT;
    let root_rules = program
        .rules
        .iter()
        .filter(|rule| rule.owner == StateId::ROOT);
    let copies_root_rules = root_rules
        .map(|rule| rule.checks.len().max(1))
        .sum::<usize>()
        <= SHORT;

    for rule in &program.rules {
        let checks = &program.checks[rule.checks.start as usize..rule.checks.end as usize];
        let tests: Vec<Test> = checks.iter().map(|&(_, test)| test).collect();
        let mut add = |state: StateId, tests: &[Test]| {
            let mut probes: Vec<_> = tests
                .iter()
                .filter_map(|&it| probe(it, program.layout.clock))
                .collect();
            let last = probes.pop().unwrap_or(Probe::ANYTHING).ending_its_rule();
            lists[state.0 as usize].extend(probes.into_iter().chain([last]));
        };
        match rule.owner {
            StateId::ROOT if copies_root_rules => {
                for state in program.state_ids().filter(at_the_top) {
                    if let Some(tests) = remaining(&tests, top_lane, state) {
                        add(state, &tests);
                    }
                }
            }
            StateId::ROOT => add(StateId::ROOT, &tests),
            owner => add(program.state(owner).seat.occupant, &tests),
        }
    }
    let longest = lists[1..].iter().map(Vec::len).max().unwrap_or(0);
    if longest <= SHORT {
        lists[1..]
            .iter_mut()
            .for_each(|list| list.resize(longest, Probe::ANYTHING));
    }
    lists
}

/// What is left of `tests` while `lane` holds `state`, or `None` if that fails one of them.
fn remaining(tests: &[Test], lane: Slot, state: StateId) -> Option<Vec<Test>> {
    let open = tests.iter().filter_map(|&test| match test {
        Test::Holds(slot, other, expected) if slot == lane => {
            ((other == state) != expected).then_some(None)
        }
        _ => Some(Some(test)),
    });
    open.collect()
}

fn probe(test: Test, clocks: Width) -> Option<Probe> {
    let whole = |slot, comparison, value: u32| {
        let ends = (i32::MIN.cast_unsigned(), i32::MAX.cast_unsigned());
        Probe::whole(slot, range(comparison, (value, value), ends))
    };
    let equality = |is_equal| {
        if is_equal {
            Comparison::Equal
        } else {
            Comparison::NotEqual
        }
    };
    let has_narrow_clocks = clocks == Width::Narrow;
    Some(match test {
        Test::Flag(slot, expected) => whole(slot, equality(!expected), 0),
        Test::Holds(slot, state, expected) => whole(slot, equality(expected), state.0),
        Test::Int(slot, comparison, value) => whole(slot, comparison, value.cast_unsigned()),
        Test::Expired(clock) if has_narrow_clocks => whole(clock, Comparison::Equal, 0),
        Test::Reached(clock, ticks) if has_narrow_clocks => {
            Probe::whole(clock, (ticks as u32, u32::MAX))
        }
        Test::Float(slot, comparison, bits) => {
            let value = f32::from_bits(bits);
            let (low, high) = if value == 0.0 {
                (-0.0, 0.0)
            } else {
                (value, value)
            };
            let [low, high, least, greatest] =
                [low, high, f32::NEG_INFINITY, f32::INFINITY].map(Probe::rank);
            Probe::float(slot, range(comparison, (low, high), (least, greatest)))
        }
        _ => return None,
    })
}

/// The first and last number that satisfy `comparison`, given those that are equal and those that
/// are ordered at all. A range may wrap around, and an empty one comes out as everything.
fn range(comparison: Comparison, equal: (u32, u32), ordered: (u32, u32)) -> (u32, u32) {
    let (below, above) = (equal.0.wrapping_sub(1), equal.1.wrapping_add(1));
    match comparison {
        Comparison::Less => (ordered.0, below),
        Comparison::LessOrEqual => (ordered.0, equal.1),
        Comparison::Greater => (above, ordered.1),
        Comparison::GreaterOrEqual => (equal.0, ordered.1),
        Comparison::Equal => equal,
        Comparison::NotEqual => (above, below),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_float_range_holds_whatever_passes_its_test() {
        let edges = [
            0.0,
            f32::from_bits(1),
            1.0,
            1.0_f32.next_up(),
            f32::MAX,
            f32::INFINITY,
        ];
        let floats = edges.into_iter().flat_map(|float| [float, -float]);
        let (less, greater) = (Comparison::Less, Comparison::Greater);
        let (at_most, at_least) = (Comparison::LessOrEqual, Comparison::GreaterOrEqual);
        for comparison in [
            less,
            at_most,
            greater,
            at_least,
            Comparison::Equal,
            Comparison::NotEqual,
        ] {
            for constant in floats.clone() {
                let test = Test::Float(Slot(0), comparison, constant.to_bits());
                let probe = probe(test, Width::Narrow).unwrap();
                for value in floats.clone().chain([f32::NAN, -f32::NAN]) {
                    let registers = [value.to_bits().into()];
                    let (passes, is_within) =
                        (test.passes(&registers, |_| false), probe.holds(&registers));
                    assert!(
                        passes == is_within || is_within && constant.is_infinite(),
                        "{value} {test:?}"
                    );
                }
            }
        }
    }
}
