//! Draws a machine as it was written, for Graphviz or Mermaid.
//!
//! `figure` decides what is drawn and `words` what it says. The two printers only spell that in
//! their languages, so both pictures show the same things.

mod dot;
mod figure;
mod mermaid;
mod words;

use crate::model::Machine;
use figure::Figure;

/// The machine in Graphviz's DOT language.
pub fn dot(machine: &Machine) -> String {
    dot::Dot(Figure::of(machine)).to_string()
}

/// The machine as a Mermaid state diagram.
pub fn mermaid(machine: &Machine) -> String {
    mermaid::Mermaid(Figure::of(machine)).to_string()
}

/// The indentation of a line that is nested `depth` deep.
fn indent(depth: usize) -> String {
    "    ".repeat(depth)
}
