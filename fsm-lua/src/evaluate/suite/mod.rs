//! Runs a test file, noting each test with its steps, and each proof.

mod actions;
mod options;
mod proofs;

use std::collections::{HashMap, HashSet};
use std::path::Path;

use fsm_compiler::diagnostic::{Diagnostic, quoted};
use fsm_compiler::model::Machine;
use mlua::{AppDataRefMut, Function, Lua, Value, Variadic};

use super::host::Sandbox;
use super::runtime_error::{frames, stop};
use super::session::{Complaint, Session, Shared, Status};
use super::verbs::{Vocabulary, mismatch, text, whole};
use super::watchdog::supervise;
use crate::limits;
use crate::report::{Report, reports};
use crate::scenario::Command;
use crate::source::SourceMap;
use crate::suite::{Action, Body, Case, Condition, ConditionId, Site, Suite, Test};
use actions::TestVerb;
use options::Options;

/// Where Lua's registry holds the sandbox's `protect`.
const PROTECT: &str = "fsm protect";

/// The names of the functions that a test file can call.
pub fn calls_of_suite() -> Vec<&'static str> {
    let steps = TestVerb::all().map(TestVerb::name);
    steps.chain(["test", "prove"]).collect()
}

pub(crate) fn evaluate_suite(
    path: &Path,
    text: &str,
    machine: &Machine,
) -> Result<Suite, Vec<Report>> {
    let notes = Notes {
        vocabulary: Vocabulary::new(machine.clone()),
        cases: Vec::new(),
        names: HashSet::new(),
        conditions: Vec::new(),
        numbers: HashMap::new(),
        open: None,
        size: 0,
    };
    let run = supervise(path, text, limits::TIME, |session| run(session, notes));
    match run.outcome {
        Some(notes) if run.errors.is_empty() => Ok(Suite {
            cases: notes.cases,
            conditions: notes.conditions,
            sources: run.sources,
        }),
        _ => Err(reports(run.errors, &run.sources, &[])),
    }
}

fn run(session: &Shared, notes: Notes) -> mlua::Result<Notes> {
    let sandbox = Sandbox::new(session)?;
    sandbox.lua.set_app_data(notes);
    (sandbox.lua).set_named_registry_value(PROTECT, &sandbox.protect)?;
    let define = |name: &str, function: Box<Definition>| {
        let session = session.clone();
        let call = move |lua: &Lua, given: Variadic<Value>| function(lua, &session, &given);
        (sandbox.globals).raw_set(name, sandbox.lua.create_function(call)?)
    };
    for verb in TestVerb::all() {
        let step = move |lua: &Lua, session: &Shared, arguments: &[Value]| {
            attend(lua, session, |call| call.step(verb, arguments)).map(drop)
        };
        define(verb.name(), Box::new(step))?;
    }
    define("test", Box::new(test))?;
    define("prove", Box::new(prove))?;
    let (_, returned_at) = sandbox.run(session)?;
    let notes: Notes = sandbox.lua.remove_app_data().expect("it was stored above");
    if notes.cases.is_empty() && session.lock().errors.is_empty() {
        let complaint = Complaint::new(
            "this file has no test and no proof",
            "write `test(\"name\", function() ... end)` or `prove(\"name\", { ... })`",
        );
        let at = returned_at.unwrap_or_default();
        return Err(session.lock().stop_at(at, complaint));
    }
    Ok(notes)
}

type Definition = dyn Fn(&Lua, &Shared, &[Value]) -> mlua::Result<()> + Send;

fn test(lua: &Lua, session: &Shared, arguments: &[Value]) -> mlua::Result<()> {
    let Some((name, body)) = attend(lua, session, |call| call.open_test(arguments))? else {
        return Ok(());
    };
    let errors = session.lock().errors.len();
    let outcome = lua
        .named_registry_value::<Function>(PROTECT)?
        .call::<()>(body);
    let test = Notes::of(lua).open.take().unwrap_or_default();
    outcome?;
    // A step with a mistake is missing, and may be the one that expects something.
    if session.lock().errors.len() == errors {
        attend(lua, session, |call| call.close_test(name, test))?;
    }
    Ok(())
}

fn prove(lua: &Lua, session: &Shared, arguments: &[Value]) -> mlua::Result<()> {
    let note = |call: &mut Call| {
        let [name, Value::Table(options)] = arguments else {
            return Err(usage("prove", "prove(name, { never = condition })").into());
        };
        let name = call.case_name(name)?;
        let proof = call.proof(options)?;
        call.add_case(name, Body::Proof(proof));
        Ok(())
    };
    attend(lua, session, note).map(drop)
}

/// Does the work of one call. Gives `None` if the call had mistakes, which the file runs on from.
fn attend<T>(
    lua: &Lua,
    session: &Shared,
    work: impl FnOnce(&mut Call) -> Result<T, Mistake>,
) -> mlua::Result<Option<T>> {
    let (session, notes) = (&mut *session.lock(), &mut *Notes::of(lua));
    session.proceed()?;
    let site = site(lua, session);
    let outcome = work(&mut Call {
        notes,
        sources: &mut session.sources,
        site,
    });
    if notes.size > limits::SCENARIO_CALLS {
        let complaint = Complaint::new(
            "a test file can have at most 1 million calls and parts of expressions",
            "look for a loop that never ends, or take fewer and longer steps",
        );
        return Err(stop(lua, session, complaint));
    }
    let errors = match outcome {
        Ok(value) => return Ok(Some(value)),
        // It may be only a consequence of an undefined variable, which has been reported.
        Err(_) if session.status == Status::Tainted => Vec::new(),
        Err(Mistake::Plain(complaint)) => vec![complaint.at(site.line)],
        Err(Mistake::InExpression(errors)) => errors,
    };
    for error in errors {
        session.report(site.trace(error))?;
    }
    Ok(None)
}

