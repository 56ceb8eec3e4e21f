//! Compiles the machines that the benchmark runs.

fn main() {
    let builder = fsm_build::Builder::new().definitions(std::env::var("OUT_DIR").unwrap());
    builder.compile("../examples/machines/guard.fsm");
    builder.compile("../examples/machines/mob.fsm");
}
