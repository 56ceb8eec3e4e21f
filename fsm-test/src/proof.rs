//! Putting a `prove` to the prover, and its answer into words.

use fsm_chart::{Role, Slot, TICKS_PER_SECOND};
use fsm_compiler::diagnostic::quoted;
use fsm_compiler::model::{Constant, Kind, Machine, ParameterId};
use fsm_lua::scenario::Command;
use fsm_lua::suite::{Case, Claim, Proof};
use fsm_prove::{self as prover, Answer, Input, Move, Question, Worst};
use fsm_runtime::internal::{latest, seconds, wait_ticks, wide_ticks};

use crate::lua::{self, expect_that, lua};
use crate::outcome::moment;
use crate::{Budget, Outcome, TestFile, Verdict};

pub fn run(
    file: &TestFile,
    case: &Case,
    proof: &Proof,
    budget: Budget,
    progress: &mut dyn FnMut(u64),
) -> Outcome {
    let answer = prover::prove(&file.definition, &question(file, proof), budget, progress);
    let (verdict, reason) = match &answer.verdict {
        prover::Verdict::Proved => (Verdict::Proved, finding(file, proof.claim, &answer)),
        prover::Verdict::Refuted => (Verdict::Refuted, finding(file, proof.claim, &answer)),
        prover::Verdict::Unsatisfiable => {
            let message = "no inputs for the first update were found that satisfy `assume`";
            let error = file.suite.blame(case.site, message.to_owned());
            (Verdict::Failed, Some(error.rendered))
        }
        prover::Verdict::OutOfSteps => (Verdict::Unknown, Some(ran_out("steps", "--max-steps"))),
        prover::Verdict::OutOfMemory => (Verdict::Unknown, Some(ran_out("memory", "--max-memory"))),
        prover::Verdict::Imprecise(slots) => (Verdict::Unknown, Some(imprecision(file, slots))),
    };
    let mut outcome = Outcome::new(file, case, verdict);
    if let Some(worst @ (Worst::AtMost(ticks) | Worst::AtLeast(ticks))) = answer.worst {
        let per_milli = u64::from(TICKS_PER_SECOND) / 1_000;
        let (side, millis) = match worst {
            Worst::AtMost(_) => ("most", ticks.div_ceil(per_milli)),
            Worst::AtLeast(_) => ("least", ticks / per_milli),
        };
        outcome.worst_time = Some(seconds(ticks));
        (outcome.details).push(format!(
            "the worst time is at {side} {} s",
            millis as f64 / 1e3
        ));
    }
    if answer.has_dead_end && verdict == Verdict::Proved {
        let note = "some runs may end early, where no inputs satisfy `assume`";
        outcome.details.push(note.to_owned());
    }
    outcome.details.extend(reason);
    outcome.assumptions = assumptions(file, proof, &answer);
    outcome.scenario = answer.run.map(|run| scenario(file, proof.claim, &run));
    outcome
}

fn question(file: &TestFile, proof: &Proof) -> Question {
    let expr = |condition| file.expr(condition);
    Question {
        claim: match proof.claim {
            Claim::Never(condition) => prover::Claim::Never(expr(condition)),
            Claim::CanReach(goal) => prover::Claim::CanReach(expr(goal)),
            Claim::CanAlwaysReach { goal, unless } => prover::Claim::CanAlwaysReach {
                goal: expr(goal),
                unless: unless.map(expr),
            },
            Claim::LeadsTo {
                whenever,
                goal,
                unless,
                within,
            } => prover::Claim::LeadsTo {
                whenever: expr(whenever),
                goal: expr(goal),
                unless: unless.map(expr),
                // It includes its end, as the machine's own upper bounds do.
                within: latest(wait_ticks(within)),
            },
        },
        assume: proof.assume.map(expr),
        inputs: proof.inputs.iter().map(|&it| it.into()).collect(),
        max_dt: proof.max_dt,
    }
}

