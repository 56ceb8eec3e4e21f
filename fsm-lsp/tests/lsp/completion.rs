use crate::editor::{Editor, each, list};
use crate::{HARM, SLIME, WOLF};

/// Types `new` in place of `old`, and gives what is offered at its `|`.
#[track_caller]
fn offered(editor: &mut Editor, name: &str, old: &str, new: &str) -> String {
    let before = editor.text(name);
    let cursor = before.find(old).expect(old) + new.find('|').unwrap();
    editor.replace(name, old, &new.replace('|', ""));
    let items = editor.request("textDocument/completion", editor.cursor_at(name, cursor));
    editor.write(name, &before);
    each(&items.unwrap(), "label").join(", ")
}

fn wolf() -> Editor {
    let mut editor = Editor::with(&[("wolf.fsm", WOLF)]);
    editor.diagnostics("wolf.fsm");
    editor
}

const OPERANDS: &str = "hunger, sees_prey, hit, time, starving, min, max, abs, clamp, floor, round, if, lookup, random, randomInt, inState, not, true, false";

#[test]
fn each_place_gets_what_belongs_there() {
    let mut editor = wolf();
    let condition = "\"sees_prey and starving\"";
    for (old, new, expected) in [
        (
            "to = \"Rest\"",
            "to = \"|\"",
            "Roam, Hunt, Rest, Stalk, Leap",
        ),
        ("to = \"Rest\"", "to = |", "Roam, Hunt, Rest, Stalk, Leap"),
        ("to = \"Rest\"", "push = 'Hunt.|'", "Hunt.Stalk, Hunt.Leap"),
        ("Leap = 3,", "| Leap = 3,", "Stalk, Roam, Hunt"),
        (
            "initialState = \"Stalk\"",
            "initialState = \"|\"",
            "Stalk, Leap",
        ),
        ("emit = \"howl\"", "emit = \"|\"", "howl"),
        (
            "\"bool\"",
            "\"|\"",
            "float, int, bool, trigger, enum, timer",
        ),
        ("default = \"Day\"", "default = \"|\"", "Day, Late Night"),
        (
            "{ \"time\", \"==\"",
            "{ \"|\", \"==\"",
            "hunger, sees prey, hit, time",
        ),
        ("\"==\"", "\"|\"", "<, <=, >, >=, ==, ~=, !="),
        ("\"==\", \"Late Night\"", "\"==\", \"|\"", "Day, Late Night"),
        ("{ hunger = 0.01 }", "{ | }", "hunger"),
        ("onEnter = { set", "onEnter = { |, set", "emit"),
        (
            "set = { hunger",
            "set = { |, hunger",
            "sees prey, hit, time",
        ),
        (condition, "\"hit and |\"", OPERANDS),
        (condition, "\"not sta|\"", OPERANDS),
        (condition, "\"hit |\"", "and, or"),
        (condition, "\"inState(Hunt.|)\"", "Hunt.Stalk, Hunt.Leap"),
        (condition, "\"lookup(time, Day = 1, |\"", "LateNight"),
        (
            condition,
            "\"time == |\"",
            &format!("Day, LateNight, {OPERANDS}"),
        ),
        (
            "hunger = \"max(",
            "time = \"|max(",
            &format!("Day, LateNight, {OPERANDS}"),
        ),
        ("\"Looks for", "\"|Looks for", ""),
        ("description = \"Looks", "-- |\ndescription = \"Looks", ""),
        ("after(5,", "after(|5,", ""),
        ("    return { tr", "    |return { tr", ""),
    ] {
        assert_eq!(
            offered(&mut editor, "wolf.fsm", old, new),
            expected,
            "{new}"
        );
    }
}

#[test]
fn keys_suit_the_table_and_are_not_offered_twice() {
    let mut editor = wolf();
    for (old, new, has, lacks) in [
        ("events = {", "|\n events = {", "anyState", "states"),
        ("rates = {", "hi|\n rates = {", "history", "rates"),
        ("emit = \"howl\"", "c|", "cooldown", "conditions"),
        (
            "{ to = target,",
            "{ |, to = target,",
            "heldFor",
            "minimumTimeInState",
        ),
        ("type = \"bool\"", "type = \"bool\"\n|", "default", "name"),
    ] {
        let offered = offered(&mut editor, "wolf.fsm", old, new);
        let keys = Vec::from_iter(offered.split(", "));
        assert!(
            keys.contains(&has) && !keys.contains(&lacks),
            "{new}: {offered}"
        );
    }
}

