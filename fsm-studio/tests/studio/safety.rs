use std::fs;
use std::io::{Read, Write};
use std::path::Path;

use fsm_link::wire::{self, AgentId, GREETING, Listing, MachineId, Report};
use serde_json::json;

use crate::client::{SENTRY, Studio, eventually, list, simulator, text};

const STATUS: &[u8] = br#"{ "ask": "status" }"#;

#[test]
fn only_the_studios_own_page_gets_an_answer() {
    let studio = Studio::of_sentry();
    let (port, token) = (
        studio.port,
        format!("Authorization: Bearer {}", studio.token),
    );
    let host = format!("Host: 127.0.0.1:{port}");
    for (headers, status) in [
        (format!("{host}\r\n{token}"), 200),
        (
            format!("Host: localhost:{port}\r\nOrigin: http://localhost:{port}\r\n{token}"),
            200,
        ),
        (host.clone(), 401),
        (format!("{host}\r\n{token}0"), 401),
        (
            format!("{host}\r\nAuthorization: Bearer {}", "0".repeat(32)),
            401,
        ),
        (format!("{host}\r\nAuthorization: Bearer"), 401),
        (token.clone(), 403),
        (format!("Host: other.invalid:{port}\r\n{token}"), 403),
        (format!("{host}\r\nHost: other.invalid\r\n{token}"), 403),
        (
            format!("{host}\r\nOrigin: http://other.invalid\r\n{token}"),
            403,
        ),
        (
            format!("{host}\r\nOrigin: http://127.0.0.1:1\r\n{token}"),
            403,
        ),
        (format!("{host}\r\nOrigin: null\r\n{token}"), 403),
    ] {
        let response = studio.send(&format!("POST /api HTTP/1.1\r\n{headers}"), STATUS);
        assert_eq!(response.status, status, "{headers}");
        assert_eq!(response.json()["files"].is_array(), status == 200);
    }
    let open = studio.send(&format!("POST /api/open HTTP/1.1\r\n{host}"), b"");
    assert_eq!(open.status, 401);
    let page = studio.send("GET / HTTP/1.1\r\nHost: other.invalid", b"");
    assert_eq!(page.status, 403);
    assert_ne!(studio.token, Studio::of(&[]).token);
}

#[test]
fn the_whole_page_is_inside_the_binary_and_nothing_else_is_served() {
    fn files(directory: &Path, prefix: &str) -> Vec<(String, Vec<u8>)> {
        let entries = fs::read_dir(directory).unwrap().map(Result::unwrap);
        let below = |entry: fs::DirEntry| {
            let name = format!("{prefix}/{}", entry.file_name().display());
            match entry.path().is_dir() {
                true => files(&entry.path(), &name),
                false => vec![(name, fs::read(entry.path()).unwrap())],
            }
        };
        entries.flat_map(below).collect()
    }
    let studio = Studio::of_sentry();
    let get = |path: &str| {
        let head = format!("GET {path} HTTP/1.1\r\nHost: 127.0.0.1:{}", studio.port);
        studio.send(&head, b"")
    };
    let page = files(&Path::new(env!("CARGO_MANIFEST_DIR")).join("page"), "");
    for (name, contents) in page.iter().filter(|it| !it.0.ends_with(".d.ts")) {
        assert!(get(name).body == *contents, "{name} is not in page.rs");
    }
    assert!(get("/").head.contains("default-src 'none'"));
    for path in ["/sentry.fsm", "/../sentry.fsm", "/api", "//main.js"] {
        assert_eq!(get(path).status, 404, "{path}");
    }
}

