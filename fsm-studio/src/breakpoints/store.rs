//! The file of breakpoints, version 1. It is stored data: change it only with a new version, and
//! keep reading the old ones.

use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::Breakpoint;
use crate::Answer;
use crate::project::replace;

const NAME: &str = ".fsm-studio.json";
const VERSION: u64 = 1;

#[derive(Serialize, Deserialize)]
struct Contents {
    version: u64,
    breakpoints: Vec<Breakpoint>,
}

pub struct Store {
    path: PathBuf,
}

impl Store {
    pub fn in_directory(directory: &Path) -> Self {
        let path = directory.join(NAME);
        Self { path }
    }

    pub fn load(&self) -> Answer<Vec<Breakpoint>> {
        self.read()
            .map_err(|it| format!("{NAME} cannot be read: {it}"))
    }

    /// A file that cannot be read is left alone, since it may be from a later release.
    pub fn save(&self, breakpoints: Vec<Breakpoint>) -> Answer<()> {
        self.load()?;
        let contents = Contents {
            version: VERSION,
            breakpoints,
        };
        let text = serde_json::to_string_pretty(&contents).map_err(|it| it.to_string())? + "\n";
        let old = fs::read(&self.path).ok();
        replace(&self.path, old.as_deref(), text.as_bytes())
    }

    fn read(&self) -> Result<Vec<Breakpoint>, Box<dyn std::error::Error>> {
        if self.path.is_symlink() {
            return Err("it is a link".into());
        }
        let text = match fsm_lua::editor::read_saved(&self.path) {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(Vec::new()),
            text => text?,
        };
        let json: serde_json::Value = serde_json::from_str(&text)?;
        match json["version"].as_u64() {
            Some(later) if later > VERSION => {
                Err(format!("it has version {later}, and this studio knows {VERSION}").into())
            }
            _ => Ok(Contents::deserialize(json)?.breakpoints),
        }
    }
}
