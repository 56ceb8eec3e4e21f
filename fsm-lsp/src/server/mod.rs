//! The loop that talks to the editor. It never runs Lua for a file that may be broken, so nothing
//! that the user types can keep it from answering.

mod formerly;
mod publish;
mod requests;
mod worker;

use std::collections::HashMap;
use std::io::{self, ErrorKind};
use std::path::PathBuf;

use crossbeam_channel::{Sender, select};
use lsp_server::{Connection, ErrorCode, Message, Notification, Request, Response};
use serde_json::{Value, json};

use self::formerly::Dialogue;
use self::requests::Waiting;
use self::worker::{Done, Job, Worker};
use crate::features::highlight;
use crate::protocol::{Client, Params, path_of};
use crate::text::Encoding;
use crate::workspace::Workspace;

struct Server {
    sender: Sender<Message>,
    client: Client,
    workspace: Workspace,
    worker: Worker,
    /// Requests that need a check to end first.
    waiting: Vec<Waiting>,
    /// What the editor shows for each file, and for which version of it.
    published: HashMap<PathBuf, (Vec<Value>, Option<i64>)>,
    dialogue: Option<Dialogue>,
    requests_sent: i32,
    is_shut_down: bool,
}

/// Serves one editor, until it says to exit.
///
/// # Errors
///
/// If the editor breaks the protocol, or leaves without a `shutdown` request.
pub fn serve(connection: Connection) -> io::Result<()> {
    let refused = |error| io::Error::new(ErrorKind::InvalidInput, error);
    let (id, greeting) = connection.initialize_start().map_err(refused)?;
    let offered = greeting["capabilities"]["general"]["positionEncodings"].as_array();
    let encoding = (offered.into_iter().flatten())
        .find_map(|it| serde_json::from_value(it.clone()).ok())
        .unwrap_or(Encoding::Utf16);
    connection
        .initialize_finish(id, introduction(encoding))
        .map_err(refused)?;
    let mut server = Server {
        sender: connection.sender,
        client: Client {
            encoding,
            uris: HashMap::new(),
        },
        workspace: Workspace::default(),
        worker: Worker::start()?,
        waiting: Vec::new(),
        published: HashMap::new(),
        dialogue: None,
        requests_sent: 0,
        is_shut_down: false,
    };
    server.settle_in(&greeting);
    loop {
        select! {
            recv(connection.receiver) -> message => match message {
                Ok(Message::Request(request)) => server.request(request),
                Ok(Message::Response(response)) => server.hear_choice(&response),
                Ok(Message::Notification(it)) if it.method != "exit" => server.notification(it),
                _ if server.is_shut_down => return Ok(()),
                _ => return Err(io::Error::other("the editor left without a `shutdown` request")),
            },
            recv(server.worker.results) -> done => server.finish(done.map_err(io::Error::other)?),
        }
        // A burst of edits needs only one check.
        if connection.receiver.is_empty() && !server.is_shut_down {
            server.advance();
        }
    }
}

pub fn is_bad_greeting(error: &io::Error) -> bool {
    error.kind() == ErrorKind::InvalidInput
}

fn introduction(encoding: Encoding) -> Value {
    const WHOLE_TEXT: u8 = 1;
    json!({
        "serverInfo": { "name": "fsm", "version": env!("CARGO_PKG_VERSION") },
        "capabilities": {
            "positionEncoding": encoding,
            "textDocumentSync": { "openClose": true, "change": WHOLE_TEXT, "save": true },
            "completionProvider": { "triggerCharacters": ["\"", "'", "(", "."] },
            "hoverProvider": true,
            "definitionProvider": true,
            "referencesProvider": true,
            "documentHighlightProvider": true,
            "documentSymbolProvider": { "label": "States" },
            "codeActionProvider": { "codeActionKinds": ["quickfix"] },
            "renameProvider": { "prepareProvider": true },
            "semanticTokensProvider": {
                "legend": { "tokenTypes": highlight::LEGEND, "tokenModifiers": [] },
                "full": true,
            },
            "workspace": { "workspaceFolders": { "supported": true, "changeNotifications": true } },
        },
    })
}

impl Server {
    fn settle_in(&mut self, greeting: &Value) {
        match &greeting["workspaceFolders"] {
            Value::Null => self.add_folders(&json!([{ "uri": greeting["rootUri"] }])),
            folders => self.add_folders(folders),
        }
        if greeting["capabilities"]["workspace"]["didChangeWatchedFiles"]["dynamicRegistration"]
            == true
        {
            let watch = json!({
                "id": "files",
                "method": "workspace/didChangeWatchedFiles",
                "registerOptions": { "watchers": [{ "globPattern": "**/*.{fsm,lua}" }] },
            });
            self.ask(
                "client/registerCapability",
                json!({ "registrations": [watch] }),
            );
        }
    }

