use lsp_server::{ErrorCode, Message, Response};
use serde_json::{Value, json};

use crate::editor::Editor;
use crate::{GUARD, HARM, SLIME, WOLF};

/// What renaming makes of a machine that stands alone.
#[track_caller]
fn renamed(text: &str, marked: &str, new: &str) -> Result<String, String> {
    let mut editor = Editor::with(&[("a.fsm", text)]);
    editor.rename("a.fsm", marked, new)?;
    Ok(editor.text("a.fsm"))
}

#[test]
fn it_covers_the_machine_and_its_tests_and_nothing_else() {
    let tests = "test('Flee', function() force('Flee') expectThat('inState(Flee)') end) -- Flee
        prove('a', { canReach = 'inState(\\'Flee\\')' })";
    let files = [
        ("guard.fsm", GUARD),
        ("bird.fsm", GUARD),
        ("guard.test.lua", tests),
        ("guard/run.lua", "expect 'Flee'"),
    ];
    let mut editor = Editor::with(&files);
    let changed = editor.rename("guard.fsm", "Fl|ee = {}", "Run").unwrap();
    assert_eq!(changed, ["guard.fsm", "guard.test.lua", "guard/run.lua"]);
    assert_eq!(editor.text("guard.fsm"), GUARD.replace("Flee", "Run"));
    let expected = tests
        .replace("Flee", "Run")
        .replace("test('Run", "test('Flee")
        .replace("-- Run", "-- Flee");
    assert_eq!(editor.text("guard.test.lua"), expected);
    editor.rename("guard/run.lua", "R|un", "Flee").unwrap();
    assert_eq!(editor.text("guard.fsm"), GUARD);
}

#[test]
fn each_kind_of_name_is_renamed_from_any_of_its_uses() {
    for (marked, old) in [
        ("inState(H|unt", "Hunt"),
        ("Hunt.St|alk", "Stalk"),
        ("after(5, \"R|oam", "Roam"),
        ("{ h|unger = 0.01", "hunger"),
        ("and s|tarving", "starving"),
        ("D|ay = 0.9", "Day"),
        ("emit = \"|howl", "howl"),
    ] {
        assert_eq!(
            renamed(WOLF, marked, "Next").unwrap(),
            WOLF.replace(old, "Next")
        );
    }
}

#[test]
fn a_name_of_several_words_is_spelt_as_each_place_needs() {
    let expected = WOLF
        .replace("Leap =", "[\"Big Leap\"] =")
        .replace("Hunt.Leap", "Hunt.BigLeap");
    assert_eq!(renamed(WOLF, "L|eap", "Big Leap").unwrap(), expected);
    let expected = WOLF
        .replace("sees prey", "alert")
        .replace("sees_prey", "alert");
    assert_eq!(renamed(WOLF, "sees_|prey", "alert").unwrap(), expected);
    let mut editor = Editor::with(&[("a.fsm", WOLF)]);
    assert_eq!(
        editor.ask("prepareRename", "a.fsm", "sees_|prey")["placeholder"],
        "sees prey"
    );
}

#[test]
fn it_follows_a_name_through_lua_and_spares_what_only_looks_like_it() {
    let text = r#"local LOW, note = 20, "Flee when health is low"
local states = { Idle = { transitions = {} } }
states.Flee = { description = note }
states.Flee.transitions = {}
states.Flee.reactions = {}
for _, target in ipairs { "Flee" } do
    table.insert(states.Idle.transitions, { to = target, conditions = "health < " .. LOW })
end
return {
    initialState = "Idle",
    parameters = { { name = "health", type = "float" } },
    anyState = { { to = "Idle", conditions = ("health > %d"):format(LOW), cooldown = 1 } },
    states = states,
}"#;
    let kept = |text: String| {
        text.replace("Run Off when", "Flee when")
            .replace("hp is", "health is")
    };
    assert_eq!(
        renamed(text, "\"h|ealth\"", "hp").unwrap(),
        kept(text.replace("health", "hp"))
    );
    let expected = text
        .replace(".Flee", "[\"Run Off\"]")
        .replace("Flee", "Run Off");
    assert_eq!(
        renamed(text, "states.F|lee", "Run Off").unwrap(),
        kept(expected)
    );
}

