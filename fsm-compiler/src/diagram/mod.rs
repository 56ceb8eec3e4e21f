//! Draws a machine as it was written.
//!
//! An [`Outline`] is the machine in `words`, and a [`View`] is the part of it to show. From the two,
//! a [`Figure`] decides which boxes and arrows there are. The printers for Graphviz and Mermaid, and
//! the SVG of `fsm-studio`, only spell that in their languages, so all pictures show the same things.

mod dot;
mod figure;
mod mermaid;
mod outline;
mod view;
mod words;

use crate::model::Machine;
pub use figure::{Arrow, Figure, Loops, Mark, Node, Stroke};
pub use outline::{Outline, OutlinedState, OutlinedTransition, Way};
pub use view::View;

/// The whole machine in Graphviz's DOT language.
pub fn dot(machine: &Machine) -> String {
    Outline::of(machine).dot(&View::WHOLE)
}

/// The whole machine as a Mermaid state diagram.
pub fn mermaid(machine: &Machine) -> String {
    Outline::of(machine).mermaid(&View::WHOLE)
}

impl Outline {
    /// A picture in Graphviz's DOT language.
    pub fn dot(&self, view: &View) -> String {
        dot::Dot(Figure::of(self, view, Loops::ByTurns)).to_string()
    }

    /// A picture as a Mermaid state diagram.
    pub fn mermaid(&self, view: &View) -> String {
        mermaid::Mermaid(Figure::of(self, view, Loops::ByTurns)).to_string()
    }
}

/// The indentation of a line that is nested `depth` deep.
fn indent(depth: usize) -> String {
    "    ".repeat(depth)
}