    fn add_folders(&mut self, folders: &Value) {
        for (uri, path) in paths(folders) {
            self.client.uris.insert(path.clone(), uri.to_owned());
            self.workspace.folders.push(path);
        }
        self.workspace.search_folders();
    }

    fn notification(&mut self, Notification { method, params }: Notification) {
        match method.as_str() {
            "$/cancelRequest" => return self.withdraw(&params["id"]),
            "workspace/didChangeWatchedFiles" => {
                paths(&params["changes"]).for_each(|(_, path)| self.workspace.consider(&path));
                self.workspace.reread();
            }
            "workspace/didChangeWorkspaceFolders" => {
                for (_, path) in paths(&params["event"]["removed"]) {
                    self.workspace.folders.retain(|folder| *folder != path);
                }
                self.add_folders(&params["event"]["added"]);
            }
            _ => match serde_json::from_value(params) {
                Ok(params) => self.document_changed(&method, params),
                Err(_) => return,
            },
        }
        // It may have read what has just changed.
        self.worker.cancel_check();
    }

    fn document_changed(&mut self, method: &str, mut params: Params) {
        let document = params.text_document;
        let Some(path) = path_of(&document.uri) else {
            return;
        };
        match (method, document.text, params.content_changes.pop()) {
            ("textDocument/didOpen", Some(text), _) => {
                self.workspace.open(&path, &text, document.version);
                self.published.remove(&path);
                self.client.uris.insert(path, document.uri);
            }
            ("textDocument/didChange", _, Some(change)) => {
                self.workspace.edit(&path, &change.text, document.version);
                self.worker.cancel();
                self.refuse_waiting(ErrorCode::ContentModified, |request| request.path == path);
            }
            ("textDocument/didClose", ..) => self.workspace.close(&path),
            ("textDocument/didSave", ..) => self.workspace.reread(),
            _ => {}
        }
    }

    fn finish(&mut self, done: Done) {
        match self.worker.accept(done) {
            Done::Checked(analysis) => self.workspace.store(analysis),
            Done::Answered(response, offer) => {
                self.send(response);
                self.dialogue = offer.map(Dialogue::new).or(self.dialogue.take());
            }
            Done::Cancelled => {}
        }
    }

    /// Tells the editor what is new, and gives the worker its next job.
    fn advance(&mut self) {
        self.publish();
        self.continue_dialogue();
        let is_ready = |request: &Waiting| self.workspace.is_settled(request.needs());
        let ready = self.waiting.iter().position(is_ready);
        if self.worker.is_busy() {
            if ready.is_some() {
                self.worker.cancel_check();
            }
            return;
        }
        let job = match ready {
            Some(request) => {
                let request = self.waiting.remove(request);
                self.job_for(request)
            }
            None => {
                let renamed = self.dialogue.as_ref().map(|it| Some(it.machine()));
                let wanted = Vec::from_iter(self.waiting.iter().map(Waiting::needs).chain(renamed));
                match self.workspace.most_urgent(&wanted) {
                    Some(root) => Job::Check(root.clone()),
                    None => return,
                }
            }
        };
        self.worker.give(job, self.workspace.files.clone());
    }

    fn send(&self, message: impl Into<Message>) {
        // If the editor has gone, the loop is about to hear of it.
        drop(self.sender.send(message.into()));
    }

    fn notify(&self, method: &str, params: Value) {
        self.send(Notification::new(method.to_owned(), params));
    }

    fn ask(&mut self, method: &str, params: Value) -> lsp_server::RequestId {
        self.requests_sent += 1;
        self.send(Request::new(
            self.requests_sent.into(),
            method.to_owned(),
            params,
        ));
        self.requests_sent.into()
    }
}

fn refusal(id: lsp_server::RequestId, code: ErrorCode, message: impl Into<String>) -> Response {
    Response::new_err(id, code as i32, message.into())
}

/// The `uri` of each object in a list, with its path.
fn paths(list: &Value) -> impl Iterator<Item = (&str, PathBuf)> {
    let uris = list.as_array().into_iter().flatten();
    uris.filter_map(|it| it["uri"].as_str())
        .filter_map(|uri| Some((uri, path_of(uri)?)))
}
