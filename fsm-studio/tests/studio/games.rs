//! A real link to a real studio. The test is the game.

use fsm_link::{Link, Tap};
use fsm_table::{Definition, Instance};
use serde_json::{Value, json};

use crate::client::{SENTRY, Studio, eventually, list, text};
use crate::inline::wolf::{self, Behavior, Context, Machine, State};

const DT: f32 = 1.0 / 60.0;

fn search(studio: &Studio, query: &str) -> Value {
    studio.ask(json!({ "ask": "agents", "query": query, "offset": 0, "count": 5 }))
}

/// The subject of the one agent that matches, once it is listed.
fn find(studio: &Studio, query: &str) -> Value {
    eventually(|| search(studio, query)["total"] == 1);
    search(studio, query)["rows"][0]["subject"].take()
}

fn games(studio: &Studio) -> Value {
    studio.ask(json!({ "ask": "status" }))["games"].take()
}

/// Returns once the game has obeyed all that the studio has said, which it does in order.
fn deliver(studio: &Studio, link: &Link) {
    for (ask, is_paused) in [("pause", true), ("resume", false)] {
        studio.ask(json!({ "ask": ask }));
        eventually(|| link.is_paused() == is_paused);
    }
}

struct Wolf {
    brain: Machine,
    tap: Tap,
    body: Body,
}

#[derive(Default)]
struct Body {
    hunger: f32,
    entered: Vec<State>,
}

impl Behavior for Body {
    fn before_update(&mut self, cx: &mut Context, _: f32) {
        cx.set_hunger(self.hunger);
    }

    fn enter(&mut self, state: State, _: &mut Context) {
        self.entered.push(state);
    }
}

impl Wolf {
    /// One that has made its first update.
    fn new(link: &Link, name: &str) -> Self {
        let (brain, tap, body) = (Machine::new(), link.tap(name), Body::default());
        let mut wolf = Self { brain, tap, body };
        wolf.update();
        wolf
    }

    fn update(&mut self) -> State {
        self.tap.update(&mut self.brain, DT, &mut self.body);
        self.brain.state()
    }
}

#[test]
fn ten_thousand_agents_are_listed_and_searched() {
    let studio = Studio::of(&[]);
    let link = Link::on_port(studio.port);
    let mut pack = Vec::from_iter((0..10_000).map(|it| Wolf::new(&link, &format!("Grey {it}"))));
    pack[4321].body.hunger = 9.0;
    pack[4321].update();
    find(&studio, "hunt");
    eventually(|| games(&studio)["agents"] == 10_000);
    assert_eq!(search(&studio, "HUNT wolf")["rows"][0]["name"], "Grey 4321");
    assert_eq!(search(&studio, "grey 999")["total"], 19);
    assert_eq!(list(&search(&studio, "")["rows"]).count(), 5);

    pack.truncate(10);
    eventually(|| games(&studio)["agents"] == 10);
    drop((pack, link));
    eventually(|| games(&studio)["count"] == 0);
}

#[test]
fn an_agent_is_rewound_to_before_it_was_picked() {
    let studio = Studio::of(&[]);
    let mut wolf = Wolf::new(&Link::on_port(studio.port), "alpha");
    let mut play = |updates: std::ops::Range<u32>| {
        for update in updates {
            wolf.body.hunger = (update % 1000) as f32 / 100.0;
            wolf.update();
        }
    };
    play(2..801);
    let subject = find(&studio, "alpha");
    for end in [800, 1700, 1701, 3000] {
        let sent = studio.look(&subject, None)["frame"]["last"].as_u64();
        play(sent.filter(|_| end > 800).map_or(end, |it| it as u32) + 1..end + 1);
        eventually(|| studio.look(&subject, None)["frame"]["last"] == end);
    }
    let sight = studio.look(&subject, Some(500));
    let changes = [(1, "Roam"), (501, "Hunt"), (1000, "Roam"), (1501, "Hunt")];
    assert!(
        list(&sight["timeline"]["lanes"][0]["points"])
            .take(4)
            .eq(&changes.map(|it| json!(it)))
    );
    assert_eq!(sight["timeline"]["reloads"], json!([]));
    assert_eq!(
        sight["frame"]["trials"][1]["needs"][0]["readings"][0],
        "hunger is 5"
    );

    let chart = studio.chart(text(&sight["frame"]["machine"]));
    assert_eq!(chart["machine"]["isForeign"], true);
    for words in ["hunger &gt; 5", "pop Hide", "Sleep", r#"class="branch""#] {
        assert!(text(&chart["svg"]).contains(words), "{words}");
    }
}

#[test]
fn overrides_triggers_and_forced_states_reach_the_agent() {
    let studio = Studio::of(&[]);
    let link = Link::on_port(studio.port);
    let [mut wolf, mut other] = ["alpha", "omega"].map(|it| Wolf::new(&link, it));
    let subject = find(&studio, "alpha");
    let mut after = |input: Value| {
        studio.give(&subject, input);
        deliver(&studio, &link);
        [wolf.update(), wolf.update(), other.update()]
    };
    // The game's own callback sets this parameter in every update.
    let hungry = json!({ "kind": "set", "param": "hunger", "value": 8 });
    assert_eq!(after(hungry), [State::Hunt, State::Hunt, State::Roam]);
    assert_eq!(
        after(json!({ "kind": "release", "param": "hunger" })),
        [State::Roam; 3]
    );
    let prey = json!({ "kind": "fire", "param": "prey", "value": 3 });
    assert_eq!(after(prey), [State::Hunt, State::Roam, State::Roam]);
    assert_eq!(
        after(json!({ "kind": "force", "state": "Hide" }))[1],
        State::Hide
    );
    assert_eq!(wolf.body.entered.last(), Some(&State::Hide));
}

