use std::fs;

use serde_json::{Value, json};

use crate::client::{SENTRY, Studio, list, text};

fn source(studio: &Studio, file: &str) -> Value {
    studio.ask(json!({ "ask": "source", "machine": "a.fsm", "file": file, "line": 1 }))
}

fn numbers(listing: &Value) -> Vec<&Value> {
    let pieces = list(&listing["lines"]).flat_map(list);
    pieces.filter(|it| it["kind"] == "number").collect()
}

/// The request that puts `new` in place of the first `old` in `listing`.
fn edit(listing: &Value, old: &str, new: &str) -> Value {
    let piece = numbers(listing).into_iter().find(|it| it["text"] == old);
    json!({
        "ask": "setNumber",
        "machine": "a.fsm",
        "file": listing["file"],
        "revision": listing["revision"],
        "offset": piece.unwrap()["at"],
        "number": new,
    })
}

const NUMBERS: &str = r#"-- Café no. 1
local far = 10-3
return { initialState = "S1", parameters = { { name = "x", type = "float", default = -1.50 } },
  states = { S1 = { description = "Wave 2", transitions = {
    { to = "S1", conditions = "x > -4 and x - .5 < 2e1", minimumTimeInState = far }, -- 99
  } } } }
"#;

#[test]
fn the_literals_of_lua_and_of_expressions_can_be_edited() {
    let studio = Studio::of(&[("a.fsm", NUMBERS.as_bytes())]);
    let listing = source(&studio, "a.fsm");
    let found = Vec::from_iter(numbers(&listing).into_iter().map(|it| text(&it["text"])));
    assert_eq!(found, ["10", "3", "-1.50", "-4", ".5", "2e1"]);
    let line = |pieces| String::from_iter(list(pieces).map(|it| text(&it["text"])));
    assert_eq!(
        Vec::from_iter(list(&listing["lines"]).map(line)).join("\n"),
        NUMBERS
    );
}

#[test]
fn an_edit_changes_those_characters_and_nothing_else() {
    let wide = |text: &str| Vec::from_iter(format!("\u{feff}{text}").encode_utf16());
    type Form<'a> = &'a dyn Fn(&str) -> Vec<u8>;
    let forms: [Form; 6] = [
        &|text| text.into(),
        &|text| format!("\u{feff}{}", text.replace('\n', "\r\n")).into(),
        &|text| text.replacen('\n', "\r", 2).into(),
        &|text| text.chars().map(|latin| latin as u8).collect(),
        &|text| wide(text).into_iter().flat_map(u16::to_le_bytes).collect(),
        &|text| wide(text).into_iter().flat_map(u16::to_be_bytes).collect(),
    ];
    for saved in forms {
        let (studio, mut text) = (
            Studio::of(&[("a.fsm", &saved(NUMBERS))]),
            NUMBERS.to_owned(),
        );
        for (old, new) in [
            ("-1.50", "7"),
            (".5", "0.125"),
            ("-4", "-40"),
            ("2e1", "21"),
        ] {
            studio.ask(edit(&source(&studio, "a.fsm"), old, new));
            text = text.replace(old, new);
            assert_eq!(fs::read(studio.path("a.fsm")).unwrap(), saved(&text));
        }
        let label = &studio.chart("a.fsm")["machine"]["rules"][0]["label"];
        assert_eq!(label[0], "x > -40");
    }
}

#[test]
fn an_edit_that_would_do_harm_is_refused() {
    let studio = Studio::of(&[("a.fsm", NUMBERS.as_bytes())]);
    let listing = source(&studio, "a.fsm");
    for number in ["", "os.exit()", "1 --", "inf", "+1", "1e999", "1,5"] {
        assert!(
            studio
                .refusal(edit(&listing, "10", number))
                .contains("not a number")
        );
    }
    assert!(
        studio
            .refusal(edit(&listing, "3", "-3"))
            .contains("comment")
    );
    let mut astray = edit(&listing, "10", "5");
    astray["offset"] = 3.into();
    assert!(studio.refusal(astray).contains("no number at that place"));
    assert_eq!(studio.read("a.fsm"), NUMBERS);

    // It has the same length, and the studio has had no time to see it.
    let newer = NUMBERS.replace("10-3", "12-3");
    fs::write(studio.path("a.fsm"), &newer).unwrap();
    assert!(
        studio
            .refusal(edit(&listing, "10", "5"))
            .contains("has changed")
    );
    assert_eq!(studio.read("a.fsm"), newer);
}