fn finding(file: &TestFile, claim: Claim, answer: &Answer) -> Option<String> {
    let text = |condition| quoted(file.text(condition));
    let Some(run) = &answer.run else {
        return match claim {
            Claim::CanReach(goal) => Some(format!("no run makes {} hold", text(goal))),
            _ => None,
        };
    };
    let ticks = run.iter().map(|it| it.count * wide_ticks(it.dt)).sum();
    let when = moment(run.iter().map(|it| it.count).sum(), ticks);
    Some(match claim {
        Claim::Never(goal) | Claim::CanReach(goal) => {
            format!("{} holds {when} of this run:", text(goal))
        }
        Claim::CanAlwaysReach { goal, .. } => {
            format!("nothing can make {} hold {when} of this run:", text(goal))
        }
        Claim::LeadsTo { goal, within, .. } => {
            format!(
                "the wait for {} has taken over {} s {when} of this run:",
                text(goal),
                within as f32
            )
        }
    })
}

fn ran_out(resource: &str, flag: &str) -> String {
    format!(
        "the search ran out of {resource}\nhelp: raise `{flag}`, or leave the game less to do with `assume`"
    )
}

fn imprecision(file: &TestFile, slots: &[Slot]) -> String {
    let (machine, plan) = (file.machine(), file.definition.plan());
    let describe = |&slot: &Slot| match plan
        .ids()
        .find(|&it| it == slot)
        .map(|it: Slot| plan.get(it).role)
    {
        Some(Role::Param) => quoted(&machine[ParameterId::from(slot)].name.value),
        Some(Role::Paused) => "the clock of a paused state".to_owned(),
        _ => "a wait or a draw".to_owned(),
    };
    let mut causes: Vec<String> = slots.iter().map(describe).collect();
    causes.sort();
    causes.dedup();
    let cause = match causes.is_empty() {
        true => "how inputs, clocks and draws relate to each other".to_owned(),
        false => format!("the exact course of {}", causes.join(", ")),
    };
    format!(
        "no run was found that decides it, but it depends on {cause}, which the prover follows only in ranges\n\
         help: give numbers a `min` and a `max`, fix inputs with `assume`, or check it with a test over many seeds"
    )
}

fn assumptions(file: &TestFile, proof: &Proof, answer: &Answer) -> Vec<String> {
    let machine = file.machine();
    let kept = answer
        .kept
        .iter()
        .map(|&slot| &machine[ParameterId::from(slot)]);
    let kept = kept
        .filter(|it| it.kind != Kind::Trigger)
        .map(|it| it.name.value.as_str());
    let kept = kept.collect::<Vec<_>>().join(", ");
    let draws = file.definition.plan().summary().random.is_some();
    let mut all = vec![format!("dt up to {} s", lua::seconds(proof.max_dt))];
    all.extend(proof.assume.map(|it| quoted(file.text(it))));
    all.extend((!kept.is_empty()).then(|| format!("the game does not set {kept}")));
    all.extend(draws.then(|| "any draw can come up".to_owned()));
    all.push("no go_to, force_state or settle".to_owned());
    all
}

fn scenario(file: &TestFile, claim: Claim, run: &[Move]) -> String {
    let machine = file.machine();
    let commands = run.iter().flat_map(|it| {
        let inputs = it.inputs.iter().map(|&input| command(machine, input));
        let (dt, count) = (it.dt, it.count);
        let seed = it.seed.map(Command::Seed).into_iter();
        seed.chain(inputs).chain([Command::Update { dt, count }])
    });
    let end = match claim {
        Claim::Never(goal) | Claim::CanReach(goal) => Some(expect_that(file.text(goal))),
        Claim::CanAlwaysReach { goal, .. } => {
            Some(expect_that(&format!("not ({})", file.text(goal))))
        }
        // The goal may come with the very update that is too late.
        Claim::LeadsTo { .. } => None,
    };
    let lines = commands.map(|it| lua(machine, &it)).chain(end);
    lines.map(|it| it + "\n").collect()
}

fn command(machine: &Machine, input: Input) -> Command {
    let constant = |id: ParameterId, bits: u64| match machine[id].kind {
        Kind::Float | Kind::Timer => Constant::Float(f32::from_bits(bits as u32)),
        Kind::Int => Constant::Int(bits as i32),
        Kind::Bool | Kind::Trigger => Constant::Bool(bits != 0),
        Kind::Enum => Constant::Enum(bits as u8),
    };
    match input {
        Input::Set(slot, bits) => Command::Set(slot.into(), constant(slot.into(), bits)),
        Input::Fire(slot) => Command::Fire(slot.into()),
        Input::FireWith(slot, bits) => {
            let trigger = ParameterId::from(slot);
            let carried = machine[trigger].carries.map_or(trigger, |it| it.0);
            Command::FireWith(trigger, constant(carried, bits))
        }
    }
}
