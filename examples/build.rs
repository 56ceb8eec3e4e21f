//! Turns each file in `machines` and `enemies` into a module for `include_fsm!`.

fn main() {
    fsm_build::compile("machines");
    fsm_build::Builder::new().strict().compile("enemies");
}
