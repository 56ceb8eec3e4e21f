//! Prints a picture. Elements carry the numbers of their states and transitions, for the page.

use std::fmt::{self, Display, Formatter};

use fsm_compiler::diagnostic::printable;
use fsm_compiler::diagram::{Arrow, Mark, Node, Stroke};
use fsm_compiler::model::{ROOT, Shape, StateId};

use super::layout::{HEADER, INSET, LABEL_INSET};
use super::text::{LEADING, Paragraph, SMALL, TITLE, line_width, title_width};
use super::{Picture, Point, Rect, Route};

/// The radius of an arrow's bends.
const BEND: f64 = 6.0;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Styles {
    Embedded,
    External,
}

pub struct Svg<'a>(pub &'a Picture<'a>, pub Styles);

impl Display for Svg<'_> {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let Picture { figure, layout } = self.0;
        let Rect { width, height, .. } = layout.nodes[&Node::State(ROOT)];
        let name = escaped(&printable(&figure.outline[ROOT].name));
        writeln!(
            f,
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width:.0}" height="{height:.0}" viewBox="0 0 {width:.0} {height:.0}" font-family="Helvetica, Arial, 'Liberation Sans', sans-serif" font-size="{SMALL}" aria-label="{name}">"#
        )?;
        if self.1 == Styles::Embedded {
            writeln!(f, "<style>\n{}</style>", include_str!("standalone.css"))?;
            writeln!(f, r#"<rect class="paper" width="100%" height="100%"/>"#)?;
        }
        self.contents(f, ROOT, 0)?;
        // All lines come first, so that none crosses a label.
        for (arrow, route) in figure.arrows.iter().zip(&layout.routes) {
            writeln!(f, "{}{}</g>", group("arrow", arrow), line(route))?;
        }
        for (arrow, route) in figure.arrows.iter().zip(&layout.routes) {
            if let Some(area) = route.label {
                let text = lines(&arrow.label, area.x + LABEL_INSET, area.y + 2.0);
                let group = group("label", arrow);
                writeln!(f, "{group}{}{text}</g>", outline(area, 4.0))?;
            }
        }
        writeln!(f, "</svg>")
    }
}

