//! Runs the tests and proofs of `.fsm` state machines from `cargo test`, as `fsm test` does.
//!
//! Add this crate under `[dev-dependencies]`, so that it stays out of the game, and write one test:
//!
//! ```no_run
//! fsm_test::assert_passes("machines");
//! ```

mod agent;
mod coverage;
mod file;
mod lua;
mod outcome;
mod proof;
mod session;
mod test;

use std::path::Path;

#[doc(hidden)]
pub use {
    coverage::Coverage,
    file::TestFile,
    fsm_lua::suite::{Case, find},
    fsm_prove::Budget,
    lua::{lua, lua_string},
    outcome::{Outcome, Verdict},
    session::{Event, Session, Summary},
};

/// Runs every `NAME.test.lua` in or below `path` against the `NAME.fsm` beside it, and prints the
/// results. Under `cargo test`, a relative path starts at the package's directory.
///
/// # Panics
///
/// If a test fails, a proof is refuted or unknown, a file has an error, or there is no test.
#[track_caller]
pub fn assert_passes(path: impl AsRef<Path>) {
    let session = Session {
        paths: vec![path.as_ref().to_owned()],
        ..Session::default()
    };
    let summary = session.run(&mut |event| match event {
        Event::Error(report) => println!("{}\n", report.rendered),
        Event::File(path) => println!("{}", path.display()),
        Event::Outcome(outcome) => print!("{outcome}"),
        Event::Progress(..) => {}
    });
    print!("{summary}");
    let problems = summary.problems();
    assert!(problems.is_empty(), "{}", problems.join("; "));
}
