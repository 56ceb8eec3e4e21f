//! Each key that lets a machine compute reaches the model.

use fsm_compiler::model::{
    Action, Amount, Assignment, Combine, Constant, EventId, Moment, Once, ParameterId, StateId,
};

use crate::support::{accepted, meaning, refusal, sample, state_paths};

const BOSS: &str = r#"return {
    description = [[
        A boss.

        It counts.
    ]],
    initialState = "Idle",
    wideClocks = true,
    parameters = {
        { name = "hit", type = "trigger", buffer = 0.1, carries = "hits", combine = "sum" },
        { name = "hits", type = "int", min = 0, max = 8, formerly = { "blows", "count" } },
        { name = "phase", type = "enum", values = { "Calm", "Angry" }, default = "Angry" },
        { name = "stun", type = "timer", default = 2, description = "Seconds" },
        { name = "stamina", type = "float" },
    },
    events = { "strike" },
    states = {
        Idle = {
            formerly = "Duty.Wait",
            onEnter = { set = { phase = "Calm", hits = 8 / 2, hit = true, stun = "random(1, hits)" } },
            onExit = { emit = "strike" },
            rates = { stamina = -10 },
            reactions = { { at = 0.3, once = "perEntry", emit = "strike", description = "Lands" } },
            transitions = {
                { to = { Idle = "hits", Leap = 3 }, maxInARow = 2, maximumTimeInState = 1, chance = 0.5 },
                { best = { Idle = 0, Leap = "stamina" }, inertia = 1, every = 2, once = true, set = { hits = "hits + 1" } },
            },
        },
        Leap = {},
    },
    reactions = { { conditions = "hit", set = { stamina = 0 } } },
}"#;

#[test]
fn of_parameters() {
    let loaded = sample(BOSS);
    let [hit, hits, phase, stun, _] = &accepted(&loaded).parameters[..] else {
        panic!("not five parameters");
    };
    assert_eq!(
        (hit.buffer, hit.carries),
        (Some(0.1), Some((ParameterId(1), Combine::Sum)))
    );
    assert_eq!(
        [hits.min, hits.max],
        [0, 8].map(|it| Some(Constant::Int(it)))
    );
    assert_eq!(hits.formerly, ["blows", "count"]);
    assert_eq!((phase.default, phase.values.len()), (Constant::Enum(1), 2));
    assert_eq!(
        (stun.default, stun.docs.concat()),
        (Constant::Float(2.0), "Seconds".to_owned())
    );
}

#[test]
fn of_states() {
    let loaded = sample(BOSS);
    let machine = accepted(&loaded);
    let texts = |set: &[Assignment]| {
        set.iter()
            .map(|it| machine.assignment_text(it))
            .collect::<Vec<_>>()
    };
    assert!(machine.wide_clocks);
    assert_eq!(machine.states[0].docs, ["A boss.", "", "It counts."]);
    let idle = &machine.states[1];
    assert_eq!(idle.formerly, ["Duty.Wait"]);
    assert_eq!(
        texts(&idle.on_enter.set),
        [
            "phase = Calm",
            "hits = 4",
            "hit = true",
            "stun = random(1, hits)"
        ]
    );
    assert_eq!(
        (idle.on_enter.emit, idle.on_exit.emit),
        (None, Some(EventId(0)))
    );
    assert_eq!(texts(&idle.rates), ["stamina = -10"]);
}

#[test]
fn of_entries() {
    let loaded = sample(BOSS);
    let machine = accepted(&loaded);
    let owners: Vec<_> = machine.reactions.iter().map(|it| it.owner).collect();
    assert_eq!(owners, [StateId(0), StateId(1)]);
    let strike = &machine.reactions[1];
    assert_eq!(strike.docs, ["Lands"]);
    assert_eq!(
        strike.requirements.moment,
        Some(Moment::At(Amount::Fixed(0.3)))
    );
    assert_eq!(strike.requirements.once, Some(Once::PerEntry));

    let [draw, best] = &machine.transitions[..] else {
        panic!("not two transitions")
    };
    let (Action::To(weights), Action::Best(scores, Some(inertia))) = (&draw.action, &best.action)
    else {
        panic!("not a `to` and a `best`");
    };
    let amounts: Vec<_> = weights
        .iter()
        .chain(scores)
        .map(|it| machine.amount_text(&it.weight))
        .collect();
    assert_eq!(amounts, ["hits", "3", "0", "stamina"]);
    assert_eq!(machine.expr_text(inertia), "1");
    assert_eq!(
        (draw.max_in_a_row, &draw.requirements.maximum_time),
        (Some(2), &Some(Amount::Fixed(1.0)))
    );
    assert_eq!(
        machine.expr_text(draw.requirements.chance.as_ref().unwrap()),
        "0.5"
    );
    assert_eq!(
        best.requirements.moment,
        Some(Moment::Every(Amount::Fixed(2.0)))
    );
    assert_eq!(
        machine.assignment_text(&best.effects.set[0]),
        "hits = hits + 1"
    );
}

#[test]
fn a_list_in_a_list_is_spliced_in() {
    let machine = |list: &str| {
        let [parameters, transitions, reactions] = [
            "{ name = 'p@', type = 'int' }",
            "{ to = 'A', cooldown = @ }",
            "{ at = @, emit = 'e' }",
        ]
        .map(|entry| {
            ["1", "2", "3"]
                .iter()
                .fold(list.to_owned(), |list, number| {
                    list.replace(number, &entry.replace('@', number))
                })
        });
        meaning(&sample(format!(
            "return {{ initialState = 'A', events = {{ 'e' }}, parameters = {parameters}, anyState = {transitions},
                states = {{ A = {{ transitions = {transitions}, reactions = {reactions} }} }} }}"
        )))
    };
    assert_eq!(
        machine("{ {}, { 1, { {}, 2 } }, 3 }"),
        machine("{ 1, 2, 3 }")
    );
}

#[test]
fn splicing_has_limits() {
    let wrapped = |times: usize, wrapper: &str| {
        sample(format!(
            "local list = {{}} for _ = 1, {times} do list = {wrapper} end
        return {{ initialState = 'A', states = {{ A = {{}} }}, anyState = list }}"
        ))
    };
    accepted(&wrapped(16, "{ list }"));
    assert_eq!(
        refusal(&wrapped(17, "{ list }")).1,
        "lists can be spliced at most 16 deep"
    );
    assert_eq!(
        refusal(&wrapped(16, "{ list, list, list, list }")).1,
        "a machine can have at most 2000000 values"
    );
}

#[test]
fn a_state_that_is_nil_is_left_out() {
    let loaded = sample(
        "local hard = false
        return { initialState = 'A', states = { A = {}, B = hard and {} or nil, C = {} } }",
    );
    assert_eq!(state_paths(&loaded), ["A", "C"]);
}
