use serde_json::{Value, json};

use crate::editor::{Editor, list};
use crate::{HARM, SLIME, WOLF};

#[test]
fn definition_leads_from_every_kind_of_use() {
    let mut editor = Editor::with(&[("wolf.fsm", WOLF)]);
    for (marked, expected) in [
        ("\"Hu|nt.Stalk", "24 Hunt"),
        ("\"Hunt.St|alk", "27 Stalk"),
        ("inState(Hunt.|Leap", "28 Leap"),
        ("Rest| = \"hunger", "32 Rest"),
        ("after(5, \"|Roam", "16 Roam"),
        ("sees_|prey", "9 sees prey"),
        ("{ hun|ger = 0.01", "8 hunger"),
        ("and |starving", "14 starving"),
        ("Late|Night =", "11 Late Night"),
        ("default = \"|Day", "11 Day"),
        ("emit = \"h|owl", "13 howl"),
    ] {
        let found = editor.ask("definition", "wolf.fsm", marked);
        assert_eq!(
            editor.places(&found),
            [format!("wolf.fsm:{expected}")],
            "{marked}"
        );
    }
    assert_eq!(
        editor.ask("definition", "wolf.fsm", "to = tar|get"),
        Value::Null
    );
}

#[test]
fn a_shared_file_leads_to_each_machine_and_a_require_to_its_file() {
    let mut editor = Editor::with(&[
        ("shared/harm.lua", HARM),
        ("bat.fsm", SLIME),
        ("slime.fsm", SLIME),
    ]);
    let found = editor.ask("definition", "shared/harm.lua", "Dy|ing");
    assert_eq!(
        editor.places(&found),
        ["bat.fsm:5 Dying", "slime.fsm:5 Dying"]
    );
    let found = editor.ask("definition", "bat.fsm", "shared/h|arm");
    assert_eq!(editor.places(&found), ["shared/harm.lua:1 "]);
}

#[test]
fn references_cover_shared_files_and_tests_but_no_other_machine() {
    let mut editor = Editor::with(&[
        ("slime.fsm", SLIME),
        ("bat.fsm", SLIME),
        ("shared/harm.lua", HARM),
        (
            "slime.test.lua",
            "test('health', function() set('health', 0) expectThat('health < 1') end)",
        ),
    ]);
    let mut cursor = editor.cursor("slime.fsm", "|health");
    cursor["context"] = json!({ "includeDeclaration": false });
    let found = editor.request("textDocument/references", cursor).unwrap();
    let expected = [
        "shared/harm.lua:2 health",
        "slime.test.lua:1 health",
        "slime.test.lua:1 health",
    ];
    assert_eq!(editor.places(&found), expected);
    assert_eq!(
        list(&editor.ask("documentHighlight", "slime.fsm", "|Idle")).len(),
        2
    );
}

#[test]
fn hover_describes_each_kind_of_name() {
    let mut editor = Editor::with(&[("wolf.fsm", WOLF)]);
    for (marked, expected) in [
        (
            "max(hun|ger",
            "parameter `hunger`: float\n\ndefault `0.5`, min `0`, max `1`\n\nHow \\*empty\\* it is.\n\nRust: `Param::Hunger`, `set_hunger`",
        ),
        (
            "\"h|it and",
            "parameter `hit`: trigger\n\nRust: `Param::Hit`, `fire_hit`",
        ),
        (
            "and |starving",
            "formula `starving`: bool\n\n`hunger > lookup(time, Day = 0.9, Late Night = 0.7)`\n\nRust: `formulas().starving`",
        ),
        (
            "Late|Night",
            "value `Late Night` of `time`\n\nRust: `values::Time::LateNight`",
        ),
        ("h|owl", "event `howl`\n\nRust: `Event::Howl`"),
        ("\"m|ax(", "function `max(a, b)`\n\nThe higher of the two."),
        (
            "St|alk = {",
            "state `Hunt.Stalk`

Rust: `State::HuntStalk`, `enter_hunt_stalk`, `update_hunt_stalk`, `exit_hunt_stalk`

**In**
- on entering `Hunt`
- from `Roam`, when `sees prey` and `starving`

**Out**
- to `Hunt.Leap` or `Rest`, after `1` s
- to `Roam` from `Hunt`, when `hit` and `in Hunt.Leap`",
        ),
    ] {
        assert_eq!(
            editor.ask("hover", "wolf.fsm", marked)["contents"]["value"],
            expected
        );
    }
}

#[test]
fn the_outline_has_the_states_even_while_the_file_is_broken() {
    fn shown(symbols: &Value) -> String {
        let each = list(symbols).iter().map(|it| {
            format!(
                "{}({})",
                it["name"].as_str().unwrap(),
                shown(&it["children"])
            )
        });
        each.collect()
    }
    for text in [
        WOLF,
        &WOLF.replace("\"Hunt.Stalk\",", "\"Hunt.Stalk\" oops"),
    ] {
        let mut editor = Editor::with(&[("wolf.fsm", text)]);
        let outline = editor.ask("documentSymbol", "wolf.fsm", "|local");
        assert_eq!(shown(&outline), "Roam()Hunt(Stalk()Leap())Rest()");
        assert_eq!(
            editor.covered("wolf.fsm", &outline[2]["range"]),
            "Rest = after(5, \"Roam\")"
        );
    }
}

#[test]
fn the_parts_of_an_expression_are_coloured() {
    let text = WOLF.replace("{ to = \"Roam\", conditions = \"hit and", "{ description = '🐺', to = \"Roam\", conditions = \"time ~= Day and 2 > 1 and starving and");
    let mut editor = Editor::with(&[("wolf.fsm", &text)]);
    let legend = editor.capabilities["semanticTokensProvider"]["legend"]["tokenTypes"].clone();
    let data = editor.ask("semanticTokens/full", "wolf.fsm", "|local")["data"].take();
    let data: Vec<usize> = serde_json::from_value(data).unwrap();
    let (mut line, mut column, mut seen) = (0, 0, Vec::new());
    for token in data.chunks(5) {
        (line, column) = (
            line + token[0],
            if token[0] == 0 { column } else { 0 } + token[1],
        );
        let at = |character| json!({ "line": line, "character": character });
        let word = editor.covered(
            "wolf.fsm",
            &json!({ "start": at(column), "end": at(column + token[2]) }),
        );
        seen.extend((line == 29).then(|| format!("{word}:{}", legend[token[3]].as_str().unwrap())));
    }
    assert_eq!(
        seen.join(" "),
        "Roam:class time:variable ~=:operator Day:enumMember and:keyword 2:number >:operator 1:number and:keyword \
         starving:property and:keyword inState:function (:operator Hunt:class .:operator Leap:class ):operator"
    );
}
