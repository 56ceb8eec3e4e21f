//! Compiles the machines that the benchmarks run.

#[path = "game/generate.rs"]
mod generate;

use std::path::PathBuf;

use fsm_build::output::write_if_changed;

fn main() -> std::io::Result<()> {
    let out_dir = PathBuf::from(std::env::var_os("OUT_DIR").unwrap());
    let builder = fsm_build::Builder::new().definitions(&out_dir);
    builder.compile("../examples/machines/guard.fsm");
    builder.compile("../examples/machines/mob.fsm");
    builder.compile("../examples/enemies/warden.fsm");

    let mut contests = String::new();
    for (name, states) in [("small", 8), ("medium", 40), ("large", 400)] {
        let (machine, path) = (
            generate::Machine::new(states, 1),
            out_dir.join(format!("{name}.fsm")),
        );
        write_if_changed(&path, machine.fsm().as_bytes())?;
        builder.compile(path);
        contests += &machine.rust(name);
    }
    write_if_changed(&out_dir.join("contests.rs"), contests.as_bytes())
}
