//! The commands in the manual print what it shows.

use crate::project::{Run, command};

#[test]
fn each_command_prints_what_follows_it() {
    let samples = fsm_manual::pages().into_iter().flat_map(|it| it.samples);
    let sessions: Vec<_> = samples.filter(|it| it.language == "console").collect();
    assert!(!sessions.is_empty());
    let mut wrong = String::new();
    for session in sessions {
        let (line, shown) = session.text.split_once('\n').unwrap();
        let line = line.strip_prefix("$ fsm ").unwrap();
        let run = Run::of(command(fsm_manual::game(), line));
        let printed = run.stdout + &run.stderr;
        if printed.trim_end() != shown.trim_end() {
            wrong += &format!("\n{} prints:\n{printed}", session.place);
        }
    }
    assert!(wrong.is_empty(), "{wrong}");
}
