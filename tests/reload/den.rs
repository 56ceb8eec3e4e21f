//! A directory of one's own, for tests that move it or what is in it.

use std::path::{Path, PathBuf};

use fsm_build::output::Output;
use fsm_reload::LiveDefinition;
use fsm_table::{Definition, Instance, Value};
use tempfile::TempDir;

use crate::desk::{Desk, wait_until};

/// A wolf whose hunger is this Lua expression.
pub fn wolf(hunger: &str) -> String {
    let text = "return {
        initialState = 'Sleep',
        parameters = { { name = 'hunger', type = 'int', default = HUNGER, allow = { 'unused_parameter' } } },
        states = { Sleep = {} },
    }";
    text.replace("HUNGER", hunger)
}

pub struct Den {
    directory: TempDir,
    _desk: Desk,
}

impl Den {
    pub fn new() -> Self {
        Self {
            _desk: Desk::new(),
            directory: TempDir::new().unwrap(),
        }
    }

    pub fn path(&self, file: &str) -> PathBuf {
        self.directory.path().join(file)
    }

    pub fn write(&self, file: &str, text: &str) {
        crate::desk::write(&self.path(file), text);
    }

    /// A wolf that was shipped with no hunger, and follows `file`.
    pub fn follow(&self, file: &str) -> LiveDefinition {
        let shipped = fsm_lua::load_source(Path::new("wolf.fsm"), wolf("0").as_bytes(), &[]);
        let bytes = Output::of(&shipped).unwrap().definition();
        LiveDefinition::new(Definition::load(&bytes).unwrap(), self.path(file))
    }
}

#[track_caller]
pub fn wait_for_hunger(wolf: &LiveDefinition, hunger: i32) {
    wait_until(|status| {
        let definition = wolf.current();
        let value = Instance::new(&definition).get(definition.param("hunger").unwrap());
        status.error().is_none() && value == Ok(Value::Int(hunger))
    });
}
