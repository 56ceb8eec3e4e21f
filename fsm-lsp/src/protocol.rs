//! The few parts of the protocol's messages that the server reads, and how it writes places.

use std::collections::{BTreeMap, HashMap};
use std::path::{MAIN_SEPARATOR, Path, PathBuf};

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::edit::Edit;
use crate::files::identify;
use crate::text::{Encoding, Position, Spot};

/// The parameters of any request or notification about one file.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Params {
    pub text_document: Document,
    pub position: Option<Position>,
    pub range: Option<Selection>,
    pub new_name: Option<String>,
    #[serde(default)]
    pub content_changes: Vec<Change>,
    pub context: Option<Context>,
}

#[derive(Deserialize)]
pub struct Document {
    pub uri: String,
    pub version: Option<i64>,
    pub text: Option<String>,
}

#[derive(Clone, Copy, Deserialize)]
pub struct Selection {
    pub start: Position,
    pub end: Position,
}

/// The whole of a file's new text.
#[derive(Deserialize)]
pub struct Change {
    pub text: String,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Context {
    pub include_declaration: Option<bool>,
}

/// How the editor wants places written.
#[derive(Clone)]
pub struct Client {
    pub encoding: Encoding,
    /// Its own names for its folders and open files, which may go through symbolic links.
    pub uris: HashMap<PathBuf, String>,
}

impl Client {
    pub fn uri(&self, path: &Path) -> String {
        const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC
            .remove(b'/')
            .remove(b'.')
            .remove(b'-')
            .remove(b'_');
        let encoded = |path: &str| {
            utf8_percent_encode(&path.replace(MAIN_SEPARATOR, "/"), ESCAPED).to_string()
        };
        let known = |outer: &Path| {
            let uri = self.uris.get(outer)?.trim_end_matches('/');
            Some(match &*path.strip_prefix(outer).ok()?.to_string_lossy() {
                "" => uri.to_owned(),
                rest => format!("{uri}/{}", encoded(rest)),
            })
        };
        path.ancestors().find_map(known).unwrap_or_else(|| {
            let whole = path.to_string_lossy();
            match whole.strip_prefix(r"\\?\UNC\") {
                Some(share) => format!("file://{}", encoded(share)),
                None => {
                    let whole = encoded(whole.trim_start_matches(r"\\?\"));
                    format!("file:///{}", whole.trim_start_matches('/'))
                }
            }
        })
    }

    pub fn range(&self, spot: &Spot) -> Value {
        let position = |offset| spot.text.position(offset, self.encoding);
        json!({ "start": position(spot.range.start), "end": position(spot.range.end) })
    }

    pub fn location(&self, spot: &Spot) -> Value {
        json!({ "uri": self.uri(&spot.text.path), "range": self.range(spot) })
    }

    pub fn text_edit(&self, Edit { spot, new }: &Edit) -> Value {
        json!({ "range": self.range(spot), "newText": new.replace('\n', spot.text.newline) })
    }

    pub fn workspace_edit(&self, edits: &[Edit]) -> Value {
        let mut changes: BTreeMap<String, Vec<Value>> = BTreeMap::new();
        for edit in edits {
            let uri = self.uri(&edit.spot.text.path);
            changes.entry(uri).or_default().push(self.text_edit(edit));
        }
        json!({ "changes": changes })
    }
}

/// `None` for what is not a file, such as a buffer without a name.
pub fn path_of(uri: &str) -> Option<PathBuf> {
    let rest = percent_decode_str(uri.strip_prefix("file://")?).decode_utf8_lossy();
    let path = match rest.strip_prefix('/') {
        Some(drive) if cfg!(windows) => drive.to_owned(),
        Some(_) => rest.into_owned(),
        None => format!("//{rest}"),
    };
    Some(identify(Path::new(&path)))
}
