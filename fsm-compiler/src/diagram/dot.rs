//! A figure in Graphviz's language.

use std::fmt::{self, Display, Formatter};

use super::figure::{Arrow, Figure, Mark, Node, Stroke};
use super::indent;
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

const LABEL: &str = r#"shape=plain, style="", fontsize=11, height=0"#;

pub(super) struct Dot<'a>(pub Figure<'a>);

impl Display for Dot<'_> {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let name = escaped(&self.0.outline[ROOT].name);
        writeln!(f, "digraph \"{name}\" {{\n{DEFAULTS}\n")?;
        if self.has_boxes() {
            // The older way of ranking fails on some nestings in Graphviz 2.43.
            writeln!(f, "    newrank=true")?;
        }
        self.contents(f, ROOT, 1)?;
        writeln!(f)?;
        for (number, arrow) in self.0.arrows.iter().enumerate() {
            self.arrow(f, number, arrow)?;
        }
        writeln!(f, "}}")
    }
}

impl Dot<'_> {
    fn has_boxes(&self) -> bool {
        let mut outermost = self.0.children(ROOT).iter();
        outermost.any(|&state| !self.0.children(state).is_empty())
    }

    fn contents(&self, f: &mut Formatter, id: StateId, depth: usize) -> fmt::Result {
        let (children, node, pad) = (self.0.children(id), Node::State(id), indent(depth));
        // An arrow can only aim at a node, so each box has one that bears the box's own name.
        match self.0.initial(id) {
            Some(_) => writeln!(f, "{pad}{node} [{START}]")?,
            None => writeln!(f, "{pad}{node} [{HIDDEN}]")?,
        }
        // Arrows leave from the bottom, or their labels would land inside the box.
        if self.0.arrows.iter().any(|arrow| arrow.from == node) {
            writeln!(f, "{pad}{{ rank=sink; {node}_out [{HIDDEN}] }}")?;
        }
        for &child in children {
            self.state(f, child, depth)?;
        }
        for (node, mark) in self.0.marks(id) {
            let look = match mark {
                Mark::Any(_) => format!("{PILL}, {ANY_STATE}"),
                Mark::Pop(_) => format!("{PILL}, {STACK}"),
                Mark::Elsewhere(_) => PILL.to_owned(),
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
        if let Some(initial) = self.0.initial(id) {
            let initial = Node::State(initial);
            let head = self.clip("lhead", initial).unwrap_or_default();
            writeln!(f, "{pad}{node} -> {initial} [weight=4{head}]")?;
        } else {
            for &region in children {
                writeln!(f, "{pad}{node} -> {} [style=invis]", Node::State(region))?;
            }
        }
        Ok(())
    }

    fn state(&self, f: &mut Formatter, id: StateId, depth: usize) -> fmt::Result {
        let (state, node, pad) = (&self.0.outline[id], Node::State(id), indent(depth));
        let mut title = escaped(&state.title);
        let details = self.0.details(id);
        if !details.is_empty() {
            title += &format!("\\n{}", flush_left(&details));
        }
        match (self.0.as_box(node), state.shape) {
            (_, Shape::Final) => writeln!(f, "{pad}{node} [label=\"{title}\", peripheries=2]"),
            (None, _) => writeln!(f, "{pad}{node} [label=\"{title}\"]"),
            (Some(_), _) => {
                let is_region = self.0.has_regions(self.0.home(node));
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

    fn arrow(&self, f: &mut Formatter, number: usize, arrow: &Arrow) -> fmt::Result {
        let Arrow { from, to, .. } = *arrow;
        let out = self.0.as_box(from).map_or("", |_| "_out");
        let (colour, dashes) = match arrow.stroke {
            Stroke::Plain => (String::new(), ""),
            Stroke::AnyState => (format!(", {ANY_STATE}"), ""),
            Stroke::Stack => (format!(", {STACK}"), ", style=dashed"),
        };
        let tail = self.clip("ltail", from).unwrap_or_default();
        let mut head = self.clip("lhead", to).unwrap_or_default();
        if self.0.mark(to) == Some(Mark::Turn) {
            head.insert_str(0, ", arrowhead=none");
        }
        if arrow.label.is_empty() || !self.has_boxes() {
            // A label stands to the right of its line, and the spaces keep it away from the next.
            let lines = arrow.label.iter();
            let label = String::from_iter(lines.map(|it| format!("  {}      \\l", escaped(it))));
            return writeln!(
                f,
                "    {from}{out} -> {to} [label=\"{label}\"{colour}{dashes}{tail}{head}]"
            );
        }
        // Among boxes Graphviz lets a label stray from its line, so the line runs through a node.
        let homes = self.0.outwards(from).skip(1);
        let homes = homes.filter(|&home| self.0.outwards(to).skip(1).any(|it| it == home));
        let label = flush_left(&arrow.label);
        let node = format!("a{number} [label=\"{label}\", {LABEL}{colour}]");
        let node = homes.fold(node, |it, home| {
            format!("subgraph cluster_{home} {{ {it} }}")
        });
        writeln!(f, "    {node}")?;
        writeln!(
            f,
            "    {from}{out} -> a{number} [arrowhead=none{colour}{dashes}{tail}]"
        )?;
        let look = format!("{colour}{dashes}{head}");
        writeln!(
            f,
            "    a{number} -> {to} [{}]",
            look.trim_start_matches(", ")
        )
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
