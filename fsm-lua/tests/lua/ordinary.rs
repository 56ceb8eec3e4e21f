//! However a file is saved or its Lua is written, the machine is the same.

use crate::support::{accepted, meaning, sample, state_paths};

const PLAIN: &str = r#"-- A comment.
return {
    initialState = "Patrol",
    parameters = { { name = "health", type = "float", default = 100.0 } },
    states = {
        Patrol = { transitions = { { to = "Überfall", conditions = { { "health", "~=", 20 } } } } },
        ["Überfall"] = {},
        Flee = {},
    },
}
"#;

#[track_caller]
fn assert_same(variant: impl AsRef<[u8]>) {
    assert_ne!(variant.as_ref(), PLAIN.as_bytes());
    assert_eq!(meaning(&sample(variant)), meaning(&sample(PLAIN)));
}

#[test]
fn ways_of_saving() {
    let marked = format!("\u{feff}{}", PLAIN.replace('\n', "\r\n"));
    assert_same(PLAIN.replace('\n', "\r\n"));
    assert_same(PLAIN.replace('\n', "\r"));
    assert_same(PLAIN.replace("    ", "\t"));
    assert_same(PLAIN.trim_end());
    assert_same(format!("{PLAIN}-- No line break after this"));
    assert_same(&marked);
    assert_same(
        marked
            .encode_utf16()
            .flat_map(u16::to_le_bytes)
            .collect::<Vec<_>>(),
    );
    assert_same(
        marked
            .encode_utf16()
            .flat_map(u16::to_be_bytes)
            .collect::<Vec<_>>(),
    );
    assert_same([b"-- Gr\xfc\xdfe \xe9\n", PLAIN.as_bytes()].concat());
    assert_same(PLAIN.replacen('Ü', "U\u{308}", 1));
    assert_same(PLAIN.replace('Ü', "U\u{308}"));
}

#[test]
fn an_accent_is_one_letter_in_every_kind_of_name() {
    let composed = "return {
        initialState = 'Café',
        parameters = { { name = 'Café', type = 'bool' } },
        events = { 'Café' },
        states = { ['Café'] = { transitions = {
            { to = { ['Café'] = 1 }, emit = 'Café', conditions = { { 'Café', '==', 'Café' }, { inState = 'Café' } } },
        } } },
    }";
    let expected = meaning(&sample(composed));
    for (at, letter) in composed.match_indices('é') {
        let (before, after) = (&composed[..at], &composed[at + letter.len()..]);
        assert_eq!(
            meaning(&sample(format!("{before}e\u{301}{after}"))),
            expected
        );
    }
}

#[test]
fn ways_of_typing() {
    for (plain, variant) in [
        ("\"", "'"),
        (",", ";"),
        (" ", ""),
        (" = ", "\n=\n"),
        ("{ ", "{ --[==[ } ]] { ]==] "),
        (",\n", ", -- it's { not \" code\n"),
        ("\"Patrol\"", "[[Patrol]]"),
        ("\"Patrol\"", "[=[\nPatrol]=]"),
        ("\"Patrol\"", "\"Pat\\z\n   r\\111l\""),
        ("Ü", "\\u{DC}"),
        ("Flee =", "['Fl' .. 'ee'] ="),
        ("Flee =", "[ [[Flee]] ] ="),
        ("~=", "!="),
        ("100.0", "100"),
        ("100.0", "1e+2"),
        ("20", "0x14"),
        (
            "Flee = {}",
            "Flee = { final = false, parallel = false, history = false, transitions = {}, anyState = {} }",
        ),
        ("to =", "pop = false, once = false, cooldown = nil, to ="),
    ] {
        assert_same(PLAIN.replace(plain, variant));
    }
}

#[test]
fn locals_globals_and_helpers() {
    assert_same(
        r#"
        LIMIT = 20
        local name <const> = "health"
        local function state(transitions) return { transitions = transitions } end
        function go(target) return function(...) return { to = target, conditions = { ... } } end end
        local function fsm(machine) return machine end
        return fsm {
            states = { Patrol = state { go "Überfall" { name, "~=", LIMIT } }, ["Überfall"] = state(), Flee = {} },
            parameters = { table.unpack { { name = name, type = "float", default = 5 * LIMIT } } },
            events = { table.unpack {} },
            initialState = "Patrol",
        }"#,
    );
}

#[test]
fn loops_and_later_assignment() {
    assert_same(
        r#"
        local guard = { initialState = "Flee", states = { Gone = {} }, parameters = { "gone" } }
        for _, name in ipairs { "Patrol", "Überfall", "Flee" } do guard.states[name] = {} end
        guard.initialState, guard.states.Gone = "Patrol", nil
        table.remove(guard.parameters)
        table.insert(guard.parameters, { name = "health", type = "float", default = 100 })
        local list = {}
        list[#list + 1] = { to = "Überfall", conditions = { { "health", "~=", 20 } } }
        rawset(guard.states.Patrol, "transitions", list)
        return guard"#,
    );
}

#[test]
fn a_deep_copy_keeps_written_order() {
    let copy = "local function copy(value)
        if type(value) ~= 'table' then return value end
        local result = {}
        for key, inner in ITERATE do result[key] = copy(inner) end
        return result
    end";
    for iterate in ["pairs(value)", "next, value"] {
        assert_same(format!(
            "{} {})",
            copy.replace("ITERATE", iterate),
            PLAIN.replace("return ", "return copy(")
        ));
    }
}

#[test]
fn any_name_that_a_designer_would_type() {
    let names = [
        "type",
        "Self",
        "None",
        "Look Around",
        "wind-up",
        "Überfall",
        "待機",
        "final",
        "transitions",
        "end",
    ];
    let states: String = names
        .iter()
        .map(|name| format!("['{name}'] = {{}},"))
        .collect();
    assert_eq!(
        state_paths(&sample(format!(
            "return {{ initialState = 'type', states = {{ {states} }} }}"
        ))),
        names
    );
}

#[test]
fn a_weighted_target_keeps_written_order() {
    use fsm_compiler::model::Amount::Fixed;
    let loaded = sample(
        "return { initialState = 'A', anyState = { { to = { C = 1, A = 2, B = 0 } } }, states = { A = {}, B = {}, C = {} } }",
    );
    let fsm_compiler::model::Action::To(targets) = &accepted(&loaded).transitions[0].action else {
        panic!("not a `to`");
    };
    let targets: Vec<_> = targets
        .iter()
        .map(|target| (target.state.0, target.weight.clone()))
        .collect();
    assert_eq!(targets, [(3, Fixed(1.0)), (1, Fixed(2.0))]);
}

#[test]
fn a_declared_name_may_look_like_a_comparison() {
    let loaded = sample(
        "return {
            initialState = 'A',
            parameters = { { name = 'hp < 20', type = 'bool' }, { name = 'clé=>', type = 'trigger' } },
            states = { A = { transitions = {
                { to = 'A', conditions = { { 'hp < 20' }, { 'cle\u{301}=>' } } },
            } } },
        }",
    );
    assert_eq!(state_paths(&loaded), ["A"]);
}
