//! Rewritten Lua computes what unmodified Lua computes from the same text.

use std::fs;

use fastrand::Rng;

use crate::cases;
use crate::support::{SMALLEST, rendered, sample};

/// Any value as text, with keys sorted, since unmodified Lua has no written order.
const DUMP: &str = "local function dump(value)
    if type(value) == 'function' then return 'function' end
    if type(value) ~= 'table' then return ('%q'):format(value) end
    local entries = {}
    for key, inner in pairs(value) do entries[#entries + 1] = dump(key) .. '=' .. dump(inner) end
    table.sort(entries)
    return '{' .. table.concat(entries, ',') .. '}'
end";

#[track_caller]
fn assert_agrees(program: &str) {
    let run = format!("{DUMP} local result = dump({{ (function(...) {program}\nend)(1, 2) }})");
    let plain = mlua::Lua::new()
        .load(format!("{run} return ('%q'):format(result)"))
        .eval::<String>();
    let expected = plain.unwrap_or_else(|error| panic!("{error}\n{program}"));
    let loaded = sample(format!(
        "{run} assert(result == {expected}, result) {SMALLEST}"
    ));
    assert!(loaded.machine.is_some(), "{}", rendered(&loaded));
}

#[test]
fn the_cases() {
    for case in cases::all() {
        assert_agrees(&fs::read_to_string(case.path).unwrap());
    }
}

#[test]
fn awkward_corners_of_the_grammar() {
    for program in [
        "return{{},{{}};{}}",
        "return #{ 1, 2 } + #{ ... }, { ..., 3 }, { (...) }, { 3, ... }, { a = ... }",
        "local function f() return 1, 2 end return { f(), f() }, { f(), }, { a = f() }, { [f()] = 1 }, { f() + 1 }",
        "local t = {}\n(function() t.called = true end)() return t",
        "local t = { a = {} } t.a.b, t[1], t.a = 1, 2, { t.a } return t",
        "local t = { n = 1 } local function f() return t end f().n = 2 ; (t).m = 3 f{}.k = 4 f'x'['y'] = 5 return t",
        "local o = {} function o:m(t) return t, self == o end return o:m { 1 }, o:m 'x', { o:m {} }",
        "local o = { p = {} } function o.p.f(...) return ... end function o.p:g() return self == o.p end return o.p.f(1), o.p:g()",
        "local o = {} function--[[.]]o\n:m--(\n(...) return self, { ... } end (o.m)() return o.m(1, 2)",
        "local o, n = {}, 1 function o.f(n) function o:g(--[[ ]]) return n end end o.f(2) return o:g(), n",
        "return { function(a, b) local c, d = a, b; return c, d end, x = 1 == 1, 2 <= 3 }",
        "local a = 1 return { a == 1, a = a, [ [[a]] .. 'b' ] = [==[ ]] } ]==], '\\'}', \"\\\\\", 0x1p+4, 1e-2, .5, 0xe+1 }",
        "local t = {} for i = 1, 3 do if i == 2 then goto skip elseif i then t[i] = { i } else end ::skip:: end return t",
        "local t <const> = {} repeat t[#t + 1] = {} until #t > 1 while #t < 3 do t[#t + 1] = ~#t // 1 >> 1 end return t",
        "local function f(...) local t = { ... } return #t, table.unpack(t) end return f(1, nil, 3)",
        "local t = { 1, nil, 3 } return #t, t",
        "local hard = true return hard and { 1 } or { 2 }, not hard and 'a' or 'b', 1 < 2 and 10 or 20",
        "local t = {} t[1.0], t[2.5] = 'a', 'b' return t, { [2.0] = 1 }",
        "local _ENV = { x = 1 } y = { x } return y",
        "local log = {} local function n(v) log[#log + 1] = v return v end return { [n 'a'] = n 'b', n 'c', d = n 'e' }, log",
        "return ('%5s|%d'):format('a', 1), ('a,b'):find(',', 1, true), ('ab'):gsub('.', { a = 1 }), ('a1'):match('%d')",
    ] {
        assert_agrees(program);
    }
}

#[test]
fn random_expressions() {
    let mut random = Rng::with_seed(1);
    for _ in 0..150 {
        let values: Vec<_> = (0..4).map(|_| expression(&mut random, 4)).collect();
        assert_agrees(&format!(
            "local function id(...) return ... end return {}",
            values.join(",")
        ));
    }
}

fn expression(random: &mut Rng, depth: usize) -> String {
    let leaves = [
        "1",
        "-2.5e-1",
        "'}'",
        "\"{,\\\"\"",
        "[[ } ]]",
        "true",
        "nil",
        "...",
        "1 == 1",
        "id(1, 2)",
        "id()",
    ];
    if depth == 0 {
        return random.choice(leaves).unwrap().to_owned();
    }
    let inner = expression(random, depth - 1);
    match random.u8(..9) {
        0 => inner,
        1 => format!("({inner})"),
        2 => format!("id{}", table(random, depth)),
        3 => format!("(function(...) local a, b = {inner}; return a, b end)(3)"),
        4 => format!("(function(...) local t = {{}} t.a, t[1] = {inner} return t end)()"),
        5 => format!("({inner}) or {}", table(random, depth)),
        _ => table(random, depth),
    }
}

fn table(random: &mut Rng, depth: usize) -> String {
    let mut text = "{".to_owned();
    let fields = random.usize(..4);
    for field in 0..fields {
        let [a, b] = [(); 2].map(|()| random.choice(["", " ", "\n", "--},\n", "--[[{]]"]).unwrap());
        let key = match random.u8(..4) {
            0 => format!("k{field}{a}="),
            1 => format!("[{a}'k' .. {field}{b}]="),
            _ => String::new(),
        };
        let separator = random
            .choice(&[",", ";", ""][..if field + 1 == fields { 3 } else { 2 }])
            .unwrap();
        text += &format!(
            "{a}{key}{b}{}{a}{separator}{b}",
            expression(random, depth - 1)
        );
    }
    text + "}"
}
