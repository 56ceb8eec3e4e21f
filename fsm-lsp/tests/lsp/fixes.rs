use serde_json::{Value, json};

use crate::editor::{Editor, each, list};
use crate::{GUARD, HARM, SLIME, WOLF};

/// The fixes for the first diagnostic.
fn fixes(editor: &mut Editor, name: &str) -> Value {
    let range = editor.diagnostics(name).first().expect("a problem")["range"].clone();
    let params = json!({ "textDocument": { "uri": editor.uri(name) }, "range": range });
    editor.request("textDocument/codeAction", params).unwrap()
}

#[track_caller]
fn apply(editor: &mut Editor, name: &str, title: &str) {
    let fixes = fixes(editor, name);
    let fix = list(&fixes).iter().find(|it| it["title"] == title);
    editor
        .apply(&fix.unwrap_or_else(|| panic!("no {title} in {:?}", each(&fixes, "title")))["edit"]);
}

#[test]
fn each_suggestion_undoes_its_slip() {
    let mut editor = Editor::with(&[("wolf.fsm", WOLF)]);
    for (right, wrong, title) in [
        ("to = \"Rest\"", "to = \"Rset\"", "Change to `Rest`"),
        ("Hunt.Stalk", "Hunt.Stak", "Change to `Hunt.Stalk`"),
        ("Leap = 3", "Laep = 3", "Change to `Leap`"),
        ("after(5, \"Roam", "after(5, \"Raom", "Change to `Roam`"),
        ("and starving", "and starvng", "Change to `starving`"),
        (
            "inState(Hunt.Leap)",
            "inState(Hunt.Lep)",
            "Change to `Hunt.Leap`",
        ),
        ("\"max(", "\"mx(", "Change to `max`"),
        ("LateNight =", "LateNite =", "Change to `LateNight`"),
        ("emit = ", "emti = ", "Change to `emit`"),
        ("\"trigger\"", "\"triger\"", "Change to `trigger`"),
        ("= after(", "= aftr(", "Change to `after`"),
        ("to = \"Rest\"", "to = Rest", "Change to `\"Rest\"`"),
        ("prey and starving", "prey&&starving", "Change to `and`"),
        ("default = 0.5", "default = \"0.5\"", "Change to `0.5`"),
        ("default = 0.5", "default = 0,5", "Change to `0.5`"),
        ("{ \"howl\" },", "{ \"howl\" }", "Add the comma"),
        ("{ \"howl\" },", "{ \"howl\" },,", "Remove it"),
        ("\"Rest\"", "“Rest”", "Use straight quotes"),
        (
            "{ { \"time\", \"==\", \"Late Night\" } }",
            "{ \"time\", \"==\", \"Late Night\" }",
            "Add a pair of braces",
        ),
        (
            "            initialState = \"Stalk\",\n",
            "",
            "Add `initialState = \"Stalk\"`",
        ),
        (", type = \"trigger\"", "", "Add `type = \"trigger\"`"),
    ] {
        editor.replace("wolf.fsm", right, wrong);
        apply(&mut editor, "wolf.fsm", title);
        assert_eq!(editor.text("wolf.fsm"), WOLF);
    }
}

#[test]
fn an_ambiguous_state_gets_a_fix_for_each_meaning() {
    let text = "return { initialState = 'A', anyState = { { to = 'Idle' } }, states = {
        A = { initialState = 'Idle', states = { Idle = {} } }, B = { initialState = 'Idle', states = { Idle = {} } } } }";
    let offered = fixes(&mut Editor::with(&[("a.fsm", text)]), "a.fsm");
    assert_eq!(
        each(&offered, "title"),
        ["Change to `A.Idle`", "Change to `B.Idle`"]
    );
}

#[test]
fn a_misspelt_require_is_mended() {
    let mut editor = Editor::with(&[
        ("slime.fsm", &SLIME.replace("d/h", "d.h")),
        ("shared/harm.lua", HARM),
    ]);
    apply(
        &mut editor,
        "slime.fsm",
        "Change to `require(\"shared/harm\")`",
    );
    assert_eq!(editor.text("slime.fsm"), SLIME);
}

#[test]
fn an_example_in_a_help_text_is_no_fix() {
    let mut editor = Editor::with(&[("wolf.fsm", &WOLF.replace("- 0.5, 0)", "- 0.5)"))]);
    assert_eq!(fixes(&mut editor, "wolf.fsm"), json!([]));
}

