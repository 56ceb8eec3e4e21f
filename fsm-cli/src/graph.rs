//! `fsm graph`.

use std::io::Write;
use std::num::NonZeroUsize;
use std::path::PathBuf;

use fsm_compiler::diagnostic::{quoted, suggest};
use fsm_compiler::diagram::{Outline, View};
use fsm_compiler::model::{ROOT, StateId};
use fsm_studio::picture::Picture;

use crate::console::Failure;
use crate::machines::show;

#[derive(clap::Args)]
pub struct Graph {
    /// A .fsm file
    file: PathBuf,
    /// The language of the diagram
    #[arg(long, value_enum, default_value_t = Format::Dot)]
    format: Format,
    /// Draw only this state and what is inside it
    #[arg(long, value_name = "STATE")]
    root: Option<String>,
    /// Draw only so many levels of states, and fold the rest away
    #[arg(long, value_name = "LEVELS")]
    depth: Option<NonZeroUsize>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    /// For Graphviz: pipe it to `dot -Tsvg`
    Dot,
    /// For a `mermaid` block in Markdown
    Mermaid,
    /// A finished picture, as `fsm studio` draws it
    Svg,
}

impl Graph {
    pub fn run(self, out: &mut impl Write) -> Result<(), Failure> {
        let file = fsm_lua::load(&self.file, &[]);
        show(&file.reports);
        let outline = Outline::of(&file.machine.ok_or(Failure::Reported)?);
        let root = match &self.root {
            Some(name) => state_named(&outline, name).map_err(Failure::Message)?,
            None => ROOT,
        };
        let view = View::trimmed(&outline, root, self.depth.map(usize::from));
        let source = match self.format {
            Format::Dot => outline.dot(&view),
            Format::Mermaid => outline.mermaid(&view),
            Format::Svg => Picture::of(&outline, &view)
                .map_err(|why| Failure::Message(format!("{why}; try `--root` or `--depth`")))?
                .to_svg(),
        };
        Ok(out.write_all(source.as_bytes())?)
    }
}

/// The state with this full path, or else the only one whose path ends like this.
fn state_named(outline: &Outline, name: &str) -> Result<StateId, String> {
    let (states, ending) = (outline.state_ids().skip(1), format!(".{name}"));
    let path = |id: StateId| outline[id].path.as_str();
    let exact = states.clone().find(|&id| path(id) == name);
    let mut endings = states.clone().filter(|&id| path(id).ends_with(&ending));
    match (exact, endings.next(), endings.next()) {
        (Some(state), ..) | (None, Some(state), None) => Ok(state),
        (None, Some(one), Some(other)) => Err(format!(
            "more than one state is called {}; write its path, such as {} or {}",
            quoted(name),
            quoted(path(one)),
            quoted(path(other))
        )),
        (None, None, _) => {
            let help = suggest(name, "states", states.map(path));
            Err(format!("there is no state {}; {help}", quoted(name)))
        }
    }
}
