//! Step 4 of an update, for the transitions that are sure to be taken. None has been yet, so their
//! weights are still as step 3 saw them.

use fsm_chart::{Arithmetic, Comparison, ExprId, Function, Slot, Stmt, Type};

use super::Lowering;
use super::code::Body;
use super::entry::Entry;
use crate::model::{Action, Amount, Target, Transition};

/// Keeps any sum of weights finite.
const HEAVIEST: f32 = 1e30;

impl Lowering<'_> {
    pub(super) fn commit(&self) -> Body {
        self.by_rule(|entry, transition| {
            let named = entry.named(self.machine).into_iter();
            let buffers = named.filter_map(|id| self.memories.parameters[id.0].buffer);
            let mut body: Body = buffers.map(|buffer| self.code.set(buffer, 0)).collect();
            body.extend(self.draw_target(entry, transition));
            body
        })
    }

    fn draw_target(&self, entry: &Entry, transition: &Transition) -> Body {
        let (code, run) = (&self.code, self.memories.entries[entry.id.index()].run);
        let targets = match &transition.action {
            Action::To(targets) if targets.len() > 1 => targets,
            _ => return Body::new(),
        };
        let fixed = |target: &Target| match target.weight {
            Amount::Fixed(weight) if run.is_none() => Some(weight),
            _ => None,
        };
        let roll = code.local("roll_0", Type::Draw);
        let mut body = vec![Stmt::Draw(roll)];
        let mut tests: Vec<ExprId> = match targets.iter().map(fixed).collect::<Option<Vec<_>>>() {
            Some(weights) => {
                let within = |bound: u32| {
                    let bound = code.constant(Type::Draw, bound.into());
                    code.compare(
                        Comparison::LessOrEqual,
                        Type::Draw,
                        code.register(roll),
                        bound,
                    )
                };
                bounds(&weights).into_iter().map(within).collect()
            }
            None => {
                let weights: Vec<Slot> = (0..targets.len())
                    .map(|it| code.local(format!("weight_{it}"), Type::Float))
                    .collect();
                body.extend(
                    targets
                        .iter()
                        .zip(&weights)
                        .map(|(target, &it)| Stmt::Assign(it, self.weight(target))),
                );
                if let (Some(run), Some(most)) = (run, transition.max_in_a_row) {
                    body.extend(self.end_run(run, most, targets, &weights));
                }
                self.split_by(&weights, roll, &mut body)
            }
        };
        tests[targets.len() - 1] = code.bool(true);
        let aims = targets
            .iter()
            .map(|target| vec![Stmt::Aim(code.state(target.state))]);
        body.extend(code.first_of(tests.into_iter().zip(aims)));
        body
    }

    fn weight(&self, target: &Target) -> ExprId {
        let code = &self.code;
        match &target.weight {
            &Amount::Fixed(weight) => {
                code.float((weight as f32).clamp(f32::MIN_POSITIVE, HEAVIEST))
            }
            Amount::Computed(weight) => self.clamped(
                Type::Float,
                self.value(weight),
                Some(code.float(0.0)),
                Some(code.float(HEAVIEST)),
            ),
        }
    }

    /// Takes the weight from a target that has had its run, unless no other has any.
    fn end_run(
        &self,
        (last, length): (Slot, Slot),
        most: u32,
        targets: &[Target],
        weights: &[Slot],
    ) -> Body {
        let code = &self.code;
        let most = code.constant(Type::Int, most.min(i32::MAX as u32).into());
        let is_long = code.compare(
            Comparison::GreaterOrEqual,
            Type::Int,
            code.register(length),
            most,
        );
        let weighted = || targets.iter().map(|target| target.state).zip(weights);
        let has_rival = code.any(weighted().map(|(state, &weight)| {
            code.all([
                code.not(code.holds(last, state.0 as u64)),
                code.is_positive(code.register(weight)),
            ])
        }));
        let cases = weighted().map(|(state, &weight)| (state, vec![code.set(weight, 0)]));
        code.when(
            code.all([is_long, has_rival]),
            code.by_state(code.register(last), cases, Body::new()),
        )
    }

    /// Turns `weights` into running sums, and gives the test that picks each.
    fn split_by(&self, weights: &[Slot], roll: Slot, body: &mut Body) -> Vec<ExprId> {
        let code = &self.code;
        body.extend(
            weights
                .windows(2)
                .map(|it| code.change(it[1], Arithmetic::Add, code.register(it[0]))),
        );
        let total = code.register(weights[weights.len() - 1]);
        let fraction = code.apply(Function::Fraction, code.register(roll));
        let point = code.combine(Arithmetic::Multiply, Type::Float, fraction, total);
        let picks = |&sum: &Slot| {
            let compare = |comparison, other| {
                code.compare(comparison, Type::Float, code.register(sum), other)
            };
            // With tiny weights, the point can round up to the total.
            code.any([
                compare(Comparison::Greater, point),
                compare(Comparison::Equal, total),
            ])
        };
        weights.iter().map(picks).collect()
    }
}

/// Splits the range of a `u32` by weight. Each target gets at least one number.
fn bounds(weights: &[f64]) -> Vec<u32> {
    // Dividing by the largest first keeps the sum finite.
    let largest = weights.iter().copied().fold(0.0, f64::max);
    let total: f64 = weights.iter().map(|weight| weight / largest).sum();
    let spare = f64::from(u32::MAX - (weights.len() as u32 - 1));
    let mut so_far = 0.0;
    let bound = |(position, weight): (u32, &f64)| {
        so_far += weight / largest;
        position + (so_far / total * spare) as u32
    };
    (0..).zip(weights).map(bound).collect()
}
