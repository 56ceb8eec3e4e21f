use std::path::{Path, PathBuf};

use fsm_build::output::{Output, write_if_changed};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let builder = fsm_build::Builder::new().deny_warnings();
    builder.compile("../../../../examples/machines/guard.fsm");
    builder.compile("sheep.fsm");
    builder.compile("dog.fsm");
    builder.compile("candle.fsm");

    // A test edits this machine, so its module follows a copy.
    let out_dir = PathBuf::from(std::env::var("OUT_DIR")?);
    let mut dog = fsm_lua::load(Path::new("dog.fsm"), &[]);
    dog.path = out_dir.join("editable/dog.fsm");
    let rust = Output::of(&dog)
        .ok_or("the dog has errors")?
        .reloading_rust();
    Ok(write_if_changed(
        &out_dir.join("editable.rs"),
        rust.as_bytes(),
    )?)
}
