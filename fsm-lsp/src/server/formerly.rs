//! After a rename, asks whether to add `formerly`.

use std::path::Path;

use lsp_server::{RequestId, Response};
use serde_json::json;

use super::Server;
use crate::features::rename::Offer;

const YES: &str = "Add formerly";
const INFO: u8 = 3;

pub struct Dialogue {
    offer: Offer,
    stage: Stage,
}

#[derive(PartialEq, Eq)]
enum Stage {
    /// The editor may yet drop the rename, so the question waits until it shows in the files.
    Proposed,
    Asked(RequestId),
    Accepted,
}

impl Dialogue {
    pub fn new(offer: Offer) -> Self {
        let stage = Stage::Proposed;
        Self { offer, stage }
    }

    pub fn machine(&self) -> &Path {
        &self.offer.machine
    }
}

impl Server {
    pub(super) fn hear_choice(&mut self, response: &Response) {
        let asked = Stage::Asked(response.id.clone());
        let Some(mut dialogue) = self.dialogue.take_if(|it| it.stage == asked) else {
            return;
        };
        match &response.response_result {
            Ok(choice) if choice["title"] == YES => {
                dialogue.stage = Stage::Accepted;
                self.dialogue = Some(dialogue);
            }
            Ok(_) => {}
            // Not every editor can ask a question.
            Err(_) => self.advise(&dialogue.offer),
        }
    }

    fn advise(&self, offer: &Offer) {
        let advice = json!({ "type": INFO, "message": offer.advice() });
        self.notify("window/showMessage", advice);
    }

    pub(super) fn continue_dialogue(&mut self) {
        let is_due = |it: &mut Dialogue| !matches!(it.stage, Stage::Asked(_));
        let Some(mut dialogue) = self.dialogue.take_if(is_due) else {
            return;
        };
        let offer = &dialogue.offer;
        let Some(renamed) = self.workspace.analyses().find(|it| offer.is_due_in(it)) else {
            self.dialogue = Some(dialogue);
            return;
        };
        match (offer.edits(renamed, &self.workspace.files), &dialogue.stage) {
            (None, _) => self.advise(offer),
            (Some(edits), Stage::Accepted) => {
                let edit = self.client.workspace_edit(&edits);
                self.ask("workspace/applyEdit", json!({ "label": YES, "edit": edit }));
            }
            (Some(_), _) => {
                let actions = json!([{ "title": YES }, { "title": "Not needed" }]);
                let question =
                    json!({ "type": INFO, "message": offer.question(), "actions": actions });
                dialogue.stage = Stage::Asked(self.ask("window/showMessageRequest", question));
                self.dialogue = Some(dialogue);
            }
        }
    }
}