#[test]
fn a_breakpoint_pauses_the_game_which_can_then_be_stepped() {
    let studio = Studio::of(&[]);
    let hunt = json!({ "kind": "transition", "name": "Roam -> Hunt", "nth": 0 });
    studio.put_breakpoint("wolf", Some("omega"), hunt);
    // The breakpoint is older than both of these runs of the game.
    for _ in 0..2 {
        let link = Link::on_port(studio.port);
        let mut pack = ["alpha", "omega"].map(|it| Wolf::new(&link, it));
        find(&studio, "omega roam");
        deliver(&studio, &link);
        for (wolf, may_advance) in pack.iter_mut().zip([true, false]) {
            wolf.body.hunger = 9.0;
            wolf.update();
            assert_eq!(link.may_advance(), may_advance);
        }
        eventually(|| games(&studio)["hit"]["name"] == "omega");
        assert_eq!(games(&studio)["hit"]["update"], 2);

        studio.ask(json!({ "ask": "step" }));
        eventually(|| link.may_advance());
        assert!(!link.may_advance());
        drop((pack, link));
        eventually(|| games(&studio)["count"] == 0);
    }
}

#[test]
fn an_expression_is_judged_in_the_game_for_every_agent() {
    let studio = Studio::of(&[]);
    let link = Link::on_port(studio.port);
    let mut pack = Vec::from_iter((0..300).map(|it| Wolf::new(&link, &format!("<{it}>"))));
    let subject = find(&studio, "<299>");
    let text = "inState(Hunt) and hunger > 8 and time == Day";
    studio.put_breakpoint("wolf", None, json!({ "kind": "expression", "text": text }));
    deliver(&studio, &link);
    for (wolf, hunger) in [(0, 7.0), (299, 7.0), (299, 9.0)] {
        assert!(link.may_advance());
        pack[wolf].body.hunger = hunger;
        pack[wolf].update();
    }
    eventually(|| games(&studio)["hit"]["subject"] == subject);
    // Although the game is paused, and this agent was not watched.
    eventually(|| studio.look(&subject, None)["frame"]["values"][0] == 9.0);
}

#[test]
fn a_member_of_a_crowd_is_followed() {
    let studio = Studio::of(&[]);
    let link = Link::on_port(studio.port);
    let (mut crowd, mut tap) = (wolf::Crowd::new(100), link.tap("seventh"));
    let mut tick = || {
        crowd.edit(7, |it| tap.follow(it, DT, &mut ()));
        crowd.update(DT);
        [crowd.state(7), crowd.state(8)]
    };
    tick();
    let subject = find(&studio, "seventh");
    studio.set(&subject, "time", "Night");
    deliver(&studio, &link);
    assert_eq!(tick(), [State::Sleep, State::Roam]);
    studio.give(&subject, json!({ "kind": "force", "state": "Hide" }));
    deliver(&studio, &link);
    assert_eq!(tick(), [State::Hide, State::Roam]);
    let lane = || studio.look(&subject, None)["timeline"]["lanes"][0]["points"].clone();
    eventually(|| lane() == json!([[1, "Roam"], [2, "Hide"]]));
    assert_eq!(studio.leaves(&studio.look(&subject, None)["frame"]), "Hide");
}

#[test]
fn an_interpreted_agent_is_shown_on_the_chart_of_its_file() {
    struct Eyes;
    impl fsm_table::Behavior for Eyes {
        fn before_update(&mut self, cx: &mut fsm_table::Context, _: f32) {
            cx.set(definition(SENTRY).param("seen").unwrap(), false)
                .unwrap();
        }
    }
    fn definition(source: &str) -> Definition {
        let file = fsm_lua::load_source("sentry.fsm".as_ref(), source.as_bytes(), &[]);
        let plan = fsm_compiler::lower::lower(&file.machine.unwrap(), &|_| String::new());
        Definition::load(&plan.to_bytes()).unwrap()
    }
    let studio = Studio::of_sentry();
    let link = Link::on_port(studio.port);
    let (mut brain, mut tap) = (Instance::new(&definition(SENTRY)), link.tap("gate"));
    tap.update(&mut brain, DT, &mut ());
    let subject = find(&studio, "gate");
    studio.set(&subject, "seen", true);
    deliver(&studio, &link);
    brain.migrate(&definition(&SENTRY.replace("wounded = 35", "wounded = 5")));
    tap.settle(&mut brain, DT, &mut Eyes);
    eventually(|| studio.look(&subject, None)["frame"]["last"] == 2);
    for (update, leaves, differs) in [(1, "Watch", false), (2, "Chase Taunt", true)] {
        let frame = studio.look(&subject, Some(update))["frame"].take();
        assert_eq!(
            (studio.leaves(&frame), text(&frame["machine"])),
            (leaves.into(), "sentry.fsm")
        );
        assert_eq!(frame["differs"], differs);
    }
}
