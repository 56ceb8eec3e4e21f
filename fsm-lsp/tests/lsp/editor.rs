//! A small editor, with a folder and a server of its own.

use std::collections::{BTreeMap, VecDeque};
use std::path::{Path, PathBuf};
use std::thread::{self, JoinHandle};
use std::time::Duration;
use std::{fs, io};

use lsp_server::{Connection, Message, Notification, Request, RequestId, Response, ResponseError};
use percent_encoding::{NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};
use serde_json::{Value, json};
use tempfile::TempDir;

pub struct Editor {
    folder: TempDir,
    connection: Connection,
    server: JoinHandle<io::Result<()>>,
    pub capabilities: Value,
    /// The text and version of each open file.
    buffers: BTreeMap<String, (String, i64)>,
    /// What has come, and no test has asked for yet.
    pub inbox: VecDeque<Message>,
    sent: i32,
}

impl Editor {
    /// Saves `files`, and opens the first.
    pub fn with(files: &[(&str, &str)]) -> Self {
        let mut editor = Self::start(files, json!({}));
        editor.open(files[0].0);
        editor
    }

    pub fn start(files: &[(&str, &str)], capabilities: Value) -> Self {
        let (connection, theirs) = Connection::memory();
        let mut editor = Self {
            // An editor escapes these characters in a URI.
            folder: TempDir::with_prefix("my gäme #").unwrap(),
            connection,
            server: thread::spawn(|| fsm_lsp::serve(theirs)),
            capabilities: Value::Null,
            buffers: BTreeMap::new(),
            inbox: VecDeque::new(),
            sent: 0,
        };
        files
            .iter()
            .for_each(|(name, text)| editor.save(name, text));
        let greeting = json!({ "rootUri": editor.uri(""), "capabilities": capabilities });
        editor.capabilities =
            editor.request("initialize", greeting).unwrap()["capabilities"].take();
        editor.notify("initialized", json!({}));
        editor
    }

