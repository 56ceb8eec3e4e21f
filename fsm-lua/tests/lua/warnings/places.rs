//! Where a machine that is made by helpers and loops is cited.

use super::load;

fn lines(source: &str) -> Vec<String> {
    let loaded = load(source);
    let transitions = &loaded.machine.as_ref().unwrap().transitions;
    transitions
        .iter()
        .map(|it| loaded.location(it.span))
        .collect()
}

#[test]
fn a_helper_is_cited_by_its_call_and_a_builder_by_its_own_lines() {
    let source =
        "local function after(seconds, to) return { to = to, minimumTimeInState = seconds } end
    local function soon(to) return after(1, to) end
    local function build()
        return { initialState = 'A', states = {
            A = { transitions = { after(2, 'B') } },
            B = { transitions = { soon('C') } },
            C = { transitions = { soon('D') } },
            D = { transitions = { { to = 'A', minimumTimeInState = 1 } } },
        } }
    end
    return build()";
    assert_eq!(
        lines(source),
        ["test.fsm:5", "test.fsm:6", "test.fsm:7", "test.fsm:8"]
    );
}

#[test]
fn a_call_is_cited_even_if_its_result_is_passed_on() {
    let source = "local function go(to) local made = { once = true, conditions = {} }; made.to = to; return { made } end
    local first = go('B')
    local second = go('A')
    local function copy(list) local out = {}; for i, it in ipairs(list) do out[i] = it end; return out end
    return { initialState = 'A', states = { A = { transitions = copy(first) }, B = { transitions = copy(second) } } }";
    assert_eq!(lines(source), ["test.fsm:2", "test.fsm:3"]);
}

#[test]
fn a_warning_points_at_the_call_and_shows_the_helper() {
    let source =
        "local function after(seconds, to) return { to = to, minimumTimeInState = seconds } end
    return { initialState = 'A', states = { B = {}, A = { transitions = {
        after(1, 'B'),
        after(2, 'B'),
    } } } }";
    let report = &load(source).reports[0];
    let related = report
        .related
        .iter()
        .map(|(place, label)| (place.line, label.as_str()));
    assert_eq!(report.place.line, 4);
    assert_eq!(
        Vec::from_iter(related),
        [(3, "this one wins"), (1, "made here")]
    );
}

#[test]
fn the_turns_of_a_loop_share_one_warning() {
    let messages = |turns: usize| {
        let source = format!(
            "local states = {{ A = {{}}, Other = {{}} }}
            for i = 1, {turns} do states['S' .. i] = {{}} end
            return {{ initialState = 'A', states = states }}"
        );
        Vec::from_iter(load(&source).reports.into_iter().map(|it| it.message))
    };
    let never = "is never entered: nothing leads to it from the initial state";
    let other = format!("`Other` {never}");
    assert_eq!(
        messages(2),
        [other.clone(), format!("`S1` {never} (and likewise `S2`)")]
    );
    assert_eq!(
        messages(200),
        [
            other,
            format!("`S1` {never} (and 199 more like it, such as `S2`, `S3`, `S4`)")
        ]
    );
}