#[test]
fn it_works_in_a_file_that_has_never_run() {
    for (old, new, expected) in [
        (
            "\"Rest\", conditions",
            "\"R|, conditions",
            "Roam, Hunt, Rest, Stalk, Leap",
        ),
        (
            "\"hit and inState(Hunt.Leap)\" }",
            "\"hit and | }",
            OPERANDS,
        ),
        ("emit = \"howl\" },", "emit = \"|\"", "howl"),
    ] {
        let broken = WOLF.replacen(old, &new.replace('|', ""), 1);
        let mut editor = Editor::with(&[("wolf.fsm", &broken)]);
        assert_eq!(editor.problems("wolf.fsm").len(), 1);
        assert_eq!(
            each(&editor.ask("completion", "wolf.fsm", new), "label").join(", "),
            expected
        );
    }
}

#[test]
fn a_broken_file_keeps_its_computed_states_and_gains_new_ones() {
    let text = "local states = {}\nfor i = 1, 2 do states['Beat' .. i] = {} end
        return { initialState = 'Beat1', anyState = { { to = 'Beat2' } }, states = states }";
    let mut editor = Editor::with(&[("a.fsm", text)]);
    editor.diagnostics("a.fsm");
    editor.replace("a.fsm", "states = {}", "states = { Fresh = {} oops }");
    assert_eq!(
        offered(&mut editor, "a.fsm", "'Beat2'", "'|"),
        "Beat1, Beat2, Fresh"
    );
}

#[test]
fn a_state_gets_as_much_of_its_path_as_it_needs() {
    let text = "return { initialState = 'A', states = {
        A = { initialState = 'Idle', states = { Idle = { transitions = { { to = 'B' } } } } },
        B = { initialState = 'Idle', states = { Idle = {} } } }, anyState = { { to = 'A' } } }";
    let mut editor = Editor::with(&[("a.fsm", text)]);
    assert_eq!(
        offered(&mut editor, "a.fsm", "'B'", "'|'"),
        "Idle, A, B, B.Idle"
    );
    assert_eq!(
        offered(&mut editor, "a.fsm", "to = 'A'", "to = '|'"),
        "A, B, A.Idle, B.Idle"
    );
}

#[test]
fn a_shared_file_gets_the_names_of_its_machine() {
    let mut editor = Editor::with(&[("shared/harm.lua", HARM), ("slime.fsm", SLIME)]);
    editor.diagnostics("shared/harm.lua");
    assert_eq!(
        offered(&mut editor, "shared/harm.lua", "Dying", "|"),
        "Idle, Dying"
    );
}

#[test]
fn a_test_gets_the_names_of_its_machine() {
    let mut editor = Editor::with(&[("wolf.test.lua", "HERE"), ("wolf.fsm", WOLF)]);
    for (new, expected) in [
        (
            "test('a', function() expect(\"|\") end)",
            "Roam, Hunt, Rest, Stalk, Leap",
        ),
        ("test('a', function() fire('|)", "hit"),
        ("set('time', '|')", "Day, Late Night"),
        ("expectEvent('|')", "howl"),
        ("updateUntil('|', 3)", OPERANDS),
        ("prove('a', { never = '|' })", OPERANDS),
        (
            "prove('a', { inputs = { '|' } })",
            "hunger, sees prey, hit, time",
        ),
        ("test('|')", ""),
    ] {
        assert_eq!(
            offered(&mut editor, "wolf.test.lua", "HERE", new),
            expected,
            "{new}"
        );
    }
}

#[test]
fn a_choice_replaces_what_was_typed_and_is_valid_lua() {
    let mut editor = wolf();
    for (old, typed, label, expected) in [
        ("\"Rest\"", "\"Ro|st\"", "Roam", "\"Roam\""),
        ("to = \"Rest\"", "to = Ro|", "Roam", "to = \"Roam\""),
        ("and starving", "and hun| ", "hunger", "and hunger "),
        (
            "hunger = \"max",
            "se|, hunger = \"max",
            "sees prey",
            "[\"sees prey\"] = , hunger = \"max",
        ),
        ("emit = \"howl\"", "em| = 1", "emit", "emit = 1"),
    ] {
        editor.write("wolf.fsm", &WOLF.replacen(old, &typed.replace('|', ""), 1));
        let items = editor.ask("completion", "wolf.fsm", typed);
        let item = list(&items)
            .iter()
            .find(|it| it["label"] == label)
            .expect(label);
        let edited = editor.edited("wolf.fsm", &[item["textEdit"].clone()]);
        assert_eq!(edited, WOLF.replacen(old, expected, 1));
    }
}
