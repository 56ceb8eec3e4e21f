use serde_json::json;

use crate::editor::Editor;
use crate::{GUARD, HARM, SLIME, WOLF};

const NONE: [&str; 0] = [];

#[test]
fn they_follow_the_unsaved_buffer() {
    let mut editor = Editor::with(&[("wolf.fsm", WOLF)]);
    assert_eq!(editor.problems("wolf.fsm"), NONE);
    editor.replace("wolf.fsm", "and starving", "and starvng");
    let [error] = &editor.diagnostics("wolf.fsm")[..] else {
        panic!("not one error")
    };
    assert_eq!(editor.covered("wolf.fsm", &error["range"]), "starvng");
    assert_eq!(error["severity"], 1);
    assert_eq!(
        error["message"],
        "unknown parameter or formula `starvng`\nhelp: did you mean `starving`?"
    );
    editor.write("wolf.fsm", WOLF);
    assert_eq!(editor.problems("wolf.fsm"), NONE);
}

#[test]
fn a_warning_has_its_name() {
    let text = GUARD.replace("Flee = {},", "Flee = {}, Nap = {},");
    let warning = &Editor::with(&[("guard.fsm", &text)]).diagnostics("guard.fsm")[0];
    assert_eq!(warning["severity"], 2);
    assert_eq!(warning["code"], "unreachable_state");
}

#[test]
fn an_error_in_an_unsaved_shared_file_shows_there_and_in_each_machine() {
    let files = [
        ("shared/harm.lua", HARM),
        ("slime.fsm", SLIME),
        ("bat.fsm", SLIME),
    ];
    let mut editor = Editor::with(&files);
    assert_eq!(editor.problems("shared/harm.lua"), NONE);
    editor.replace("shared/harm.lua", "Dying", "Dyng");
    assert_eq!(
        editor.problems("shared/harm.lua"),
        ["\"Dyng\" <- unknown state `Dyng`"]
    );
    for machine in ["slime.fsm", "bat.fsm"] {
        let echo = "require(\"shared/harm\") <- harm.lua:2: unknown state `Dyng`";
        assert_eq!(editor.problems(machine), [echo]);
    }
    editor.close("shared/harm.lua");
    assert_eq!(editor.problems("slime.fsm"), NONE);
}

#[test]
fn a_syntax_error_two_files_away_shows_at_the_require_that_leads_there() {
    let mut editor = Editor::with(&[
        ("slime.fsm", SLIME),
        ("shared/harm.lua", "return require('../shared/deep')"),
        ("shared/deep.lua", "return {\n{} {} }"),
    ]);
    let echo = "\"shared/harm\" <- deep.lua:2: a comma is missing after this";
    assert_eq!(editor.problems("slime.fsm"), [echo]);
    assert_eq!(
        editor.problems("shared/deep.lua"),
        ["} <- a comma is missing after this"]
    );
}

#[test]
fn a_required_file_need_never_have_been_saved() {
    let mut editor = Editor::with(&[("slime.fsm", SLIME)]);
    assert!(editor.problems("slime.fsm")[0].contains("does not exist"));
    editor.write("shared/harm.lua", HARM);
    assert_eq!(editor.problems("slime.fsm"), NONE);
}

#[test]
fn a_change_on_the_disk_is_noticed_with_or_without_a_watcher() {
    let watching =
        json!({ "workspace": { "didChangeWatchedFiles": { "dynamicRegistration": true } } });
    let mut editor = Editor::start(&[("slime.fsm", SLIME), ("shared/harm.lua", HARM)], watching);
    editor.answer("client/registerCapability", json!(null));
    editor.open("slime.fsm");
    assert_eq!(editor.problems("slime.fsm"), NONE);

    editor.save("shared/harm.lua", &HARM.replace("health", "helth"));
    let changes = json!([{ "uri": editor.uri("shared/harm.lua"), "type": 2 }]);
    editor.notify(
        "workspace/didChangeWatchedFiles",
        json!({ "changes": changes }),
    );
    assert_eq!(editor.problems("slime.fsm").len(), 1);

    editor.save("shared/harm.lua", HARM);
    let saved = json!({ "textDocument": { "uri": editor.uri("slime.fsm") } });
    editor.notify("textDocument/didSave", saved);
    assert_eq!(editor.problems("slime.fsm"), NONE);
}

#[test]
fn tests_and_scenarios_are_checked_against_the_unsaved_machine() {
    let scenario = "update(1)\nexpect('Flee')\n";
    for (name, text) in [
        ("guard.scenario.lua", scenario),
        ("guard/flee.lua", scenario),
    ] {
        let mut editor = Editor::with(&[(name, text), ("guard.fsm", GUARD)]);
        assert_eq!(editor.problems(name), NONE);
        editor.write("guard.fsm", &GUARD.replace("Flee", "Run"));
        assert_eq!(
            editor.problems(name),
            ["expect('Flee') <- unknown state `Flee`"]
        );
    }
}

#[test]
fn plain_lua_is_left_alone() {
    let text = "local t = { transitions = { { to = 'Nowhere' } } } oops(";
    for name in ["game.lua", "menu.test.lua", "guard/notes.lua"] {
        let mut editor = Editor::with(&[(name, text), ("guard.fsm", GUARD)]);
        assert_eq!(editor.problems(name), NONE);
        for method in [
            "completion",
            "hover",
            "documentSymbol",
            "semanticTokens/full",
            "prepareRename",
        ] {
            assert_eq!(
                editor.ask(method, name, "'No|where"),
                json!(null),
                "{method}"
            );
        }
    }
}

#[test]
fn closing_a_file_clears_them() {
    let mut editor = Editor::with(&[("a.fsm", "return 1")]);
    assert_eq!(editor.problems("a.fsm").len(), 1);
    editor.close("a.fsm");
    assert_eq!(editor.problems("a.fsm"), NONE);
}
