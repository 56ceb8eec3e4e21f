//! `fsm graph`.

use std::io::Write;
use std::path::PathBuf;

use fsm_compiler::diagram;

use crate::console::Failure;
use crate::machines::show;

#[derive(clap::Args)]
pub struct Graph {
    /// A .fsm file
    file: PathBuf,
    /// The language of the diagram
    #[arg(long, value_enum, default_value_t = Format::Dot)]
    format: Format,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    /// For Graphviz: pipe it to `dot -Tsvg`
    Dot,
    /// For a `mermaid` block in Markdown
    Mermaid,
}

impl Graph {
    pub fn run(self, out: &mut impl Write) -> Result<(), Failure> {
        let file = fsm_lua::load(&self.file, &[]);
        show(&file.reports);
        let machine = file.machine.ok_or(Failure::Reported)?;
        let source = match self.format {
            Format::Dot => diagram::dot(&machine),
            Format::Mermaid => diagram::mermaid(&machine),
        };
        Ok(out.write_all(source.as_bytes())?)
    }
}
