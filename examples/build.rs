//! Turns each file in `machines` into a module for `include_fsm!`.

fn main() {
    fsm_build::compile("machines");
}