#[test]
fn a_new_state_goes_beside_its_use_in_the_style_of_the_file() {
    let leap = "0)\" } } },\n";
    let in_hunt = format!("{leap}                Bite = {{}},\n");
    for newline in ["\n", "\r\n"] {
        for (old, new, title, end, longer) in [
            (
                "Leap = 3",
                "Bite = 3",
                "Create the state `Bite`",
                leap,
                &*in_hunt,
            ),
            (
                "Hunt.Stalk",
                "Hunt.Bite",
                "Create the state `Hunt.Bite`",
                leap,
                &in_hunt,
            ),
            (
                "\"Rest\"",
                "\"Lie Down\"",
                "Create the state `Lie Down`",
                "\"Roam\"),\n",
                "\"Roam\"),\n        [\"Lie Down\"] = {},\n",
            ),
        ] {
            let text = WOLF.replacen(old, new, 1);
            let mut editor = Editor::with(&[("wolf.fsm", &text.replace('\n', newline))]);
            apply(&mut editor, "wolf.fsm", title);
            assert_eq!(
                editor.text("wolf.fsm"),
                text.replace(end, longer).replace('\n', newline)
            );
        }
    }
}

#[test]
fn a_state_that_a_shared_file_lacks_is_created_in_the_machine() {
    let mut editor = Editor::with(&[
        ("shared/harm.lua", HARM),
        ("slime.fsm", &SLIME.replace(", Dying = {}", "")),
    ]);
    apply(
        &mut editor,
        "shared/harm.lua",
        "Create the state `Dying` in slime.fsm",
    );
    assert_eq!(editor.text("slime.fsm"), SLIME);
}

#[test]
fn a_parameter_is_declared_with_a_type_that_suits_its_use() {
    for (condition, types) in [
        ("zest > 2.5", ["float", "int"]),
        ("not zest", ["bool", "trigger"]),
    ] {
        let text = GUARD.replace("health < 20.0", condition);
        let mut editor = Editor::with(&[("guard.fsm", &text)]);
        let offered = fixes(&mut editor, "guard.fsm");
        assert_eq!(
            each(&offered, "title"),
            types.map(|it| format!("Declare the {it} parameter `zest`"))
        );
        editor.apply(&offered[0]["edit"]);
        let added = format!(
            "\"trigger\" }},\n        {{ name = \"zest\", type = \"{}\" }},",
            types[0]
        );
        assert_eq!(
            editor.text("guard.fsm"),
            text.replace("\"trigger\" },", &added)
        );
    }
}

#[test]
fn a_missing_list_is_made() {
    let text = GUARD.replace("to = \"Flee\"", "to = \"Flee\", emit = \"help\"");
    let mut editor = Editor::with(&[("guard.fsm", &text)]);
    apply(&mut editor, "guard.fsm", "Declare the event `help`");
    assert_eq!(
        editor.text("guard.fsm"),
        text.replace("states = {", "events = { \"help\" },\n    states = {")
    );
}

#[test]
fn a_warning_is_allowed_in_the_smallest_table_or_everywhere() {
    let unreachable = "Flee = {}, Nap = {}";
    let shadowed =
        "{ to = 'Chase', minimumTimeInState = 1 }, { to = 'Flee', minimumTimeInState = 2 }";
    let last = "{ to = \"Chase\", conditions = \"distanceToPlayer > 2.5\" }";
    for (old, new, title, from, to) in [
        (
            "Flee = {}",
            unreachable,
            "Allow `unreachable_state` here",
            "Nap = {}",
            "Nap = { allow = { \"unreachable_state\" } }",
        ),
        (
            "Flee = {}",
            unreachable,
            "Allow `unreachable_state` in all of guard.fsm",
            "states = {",
            "allow = { \"unreachable_state\" },\n    states = {",
        ),
        (
            "\"canSeePlayer\" },\n                { to = \"Chase\", conditions = \"wasHit\" }",
            "\"canSeePlayer\" }",
            "Allow `unused_parameter` here",
            "\"trigger\"",
            "\"trigger\", allow = { \"unused_parameter\" }",
        ),
        (
            last,
            shadowed,
            "Allow `shadowed_transition` here",
            "State = 2",
            "State = 2, allow = { \"shadowed_transition\" }",
        ),
    ] {
        let text = GUARD.replace(old, new);
        let mut editor = Editor::with(&[("guard.fsm", &text)]);
        apply(&mut editor, "guard.fsm", title);
        assert_eq!(editor.text("guard.fsm"), text.replace(from, to));
        assert_eq!(editor.problems("guard.fsm"), [""; 0]);
    }
}
