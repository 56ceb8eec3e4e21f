//! Every machine in `tests/cases` and `tests/machines`, and a few random ones, generated and interpreted.

use std::path::Path;
use std::sync::LazyLock;

use fsm_build::output::Output;
use fsm_compiler::model;
use fsm_oracle::Agent;
use fsm_table::Definition;

use crate::agent::Executor;
use crate::interpreted::Interpreted;

include!(concat!(env!("OUT_DIR"), "/corpus.rs"));

pub struct Case {
    pub name: &'static str,
    pub path: &'static Path,
    pub model: model::Machine,
    pub bytes: Vec<u8>,
    pub definition: Definition,
    pub generated: fn() -> Box<dyn Executor>,
    pub in_crowd: fn() -> Box<dyn Agent>,
    /// Compares a crowd of this size with separate machines.
    pub check_crowd: fn(&Case, usize),
}

impl Case {
    fn load(
        name: &'static str,
        path: &'static str,
        generated: fn() -> Box<dyn Executor>,
        in_crowd: fn() -> Box<dyn Agent>,
        check_crowd: fn(&Case, usize),
    ) -> Self {
        let path = Path::new(path);
        let file = fsm_lua::load(path, &[]);
        let bytes = Output::of(&file).unwrap().definition();
        let definition = Definition::load(&bytes).unwrap();
        Self {
            name,
            path,
            model: file.machine.unwrap(),
            bytes,
            definition,
            generated,
            in_crowd,
            check_crowd,
        }
    }

    pub fn interpreted(&self) -> Box<dyn Executor> {
        Box::new(Interpreted::new(&self.definition))
    }
}

macro_rules! corpus {
    ($($module:ident: $path:literal,)*) => {
        $(generated_agent!($module);)*

        pub static CORPUS: LazyLock<Vec<Case>> = LazyLock::new(|| {
            vec![$(Case::load(
                stringify!($module),
                $path,
                || Box::new($module::Machine::new()),
                || Box::new(crate::crowds::Member::<$module::CrowdStorage>::default()),
                crate::crowds::assert_crowd_agrees::<$module::CrowdStorage, _>,
            )),*]
        });
    };
}

for_each_machine!(corpus);

pub fn case(name: &str) -> &'static Case {
    CORPUS.iter().find(|case| case.name == name).unwrap()
}