#[test]
#[cfg(unix)]
fn an_edit_respects_links_and_permissions() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let studio = Studio::of(&[("real.lua", NUMBERS.as_bytes())]);
    let set_mode =
        |mode| fs::set_permissions(studio.path("real.lua"), PermissionsExt::from_mode(mode));
    symlink("real.lua", studio.path("a.fsm")).unwrap();
    studio.save("b.fsm", SENTRY);
    crate::client::eventually(|| studio.ask(json!({ "ask": "status" }))["files"][1].is_object());

    set_mode(0o444).unwrap();
    let request = edit(&source(&studio, "a.fsm"), "10", "11");
    assert!(studio.refusal(request.clone()).contains("read-only"));
    set_mode(0o664).unwrap();
    studio.ask(request);
    assert!(studio.path("a.fsm").is_symlink() && studio.read("real.lua").contains("11-3"));
    let mode = fs::metadata(studio.path("real.lua"))
        .unwrap()
        .permissions()
        .mode();
    assert_eq!(mode & 0o777, 0o664);
}

#[test]
fn a_transition_leads_to_its_numbers_wherever_they_are_written() {
    let machine = r#"local tuning = require("tuning")
local function after(seconds)
    return { to = "A", minimumTimeInState = seconds, conditions = { { "x", "<", tuning.low } } }
end
return { initialState = "A", parameters = { { name = "x", type = "float" } }, states = {
    A = { transitions = { after(2) } } } }"#;
    let studio = Studio::of(&[
        ("a.fsm", machine.as_bytes()),
        ("tuning.lua", b"return {\n high = 9,\n low = 4,\n}"),
    ]);
    let rule = || studio.chart("a.fsm")["machine"]["rules"][0].take();
    assert_eq!(rule()["line"], json!({ "file": "a.fsm", "line": 6 }));
    let excerpts = studio.ask(json!({ "ask": "excerpt", "machine": "a.fsm", "rule": 0 }));
    let places = list(&excerpts).map(|it| format!("{}:{}", text(&it["file"]), it["start"]));
    assert_eq!(
        Vec::from_iter(places),
        ["a.fsm:3", "a.fsm:6", "tuning.lua:3"]
    );

    studio.ask(edit(&excerpts[2], "4", "6.5"));
    assert_eq!(rule()["label"], json!(["x < 6.5", "after 2 s"]));
    studio.save("tuning.lua", "return { low = 1 }");
    assert_eq!(rule()["label"][0], "x < 1");
}

#[test]
fn problems_are_shown_in_place_on_the_last_good_chart() {
    let studio = Studio::of_sentry();
    let good = studio.chart("sentry.fsm");
    assert_eq!(good["problems"], json!([]));

    studio.save(
        "sentry.fsm",
        &SENTRY.replace(r#"to = "Stand""#, r#"to = "Stnad""#),
    );
    let chart = studio.chart("sentry.fsm");
    assert_eq!(chart["svg"], good["svg"]);
    assert_eq!(chart["problems"][0]["level"], "error");
    assert_eq!(chart["problems"][0]["states"], json!(["Combat.Legs.Chase"]));
    assert_eq!(chart["problems"][0]["line"]["line"], 40);

    studio.save("sentry.fsm", &SENTRY.replace("health > 70", "health > 170"));
    let chart = studio.chart("sentry.fsm");
    let rule = chart["problems"][0]["rules"][0].as_u64().unwrap() as usize;
    assert_eq!(chart["machine"]["rules"][rule]["name"], "Flee -> Watch");
}

#[test]
fn a_file_that_was_never_good_is_drawn_as_far_as_it_is_understood() {
    let half = SENTRY.replace(r#"to = "Stand""#, r#"to = "Stnad""#);
    let studio = Studio::of(&[("half.fsm", half.as_bytes()), ("none.fsm", b"return {{")]);
    let chart = studio.chart("half.fsm");
    assert!(text(&chart["svg"]).contains("Taunt") && chart["machine"]["canRun"] == false);
    let advance = json!({ "ask": "advance", "machine": "half.fsm", "count": 1 });
    assert!(
        studio
            .refusal(advance)
            .contains("until its errors are mended")
    );
    let chart = studio.chart("none.fsm");
    assert!(chart["svg"].is_null() && chart["problems"][0]["level"] == "error");
}

#[test]
fn folding_goes_by_paths() {
    let request =
        json!({ "ask": "chart", "machine": "sentry.fsm", "folded": ["Combat.Legs", "Gone"] });
    let chart = Studio::of_sentry().ask(request);
    assert_eq!(chart["folded"], json!(["Combat.Legs"]));
    assert!(!text(&chart["svg"]).contains("Chase") && text(&chart["svg"]).contains("Taunt"));
}
