//! Turns the corpus into plain Rust and bytes, since Lua does not run on the web.

use std::error::Error;
use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::{env, fs};

use fsm_build::output::Output;
use fsm_compiler::model::{Constant, Parameter};
use fsm_lua::Loaded;
use fsm_lua::scenario::{Command, Scenario};

fn main() -> Result<(), Box<dyn Error>> {
    let directories = ["../cases", "../machines"];
    let (mut modules, mut cases) = (String::new(), String::new());
    for file in fsm_lua::load_all(&directories.map(PathBuf::from), &[]) {
        let output = Output::of(&file).ok_or(format!("{:?} has errors", file.path))?;
        let (module, bytes) = (output.module(), output.definition());
        let (bytes, script) = (bytes.escape_ascii(), script(&file)?);
        writeln!(modules, "{} drive!({module});", output.rust())?;
        writeln!(
            cases,
            "Case {{
                definition: fsm_table::Definition::load(b\"{bytes}\").unwrap(),
                script: {script},
                machine: || Box::new({module}::Machine::new()),
                crowd: |size| Box::new({module}::Crowd::new(size)),
            }},"
        )?;
    }
    for directory in directories {
        println!("cargo::rerun-if-changed={directory}");
    }
    let corpus = format!("{modules} pub fn cases() -> Vec<Case> {{ vec![{cases}] }}");
    let path = Path::new(&env::var("OUT_DIR")?).join("corpus.rs");
    Ok(fs::write(path, corpus)?)
}

/// The machine's scenario and trace, as an `Option<Script>`.
fn script(file: &Loaded) -> Result<String, Box<dyn Error>> {
    let path = file.path.with_extension("scenario.lua");
    let Some(machine) = file.machine.as_ref().filter(|_| path.exists()) else {
        return Ok("None".to_owned());
    };
    let scenario = Scenario::load(&path, machine).map_err(|_| format!("{path:?} has errors"))?;
    let mut commands = String::new();
    for step in scenario.steps {
        let command = match step.command {
            Command::Set(id, constant) => {
                let value = value(&machine[id], constant);
                format!("Set({:?}, {value})", machine[id].name.value)
            }
            Command::FireWith(id, constant) => {
                let (carried, _) = machine[id].carries.ok_or("a trigger carries nothing")?;
                let value = value(&machine[carried], constant);
                format!("FireWith({:?}, {value})", machine[id].name.value)
            }
            Command::Fire(id) => format!("Fire({:?})", machine[id].name.value),
            Command::Update { dt, count } => {
                write!(commands, "(Command::Update({dt:?}), {count}),")?;
                continue;
            }
            Command::Force(id) => format!("Force({:?})", machine[id].path),
            Command::Expect(id) => format!("Expect({:?})", machine[id].path),
            Command::Settle(_) | Command::Clear | Command::Seed(_) => format!("{:?}", step.command),
            // It changes nothing, so the trace is the same without it.
            Command::ExpectThat(_) => continue,
            other => return Err(format!("a case cannot use {other:?}").into()),
        };
        write!(commands, "(Command::{command}, 1),")?;
    }
    let trace = fs::read_to_string(file.path.with_extension("trace"))?;
    Ok(format!(
        "Some(Script {{ commands: vec![{commands}], trace: {trace:?} }})"
    ))
}

/// A value of `parameter`, in Rust.
fn value(parameter: &Parameter, constant: Constant) -> String {
    match constant {
        Constant::Float(number) => format!("Value::Float(f32::from_bits({}))", number.to_bits()),
        Constant::Int(number) => format!("Value::Int({number})"),
        Constant::Bool(flag) => format!("Value::Bool({flag})"),
        Constant::Enum(at) => format!("Value::from({:?})", parameter.values[usize::from(at)].value),
    }
}
