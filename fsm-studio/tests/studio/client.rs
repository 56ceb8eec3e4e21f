//! A studio on a scratch project, and the page's side of it.

use std::io::{Read, Write};
use std::net::TcpStream;
use std::path::PathBuf;
use std::time::{Duration, Instant};
use std::{fs, thread};

use fsm_studio::Server;
use serde_json::{Value, json};
use tempfile::TempDir;

pub const SENTRY: &str = include_str!("../machines/sentry.fsm");

pub struct Studio {
    scratch: TempDir,
    pub port: u16,
    pub token: String,
}

pub struct Response {
    pub status: u16,
    pub head: String,
    pub body: Vec<u8>,
}

impl Response {
    pub fn json(&self) -> Value {
        serde_json::from_slice(&self.body).unwrap()
    }
}

impl Studio {
    pub fn of_sentry() -> Self {
        Self::of(&[("sentry.fsm", SENTRY.as_bytes())])
    }

    /// The project is a directory in the scratch one, so a name can start with `../`.
    pub fn of(files: &[(&str, &[u8])]) -> Self {
        let scratch = TempDir::new().unwrap();
        let project = scratch.path().join("project");
        fs::create_dir(&project).unwrap();
        for (name, contents) in files {
            fs::write(project.join(name), contents).unwrap();
        }
        let server = Server::bind(&project, 0).unwrap();
        let token = server.address().split_once("#token=").unwrap().1.to_owned();
        let port = server.port();
        thread::spawn(|| server.run());
        Self {
            scratch,
            port,
            token,
        }
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.scratch.path().join("project").join(name)
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// Saves a file all at once, and waits until the studio has seen it.
    pub fn save(&self, name: &str, text: &str) {
        let revision = || self.ask(json!({ "ask": "status" }))["revision"].clone();
        let before = revision();
        fs::write(self.path("../draft"), text).unwrap();
        fs::rename(self.path("../draft"), self.path(name)).unwrap();
        eventually(|| revision() != before);
    }

    pub fn connect(&self) -> TcpStream {
        TcpStream::connect(("127.0.0.1", self.port)).unwrap()
    }

    /// `head` is the request's first line and headers.
    pub fn send(&self, head: &str, body: &[u8]) -> Response {
        let (mut stream, length) = (self.connect(), body.len());
        let head = format!("{head}\r\nConnection: close\r\nContent-Length: {length}\r\n\r\n");
        // A refusal can come, and the connection end, before all is sent.
        drop(stream.write_all(&[head.as_bytes(), body].concat()));
        let mut answer = Vec::new();
        drop(stream.read_to_end(&mut answer));
        let split = answer.windows(4).position(|it| it == b"\r\n\r\n").unwrap();
        let head = String::from_utf8(answer[..split].to_vec()).unwrap();
        Response {
            status: head[9..12].parse().unwrap(),
            body: answer[split + 4..].to_vec(),
            head,
        }
    }

    pub fn post(&self, path: &str, body: &[u8]) -> Response {
        let Self { port, token, .. } = self;
        let head = format!("POST {path} HTTP/1.1\r\nHost: 127.0.0.1:{port}");
        self.send(&format!("{head}\r\nAuthorization: Bearer {token}"), body)
    }

    #[track_caller]
    pub fn ask(&self, request: Value) -> Value {
        let response = self.post("/api", request.to_string().as_bytes());
        assert_eq!(response.status, 200, "{request}: {}", response.json());
        response.json()
    }

    /// The reason for which `request` is refused.
    #[track_caller]
    pub fn refusal(&self, request: Value) -> String {
        let response = self.post("/api", request.to_string().as_bytes());
        assert_eq!(response.status, 400, "{request}: {}", response.json());
        response.json()["error"].as_str().unwrap().to_owned()
    }

    pub fn chart(&self, machine: &str) -> Value {
        self.ask(json!({ "ask": "chart", "machine": machine }))
    }

    pub fn look(&self, subject: &Value, at: Option<u64>) -> Value {
        let window = json!({ "columns": 1000 });
        self.ask(json!({ "ask": "look", "subject": subject, "at": at, "window": window }))
    }

    pub fn give(&self, subject: &Value, input: Value) {
        self.ask(json!({ "ask": "give", "subject": subject, "input": input }));
    }

    pub fn set(&self, subject: &Value, param: &str, value: impl Into<Value>) {
        let input = json!({ "kind": "set", "param": param, "value": value.into() });
        self.give(subject, input);
    }

    /// The innermost entered states of a frame, with `~` before those that are paused.
    pub fn leaves(&self, frame: &Value) -> String {
        let chart = self.chart(frame["machine"].as_str().unwrap());
        let leaves = list(&frame["states"]).filter_map(|entered| {
            let state = &chart["machine"]["states"][entered["state"].as_u64().unwrap() as usize];
            let mark = if entered["isPaused"] == true { "~" } else { "" };
            (state["hasChildren"] == false).then(|| format!("{mark}{}", text(&state["name"])))
        });
        Vec::from_iter(leaves).join(" ")
    }

    pub fn put_breakpoint(&self, machine: &str, agent: Option<&str>, on: Value) {
        let breakpoint = json!({ "machine": machine, "agent": agent, "on": on, "isEnabled": true });
        self.ask(json!({ "ask": "putBreakpoint", "breakpoint": breakpoint }));
    }
}

pub fn simulator() -> Value {
    json!({ "kind": "simulator", "machine": "sentry.fsm" })
}

/// Updates the sentry's simulator, and gives the id of any breakpoint that stopped it.
pub fn advance(studio: &Studio, count: u32) -> Value {
    studio.ask(json!({ "ask": "advance", "machine": "sentry.fsm", "count": count }))["hit"].take()
}

#[track_caller]
pub fn list(value: &Value) -> impl Iterator<Item = &Value> {
    value.as_array().unwrap().iter()
}

#[track_caller]
pub fn text(value: &Value) -> &str {
    value.as_str().unwrap()
}

/// Waits for something that another thread is to do. The limit is only there to end a hang.
#[track_caller]
pub fn eventually(mut has_happened: impl FnMut() -> bool) {
    let start = Instant::now();
    while !has_happened() {
        assert!(start.elapsed().as_secs() < 120, "it never happened");
        thread::sleep(Duration::from_millis(25));
    }
}
