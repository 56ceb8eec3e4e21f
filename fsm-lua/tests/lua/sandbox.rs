//! What a file can and cannot do.

use std::process::Command;

use crate::support::{SMALLEST, accepted, refusal, sample};

#[track_caller]
fn run(code: &str) {
    accepted(&sample(format!("{code}\n{SMALLEST}")));
}

#[test]
fn the_globals_are_these_and_no_others() {
    run("local names = {}
        for name in pairs(_G) do names[#names + 1] = name end
        assert(table.concat(names, ' ') == '_G _VERSION assert error ipairs math next pairs pcall print \\z
            rawequal rawget rawlen rawset select string table tonumber tostring type utf8', table.concat(names, ' '))
        assert(string.dump == nil and ('').dump == nil)");
}

#[test]
fn compiled_lua_is_refused() {
    let compiled = mlua::Lua::new()
        .load(SMALLEST)
        .into_function()
        .unwrap()
        .dump(false);
    refusal(&sample(compiled));
}

#[test]
fn no_address_or_random_number_can_be_had() {
    for code in [
        "tostring(print)",
        "('%s'):format({})",
        "string.format('%-20p', 'x')",
        "math.random(3)",
        "math.randomseed(1)",
    ] {
        run(&format!("assert(not pcall(function() return {code} end))"));
    }
    run("assert(('%d%%p'):format(5) == '5%p' and tostring(1.5) == '1.5')");
}

#[test]
fn pairs_and_next_go_in_written_order() {
    run(
        "local t = { 'x', zebra = 1, [10] = 1, apple = 1, 'y', [true] = 1 }
        t.mango, t.zebra = 1, 2
        function t.walk() end
        function t:run() end
        t.last = 1
        for _, iterate in ipairs { pairs, function(t) return next, t end } do
            local keys = {}
            for key in iterate(t) do keys[#keys + 1] = tostring(key) end
            assert(table.concat(keys, ' ') == '1 2 zebra 10 apple true mango walk run last')
        end
        for key in next, t do t[key] = nil end
        assert(next(t) == nil)",
    );
}

#[test]
fn globals_go_in_written_order() {
    run("zebra = 1 function walk() end _G.mango = 1 apple = 1
        local names = {}
        for name in pairs(_G) do names[#names + 1] = name end
        assert(table.concat(names, ' ', 1, 4) == 'zebra walk mango apple')");
}

#[test]
fn sorting_keeps_the_order_of_ties() {
    run("local list = {}
        for i = 1, 301 do list[i] = { rank = i * 7 % 5, i = i } end
        table.sort(list, function(a, b) return a.rank < b.rank end)
        for i = 2, 301 do
            local a, b = list[i - 1], list[i]
            assert(a.rank < b.rank or a.rank == b.rank and a.i < b.i)
        end");
}

#[test]
fn pcall_catches_ordinary_errors() {
    run("local ok, problem = pcall(error, { code = 7 })
        assert(not ok and problem.code == 7)
        assert(select('#', pcall(function() return 1, nil end)) == 3)");
}

#[test]
fn a_global_may_be_set_to_nil() {
    run("DEBUG = nil assert(not DEBUG and rawget(_G, 'OTHER') == nil)");
}

#[test]
fn one_load_leaves_nothing_for_the_next() {
    run("LEFT = 1 string.left = 1");
    run("assert(rawget(_G, 'LEFT') == nil and string.left == nil)");
}

#[test]
fn print_goes_to_standard_error_on_one_line() {
    const CHILD: &str = "FSM_TEST_PRINT";
    if std::env::var_os(CHILD).is_some() {
        return run("print('hello\\ncargo::warning=x', {}, 1)");
    }
    let output = Command::new(std::env::current_exe().unwrap())
        .args([
            "--exact",
            "sandbox::print_goes_to_standard_error_on_one_line",
            "--nocapture",
        ])
        .env(CHILD, "1")
        .output()
        .unwrap();
    assert!(!String::from_utf8_lossy(&output.stdout).contains("cargo::"));
    assert_eq!(
        String::from_utf8_lossy(&output.stderr),
        "[machines/guard.fsm:1] hello\\ncargo::warning=x table 1\n"
    );
}