impl Svg<'_> {
    fn contents(&self, f: &mut Formatter, id: StateId, depth: usize) -> fmt::Result {
        let Picture { figure, layout } = self.0;
        for &child in figure.children(id) {
            self.state(f, child, depth)?;
            self.contents(f, child, depth + 1)?;
        }
        if let Some((dot, route)) = layout.starts.get(&id) {
            let (dot, line) = (outline(*dot, dot.width / 2.0), line(route));
            writeln!(f, r#"<g class="start">{dot}{line}</g>"#)?;
        }
        let mut marks = figure.marks(id);
        marks.try_for_each(|(node, mark)| self.mark(f, mark, layout.nodes[&node]))
    }

    fn state(&self, f: &mut Formatter, id: StateId, depth: usize) -> fmt::Result {
        let (figure, node) = (&self.0.figure, Node::State(id));
        let (state, area) = (&figure.outline[id], self.0.layout.nodes[&node]);
        let kind = match (figure.as_box(node), depth % 2) {
            (Some(_), 0) => "box",
            (Some(_), _) => "box inner",
            (None, _) if state.children.is_empty() => "leaf",
            (None, _) => "leaf folded",
        };
        let region = ["", " region"][usize::from(figure.has_regions(figure.home(node)))];
        let (number, outer) = (id.0, outline(area, 8.0));
        write!(
            f,
            r#"<g class="state {kind}{region}" data-state="{number}">{outer}"#
        )?;
        if state.shape == Shape::Final {
            let inner = Rect {
                x: area.x + 3.0,
                y: area.y + 3.0,
                width: area.width - 6.0,
                height: area.height - 6.0,
            };
            write!(f, "{}", outline(inner, 5.0))?;
        }
        let details = figure.details(id);
        let (x, anchor) = if state.children.is_empty() && details.is_empty() {
            (area.x + area.width / 2.0, "middle")
        } else if figure.as_box(node).is_some() {
            let width = title_width(&state.title);
            (self.0.layout.title_start(area, width), "start")
        } else {
            (area.x + INSET, "start")
        };
        let (y, title) = (area.y + 20.5, escaped(&printable(&state.title)));
        let details = lines(&details, x, area.y + HEADER - 4.0);
        writeln!(
            f,
            r#"<text class="title" x="{x:.1}" y="{y:.1}" font-size="{TITLE}" font-weight="bold" text-anchor="{anchor}">{title}</text>{details}</g>"#
        )
    }

    fn mark(&self, f: &mut Formatter, mark: Mark, area: Rect) -> fmt::Result {
        let (kind, StateId(state), radius) = match mark {
            Mark::Any(state) => ("any", state, 12.0),
            Mark::Pop(state) => ("pop", state, 12.0),
            Mark::Elsewhere(state) => ("elsewhere", state, 12.0),
            Mark::Doings(state) => ("note", state, 2.0),
            Mark::Turn => return writeln!(f, r#"<g class="turn">{}</g>"#, outline(area, 2.0)),
            Mark::Branch => {
                let (x, y, across, down) = (area.x, area.y, area.width / 2.0, area.height / 2.0);
                return writeln!(
                    f,
                    r#"<path class="branch" d="M{x:.1} {y:.1}m{across} 0l{across} {down}l-{across} {down}l-{across} -{down}z"/>"#
                );
            }
        };
        let text = lines(&self.0.figure.caption(mark), area.x + INSET, area.y + 5.0);
        let shape = outline(area, radius);
        writeln!(
            f,
            r#"<g class="mark {kind}" data-about="{state}">{shape}{text}</g>"#
        )
    }
}

fn group(class: &str, arrow: &Arrow) -> String {
    let stroke = match arrow.stroke {
        Stroke::Plain => "",
        Stroke::AnyState => " any",
        Stroke::Stack => " stack",
    };
    let rule = arrow.transition.0;
    format!(r#"<g class="{class}{stroke}" data-rule="{rule}">"#)
}

fn outline(area: Rect, radius: f64) -> String {
    let (x, y, width, height) = (area.x, area.y, area.width, area.height);
    format!(
        r#"<rect x="{x:.1}" y="{y:.1}" width="{width:.1}" height="{height:.1}" rx="{radius}"/>"#
    )
}

fn lines(lines: &[String], x: f64, top: f64) -> String {
    let mut baseline = top - 3.5;
    let elements = Paragraph::of(lines).0.into_iter().map(|line| {
        baseline += LEADING;
        // A computer without Helvetica's like would draw the line wider than its box.
        let fit = match line.is_ascii() {
            true => format!(
                r#" textLength="{:.1}" lengthAdjust="spacingAndGlyphs""#,
                line_width(&line)
            ),
            false => String::new(),
        };
        let line = escaped(&line);
        format!(r#"<text x="{x:.1}" y="{baseline:.1}"{fit}>{line}</text>"#)
    });
    elements.collect()
}

/// A line with round bends, and its head. The head is no marker, so that styles can colour it.
fn line(route: &Route) -> String {
    let mut points = route.points.clone();
    points.dedup_by(|a, b| a.distance(*b) < 0.01);
    let (Some(start), &[.., last_bend, tip]) = (points.first(), &points[..]) else {
        return String::new();
    };
    let bends = points.windows(3).map(|it| {
        let (before, corner, after) = (it[0], it[1], it[2]);
        let radius = BEND.min(corner.distance(before).min(corner.distance(after)) / 2.0);
        let [enters, leaves] = [before, after].map(|it| corner.towards(it, radius));
        format!("L{enters}Q{corner} {leaves}")
    });
    let (bends, base) = (String::from_iter(bends), tip.towards(last_bend, 7.0));
    let (end, barb) = (tip.towards(last_bend, 3.0), |side: f64| Point {
        x: base.x + side * (tip.y - base.y) / 2.0,
        y: base.y - side * (tip.x - base.x) / 2.0,
    });
    let (left, right) = (barb(1.0), barb(-1.0));
    format!(
        r#"<path class="line" d="M{start}{bends}L{end}"/><path class="head" d="M{tip}L{left}L{right}z"/>"#
    )
}

impl Point {
    fn distance(self, other: Self) -> f64 {
        ((other.x - self.x).powi(2) + (other.y - self.y).powi(2)).sqrt()
    }

    fn towards(self, other: Self, distance: f64) -> Self {
        let share = distance / self.distance(other);
        Self {
            x: self.x + (other.x - self.x) * share,
            y: self.y + (other.y - self.y) * share,
        }
    }
}

impl Display for Point {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        write!(f, "{:.1} {:.1}", self.x, self.y)
    }
}

/// For the inside of an element or an attribute. `printable` has removed what XML cannot hold.
fn escaped(text: &str) -> String {
    text.replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
        .replace('"', "&quot;")
}
