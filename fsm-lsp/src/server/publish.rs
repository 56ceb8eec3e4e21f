//! Keeps the editor's diagnostics up to date.

use std::collections::BTreeSet;

use serde_json::json;

use super::Server;
use crate::features::diagnostics;

impl Server {
    /// Covers each machine and test of which some file is open.
    pub(super) fn publish(&mut self) {
        let workspace = &self.workspace;
        let shown = workspace.analyses().map(|it| &**it);
        let shown = shown.filter(|it| it.own_texts().keys().any(|path| workspace.is_open(path)));
        let mut by_file = diagnostics::by_file(&self.client, shown);
        let paths = (by_file.keys().chain(self.published.keys())).chain(workspace.versions.keys());
        for path in BTreeSet::from_iter(paths.cloned()) {
            if workspace.awaits_check(&path) {
                continue;
            }
            let version = workspace.versions.get(&path).copied().flatten();
            let latest = (by_file.remove(&path).unwrap_or_default(), version);
            if self.published.get(&path) != Some(&latest) {
                let mut params = json!({ "uri": self.client.uri(&path), "diagnostics": latest.0 });
                if let Some(version) = version {
                    params["version"] = version.into();
                }
                self.notify("textDocument/publishDiagnostics", params);
                self.published.insert(path, latest);
            }
        }
    }
}
