use lsp_server::{ErrorCode, Message};
use serde_json::{Value, json};

use crate::GUARD;
use crate::editor::{Editor, each};

/// Takes few instructions and much time, so that only the limit of 20 seconds would end it.
const SLOW_LOOP: &str =
    "local text = ('a'):rep(1 << 20)\nwhile true do local more = text .. text end\n";

#[test]
fn positions_are_right_in_each_encoding_and_for_each_way_of_saving() {
    let line = r#"return { description = "🐺é", initialState = "Übel", states = { ["Übel"] = { transitions = {
{ description = "🐺🐺", to = "Übel", conditions = "inState(Übel) and größe > 1" } } } } }"#;
    for offered in [None, Some("utf-8"), Some("utf-16"), Some("utf-32")] {
        for text in [
            line.to_owned(),
            line.replace('\n', "\r\n"),
            format!("\u{feff}{line}"),
        ] {
            let encodings = Vec::from_iter(["utf-7"].into_iter().chain(offered));
            let general = json!({ "general": { "positionEncodings": encodings } });
            let mut editor = Editor::start(&[("a.fsm", &text)], general);
            assert_eq!(
                editor.capabilities["positionEncoding"],
                offered.unwrap_or("utf-16")
            );
            editor.open("a.fsm");
            assert_eq!(
                editor.problems("a.fsm"),
                ["größe <- unknown parameter `größe`"]
            );
            let found = editor.ask("references", "a.fsm", "inState(Ü|bel");
            let expected = [
                "a.fsm:1 Übel",
                "a.fsm:1 Übel",
                "a.fsm:2 Übel",
                "a.fsm:2 Übel",
            ];
            assert_eq!(editor.places(&found), expected);
        }
    }
}

#[test]
fn an_accent_may_be_written_in_two_characters() {
    let text = "return { initialState = 'U\u{308}bel', states = { ['Übel'] = { transitions = {
        { to = 'U\u{308}bel', conditions = 'inState(U\u{308}bel) and inState(U\u{308}bel)' } } } } }";
    let mut editor = Editor::with(&[("a.fsm", text)]);
    editor.rename("a.fsm", "['Ü|bel", "Ill").unwrap();
    assert_eq!(
        editor.text("a.fsm"),
        text.replace("U\u{308}bel", "Ill").replace("Übel", "Ill")
    );
}

#[test]
fn an_endless_loop_is_an_error_at_its_line() {
    let mut editor = Editor::with(&[("a.fsm", "local n = 0\nwhile true do end")]);
    let problems = editor.problems("a.fsm");
    assert!(
        problems[0].starts_with("while true do end <- "),
        "{problems:?}"
    );
}

#[test]
fn it_answers_during_a_slow_check_and_a_newer_edit_cancels_that() {
    let mut editor = Editor::with(&[("guard.fsm", GUARD)]);
    editor.diagnostics("guard.fsm");
    editor.write("guard.fsm", &format!("{SLOW_LOOP}{GUARD}"));
    let cursor = editor.cursor("guard.fsm", "to = \"|Flee");
    let [outdated, withdrawn] =
        [(); 2].map(|()| editor.begin("textDocument/hover", cursor.clone()));
    let offered = editor.ask("completion", "guard.fsm", "to = \"|Flee");
    assert_eq!(
        each(&offered, "label"),
        ["Patrol", "Chase", "Attack", "Flee"]
    );

    editor.notify("$/cancelRequest", json!({ "id": withdrawn }));
    assert_eq!(
        editor.response(&withdrawn).unwrap_err().code,
        ErrorCode::RequestCanceled as i32
    );
    editor.write("guard.fsm", GUARD);
    assert_eq!(
        editor.response(&outdated).unwrap_err().code,
        ErrorCode::ContentModified as i32
    );
    assert_eq!(
        editor.diagnostics("guard.fsm"),
        [(); 0].map(|()| Value::Null)
    );
    let is_verdict = |it: &Message| matches!(it, Message::Notification(_));
    assert!(!editor.inbox.iter().any(is_verdict), "{:?}", editor.inbox);
}

#[test]
fn bad_requests_get_errors_and_the_server_goes_on() {
    let mut editor = Editor::with(&[("guard.fsm", GUARD)]);
    let mut code = |method, params| editor.request(method, params).unwrap_err().code;
    assert_eq!(
        code("textDocument/moniker", json!({})),
        ErrorCode::MethodNotFound as i32
    );
    assert_eq!(
        code("textDocument/hover", json!(3)),
        ErrorCode::InvalidParams as i32
    );
    editor.notify("textDocument/didChange", json!("nonsense"));
    let far = json!({ "line": 9999, "character": 9999 });
    for uri in [
        "untitled:1".to_owned(),
        editor.uri("missing.fsm"),
        editor.uri("guard.fsm"),
    ] {
        let params = json!({ "textDocument": { "uri": uri }, "position": far });
        assert_eq!(
            editor.request("textDocument/hover", params).unwrap(),
            Value::Null
        );
    }
    editor.request("shutdown", Value::Null).unwrap();
    assert!(editor.request("textDocument/hover", json!({})).is_err());
    editor.exit().unwrap();
}

#[test]
fn an_exit_without_a_shutdown_is_a_failure() {
    assert!(Editor::with(&[("guard.fsm", GUARD)]).exit().is_err());
}