#[test]
fn no_file_is_reached_but_those_that_a_machine_requires() {
    let machine = r#"return { initialState = require("../tuning"), states = { A = {} } }"#;
    let studio = Studio::of(&[
        ("a.fsm", machine.as_bytes()),
        ("notes.txt", b"1"),
        ("../tuning.lua", br#"return "A""#),
        ("../secret.fsm", SENTRY.as_bytes()),
    ]);
    let source =
        |file: &str| json!({ "ask": "source", "machine": "a.fsm", "file": file, "line": 1 });
    assert_eq!(
        studio.ask(source("../tuning.lua"))["lines"][0][0]["text"],
        "return"
    );
    let absolute = studio.path("../secret.fsm").display().to_string();
    for file in ["notes.txt", "../secret.fsm", &absolute] {
        assert!(
            studio
                .refusal(source(file))
                .contains("no part of this machine")
        );
        let mut edit = json!({ "ask": "setNumber", "revision": "", "offset": 0, "number": "2" });
        (edit["machine"], edit["file"]) = ("a.fsm".into(), file.into());
        assert!(studio.refusal(edit).contains("no part of this machine"));
        let chart = json!({ "ask": "chart", "machine": file });
        assert!(studio.refusal(chart).contains("no machine"));
    }
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink(&absolute, studio.path("link.fsm")).unwrap();
        studio.save("later.fsm", SENTRY);
        let status = studio.ask(json!({ "ask": "status" }));
        let keys = Vec::from_iter(list(&status["files"]).map(|it| text(&it["key"])));
        assert_eq!(keys, ["a.fsm", "later.fsm"]);
    }
}

#[test]
fn a_bad_request_gets_an_error_and_harms_nothing() {
    let studio = Studio::of_sentry();
    studio.set(&simulator(), "health", 50);
    for body in ["", "{", "[]", r#"{ "ask": "dance" }"#, &"[".repeat(100_000)] {
        let response = studio.post("/api", body.as_bytes());
        assert!(text(&response.json()["error"]).contains("malformed"));
    }
    let large = studio.post("/api", &vec![b' '; (1 << 20) + 1]);
    assert_eq!(large.status, 413);
    assert_eq!(studio.send("NONSENSE", b"").status, 400);
    let file = studio.post("/api/open", b"return {}").json();
    assert!(text(&file["error"]).contains("not a recording"));

    for (input, reason) in [
        (
            json!({ "kind": "set", "param": "health", "value": 0.5 }),
            "a whole number",
        ),
        (
            json!({ "kind": "set", "param": "distance", "value": 1e99 }),
            "a number of 32",
        ),
        (
            json!({ "kind": "set", "param": "mood", "value": "Sad" }),
            "one of its values",
        ),
        (
            json!({ "kind": "set", "param": "speed", "value": 1 }),
            "no parameter",
        ),
        (json!({ "kind": "fire", "param": "seen" }), "no trigger"),
        (json!({ "kind": "force", "state": "Nowhere" }), "no state"),
    ] {
        let request = json!({ "ask": "give", "subject": simulator(), "input": input });
        assert!(studio.refusal(request).contains(reason), "{reason}");
    }
    let window = json!({ "end": u64::MAX, "span": u32::MAX, "columns": u64::MAX });
    let look = json!({ "ask": "look", "subject": simulator(), "at": u64::MAX, "window": window });
    assert_eq!(studio.ask(look)["frame"]["values"][1], 50);
}

#[test]
fn a_game_that_talks_nonsense_is_sent_away() {
    let studio = Studio::of_sentry();
    let message = |report: Report| {
        let mut bytes = GREETING.to_vec();
        wire::send(&mut bytes, &report).unwrap();
        bytes
    };
    let stranger = Listing {
        agent: AgentId(0),
        name: String::new(),
        machine: MachineId(9),
        leaves: vec![1],
    };
    for (bytes, reason) in [
        (b"\x89FSMLNK9".to_vec(), "another release"),
        ([&GREETING[..], &[255; 4]].concat(), "longer than 16 MiB"),
        ([&GREETING[..], &[1, 0, 0, 0, 99]].concat(), "malformed"),
        (message(Report::Listed(vec![stranger])), "does not fit"),
        (
            message(Report::Machine(MachineId(0), vec![7; 99])),
            "definition",
        ),
        (
            message(Report::Recorded(AgentId(0), vec![7; 99])),
            "not a recording",
        ),
    ] {
        let mut stream = studio.connect();
        stream.write_all(&bytes).unwrap();
        drop(stream.read_to_end(&mut Vec::new()));
        eventually(|| {
            let games = studio.ask(json!({ "ask": "status" }))["games"].take();
            games["count"] == 0
                && games["trouble"]
                    .as_str()
                    .is_some_and(|it| it.contains(reason))
        });
    }
}
