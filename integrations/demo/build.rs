//! Compiles the machines, and has a debug build follow edits to them.

fn main() {
    fsm_build::Builder::new()
        .hot_reload(true)
        .compile("machines");
}
