//! A figure as a Mermaid state diagram.

use std::fmt::{self, Display, Formatter};

use super::figure::{Figure, Mark, Node};
use super::indent;
use crate::diagnostic::printable;
use crate::model::{ROOT, Shape, StateId};

const ANY_STATE: &str = "fill:#fff7ed,stroke:#b45309,color:#b45309,stroke-dasharray:4";
const POP: &str = "fill:#f0fdfa,stroke:#0f766e,color:#0f766e,stroke-dasharray:4";
const DOINGS: &str = "fill:#fefce8,stroke:#a8a29e";
const ELSEWHERE: &str = "fill:none,stroke-dasharray:4";
const FINAL: &str = "stroke-width:4px";

pub(super) struct Mermaid<'a>(pub Figure<'a>);

impl Display for Mermaid<'_> {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        writeln!(f, "stateDiagram-v2")?;
        self.contents(f, ROOT, 1)?;
        writeln!(f)?;
        // An arrow inside a box would pull both of its ends into that box.
        for arrow in &self.0.arrows {
            write!(f, "    {} --> {}", arrow.from, arrow.to)?;
            if !arrow.label.is_empty() {
                write!(f, " : {}", stacked(&arrow.label))?;
            }
            writeln!(f)?;
        }
        self.styles(f, ROOT)
    }
}

impl Mermaid<'_> {
    /// Mermaid ignores a style that stands inside a box.
    fn styles(&self, f: &mut Formatter, id: StateId) -> fmt::Result {
        if self.0.outline[id].shape == Shape::Final {
            writeln!(f, "    style {} {FINAL}", Node::State(id))?;
        }
        for (node, mark) in self.0.marks(id) {
            match mark {
                Mark::Any(_) => writeln!(f, "    style {node} {ANY_STATE}")?,
                Mark::Pop(_) => writeln!(f, "    style {node} {POP}")?,
                Mark::Elsewhere(_) => writeln!(f, "    style {node} {ELSEWHERE}")?,
                Mark::Doings(_) => writeln!(f, "    style {node} {DOINGS}")?,
                Mark::Branch | Mark::Turn => {}
            }
        }
        let mut children = self.0.children(id).iter();
        children.try_for_each(|&child| self.styles(f, child))
    }

    fn contents(&self, f: &mut Formatter, id: StateId, depth: usize) -> fmt::Result {
        let (has_regions, pad) = (self.0.has_regions(id), indent(depth));
        for (position, &child) in self.0.children(id).iter().enumerate() {
            if has_regions && position > 0 {
                writeln!(f, "{pad}--")?;
            }
            self.state(f, child, depth)?;
        }
        for (position, (node, mark)) in self.0.marks(id).enumerate() {
            // These belong to no region.
            if has_regions && position == 0 {
                writeln!(f, "{pad}--")?;
            }
            let caption = stacked(&self.0.caption(mark));
            match mark {
                Mark::Any(_) | Mark::Pop(_) | Mark::Elsewhere(_) | Mark::Doings(_) => {
                    writeln!(f, "{pad}state \"{caption}\" as {node}")?
                }
                Mark::Branch | Mark::Turn => writeln!(f, "{pad}state {node} <<choice>>")?,
            }
        }
        if let Some(initial) = self.0.initial(id) {
            writeln!(f, "{pad}[*] --> {}", Node::State(initial))?;
        }
        Ok(())
    }

    fn state(&self, f: &mut Formatter, id: StateId, depth: usize) -> fmt::Result {
        let (node, pad) = (Node::State(id), indent(depth));
        let mut lines = vec![self.0.outline[id].title.clone()];
        lines.extend(self.0.details(id));
        write!(f, "{pad}state \"{}\" as {node}", stacked(&lines))?;
        match self.0.as_box(node) {
            None => writeln!(f),
            Some(_) => {
                writeln!(f, " {{")?;
                self.contents(f, id, depth + 1)?;
                writeln!(f, "{pad}}}")
            }
        }
    }
}

fn stacked(lines: &[String]) -> String {
    let lines: Vec<String> = lines.iter().map(|line| escaped(line)).collect();
    lines.join("<br>")
}

/// Text that Mermaid reads as neither its own syntax, nor Markdown, nor HTML.
fn escaped(text: &str) -> String {
    let (text, mut shown) = (printable(text), String::new());
    for (offset, character) in text.char_indices() {
        let rest = &text[offset + character.len_utf8()..];
        let is_plain = match character {
            // `direction LR` is a statement wherever on a line it stands.
            ' ' => !shown.is_empty() && !shown.to_lowercase().ends_with("direction"),
            // A priority stays legible in the source, and cannot be a link or `[[fork]]`.
            '[' => rest.starts_with(|next: char| next.is_ascii_digit()),
            ']' => rest.starts_with(' '),
            '.' | ',' | '(' | ')' | '=' | '\'' => true,
            _ => character.is_alphanumeric(),
        };
        match character {
            _ if is_plain => shown.push(character),
            '<' => shown.push_str("#lt;"),
            '>' => shown.push_str("#gt;"),
            _ => shown.push_str(&format!("#{};", u32::from(character))),
        }
    }
    shown
}