#[test]
fn a_namesake_keeps_its_name_even_behind_a_helper() {
    let text = "local function go(target) return { transitions = { { to = target } } } end
        return { initialState = 'A', states = {
        A = { initialState = 'Idle', states = { Idle = {}, X = go('Idle') } },
        B = { initialState = 'Idle', states = { Idle = {}, Y = go('Idle') } } } }";
    assert_eq!(
        renamed(text, "I|dle = {}", "Wait").unwrap(),
        text.replacen("Idle", "Wait", 3)
    );
}

#[test]
fn a_name_that_a_shared_file_declares_changes_in_every_machine() {
    let machine = "return { initialState = 'Idle', parameters = require('vitals'),
        states = { Idle = { transitions = { { to = 'Idle', conditions = 'health < 1' } } } } }";
    let vitals = "return { { name = 'health', type = 'float' } }";
    let mut editor = Editor::with(&[("a.fsm", machine), ("vitals.lua", vitals)]);
    editor.diagnostics("a.fsm");
    // The editor does not say that this has come.
    editor.save("far/away/b.fsm", &machine.replace("vitals", "../../vitals"));
    assert_eq!(
        editor.rename("a.fsm", "h|ealth", "hp").unwrap(),
        ["a.fsm", "far/away/b.fsm", "vitals.lua"]
    );
}

#[test]
fn a_shared_file_is_changed_only_if_no_other_machine_needs_it() {
    let mut editor = Editor::with(&[
        ("slime.fsm", SLIME),
        ("shared/harm.lua", HARM),
        ("bat.fsm", SLIME),
    ]);
    assert_eq!(
        editor.rename("slime.fsm", "D|ying", "Melting").unwrap_err(),
        "harm.lua would have to change, and bat.fsm uses it too. There, harm.lua:2 would have an error: unknown state `Melting`"
    );
    editor.write("bat.fsm", GUARD);
    assert_eq!(
        editor.rename("slime.fsm", "D|ying", "Melting").unwrap(),
        ["shared/harm.lua", "slime.fsm"]
    );
}

