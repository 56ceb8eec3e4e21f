//! Running one test, once for each of its seeds.

use std::collections::HashSet;
use std::ops::ControlFlow::{self, Break, Continue};

use fsm_chart::Text;
use fsm_compiler::diagnostic::quoted;
use fsm_compiler::model::EventId;
use fsm_lua::scenario::Command;
use fsm_lua::suite::{Action, Case, ConditionId, Site, Test};

use crate::agent::Agent;
use crate::lua::{expect_that, lua};
use crate::outcome::counted;
use crate::{Coverage, Outcome, TestFile, Verdict};

pub fn run(file: &TestFile, case: &Case, test: &Test, coverage: &mut Coverage) -> Outcome {
    let (mut agent, seeds) = (Agent::new(file, coverage), test.seeds.unwrap_or(1));
    let mut outcome = Outcome::new(file, case, Verdict::Passed);
    let (mut hits, mut first_failure, mut failures) = (vec![0; test.steps.len()], None, 0);
    for seed in 0..seeds {
        agent.restart(seed);
        let mut run = Run {
            file,
            agent: &mut agent,
            given: Vec::from_iter(test.seeds.map(|_| Command::Seed(seed))),
            invariants: Vec::new(),
            failed: HashSet::new(),
            report: first_failure.is_none().then_some(&mut outcome),
        };
        let mut steps = test.steps.iter().zip(&mut hits);
        let _ = steps.try_for_each(|((action, site), hits)| run.act(action, *site, hits));
        if !run.failed.is_empty() {
            first_failure = first_failure.or(Some(seed));
            failures += 1;
        }
    }
    if let Some(seed) = first_failure {
        outcome.verdict = Verdict::Failed;
        let count = format!(
            "{failures} of {} fail, and the first is seed {seed}",
            counted(seeds, "seed")
        );
        outcome.details.splice(..0, test.seeds.map(|_| count));
    }
    for ((action, site), hits) in test.steps.iter().zip(hits) {
        if let Action::ExpectShare(condition, wanted) = action {
            let (share, text) = (hits as f64 / seeds as f64, quoted(file.text(*condition)));
            let [found, low, high] = [share, *wanted.start(), *wanted.end()].map(percent);
            let found = format!("{found} of {}", counted(seeds, "seed"));
            outcome.details.push(if wanted.contains(&share) {
                format!("{text} held for {found}")
            } else {
                outcome.verdict = Verdict::Failed;
                let message =
                    format!("expected {text} to hold for {low} to {high}, but it held for {found}");
                file.suite.blame(*site, message).rendered
            });
        }
    }
    outcome
}

fn percent(share: f64) -> String {
    format!("{}%", (share * 100.0) as f32)
}

/// One agent's way through a test.
struct Run<'a, 'file> {
    file: &'a TestFile,
    agent: &'a mut Agent<'file>,
    /// The commands so far, for the scenario of a failure.
    given: Vec<Command>,
    /// Each `expectAlways` that has begun and not yet failed.
    invariants: Vec<(ConditionId, Site)>,
    /// Each line with what it expected, so that a loop reports a failure once.
    failed: HashSet<(String, String)>,
    /// Where to tell of failures, unless an earlier seed has.
    report: Option<&'a mut Outcome>,
}

/// How an expectation would be written in a scenario.
enum Check {
    Command(Command),
    Condition(ConditionId),
    None,
}

