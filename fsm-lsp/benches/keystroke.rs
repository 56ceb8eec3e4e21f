//! The time from a keystroke to its diagnostics, through the protocol.

use std::fmt::Write;
use std::thread;
use std::time::{Duration, Instant};

use lsp_server::{Connection, Message, Notification, Request};
use serde_json::{Value, json};

const KEYSTROKES: usize = 200;

/// Prints the times for each size. Sizes can be given as arguments.
fn main() {
    let mut sizes: Vec<usize> = std::env::args().flat_map(|it| it.parse()).collect();
    if sizes.is_empty() {
        sizes = vec![40, 400];
    }
    println!("states    median  95% within   slowest");
    for states in sizes {
        let mut times = keystrokes(&machine(states));
        times.sort();
        let [median, most, all] = [50, 95, 100].map(|share| times[(KEYSTROKES - 1) * share / 100]);
        println!("{states:>6} {median:>9.1?} {most:>11.1?} {all:>9.1?}");
    }
}

/// Each leaves the machine without errors, which is the slowest case, since all warnings are then
/// looked for.
fn keystrokes(text: &str) -> Vec<Duration> {
    let (editor, theirs) = Connection::memory();
    thread::spawn(|| fsm_lsp::serve(theirs));
    let notify = |method: &str, params: Value| {
        let sent = editor
            .sender
            .send(Notification::new(method.to_owned(), params).into());
        sent.unwrap();
    };
    let hello = Request::new(0.into(), "initialize".to_owned(), json!({}));
    editor.sender.send(hello.into()).unwrap();
    notify("initialized", json!({}));
    let uri = "file:///unsaved/enemy.fsm";
    notify(
        "textDocument/didOpen",
        json!({ "textDocument": { "uri": uri, "text": text } }),
    );
    let keystroke = |version: usize| {
        let changes =
            json!([{ "text": text.replace("default = 100", &format!("default = {version}")) }]);
        let params = json!({ "textDocument": { "uri": uri, "version": version }, "contentChanges": changes });
        let start = Instant::now();
        notify("textDocument/didChange", params);
        let published = editor.receiver.iter().find_map(|message| match message {
            Message::Notification(it) if it.params["version"] == version => Some(it.params),
            _ => None,
        });
        let time = start.elapsed();
        let diagnostics = published.unwrap()["diagnostics"].take();
        assert!(
            diagnostics
                .as_array()
                .unwrap()
                .iter()
                .all(|it| it["severity"] != 1),
            "{diagnostics}"
        );
        time
    };
    (1..=KEYSTROKES).map(keystroke).collect()
}

/// Groups of four states. Each state has three transitions, and each group one more and a reaction.
fn machine(states: usize) -> String {
    let mut text = r#"return {
    initialState = "G0",
    parameters = {
        { name = "health", type = "float", default = 100 },
        { name = "distance", type = "float" },
        { name = "hits", type = "int" },
        { name = "sees", type = "bool" },
        { name = "hit", type = "trigger" },
    },
    formulas = { close = "sees and distance < 3" },
    states = {
"#
    .to_owned();
    let groups = states / 5;
    for group in 0..groups {
        let next = (group + 1) % groups;
        _ = writeln!(
            text,
            r#"G{group} = {{ initialState = "S0",
    reactions = {{ {{ conditions = "hit", set = {{ hits = "hits + 1" }} }} }},
    transitions = {{ {{ to = "G{next}", conditions = "health < {group} or hits > 9", minimumTimeInState = 2 }} }},
    states = {{"#
        );
        for state in 0..4 {
            let [a, b, c] = [1, 2, 3].map(|step| (state + step) % 4);
            _ = writeln!(
                text,
                r#"S{state} = {{ transitions = {{
    {{ to = "S{a}", conditions = "hit and not close" }},
    {{ to = "S{b}", conditions = "close and health > {state}0", minimumTimeInState = "random(1, 2)" }},
    {{ to = "S{c}", conditions = "distance > 1{state}", heldFor = 0.5 }},
}} }},"#
            );
        }
        text += "} },\n";
    }
    text + "} }\n"
}