#[test]
fn it_refuses_and_says_why() {
    let computed = "local states = {}\nfor i = 1, 2 do states['Beat' .. i] = {} end
        return { initialState = 'Beat1', states = states }";
    let captured = "return { initialState = 'A', states = { Rest = {},
        A = { initialState = 'B', states = { B = { transitions = { { to = 'Rest' } } } } } } }";
    let measured = "local name = 'Idle'
        return { initialState = name, states = { [name] = { transitions = { { to = name, cooldown = #name } } } } }";
    for (text, marked, new, reason) in [
        (
            computed,
            "'B|eat1'",
            "One",
            "`Beat1` is computed by Lua at a.fsm:2, in `'Beat' .. i`. Rename it by hand",
        ),
        (
            captured,
            "|B = {",
            "Rest",
            "With that name, `Rest` at a.fsm:2 would mean something else",
        ),
        (
            measured,
            "I|dle",
            "Lounge",
            "With that name, a.fsm would do something else, because its Lua code depends on the name",
        ),
        (
            WOLF,
            "|Rest",
            "Roam",
            "With that name, a.fsm:32 would have an error: `Roam` is written twice in one table",
        ),
        (
            WOLF,
            "|Rest",
            "A.B",
            "`A.B` cannot be a name: start with a letter, and use letters, digits, spaces, `-` and `_`",
        ),
        (
            &WOLF.replace("Hunt.Leap", "Lep"),
            "|Rest",
            "Nap",
            "a.fsm has errors, so a rename cannot be checked. Mend them first",
        ),
    ] {
        assert_eq!(renamed(text, marked, new).unwrap_err(), reason);
    }
}

#[test]
fn it_refuses_if_a_test_computes_the_name() {
    let mut editor = Editor::with(&[
        ("guard.fsm", GUARD),
        ("guard.scenario.lua", "expect('Fl' .. 'ee')"),
    ]);
    assert_eq!(
        editor.rename("guard.fsm", "F|lee", "Run").unwrap_err(),
        "With that name, guard.scenario.lua:1 would have an error: unknown state `Flee`"
    );
}

#[test]
fn formerly_is_offered_once_the_rename_is_made() {
    for (marked, former, old, new) in [
        (
            "L|eap",
            "Hunt.Leap",
            "0)\" } } }",
            "0)\" } }, formerly = \"Hunt.Leap\" }",
        ),
        (
            "\"h|it\"",
            "hit",
            "\"trigger\"",
            "\"trigger\", formerly = \"hit\"",
        ),
    ] {
        let mut editor = Editor::with(&[("a.fsm", WOLF)]);
        editor.rename("a.fsm", marked, "Next").unwrap();
        let before = editor.text("a.fsm");
        let question = editor.answer(
            "window/showMessageRequest",
            json!({ "title": "Add formerly" }),
        );
        let expected =
            format!("Add `formerly = \"{former}\"`, so that old saves and hot reload find `Next`?");
        assert_eq!(question["message"], expected);
        let edit = editor.answer("workspace/applyEdit", json!({ "applied": true }));
        editor.apply(&edit["edit"]);
        assert_eq!(editor.text("a.fsm"), before.replace(old, new));
    }
}

#[test]
fn a_second_former_name_makes_a_list() {
    let mut editor = Editor::with(&[(
        "a.fsm",
        &GUARD.replace("Flee = {}", "Flee = { formerly = 'Run' }"),
    )]);
    editor.rename("a.fsm", "F|lee", "Hide").unwrap();
    editor.answer(
        "window/showMessageRequest",
        json!({ "title": "Add formerly" }),
    );
    let edit = editor.answer("workspace/applyEdit", json!({ "applied": true }));
    editor.apply(&edit["edit"]);
    assert!(
        editor
            .text("a.fsm")
            .contains("Hide = { formerly = { 'Run', \"Flee\" } }")
    );
}

#[test]
fn nothing_is_added_after_a_no_and_a_state_without_a_table_gets_advice() {
    let mut editor = Editor::with(&[("a.fsm", WOLF)]);
    editor.rename("a.fsm", "L|eap", "Pounce").unwrap();
    editor.answer("window/showMessageRequest", Value::Null);
    editor.rename("a.fsm", "R|est", "Nap").unwrap();
    let advice = next_advice(&mut editor);
    assert!(advice.contains("give it `formerly = \"Rest\"`"), "{advice}");
    assert!(
        !editor
            .inbox
            .iter()
            .any(|it| matches!(it, Message::Request(_)))
    );
}

#[test]
fn an_editor_that_cannot_ask_gets_advice() {
    let mut editor = Editor::with(&[("a.fsm", WOLF)]);
    editor.rename("a.fsm", "L|eap", "Pounce").unwrap();
    let id = editor.wait(|message| match message {
        Message::Request(it) => Some(it.id.clone()),
        _ => None,
    });
    editor.send(Response::new_err(
        id,
        ErrorCode::MethodNotFound as i32,
        String::new(),
    ));
    assert!(next_advice(&mut editor).contains("`formerly = \"Hunt.Leap\"`"));
}

#[test]
fn renaming_an_enum_value_warns_about_saves() {
    let mut editor = Editor::with(&[("a.fsm", WOLF)]);
    editor.rename("a.fsm", "D|ay", "Noon").unwrap();
    assert!(next_advice(&mut editor).ends_with("holds \"Day\" will not find `Noon`."));
}

fn next_advice(editor: &mut Editor) -> String {
    editor.wait(|message| match message {
        Message::Notification(it) => it.params["message"].as_str().map(str::to_owned),
        _ => None,
    })
}
