//! At each limit a machine loads, and past it comes one clear error.

use insta::assert_snapshot;

use crate::support::{SMALLEST, accepted, refusal, rendered, sample};

/// The smallest machine as `m`, after `code` has worked on it.
fn built(code: &str) -> String {
    format!("local m = {{ initialState = 'A', states = {{ A = {{}} }} }}\n{code}\nreturn m")
}

#[track_caller]
fn assert_limit(limit: usize, things: &str, code: &str) {
    accepted(&sample(built(&code.replace('N', &limit.to_string()))));
    let past = sample(built(&code.replace('N', &(limit + 1).to_string())));
    assert_eq!(
        refusal(&past).1,
        format!("a machine can have at most {limit} {things}")
    );
}

#[test]
fn states() {
    assert_limit(
        4_096,
        "states",
        "for i = 2, N do m.states['S' .. i] = {} end",
    );
}

#[test]
fn transitions() {
    assert_limit(
        65_535,
        "transitions and reactions",
        "local t = { to = 'A' } m.anyState = {} for i = 1, N do m.anyState[i] = t end",
    );
}

#[test]
fn checks_that_a_region_is_done() {
    // Each of A's transitions waits for 256 regions, half of them inside another parallel state.
    let code = "
        local function region(transitions)
            return { initialState = 'End', states = { End = { final = true } }, transitions = transitions }
        end
        local function waits(count)
            local list = {}
            for i = 1, count do list[i] = { to = 'B', whenDone = true } end
            return list
        end
        local outer, inner = {}, {}
        for i = 1, 128 do outer['R' .. i], inner['R' .. i] = region(), region() end
        outer.Inner = { parallel = true, states = inner }
        m.states.A = { parallel = true, states = outer, transitions = waits(255) }
        m.states.B = region(waits(N - 255 * 256))";
    assert_limit(65_535, "checks that a region is done", code);
}

#[test]
fn parameters() {
    let code =
        "m.parameters = {} for i = 1, N do m.parameters[i] = { name = 'p' .. i, type = 'int' } end";
    assert_limit(1_024, "parameters", code);
}

#[test]
fn events() {
    assert_limit(
        1_024,
        "events",
        "m.events = {} for i = 1, N do m.events[i] = 'e' .. i end",
    );
}

#[test]
fn nesting() {
    assert_limit(
        16,
        "levels of nesting",
        "for _ = 2, N do m = { initialState = 'A', states = { A = m } } end",
    );
}

#[test]
fn the_deepest_machine_can_be_written_out_among_many_locals() {
    let locals: String = (0..90).map(|n| format!("local v{n} = {n}\n")).collect();
    let inner = "{ transitions = { { to = 'A', conditions = { { inState = 'A' } } } } }";
    let text = format!(
        "{locals}return {}{inner}{}",
        "{ initialState = 'A', states = { A = ".repeat(16),
        " } }".repeat(16)
    );
    assert_eq!(accepted(&sample(text)).states.len(), 17);
}

#[test]
fn nesting_that_lua_cannot_compile() {
    for (open, close, depth) in [
        ("{", "}", 100),
        ("{", "}", 100_000),
        ("(", ")", 100_000),
        ("- ", "", 100_000),
    ] {
        let loaded = sample(format!(
            "return {}1{}",
            open.repeat(depth),
            close.repeat(depth)
        ));
        assert_eq!(refusal(&loaded), (1, "this is nested too deeply for Lua"));
    }
}

#[test]
fn source_size() {
    let mut text = format!("{SMALLEST} --");
    text += &"x".repeat((16 << 20) - text.len());
    accepted(&sample(&text));
    assert_snapshot!(rendered(&sample(text + "x")));
}

#[test]
fn shared_states_with_a_vast_number_of_paths() {
    let code = "for _ = 1, 15 do
        local states = {}
        for i = 1, 16 do states['S' .. i] = m end
        m = { parallel = true, states = states }
    end
    m = { initialState = 'A', states = { A = m } }";
    let code = format!("m = {{}} {code}");
    assert_eq!(
        refusal(&sample(built(&code))).1,
        "a machine can have at most 4096 states"
    );
}

#[test]
fn shared_conditions_that_unfold_too_far() {
    let code = "local t = { to = 'A', conditions = {} }
        for i = 1, 1000 do t.conditions[i] = { inState = ('A'):rep(1000) } end
        m.anyState = {}
        for i = 1, 60000 do m.anyState[i] = t end";
    let loaded = sample(built(code));
    refusal(&loaded);
    assert_snapshot!(rendered(&loaded));
}