/// The callers end at the function of the test, whose own line says no more than its name does.
fn site(lua: &Lua, session: &mut Session) -> Site {
    let mut lines = frames(lua).skip_while(Option::is_none).map_while(|it| it);
    session.running = lines.next().unwrap_or(session.running);
    let outermost = lines.last().filter(|&line| line != session.running);
    Site {
        line: session.span(session.extent(session.running)),
        caller: outermost.map(|line| session.span(session.extent(line))),
    }
}

/// What the file has said so far.
struct Notes {
    vocabulary: Vocabulary,
    cases: Vec<Case>,
    names: HashSet<String>,
    conditions: Vec<Condition>,
    numbers: HashMap<String, ConditionId>,
    /// The test whose function is running.
    open: Option<Test>,
    /// Calls, and parts of expressions.
    size: usize,
}

impl Notes {
    fn of(lua: &Lua) -> AppDataRefMut<'_, Self> {
        lua.app_data_mut().expect("`run` has stored it")
    }
}

enum Mistake {
    Plain(Complaint),
    InExpression(Vec<Diagnostic>),
}

impl From<Complaint> for Mistake {
    fn from(complaint: Complaint) -> Self {
        Self::Plain(complaint)
    }
}

fn mistake(message: impl Into<String>, help: impl Into<String>) -> Mistake {
    Complaint::new(message, help).into()
}

fn usage(name: &str, form: &str) -> Complaint {
    let message = format!("`{name}` has the wrong arguments");
    Complaint::new(message, format!("write `{form}`"))
}

/// One call that is being read.
struct Call<'a> {
    notes: &'a mut Notes,
    sources: &'a mut SourceMap,
    site: Site,
}

impl Call<'_> {
    fn condition(&mut self, written: &Value) -> Result<ConditionId, Mistake> {
        let Value::String(text) = written else {
            return Err(mismatch("a condition is an expression in quotes", written).into());
        };
        let (notes, text) = (&mut *self.notes, text.to_string_lossy());
        if let Some(&known) = notes.numbers.get(&text) {
            return Ok(known);
        }
        let expr = (notes.vocabulary)
            .condition(&text, self.site.line, self.sources)
            .map_err(Mistake::InExpression)?;
        expr.walk(&mut |_| notes.size += 1);
        let id = ConditionId(notes.conditions.len());
        notes.numbers.insert(text.clone(), id);
        notes.conditions.push(Condition { text, expr });
        Ok(id)
    }

    fn case_name(&mut self, written: &Value) -> Result<String, Mistake> {
        let name = text(written)?;
        self.notes.size += 1;
        if self.notes.open.is_some() {
            let help = "move it below the `end)` of the test around it";
            Err(mistake("a test or a proof cannot be inside a test", help))
        } else if name.trim().is_empty() {
            let help = "say what it shows, as in \"gives up the chase\"";
            Err(mistake("this name is empty", help))
        } else if !self.notes.names.insert(name.clone()) {
            let message = format!("{} is the name of an earlier test or proof", quoted(&name));
            Err(mistake(message, "rename one of them"))
        } else {
            Ok(name)
        }
    }

    fn add_case(&mut self, name: String, body: Body) {
        let site = self.site;
        self.notes.cases.push(Case { name, site, body });
    }

    fn open_test(&mut self, arguments: &[Value]) -> Result<(String, Function), Mistake> {
        let (name, seeds, body) = match arguments {
            [name, Value::Function(body)] => (name, None, body),
            [name, Value::Table(options), Value::Function(body)] => {
                (name, Options::new(options, &["seeds"])?.take("seeds"), body)
            }
            _ => {
                let form = "test(name, [{ seeds = count },] function() ... end)";
                return Err(usage("test", form).into());
            }
        };
        let count = |seeds: Value| {
            let count = whole(&seeds).filter(|it| (1..=limits::TEST_SEEDS).contains(it));
            count.ok_or_else(|| mismatch("`seeds` is a count from 1 to 1 million", &seeds))
        };
        let (name, seeds) = (self.case_name(name)?, seeds.map(count).transpose()?);
        let steps = Vec::new();
        self.notes.open = Some(Test { seeds, steps });
        Ok((name, body.clone()))
    }

    fn close_test(&mut self, name: String, test: Test) -> Result<(), Mistake> {
        let (mut updates, mut expects, mut is_unchecked) = (0_u64, false, false);
        for (action, _) in &test.steps {
            let count = match *action {
                Action::Command(Command::Update { count, .. }) => count,
                Action::Command(Command::Settle(_)) => 1,
                Action::UpdateUntil { most, .. } => most,
                _ => 0,
            };
            updates = updates.saturating_add(count);
            is_unchecked = is_unchecked && count == 0 || matches!(action, Action::ExpectAlways(_));
            expects |= !matches!(action, Action::Command(it) if !matches!(it, Command::Expect(_)));
        }
        let work = updates.saturating_add(test.steps.len() as u64);
        if !expects {
            let help = "add a call such as `expect(\"Idle\")`, or it can never fail";
            Err(mistake("this test expects nothing", help))
        } else if is_unchecked {
            let help = "it checks the updates that come after it, so move it up";
            Err(mistake(
                "no update follows `expectAlways` in this test",
                help,
            ))
        } else if work.saturating_mul(test.seeds.unwrap_or(1)) > limits::SCENARIO_UPDATES {
            Err(mistake(
                "a test can make at most 10 million updates and calls, over all its seeds",
                "use fewer seeds, or fewer and longer updates",
            ))
        } else {
            self.add_case(name, Body::Test(test));
            Ok(())
        }
    }
}