    pub fn exit(self) -> io::Result<()> {
        self.notify("exit", Value::Null);
        self.server.join().unwrap()
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn uri(&self, name: &str) -> String {
        let path = self.path(name).to_str().unwrap().replace('\\', "/");
        let path = utf8_percent_encode(path.trim_start_matches('/'), NON_ALPHANUMERIC);
        format!("file:///{path}")
            .replace("%2F", "/")
            .replace("%2E", ".")
    }

    fn name(&self, uri: &str) -> String {
        let name = uri.strip_prefix(&self.uri("")).expect(uri);
        percent_decode_str(name).decode_utf8().unwrap().into_owned()
    }

    /// Writes to the disk, and tells nobody.
    pub fn save(&self, name: &str, text: &str) {
        fs::create_dir_all(self.path(name).parent().unwrap_or(Path::new(""))).unwrap();
        fs::write(self.path(name), text).unwrap();
    }

    pub fn text(&self, name: &str) -> String {
        match self.buffers.get(name) {
            Some((text, _)) => text.clone(),
            None => fs::read_to_string(self.path(name)).unwrap(),
        }
    }

    pub fn open(&mut self, name: &str) {
        self.write(name, &self.text(name));
    }

    /// Changes a buffer, without saving it.
    pub fn write(&mut self, name: &str, text: &str) {
        let version = self.buffers.get(name).map_or(1, |it| it.1 + 1);
        self.buffers
            .insert(name.to_owned(), (text.to_owned(), version));
        let mut params = json!({ "textDocument": { "uri": self.uri(name), "version": version } });
        if version == 1 {
            params["textDocument"]["text"] = text.into();
            self.notify("textDocument/didOpen", params);
        } else {
            params["contentChanges"] = json!([{ "text": text }]);
            self.notify("textDocument/didChange", params);
        }
    }

    #[track_caller]
    pub fn replace(&mut self, name: &str, old: &str, new: &str) {
        assert!(self.text(name).contains(old), "no {old}");
        self.write(name, &self.text(name).replacen(old, new, 1));
    }

    pub fn close(&mut self, name: &str) {
        self.buffers.remove(name);
        self.notify(
            "textDocument/didClose",
            json!({ "textDocument": { "uri": self.uri(name) } }),
        );
    }

    pub fn notify(&self, method: &str, params: Value) {
        self.send(Notification::new(method.to_owned(), params));
    }

    pub fn send(&self, message: impl Into<Message>) {
        self.connection.sender.send(message.into()).unwrap();
    }

    pub fn begin(&mut self, method: &str, params: Value) -> RequestId {
        self.sent += 1;
        self.send(Request::new(self.sent.into(), method.to_owned(), params));
        self.sent.into()
    }

    pub fn response(&mut self, id: &RequestId) -> Result<Value, ResponseError> {
        self.wait(|message| match message {
            Message::Response(it) if it.id == *id => Some(it.response_result.clone()),
            _ => None,
        })
    }

    pub fn request(&mut self, method: &str, params: Value) -> Result<Value, ResponseError> {
        let id = self.begin(method, params);
        self.response(&id)
    }

    /// Takes the first message of which `pick` makes something.
    pub fn wait<T>(&mut self, pick: impl Fn(&Message) -> Option<T>) -> T {
        loop {
            let mut waiting = self.inbox.iter().enumerate();
            if let Some((number, picked)) = waiting.find_map(|(n, it)| Some((n, pick(it)?))) {
                self.inbox.remove(number);
                return picked;
            }
            // Only so that a broken server fails its test.
            let next = self
                .connection
                .receiver
                .recv_timeout(Duration::from_secs(240));
            self.inbox.push_back(next.expect("the server is silent"));
        }
    }

    /// The parameters of the server's next request of this kind, which gets `result`.
    pub fn answer(&mut self, method: &str, result: Value) -> Value {
        let request = self.wait(|message| match message {
            Message::Request(it) if it.method == method => Some(it.clone()),
            _ => None,
        });
        self.send(Response::new_ok(request.id, result));
        request.params
    }

    /// The next diagnostics for the present version of a file.
    pub fn diagnostics(&mut self, name: &str) -> Vec<Value> {
        let (uri, version) = (self.uri(name), json!(self.buffers.get(name).map(|it| it.1)));
        self.wait(|message| match message {
            Message::Notification(it)
                if it.params["uri"] == uri && it.params["version"] == version =>
            {
                it.params["diagnostics"].as_array().cloned()
            }
            _ => None,
        })
    }

    /// Each as what it underlines and the first line of its message.
    pub fn problems(&mut self, name: &str) -> Vec<String> {
        let describe = |editor: &Self, it: &Value| {
            let message = it["message"].as_str().unwrap().lines().next().unwrap();
            format!("{} <- {message}", editor.covered(name, &it["range"]))
        };
        let diagnostics = self.diagnostics(name);
        diagnostics.iter().map(|it| describe(self, it)).collect()
    }

    /// The parameters for a cursor at the `|` of `marked`, which is part of the file.
    #[track_caller]
    pub fn cursor(&self, name: &str, marked: &str) -> Value {
        let found = self.text(name).find(&marked.replacen('|', "", 1));
        self.cursor_at(name, found.expect(marked) + marked.find('|').unwrap())
    }

    pub fn cursor_at(&self, name: &str, offset: usize) -> Value {
        let before = &self.text(name)[..offset];
        let line = before.rsplit('\n').next().unwrap();
        let position =
            json!({ "line": before.matches('\n').count(), "character": self.width(line) });
        json!({
            "textDocument": { "uri": self.uri(name) },
            "position": position,
            "range": { "start": position, "end": position },
        })
    }

    #[track_caller]
    pub fn ask(&mut self, method: &str, name: &str, marked: &str) -> Value {
        self.request(&format!("textDocument/{method}"), self.cursor(name, marked))
            .unwrap()
    }

    fn width(&self, text: &str) -> usize {
        match self.capabilities["positionEncoding"].as_str().unwrap() {
            "utf-8" => text.len(),
            "utf-16" => text.encode_utf16().count(),
            _ => text.chars().count(),
        }
    }

    fn bytes(&self, text: &str, range: &Value) -> std::ops::Range<usize> {
        let offset = |position: &Value| {
            let [line, column] =
                ["line", "character"].map(|it| position[it].as_u64().unwrap() as usize);
            let start: usize = text.split_inclusive('\n').take(line).map(str::len).sum();
            let mut ends = (start..=text.len()).filter(|&it| text.is_char_boundary(it));
            ends.find(|&end| self.width(&text[start..end]) == column)
                .unwrap()
        };
        offset(&range["start"])..offset(&range["end"])
    }

    pub fn covered(&self, name: &str, range: &Value) -> String {
        let text = self.text(name);
        text[self.bytes(&text, range)].to_owned()
    }

    /// Each as in `guard.fsm:12 Chase`.
    pub fn places(&self, locations: &Value) -> Vec<String> {
        let describe = |it: &Value| {
            let name = self.name(it["uri"].as_str().unwrap());
            let line = it["range"]["start"]["line"].as_u64().unwrap() + 1;
            format!("{name}:{line} {}", self.covered(&name, &it["range"]))
        };
        list(locations).iter().map(describe).collect()
    }

    pub fn edited(&self, name: &str, edits: &[Value]) -> String {
        let mut text = self.text(name);
        let mut edits =
            Vec::from_iter(edits.iter().map(|it| (self.bytes(&text, &it["range"]), it)));
        edits.sort_by_key(|(range, _)| range.start);
        assert!(
            edits.is_sorted_by(|a, b| a.0.end <= b.0.start),
            "edits overlap"
        );
        for (range, edit) in edits.into_iter().rev() {
            text.replace_range(range, edit["newText"].as_str().unwrap());
        }
        text
    }

    /// Gives the files that it has changed.
    pub fn apply(&mut self, edit: &Value) -> Vec<String> {
        let changes = edit["changes"].as_object().expect("an edit").iter();
        let apply = |(uri, edits): (&String, &Value)| {
            let name = self.name(uri);
            self.write(&name, &self.edited(&name, list(edits)));
            name
        };
        changes.map(apply).collect()
    }

    /// Gives the files that it has changed, or the reason why not.
    pub fn rename_at(&mut self, mut cursor: Value, new: &str) -> Result<Vec<String>, String> {
        cursor["newName"] = new.into();
        let edit = self
            .request("textDocument/rename", cursor)
            .map_err(|it| it.message)?;
        Ok(self.apply(&edit))
    }

    #[track_caller]
    pub fn rename(&mut self, name: &str, marked: &str, new: &str) -> Result<Vec<String>, String> {
        self.rename_at(self.cursor(name, marked), new)
    }
}

/// `null` is empty.
pub fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

/// The text under `key` in each object of a list.
pub fn each<'a>(value: &'a Value, key: &str) -> Vec<&'a str> {
    Vec::from_iter(list(value).iter().map(|it| it[key].as_str().unwrap()))
}
