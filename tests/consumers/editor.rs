//! Generated items, as a real rust-analyzer shows them to an editor.

use std::io::{BufRead, BufReader, Read, Write};
use std::path::Path;
use std::process::{Child, ChildStdout, Command, Stdio};

use serde_json::{Value, json};

use crate::game::{Game, in_directory};

const FILE: &str = "src/main.rs";

#[test]
#[ignore = "runs rust-analyzer"]
fn setters_are_completed_through_both_macros() {
    let game = Game::new("analysed")
        .with_guard()
        .depending_on("fsm-macros")
        .with(
            "src/inline.rs",
            include_str!("../conformance/inline/guard.rs"),
        )
        .with(
            FILE,
            "mod inline;
            fsm_runtime::include_fsm!(guard);
            fn main() {
                let mut from_lua = guard::Machine::new();
                from_lua.set_health(1.0);
                let mut from_rust = inline::guard::Machine::new();
                from_rust.set_health(1.0);
            }",
        );
    game.cargo("check").succeeds();

    let mut editor = Editor::open(&game);
    for typed in ["from_lua.set_", "from_rust.set_"] {
        let offered = editor.completions_after(typed);
        let is_setter = |label: &String| label.starts_with("set_can_see_player");
        assert!(offered.iter().any(is_setter), "{typed}: {offered:?}");
    }
    assert_eq!(editor.diagnostics(), json!([]));
}

/// A client of the language server protocol, with one file open.
pub struct Editor {
    server: Child,
    replies: BufReader<ChildStdout>,
    document: Value,
    text: String,
    requests: usize,
}

impl Editor {
    /// Returns once the server has run the build scripts and loaded the macros.
    pub fn open(game: &Game) -> Self {
        let mut server = in_directory(Command::new("rust-analyzer"), &game.directory)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .expect("run `rustup component add rust-analyzer rust-src`");
        let uri = file_uri(&game.directory.join(FILE));
        let mut editor = Self {
            replies: BufReader::new(server.stdout.take().unwrap()),
            server,
            document: json!({ "uri": uri }),
            text: game.read(FILE),
            requests: 0,
        };
        let setup = json!({
            "capabilities": { "experimental": { "serverStatusNotification": true } },
            "initializationOptions": { "checkOnSave": false, "cachePriming": { "enable": false } },
        });
        editor.request("initialize", &setup);
        editor.send(json!({ "method": "initialized", "params": {} }));
        let status = editor.wait_for(|message| message["params"]["quiescent"] == true);
        assert_eq!(status["params"]["health"], "ok", "{status}");
        editor
    }

    pub fn completions_after(&mut self, typed: &str) -> Vec<String> {
        let mut lines = self.text.lines().enumerate();
        let position = lines.find_map(|(line, text)| {
            Some(json!({ "line": line, "character": text.find(typed)? + typed.len() }))
        });
        let place = json!({ "textDocument": self.document, "position": position.unwrap() });
        let list = self.request("textDocument/completion", &place);
        let items = list["items"].as_array().into_iter().flatten();
        items
            .map(|item| item["label"].as_str().unwrap().to_owned())
            .collect()
    }

    fn diagnostics(&mut self) -> Value {
        let file = json!({ "textDocument": self.document });
        self.request("textDocument/diagnostic", &file)["items"].take()
    }

    fn request(&mut self, method: &str, params: &Value) -> Value {
        /// The server has loaded something meanwhile, and wants to be asked again.
        const OUTDATED: [i64; 2] = [-32801, -32802];
        loop {
            self.requests += 1;
            let id = self.requests;
            self.send(json!({ "id": id, "method": method, "params": params }));
            let mut reply = self.wait_for(|it| it["id"] == id && it["method"].is_null());
            match reply["error"]["code"].as_i64() {
                None => return reply["result"].take(),
                Some(code) => assert!(OUTDATED.contains(&code), "{reply}"),
            }
        }
    }

    fn send(&mut self, mut message: Value) {
        message["jsonrpc"] = json!("2.0");
        let (input, body) = (self.server.stdin.as_mut().unwrap(), message.to_string());
        write!(input, "Content-Length: {}\r\n\r\n{body}", body.len()).unwrap();
    }

    fn wait_for(&mut self, is_wanted: impl Fn(&Value) -> bool) -> Value {
        loop {
            let lines = (&mut self.replies).lines().map(Result::unwrap);
            let headers: Vec<_> = lines.take_while(|line| !line.is_empty()).collect();
            let length = (headers.iter())
                .find_map(|line| line.strip_prefix("Content-Length: ")?.parse().ok())
                .expect("rust-analyzer has stopped");
            let message = serde_json::from_reader((&mut self.replies).take(length)).unwrap();
            if is_wanted(&message) {
                return message;
            }
        }
    }
}

impl Drop for Editor {
    fn drop(&mut self) {
        drop(self.server.kill());
        drop(self.server.wait());
    }
}

fn file_uri(path: &Path) -> String {
    let escape = |&byte: &u8| match byte {
        b'/' | b'\\' => "/".to_owned(),
        _ => format!("%{byte:02X}"),
    };
    let bytes = path.as_os_str().as_encoded_bytes();
    let path: String = bytes.iter().map(escape).collect();
    format!("file:///{}", path.trim_start_matches('/'))
}
