use serde_json::{Value, json};

use crate::client::{SENTRY, Studio, advance, eventually, list, simulator, text};

/// Watches for 1 s, fights for 1 s, and is then hit.
fn skirmish() -> Studio {
    let studio = Studio::of_sentry();
    advance(&studio, 60);
    studio.set(&simulator(), "seen", true);
    advance(&studio, 60);
    studio.give(&simulator(), json!({ "kind": "fire", "param": "hit" }));
    advance(&studio, 6);
    studio
}

/// What a frame says of the first transition with this name.
fn trial(studio: &Studio, frame: &Value, name: &str) -> Value {
    let chart = studio.chart("sentry.fsm");
    let rule = list(&chart["machine"]["rules"]).position(|it| it["name"] == name);
    let trial = list(&frame["trials"]).find(|it| it["rule"] == rule.unwrap());
    trial.cloned().unwrap_or_default()
}

fn results(studio: &Studio) -> Value {
    let request = json!({ "ask": "tests", "machine": "sentry.fsm", "again": false });
    eventually(|| studio.ask(request.clone())["results"]["isDone"] == true);
    studio.ask(request)["results"].take()
}

#[test]
fn each_moment_has_its_own_states_values_and_reasons() {
    let studio = skirmish();
    let at = |update| studio.look(&simulator(), update)["frame"].take();
    assert_eq!(studio.leaves(&at(None)), "~Chase ~Quiet Flinch");

    let waiting = at(Some(60));
    assert_eq!(studio.leaves(&waiting), "Watch");
    assert_eq!(waiting["values"][2], false);
    let sight = trial(&studio, &waiting, "Watch -> Combat");
    assert_eq!(sight["needs"][0]["readings"], json!(["seen is false"]));
    let boredom = trial(&studio, &waiting, "Watch -> Doze | Watch");
    assert_eq!(boredom["needs"][1]["progress"], 0.25);

    let turning = at(Some(61));
    assert_eq!(studio.leaves(&turning), "Chase Quiet");
    let sight = trial(&studio, &turning, "Watch -> Combat");
    assert_eq!(
        (&sight["verdict"], &sight["isPast"]),
        (&"passes".into(), &true.into())
    );
    assert_eq!(turning["taken"], json!([sight["rule"]]));
    assert_eq!(
        [120, 121, 122].map(|it| at(Some(it))["values"][5].take()),
        [false, true, false]
    );
}

#[test]
fn the_timeline_has_lanes_plots_and_marks() {
    let timeline = skirmish().look(&simulator(), None)["timeline"].take();
    let voice = |name: &str| format!("Combat.Voice.{name}");
    let lanes = json!([
        { "name": "sentry", "points": [[1, "Watch"], [61, "Combat"], [121, "Flinch"]] },
        { "name": "Combat.Legs", "points": [[1, null], [61, "Combat.Legs.Chase"], [121, null]] },
        { "name": "Combat.Voice", "points": [
            [1, null], [61, voice("Quiet")], [62, voice("Taunt")], [92, voice("Quiet")], [121, null],
        ] },
    ]);
    assert_eq!(timeline["lanes"], lanes);
    assert_eq!(
        timeline["plots"][2]["points"],
        json!([[1, false], [61, true]])
    );
    assert_eq!(
        timeline["triggers"],
        json!([{ "name": "hit", "updates": [121] }])
    );
    assert_eq!(
        timeline["events"],
        json!([{ "name": "alarm", "updates": [61] }])
    );
}

#[test]
fn a_narrow_timeline_keeps_a_spike() {
    let studio = Studio::of_sentry();
    for distance in [30, 900, 31, 32] {
        studio.set(&simulator(), "distance", distance);
        advance(&studio, 1);
    }
    advance(&studio, 200);
    let look = json!({ "ask": "look", "subject": simulator(), "window": { "columns": 10 } });
    let points = &studio.ask(look)["timeline"]["plots"][0]["points"];
    assert_eq!(*points, json!([[1, 30.0], [2, 900.0], [4, 32.0]]));
}

#[test]
fn an_input_in_the_past_starts_another_future() {
    let studio = skirmish();
    let input = json!({ "kind": "set", "param": "health", "value": 1 });
    studio.ask(json!({ "ask": "give", "subject": simulator(), "at": 30, "input": input }));
    let frame = studio.look(&simulator(), None)["frame"].take();
    let flight = trial(&studio, &frame, "anyState -> Flee");
    assert_eq!(
        (&flight["verdict"], &flight["isPast"]),
        (&"passes".into(), &false.into())
    );
    advance(&studio, 1);
    let lane = &studio.look(&simulator(), None)["timeline"]["lanes"][0];
    assert_eq!(lane["points"], json!([[1, "Watch"], [31, "Flee"]]));
}

