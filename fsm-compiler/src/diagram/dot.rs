//! A figure in Graphviz's language.

use std::fmt::{self, Display, Formatter};

use super::figure::{Arrow, Figure, Mark, Node, Stroke};
use super::{indent, words};
use crate::diagnostic::printable;
use crate::model::{ROOT, Shape, StateId};

const DEFAULTS: &str = r##"    graph [compound=true, fontname="Helvetica-Bold", fontsize=13, fontcolor="#1f2937", labeljust=l, nodesep=0.45, ranksep=0.35, pad=0.2]
    node [shape=box, style="rounded,filled", fontname=Helvetica, fontsize=13, fontcolor="#1f2937", color="#475569", fillcolor="#e0e7ff", margin="0.18,0.06", height=0.42]
    edge [fontname=Helvetica, fontsize=11, fontcolor="#1f2937", color="#475569", arrowsize=0.8]"##;
const START: &str = r##"shape=point, width=0.14, fillcolor="#475569""##;
const HIDDEN: &str = "shape=point, width=0, style=invis";
const ANY_STATE: &str = r##"color="#b45309", fontcolor="#b45309""##;
const STACK: &str = r##"color="#0f766e", fontcolor="#0f766e""##;
const NOTE: &str = r##"shape=note, style=filled, fillcolor="#fefce8", fontsize=11"##;
const PILL: &str = r#"style="rounded,dashed", fontsize=11, height=0.3"#;

pub(super) struct Dot<'a>(pub Figure<'a>);

impl Display for Dot<'_> {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let name = escaped(self.0.machine.name());
        writeln!(f, "digraph \"{name}\" {{\n{DEFAULTS}\n")?;
        self.contents(f, ROOT, 1)?;
        writeln!(f)?;
        for arrow in &self.0.arrows {
            self.arrow(f, arrow)?;
        }
        writeln!(f, "}}")
    }
}

impl Dot<'_> {
    fn contents(&self, f: &mut Formatter, id: StateId, depth: usize) -> fmt::Result {
        let (state, node, pad) = (&self.0.machine[id], Node::State(id), indent(depth));
        // An arrow can only aim at a node, so each box has one that bears the box's own name.
        match state.shape {
            Shape::Exclusive { .. } => writeln!(f, "{pad}{node} [{START}]")?,
            _ => writeln!(f, "{pad}{node} [{HIDDEN}]")?,
        }
        // Arrows leave from the bottom, or their labels would land inside the box.
        if !state.transitions.is_empty() {
            writeln!(f, "{pad}{{ rank=sink; {node}_out [{HIDDEN}] }}")?;
        }
        for &child in &state.children {
            self.state(f, child, depth)?;
        }
        for (node, mark) in self.0.marks(id) {
            let look = match mark {
                Mark::Any => format!("{PILL}, {ANY_STATE}"),
                Mark::Pop(_) => format!("{PILL}, {STACK}"),
                Mark::Doings(_) => NOTE.to_owned(),
                Mark::Branch => "shape=diamond, style=solid, width=0.25, height=0.25".to_owned(),
                Mark::Turn => "shape=point, width=0.03".to_owned(),
            };
            let caption = match mark {
                Mark::Doings(_) => flush_left(&self.0.caption(mark)),
                _ => escaped(&self.0.caption(mark).concat()),
            };
            writeln!(f, "{pad}{node} [label=\"{caption}\", {look}]")?;
        }
        if let Shape::Exclusive { initial } = state.shape {
            let initial = Node::State(initial);
            let head = self.clip("lhead", initial).unwrap_or_default();
            writeln!(f, "{pad}{node} -> {initial} [weight=4{head}]")?;
        } else {
            for &region in &state.children {
                writeln!(f, "{pad}{node} -> {} [style=invis]", Node::State(region))?;
            }
        }
        Ok(())
    }

    fn state(&self, f: &mut Formatter, id: StateId, depth: usize) -> fmt::Result {
        let (machine, node, pad) = (self.0.machine, Node::State(id), indent(depth));
        let mut title = escaped(&words::title(machine, id));
        let doings = self.0.doings(id);
        if self.0.as_box(node).is_none() && !doings.is_empty() {
            title += &format!("\\n{}", flush_left(&doings));
        }
        match machine[id].shape {
            Shape::Leaf => writeln!(f, "{pad}{node} [label=\"{title}\"]"),
            Shape::Final => writeln!(f, "{pad}{node} [label=\"{title}\", peripheries=2]"),
            Shape::Exclusive { .. } | Shape::Parallel => {
                let is_region = machine[self.0.home(node)].shape == Shape::Parallel;
                let outline = if is_region { "dashed" } else { "solid" };
                let fill = ["#ffffff", "#f1f5f9"][depth % 2];
                writeln!(f, "{pad}subgraph cluster_{node} {{")?;
                writeln!(
                    f,
                    "{pad}    graph [label=\"{title}\", style=\"rounded,filled,{outline}\", \
                     color=\"#64748b\", fillcolor=\"{fill}\", margin=14]"
                )?;
                self.contents(f, id, depth + 1)?;
                writeln!(f, "{pad}}}")
            }
        }
    }

    fn arrow(&self, f: &mut Formatter, arrow: &Arrow) -> fmt::Result {
        let Arrow { from, to, .. } = *arrow;
        let out = self.0.as_box(from).map_or("", |_| "_out");
        // A label stands to the right of its line, and the spaces keep it away from the next.
        let lines = arrow
            .label
            .iter()
            .map(|line| format!("  {}      \\l", escaped(line)));
        write!(
            f,
            "    {from}{out} -> {to} [label=\"{}\"",
            lines.collect::<String>()
        )?;
        match arrow.stroke {
            Stroke::Plain => {}
            Stroke::AnyState => write!(f, ", {ANY_STATE}")?,
            Stroke::Stack => write!(f, ", {STACK}, style=dashed")?,
        }
        if self.0.mark(to) == Some(Mark::Turn) {
            f.write_str(", arrowhead=none")?;
        }
        let ends = [self.clip("ltail", from), self.clip("lhead", to)];
        writeln!(f, "{}]", ends.into_iter().flatten().collect::<String>())
    }

    /// The attribute that stops an arrow at the outline of `node`, if that is a box.
    fn clip(&self, end: &str, node: Node) -> Option<String> {
        self.0
            .as_box(node)
            .map(|_| format!(", {end}=cluster_{node}"))
    }
}

fn flush_left(lines: &[String]) -> String {
    lines.iter().map(|line| escaped(line) + "\\l").collect()
}

/// The inside of a quoted string. Graphviz expands both `\N` and `&lt;` there.
fn escaped(text: &str) -> String {
    printable(text)
        .replace('\\', "\\\\")
        .replace('"', "\\\"")
        .replace('&', "&amp;")
}
