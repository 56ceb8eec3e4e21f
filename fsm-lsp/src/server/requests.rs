//! From a request to the feature that answers it.

use std::path::{Path, PathBuf};

use lsp_server::{ErrorCode, Request, RequestId, Response};
use serde_json::Value;

use super::worker::{Done, Job};
use super::{Server, refusal};
use crate::features::{View, completion, fixes, highlight, hover, navigate, outline, rename};
use crate::files::read;
use crate::protocol::{Params, path_of};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Method {
    Complete,
    Hover,
    Definition,
    References,
    SameName,
    Outline,
    Colours,
    Fixes,
    PrepareRename,
    Rename,
}

impl Method {
    fn named(name: &str) -> Option<Self> {
        Some(match name.strip_prefix("textDocument/")? {
            "completion" => Self::Complete,
            "hover" => Self::Hover,
            "definition" => Self::Definition,
            "references" => Self::References,
            "documentHighlight" => Self::SameName,
            "documentSymbol" => Self::Outline,
            "semanticTokens/full" => Self::Colours,
            "codeAction" => Self::Fixes,
            "prepareRename" => Self::PrepareRename,
            "rename" => Self::Rename,
            _ => return None,
        })
    }

    /// Whether any file at all may bear on the answer.
    fn is_global(self) -> bool {
        matches!(self, Self::References | Self::Rename)
    }
}

pub struct Waiting {
    id: RequestId,
    method: Method,
    params: Params,
    pub path: PathBuf,
}

impl Waiting {
    /// The file that must be settled first, or `None` for all.
    pub fn needs(&self) -> Option<&Path> {
        (!self.method.is_global()).then_some(&self.path)
    }
}

impl Server {
    pub(super) fn request(&mut self, Request { id, method, params }: Request) {
        if self.is_shut_down {
            return self.send(refusal(
                id,
                ErrorCode::InvalidRequest,
                "the server has shut down",
            ));
        }
        if method == "shutdown" {
            self.is_shut_down = true;
            self.worker.cancel();
            self.refuse_waiting(ErrorCode::ServerCancelled, |_| true);
            return self.send(Response::new_ok(id, ()));
        }
        let Some(method) = Method::named(&method) else {
            let message = format!("unknown method `{method}`");
            return self.send(refusal(id, ErrorCode::MethodNotFound, message));
        };
        let params: Params = match serde_json::from_value(params) {
            Ok(params) => params,
            Err(error) => {
                return self.send(refusal(id, ErrorCode::InvalidParams, error.to_string()));
            }
        };
        let Some(path) = path_of(&params.text_document.uri) else {
            return self.send(Response::new_ok(id, ()));
        };
        if method == Method::Complete {
            return self.send(Response::new_ok(id, self.complete(&path, &params)));
        }
        if method.is_global() {
            self.workspace.search_folders();
            self.workspace.reread();
            self.worker.cancel_check();
        }
        self.waiting.push(Waiting {
            id,
            method,
            params,
            path,
        });
    }

    /// This comes with each keystroke, and so waits for no check.
    fn complete(&self, path: &Path, params: &Params) -> Option<Value> {
        let (recalled, buffers) = (self.workspace.recall(path)?, &self.workspace.files.buffers);
        let text = read(buffers, path).ok()?;
        let cursor = text.offset(params.position?, self.client.encoding);
        completion::complete(&self.client, buffers, &recalled, &text, cursor)
    }

    pub(super) fn withdraw(&mut self, id: &Value) {
        if let Ok(id) = serde_json::from_value(id.clone()) {
            self.refuse_waiting(ErrorCode::RequestCanceled, |request| request.id == id);
            self.worker.cancel_if(Some(&id));
        }
    }

    pub(super) fn refuse_waiting(&mut self, code: ErrorCode, is_meant: impl Fn(&Waiting) -> bool) {
        for request in Vec::from_iter(self.waiting.extract_if(.., |it| is_meant(it))) {
            self.send(refusal(request.id, code, "cancelled"));
        }
    }

    pub(super) fn job_for(&self, request: Waiting) -> Job {
        let client = self.client.clone();
        let analyses = self.workspace.analyses().cloned().collect();
        let Waiting {
            id,
            method,
            params,
            path,
        } = request;
        let answer = move |id: RequestId, files: crate::files::Files| {
            let Ok(text) = read(&files.buffers, &path) else {
                return Done::Answered(Response::new_ok(id, ()), None);
            };
            let offset = |position| text.offset(position, client.encoding);
            let [start, end] = match params.range {
                Some(range) => [range.start, range.end].map(offset),
                None => [offset(params.position.unwrap_or_default()); 2],
            };
            let view = View {
                cursor: text.spot(start.min(end)..end.max(start)),
                client,
                files,
                analyses,
            };
            answer(id, method, &params, &view)
        };
        Job::Answer(id.clone(), Box::new(move |files| answer(id, files)))
    }
}

fn answer(id: RequestId, method: Method, params: &Params, view: &View) -> Done {
    let mut offer = None;
    let result = match method {
        _ if view.owners().next().is_none() => Ok(None),
        Method::Complete => Ok(None),
        Method::Hover => Ok(hover::hover(view)),
        Method::Definition => Ok(navigate::definition(view)),
        Method::References => {
            let wanted = params
                .context
                .as_ref()
                .and_then(|it| it.include_declaration);
            Ok(navigate::references(view, wanted.unwrap_or(true)))
        }
        Method::SameName => Ok(navigate::same_name(view)),
        Method::Outline => Ok(Some(outline::outline(view))),
        Method::Colours => Ok(Some(highlight::tokens(view))),
        Method::Fixes => Ok(Some(fixes::fixes(view))),
        Method::PrepareRename => rename::prepare(view),
        Method::Rename => {
            let renamed = rename::rename(view, params.new_name.as_deref().unwrap_or_default());
            renamed.map(|renamed| {
                let renamed = renamed?;
                offer = renamed.offer;
                Some(view.client.workspace_edit(&renamed.edits))
            })
        }
    };
    let response = match result {
        Ok(result) => Response::new_ok(id, result),
        Err(reason) => refusal(id, ErrorCode::RequestFailed, reason),
    };
    Done::Answered(response, offer)
}