#[test]
fn the_seed_decides_the_draws() {
    let studio = Studio::of_sentry();
    let lane = |seed: u32| {
        studio.ask(json!({ "ask": "restart", "machine": "sentry.fsm", "seed": seed }));
        advance(&studio, 1500);
        studio.look(&simulator(), None)["timeline"]["lanes"][0].take()
    };
    let [first, other, again] = [1, 2, 1].map(lane);
    assert!(first == again && first != other);
}

#[test]
fn a_run_goes_on_across_an_edit_and_keeps_its_past() {
    let studio = skirmish();
    let edited = SENTRY.replace("minimumTimeInState = 0.4", "minimumTimeInState = 0.11");
    studio.save("sentry.fsm", &edited.replace("Doze", "Nap"));
    advance(&studio, 2);
    let sight = studio.look(&simulator(), None);
    assert_eq!(studio.leaves(&sight["frame"]), "Chase Quiet");
    assert_eq!(sight["timeline"]["reloads"], json!([127]));
    let past = studio.look(&simulator(), Some(10))["frame"].take();
    assert!(text(&studio.chart(text(&past["machine"]))["svg"]).contains("Doze"));
}

#[test]
fn a_saved_recording_opens_in_a_studio_that_lacks_its_machine() {
    let (studio, elsewhere) = (skirmish(), Studio::of(&[]));
    let save = json!({ "ask": "save", "subject": simulator() }).to_string();
    let file = studio.post("/api", save.as_bytes()).body;
    let subject = elsewhere.post("/api/open", &file).json();
    let (theirs, ours) = (
        elsewhere.look(&subject, Some(61)),
        studio.look(&simulator(), Some(61)),
    );
    assert_eq!(theirs["timeline"], ours["timeline"]);
    assert_eq!(theirs["frame"]["trials"], ours["frame"]["trials"]);
    assert_eq!(elsewhere.leaves(&theirs["frame"]), "Chase Quiet");

    let cut = elsewhere.post("/api/open", &file[..file.len() - 1]).json();
    assert!(text(&cut["error"]).contains("cut short"));
}

#[test]
fn an_exported_run_passes_until_the_machine_changes() {
    let studio = Studio::of_sentry();
    studio.ask(json!({ "ask": "restart", "machine": "sentry.fsm", "seed": 3 }));
    let add = |name: &str| json!({ "ask": "addTest", "subject": simulator(), "name": name });
    assert!(
        studio
            .refusal(add("early"))
            .contains("nothing has happened")
    );
    advance(&studio, 900);
    studio.give(
        &simulator(),
        json!({ "kind": "fire", "param": "noise", "value": 0.75 }),
    );
    advance(&studio, 2);
    studio.give(&simulator(), json!({ "kind": "force", "state": "Doze" }));
    studio.set(&simulator(), "health", 30);
    advance(&studio, 1);
    studio.ask(add("a \"noisy\" night"));
    studio.ask(add("once more"));
    let file = studio.read("sentry.test.lua");
    assert!(
        file.contains("seed(3)") && !file.contains("restore"),
        "{file}"
    );

    let verdicts =
        || Vec::from_iter(list(&results(&studio)["cases"]).map(|it| it["verdict"].clone()));
    assert_eq!(verdicts(), ["passed"; 2]);
    studio.save(
        "sentry.fsm",
        &SENTRY.replace("wounded = 35", "wounded = 25"),
    );
    assert_eq!(verdicts(), ["failed"; 2]);
}

#[test]
fn failures_and_counterexamples_open_as_runs() {
    let studio = Studio::of(&[
        ("sentry.fsm", SENTRY.as_bytes()),
        (
            "sentry.test.lua",
            include_bytes!("../machines/sentry.test.lua"),
        ),
    ]);
    let results = results(&studio);
    let verdicts = Vec::from_iter(list(&results["cases"]).map(|it| text(&it["verdict"])));
    assert_eq!(verdicts, ["passed", "failed", "proved", "refuted"]);
    let [watch, doze] = [1, 2].map(|state| results["coverage"]["states"][state].as_u64());
    assert_eq!((watch, doze), (Some(3), Some(0)));

    let ending = |case: usize| {
        let subject =
            studio.ask(json!({ "ask": "openResult", "machine": "sentry.fsm", "case": case }));
        studio.leaves(&studio.look(&subject, None)["frame"])
    };
    assert_eq!(ending(1), "Watch");
    assert!(ending(3).starts_with("Stand"));
}