impl Run<'_, '_> {
    /// Goes on past a failure, unless the rest of the test was waiting for what did not come.
    fn act(&mut self, action: &Action, site: Site, hits: &mut u64) -> ControlFlow<()> {
        match *action {
            Action::Command(Command::Expect(state)) if !self.agent.is_in(state) => {
                let wish = format!("{} to be active", quoted(&self.file.machine()[state].path));
                self.fail(site, &wish, Check::Command(Command::Expect(state)));
            }
            Action::Command(Command::Update { dt, count }) => {
                (0..count).for_each(|_| self.update(dt))
            }
            Action::Command(ref command) => {
                if let Err(error) = self.agent.obey(command) {
                    self.fail(site, &format!("this call to work ({error})"), Check::None);
                    return Break(());
                }
                self.given.push(command.clone());
                if let Command::Settle(_) = command {
                    self.check_invariants();
                }
            }
            Action::ExpectThat(condition) if !self.agent.holds(condition) => {
                self.fail_condition(site, condition, "");
            }
            Action::ExpectThat(_) => {}
            Action::ExpectAlways(condition) => {
                if self.invariants.iter().all(|it| it.0 != condition) {
                    self.invariants.push((condition, site));
                }
            }
            Action::ExpectEvent(event, count) => self.check_event(site, event, count),
            Action::ExpectShare(condition, _) => *hits += u64::from(self.agent.holds(condition)),
            Action::UpdateUntil {
                condition,
                seconds,
                dt,
                most,
            } => {
                for _ in 0..most {
                    if self.agent.holds(condition) {
                        break;
                    }
                    self.update(dt);
                }
                if !self.agent.holds(condition) {
                    let limit = format!(" within {} s, but it does not", seconds as f32);
                    self.fail_condition(site, condition, &limit);
                    return Break(());
                }
            }
        }
        Continue(())
    }

    fn update(&mut self, dt: f32) {
        let update = Command::Update { dt, count: 1 };
        self.agent.obey(&update).expect("an update cannot fail");
        match self.given.last_mut() {
            Some(Command::Update { dt: last, count }) if *last == dt => *count += 1,
            _ => self.given.push(update),
        }
        self.check_invariants();
    }

    fn check_invariants(&mut self) {
        while let Some(broken) = self
            .invariants
            .iter()
            .position(|it| !self.agent.holds(it.0))
        {
            let (condition, site) = self.invariants.remove(broken);
            self.fail_condition(site, condition, " always, but it does not");
        }
    }

    fn check_event(&mut self, site: Site, event: EventId, wanted: Option<u64>) {
        let found = self.agent.take_count(event);
        if wanted.map_or(found > 0, |it| it == found) {
            return;
        }
        let name = quoted(&self.file.machine()[event].name.value);
        let wish = match wanted {
            None => format!("the event {name}"),
            Some(0) => format!("no event {name}"),
            Some(count) => format!("the event {name} {}", counted(count, "time")),
        };
        let wish = format!("{wish}, but it has come {}", counted(found, "time"));
        self.fail(site, &wish, Check::None);
    }

    fn fail_condition(&mut self, site: Site, condition: ConditionId, when: &str) {
        let wish = format!("{} to hold{when}", quoted(self.file.text(condition)));
        self.fail(site, &wish, Check::Condition(condition));
    }

    fn fail(&mut self, site: Site, wish: &str, check: Check) {
        let (file, agent) = (self.file, &self.agent);
        if !self
            .failed
            .insert((file.suite.location(site), wish.to_owned()))
        {
            return;
        }
        let Some(outcome) = &mut self.report else {
            return;
        };
        let message = format!("expected {wish} {}", agent.moment());
        let mut detail = file.suite.blame(site, message.clone()).rendered;
        let last_line = match check {
            Check::Command(command) => lua(file.machine(), &command),
            Check::Condition(condition) => {
                let readings = agent.readings(condition).join("; ");
                if !readings.is_empty() {
                    detail += &format!("\n{}", Text(&readings));
                }
                expect_that(file.text(condition))
            }
            // A scenario must make some call.
            Check::None if self.given.is_empty() => format!("seed(0) -- {}", Text(&message)),
            Check::None => format!("-- {}", Text(&message)),
        };
        outcome.details.push(detail);
        // Later failures often follow from the first, so only that is explained.
        if outcome.scenario.is_none() {
            outcome.details.push(agent.explain().trim_end().to_owned());
            let lines = self.given.iter().map(|it| lua(file.machine(), it));
            outcome.scenario = Some(lines.chain([last_line]).map(|it| it + "\n").collect());
        }
    }
}
