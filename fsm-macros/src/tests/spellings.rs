//! Each form of the macro gives the same model as its key in a file.

use std::path::Path;

use fsm_compiler::check::check;
use fsm_compiler::model::Machine;
use fsm_compiler::syntax::Dialect;
use proc_macro2::{Delimiter, Group, TokenStream};
use quote::quote;

use crate::parse::parse;

/// All of a model but its dialect and its spans, a field on each line.
fn essence(machine: Machine) -> Vec<String> {
    let dialect = Dialect::Lua;
    let text = format!("{:#?}", Machine { dialect, ..machine });
    let mut pieces = text.split("Span(");
    let first = pieces.next().into_iter();
    let rest = pieces.map(|piece| piece.split_once(')').unwrap().1);
    let text: String = first.chain(rest).collect();
    text.lines().map(|line| line.trim().to_owned()).collect()
}

#[track_caller]
fn assert_same(lua: &str, inline: TokenStream) {
    let file = fsm_lua::load_source(Path::new("m.fsm"), lua.as_bytes(), &[]);
    let module = parse(quote!(mod m { #inline })).modules.remove(0);
    assert_eq!(module.errors, [], "{inline}");
    let machines = [check(&module.machine).unwrap(), file.machine.expect(lua)];
    let [ours, theirs] = machines.map(essence);
    for (ours, theirs) in ours.chunks(20).zip(theirs.chunks(20)) {
        assert_eq!(ours, theirs, "{inline}");
    }
    assert_eq!(ours.len(), theirs.len());
}

/// Compares one transition of a machine that has parameters of each type.
#[track_caller]
fn assert_same_clauses(keys: &str, clauses: TokenStream) {
    let lua = format!(
        r#"return {{
            parameters = {{
                {{ name = "a", type = "bool" }}, {{ name = "b", type = "bool" }},
                {{ name = "n", type = "int" }}, {{ name = "x", type = "float" }},
                {{ name = "cooldown", type = "timer" }}, {{ name = "hit", type = "trigger" }},
                {{ name = "phase", type = "enum", values = {{ "Calm", "Angry" }} }},
            }},
            formulas = {{ near = "x < 3" }},
            initialState = "A",
            states = {{ A = {{ transitions = {{ {{ to = "A", {keys} }} }} }} }},
        }}"#
    );
    let inline = quote! {
        initial A;
        state A { -> A #clauses; }
        formulas { near = x < 3 }
        params {
            a: bool, b: bool, n: i32, x: f32, cooldown: timer, hit: trigger,
            phase: enum { Calm, Angry },
        }
    };
    assert_same(&lua, inline);
}

#[test]
fn conditions() {
    for (lua, rust) in [
        ("a or b and not hit", "a || b && !hit"),
        ("a and b or near", "a && b || near"),
        (
            "(a or b) and not (x < 1 and near)",
            "(a || b) && !(x < 1 && near)",
        ),
        ("not near and near == true", "!near && near == true"),
        (
            "1 + 2 * n - 3 % n ~= x / 2 / -x",
            "1 + 2 * n - 3 % n != x / 2 / -x",
        ),
        ("n > 0.5 and x < n and 2 <= n", "n > 0.5 && x < n && 2 <= n"),
        ("n * 1 > -2147483648", "n * 1 > i32::MIN"),
        ("n * 2.0 < inf", "n * 2f32 < f32::INFINITY"),
        ("a == inState(A) or not inState(A)", "a == in A || !in A"),
        (
            "-abs(x) < clamp(floor(x), 0, 9)",
            "-x.abs() < x.floor().clamp(0, 9,)",
        ),
        (
            "if(a, 1, if(b, 2, 3)) * 2 < n",
            "if a { 1 } else if b { 2 } else { 3 } * 2 < n",
        ),
        (
            "if(cooldown > 0.25, a, b)",
            "if cooldown > 250ms { a } else { b }",
        ),
        ("lookup(n, a, b)", "lookup(n, a, b)"),
        (
            "lookup(phase, Calm = a, Angry = b)",
            "match phase { Angry => { b } Calm => a, }",
        ),
        ("Angry > phase", "Angry > phase"),
    ] {
        let rust: TokenStream = rust.parse().unwrap();
        assert_same_clauses(&format!("conditions = '{lua}'"), quote!(if #rust));
    }
}

#[test]
fn clauses() {
    for (lua, rust) in [
        ("minimumTimeInState = 3 * 0.1 + 1", "after 3 * 100ms + 1s"),
        (
            "minimumTimeInState = 'random(0.5, 1.0) * x'",
            "after random(0.5s, 1s) * x",
        ),
        (
            "conditions = 'a', maximumTimeInState = 'x'",
            "before x if a",
        ),
        ("conditions = 'a', heldFor = 'n'", "if a for n"),
        ("cooldown = 'cooldown'", "cooldown cooldown"),
        ("every = 2, chance = 0.5", "every 2s chance 0.5"),
        (
            "once = 'perEntry', chance = 'x / 2'",
            "once per entry chance x / 2",
        ),
        (
            "set = { n = 'randomInt(1, 6)', hit = true }",
            "set { n = random_int(1, 6), hit = true, }",
        ),
        (
            "set = { n = 'n * (n + 1)', x = 'x / 2' }",
            "set { n *= n + 1, x /= 2 }",
        ),
        (
            "set = { n = 'n % 2', x = 'x - -1' }",
            "set { n %= 2, x -= -1 }",
        ),
        (
            "set = { phase = 'if(a, Angry, Calm)' }",
            "set { phase = if a { Angry } else { Calm } }",
        ),
        (
            "set = { cooldown = 10 / 35, n = 2, x = 3 }",
            "set { cooldown = 10s / 35, n = 2.0, x = 3 }",
        ),
    ] {
        assert_same_clauses(lua, rust.parse().unwrap());
    }
}

#[test]
fn a_fragment_is_one_operand() {
    let fragment = |inside| Group::new(Delimiter::None, inside);
    let (sum, either) = (fragment(quote!(n + 1)), fragment(quote!(a || b)));
    let product = fragment(quote!(#sum * 2));
    assert_same_clauses(
        "conditions = '(a or b) and not (a or b) and 9 / ((n + 1) * 2) > -abs(n + 1)'",
        quote!(if #either && !#either && 9 / #product > -#sum.abs()),
    );
    let assignment = fragment(quote!(n += 1));
    assert_same_clauses("set = { n = 'n + 1' }", quote!(set { #assignment }));
}

#[test]
fn a_literal_takes_the_type_of_its_parameter() {
    assert_same_clauses(
        "conditions = { { 'x', '<', 3e9 }, { 'n', '==', 16777217 }, { 'a', '==', false } }",
        quote!(if x < 3_000_000_000 && n == 16_777_217.0 && a == false),
    );
}

#[test]
fn declarations_and_descriptions() {
    let lua = r#"return {
        wideClocks = true,
        parameters = {
            { name = "n", type = "int", default = -2, min = -3, max = -1, formerly = { "m", "old n" } },
            { name = "x", type = "float", default = 2, min = 1 },
            { name = "time", type = "enum", values = { "Day", "Night" }, default = "Night" },
            { name = "hit", type = "trigger", buffer = 2 / 35, carries = "n", combine = "min" },
            { name = "buffer", type = "trigger", carries = "time", combine = "last" },
        },
        formulas = { whole = "3", real = "3.0" },
        initialState = "A",
        states = { A = {
            formerly = "Duty.Flee",
            reactions = { { description = "Counts.", conditions = "hit", set = { n = -1 } } },
            transitions = { { description = "Again.", to = "A" } },
        } },
    }"#;
    let inline = quote! {
        clocks wide;
        params {
            #[formerly(m, "old n")]
            n: i32 in -3..=-1 = -2,
            x: f32 in 1.0.. = 2.0,
            time: enum { Day, Night, } = Night,
            hit: trigger combine min buffer 2s / 35 carries n,
            buffer: trigger carries time combine last,
        }
        formulas { whole = 3, real = 3.0 }
        initial A;
        #[formerly(Duty.Flee)]
        state A {
            #[doc = "Counts."]
            react if hit set { n = -1 };
            #[doc = "Again."]
            -> A;
        }
    };
    assert_same(lua, inline);
}

#[test]
fn no_word_is_reserved() {
    let words = "if match else not and or inf as best react on enter set at before every chance \
                 inertia max_in_a_row per entry rates formulas clocks wide timer enum buffer \
                 carries combine formerly min max lookup random after cooldown emit";
    for word in words.split_whitespace() {
        let lua = r#"return {
            parameters = { { name = "@", type = "bool" }, { name = "in", type = "bool" } },
            events = { "@" },
            initialState = "@",
            states = { ["@"] = { transitions = {
                { to = "@", conditions = { { "@" } } },
                { to = { ["@"] = 1 }, conditions = { { "@" } }, cooldown = 1, emit = "@" },
                { to = "@", conditions = { { "@", "==", false }, { "@", "~=", "@" } }, once = true },
                { to = "@", conditions = { { inState = "@" }, { "@", "==", "in" } }, heldFor = 1 },
            } } },
        }"#;
        let inline = "
            params { @: bool, in: bool }
            events { @ }
            initial @;
            state @ {
                -> @ if @;
                -> { @: 1 } if @ cooldown 1s emit @;
                -> @ if !@ && (@ != @) once;
                -> @ if in @ && @ == in for 1s;
            }";
        assert_same(
            &lua.replace('@', word),
            inline.replace('@', word).parse().unwrap(),
        );
    }
}
