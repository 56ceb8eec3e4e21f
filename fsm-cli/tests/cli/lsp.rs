//! `fsm lsp` as a process. `fsm-lsp` has the tests of what it answers.

use std::io::BufReader;
use std::process::{Child, ChildStdout, Stdio};

use lsp_server::{Message, Notification, Request};
use serde_json::{Value, json};

use crate::project::{BROKEN, Project, Run, command};

const URI: &str = "file:///unsaved/a.fsm";

struct Server {
    process: Child,
    output: BufReader<ChildStdout>,
    version: i32,
}

impl Server {
    fn start(project: &Project) -> Self {
        let mut command = command(&project.path(""), "lsp --stdio");
        command
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::null());
        let mut process = command.spawn().unwrap();
        let mut server = Self {
            output: BufReader::new(process.stdout.take().unwrap()),
            process,
            version: 0,
        };
        server.request("initialize", json!({}));
        server.notify("initialized", json!({}));
        server.notify(
            "textDocument/didOpen",
            json!({ "textDocument": { "uri": URI, "text": "" } }),
        );
        server
    }

    fn send(&mut self, message: impl Into<Message>) {
        message
            .into()
            .write(self.process.stdin.as_mut().unwrap())
            .unwrap();
    }

    fn notify(&mut self, method: &str, params: Value) {
        self.send(Notification::new(method.to_owned(), params));
    }

    fn receive(&mut self) -> Message {
        Message::read(&mut self.output).unwrap().unwrap()
    }

    fn request(&mut self, method: &str, params: Value) {
        self.send(Request::new(0.into(), method.to_owned(), params));
        while !matches!(self.receive(), Message::Response(_)) {}
    }

    fn write(&mut self, text: &str) {
        self.version += 1;
        let document = json!({ "uri": URI, "version": self.version });
        let params = json!({ "textDocument": document, "contentChanges": [{ "text": text }] });
        self.notify("textDocument/didChange", params);
    }

    fn first_problem(&mut self) -> String {
        loop {
            if let Message::Notification(it) = self.receive()
                && it.params["version"] == self.version
            {
                return it.params["diagnostics"][0]["message"]
                    .as_str()
                    .unwrap()
                    .to_owned();
            }
        }
    }

    fn exit(mut self) {
        self.request("shutdown", Value::Null);
        self.notify("exit", Value::Null);
        assert!(self.process.wait().unwrap().success());
    }
}

#[test]
fn it_serves_on_its_streams_and_print_does_not_disturb_them() {
    let project = Project::new();
    let mut server = Server::start(&project);
    server.write(&format!("print('Content-Length: 1')\n{BROKEN}"));
    assert!(
        server
            .first_problem()
            .starts_with("unknown initial state `Idel`")
    );
    server.exit();
}

#[test]
fn it_ends_with_its_input() {
    let errors = Run::of(command(&Project::new().path(""), "lsp")).errors();
    assert!(errors.starts_with("error: "), "{errors}");
}

#[test]
#[cfg(target_os = "linux")]
fn endless_loops_and_searches_do_not_pile_up_threads() {
    let project = Project::new();
    let mut server = Server::start(&project);
    let lua_threads = |server: &Server| {
        let tasks = std::fs::read_dir(format!("/proc/{}/task", server.process.id())).unwrap();
        let names = tasks.flat_map(|it| std::fs::read_to_string(it?.path().join("comm")));
        names.filter(|name| name.trim() == "fsm-lua").count()
    };
    for _ in 0..50 {
        server.write(&format!("while {} do pcall(error) end", server.version));
        let cursor =
            json!({ "textDocument": { "uri": URI }, "position": { "line": 0, "character": 0 } });
        server.request("textDocument/completion", cursor);
    }
    server.write(BROKEN);
    server.first_problem();
    assert_eq!(lua_threads(&server), 0);

    // Nothing can interrupt this, so its thread is left behind. The third is not started.
    let search = "return ('a'):rep(300):find('.-.-.-.-.-.-b')";
    for stranded in 0.. {
        let left = lua_threads(&server);
        if left == 2 {
            break;
        }
        assert!(stranded < 100, "no search was left behind");
        server.write(search);
        while lua_threads(&server) == left {
            std::thread::sleep(std::time::Duration::from_millis(50));
        }
        server.write(BROKEN);
        server.first_problem();
    }
    server.write(search);
    assert!(
        server
            .first_problem()
            .contains("earlier searches have not ended")
    );
    assert_eq!(lua_threads(&server), 2);
    server.exit();
}