#[test]
fn a_cycle_anywhere_is_an_error() {
    for code in [
        "m.states.B = m.states",
        "m.anyState = {} m.anyState[1] = m.anyState",
        "m.anyState = { { to = 'A' } } m.anyState[1].conditions = m.anyState",
        "m.parameters = m",
    ] {
        assert!(sample(built(code)).machine.is_none(), "{code}");
    }
}

#[test]
fn an_endless_loop_even_inside_pcall() {
    let loaded =
        sample("while true do\n    pcall(function()\n        while true do end\n    end)\nend");
    assert_eq!(refusal(&loaded).0, 3);
    assert_snapshot!(rendered(&loaded));
}

#[test]
fn runaway_recursion_even_inside_pcall() {
    let loaded = sample(format!(
        "local function f()\n    return f()\nend\npcall(f)\n{SMALLEST}"
    ));
    assert_eq!(refusal(&loaded).0, 2);
    assert_snapshot!(rendered(&loaded));
    for code in [
        "local function f() pcall(f) end f()",
        "local function f() ('a'):gsub('.', f) end f()",
    ] {
        assert_eq!(
            refusal(&sample(built(code))),
            (2, "these calls never come to an end")
        );
    }
}

/// The size of a call's frame decides what is running when the stack is full.
#[test]
fn runaway_recursion_of_any_shape() {
    for body in [
        "f()",
        "local a, b, c = 1, 2, 3 f()",
        "return 1 + f()",
        "local t = {} f()",
        "math.abs(1) f()",
        "local a, b, c, d, e, g, h = string.format('%d', 1) f()",
    ] {
        let locals = "local _ ".repeat(20);
        for code in [
            format!("local function f() {body} end f()"),
            format!("local function f() {locals} {body} end pcall(f)"),
        ] {
            assert_eq!(
                refusal(&sample(built(&code))),
                (2, "these calls never come to an end"),
                "{code}"
            );
        }
    }
}

#[test]
fn memory_even_inside_pcall() {
    let loaded = sample(built("pcall(string.rep, 'x', 1 << 30)"));
    assert_eq!(refusal(&loaded).0, 2);
    assert_snapshot!(rendered(&loaded));
    for code in [
        "local text = ('x'):rep(1 << 30)",
        "local s = 'x' while true do s = s .. s end",
    ] {
        assert_eq!(refusal(&sample(built(code))).0, 2);
    }
}

#[test]
#[cfg(unix)]
#[ignore = "sleeps for longer than the time limit"]
fn a_suspend_does_not_count_as_time() {
    use std::io::{BufRead, BufReader};
    use std::process::{Command, Stdio};

    const CHILD: &str = "FSM_TEST_SUSPEND";
    if std::env::var_os(CHILD).is_some() {
        let search = "print('searching') local found = ('a'):rep(100):find('.-.-.-.-b')";
        accepted(&sample(built(search)));
        return;
    }
    let mut child = Command::new(std::env::current_exe().unwrap())
        .args(["a_suspend_does_not_count", "--ignored", "--nocapture"])
        .env(CHILD, "1")
        .stdout(Stdio::null())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let mut console = BufReader::new(child.stderr.take().unwrap()).lines();
    assert!(console.next().unwrap().unwrap().ends_with("searching"));
    let (id, seconds) = (child.id(), fsm_lua::limits::TIME.as_secs() + 1);
    let suspend = format!("kill -STOP {id} && sleep {seconds} && kill -CONT {id}");
    let suspended = Command::new("sh").args(["-c", &suspend]).status();
    assert!(suspended.unwrap().success());
    let complaints: Vec<_> = console.collect();
    assert!(child.wait().unwrap().success(), "{complaints:?}");
}

#[test]
fn a_flood_of_errors_is_cut_short() {
    let loaded = sample(built(
        "m.anyState = {} for i = 1, 5000 do m.anyState[i] = { to = 'S' .. i } end",
    ));
    assert_eq!(loaded.reports.len(), 101);
    assert_snapshot!(loaded.reports[100].rendered);
    assert_eq!(
        refusal(&sample("while running do end")).1,
        "there is no variable called `running`"
    );
}
