//! Gives each node and arrow a place, by ELK's layered method.

use std::collections::HashMap;
use std::thread;

use ferrigura_elk::json::{JsonEdge, JsonLabel, JsonNode, LayoutOptions};
use fsm_compiler::diagram::{Figure, Mark, Node};
use fsm_compiler::model::{ROOT, StateId};

use super::text::{Paragraph, title_width};

/// The height of a state's title, with the space around it.
pub const HEADER: f64 = 32.0;
/// Between an outline and the text inside it.
pub const INSET: f64 = 12.0;
/// Between a label's outline and its text.
pub const LABEL_INSET: f64 = 4.0;
/// Beside a title, for the page's button that folds the state.
const FOLD_ROOM: f64 = 18.0;
/// ELK searches by recursion, as deep as the longest chain of states.
const STACK: usize = 256 << 20;

/// A position, from the top left of the picture.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[expect(missing_docs, reason = "the names say it all")]
pub struct Point {
    pub x: f64,
    pub y: f64,
}

/// An area, by its top left corner.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[expect(missing_docs, reason = "the names say it all")]
pub struct Rect {
    pub x: f64,
    pub y: f64,
    pub width: f64,
    pub height: f64,
}

/// Where an arrow runs.
#[derive(Clone, Debug, Default)]
pub struct Route {
    /// From its tail to its head. Each stretch is level or upright.
    pub points: Vec<Point>,
    /// Where its label is.
    pub label: Option<Rect>,
}

/// The places of everything in a figure.
#[derive(Debug, Default)]
pub struct Layout {
    /// The root's is the whole picture.
    pub nodes: HashMap<Node, Rect>,
    /// By the position of the arrow in the figure.
    pub routes: Vec<Route>,
    /// For each box that has an initial state, the dot and its arrow.
    pub starts: HashMap<StateId, (Rect, Route)>,
}

impl Layout {
    pub(super) fn of(figure: &Figure) -> Result<Self, String> {
        let mut graph = Graph {
            figure,
            arrows: HashMap::new(),
        };
        for (position, arrow) in figure.arrows.iter().enumerate() {
            let frame = frame(figure, arrow.from, arrow.to);
            graph.arrows.entry(frame).or_default().push(position);
        }
        let request = graph.state(ROOT);
        let answer = thread::scope(|scope| {
            let worker = thread::Builder::new().stack_size(STACK);
            let worker = worker.spawn_scoped(scope, || ferrigura_elk::layout(&request, false));
            let answer = worker.map_err(|error| error.to_string())?.join();
            let answer = answer.map_err(|_| "the layout library failed".to_owned())?;
            answer.map_err(|error| error.to_string())
        })?;
        let mut layout = Self {
            routes: vec![Route::default(); figure.arrows.len()],
            ..Self::default()
        };
        layout.read(&graph, ROOT, &answer.graph, Point::default());
        Ok(layout)
    }

    /// Where a title of this width starts in the box `area`: as far left as it can without a line
    /// through it.
    pub(super) fn title_start(&self, area: Rect, width: f64) -> f64 {
        let (left, middle) = (area.x + INSET, area.y + HEADER / 2.0);
        let stretches = self.routes.iter().flat_map(|it| it.points.windows(2));
        let crossing = stretches.filter(|ends| (ends[0].y < middle) != (ends[1].y < middle));
        let mut lines = Vec::from_iter(crossing.map(|ends| ends[0].x));
        lines.sort_by(f64::total_cmp);
        let past = |start: f64, line: f64| match line - start {
            gap if (-4.0..width).contains(&gap) => line + 8.0,
            _ => start,
        };
        let start = lines.into_iter().fold(left, past);
        let fits = start + width + FOLD_ROOM < area.x + area.width;
        if fits { start } else { left }
    }

    /// Everything in `answer` is in the order in which `Graph::state` put it there.
    fn read(&mut self, graph: &Graph, id: StateId, answer: &JsonNode, outer: Point) {
        let (figure, area) = (graph.figure, rect(answer, outer));
        let origin = Point {
            x: area.x,
            y: area.y,
        };
        self.nodes.insert(Node::State(id), area);
        let (mut nodes, mut edges) = (answer.children.iter(), answer.edges.iter());
        if figure.initial(id).is_some()
            && let (Some(dot), Some(edge)) = (nodes.next(), edges.next())
        {
            let start = (rect(dot, origin), route(edge, origin));
            self.starts.insert(id, start);
        }
        for (&child, node) in figure.children(id).iter().zip(&mut nodes) {
            self.read(graph, child, node, origin);
        }
        for ((mark, _), node) in figure.marks(id).zip(nodes) {
            self.nodes.insert(mark, rect(node, origin));
        }
        for (&arrow, edge) in graph.arrows.get(&id).into_iter().flatten().zip(edges) {
            self.routes[arrow] = route(edge, origin);
        }
    }
}

/// The box that ELK measures an arrow from: the innermost that is or contains both of its ends.
fn frame(figure: &Figure, from: Node, to: Node) -> StateId {
    let mut shared = figure
        .outwards(from)
        .filter(|&it| figure.outwards(to).any(|o| o == it));
    match shared.next() {
        _ if from == to => figure.home(from),
        Some(Node::State(state)) => state,
        _ => ROOT,
    }
}

/// Puts a figure in ELK's terms.
struct Graph<'a> {
    figure: &'a Figure<'a>,
    /// By their frames.
    arrows: HashMap<StateId, Vec<usize>>,
}

impl Graph<'_> {
    fn state(&self, id: StateId) -> JsonNode {
        let (figure, node) = (self.figure, Node::State(id));
        let state = &figure.outline[id];
        let fold_room = if state.children.is_empty() {
            0.0
        } else {
            FOLD_ROOM
        };
        let title = title_width(&state.title) + fold_room;
        if figure.children(id).is_empty() {
            let details = Paragraph::of(&figure.details(id));
            let below = details.height() + if details.0.is_empty() { 0.0 } else { 4.0 };
            let width = title.max(details.width()).max(44.0) + 2.0 * INSET;
            return sized(node.to_string(), width, HEADER + below);
        }
        let mut container = JsonNode {
            id: node.to_string(),
            layout_options: Some(box_options(id, title + 2.0 * INSET)),
            ..JsonNode::default()
        };
        if let Some(initial) = figure.initial(id) {
            let dot = format!("{node}_start");
            let initial = Node::State(initial).to_string();
            container.children.push(sized(dot.clone(), 10.0, 10.0));
            (container.edges).push(edge(format!("{dot}_arrow"), dot, initial));
        }
        let states = figure.children(id).iter().map(|&child| self.state(child));
        let marks = figure.marks(id).map(|(node, mark)| self.mark(node, mark));
        container.children.extend(states.chain(marks));
        let arrows = self.arrows.get(&id).into_iter().flatten();
        container.edges.extend(arrows.map(|&it| self.arrow(it)));
        container
    }

    fn mark(&self, node: Node, mark: Mark) -> JsonNode {
        let caption = Paragraph::of(&self.figure.caption(mark));
        let (width, height) = match mark {
            Mark::Branch => (24.0, 18.0),
            Mark::Turn => (24.0, 4.0),
            _ => (caption.width() + 2.0 * INSET, caption.height() + 10.0),
        };
        sized(node.to_string(), width, height)
    }

    fn arrow(&self, position: usize) -> JsonEdge {
        let arrow = &self.figure.arrows[position];
        let text = Paragraph::of(&arrow.label);
        let label = JsonLabel {
            // ELK reads no text, but skips a label that has none.
            text: Some("label".to_owned()),
            width: Some(text.width() + 2.0 * LABEL_INSET),
            height: Some(text.height() + LABEL_INSET),
            layout_options: Some(options([("elk.edgeLabels.inline", "true")])),
            ..JsonLabel::default()
        };
        let (from, to) = (arrow.from.to_string(), arrow.to.to_string());
        JsonEdge {
            labels: Vec::from_iter((!text.0.is_empty()).then_some(label)),
            ..edge(format!("arrow{position}"), from, to)
        }
    }
}

fn box_options(id: StateId, least_width: f64) -> LayoutOptions {
    let top = if id == ROOT { 16.0 } else { HEADER + 4.0 };
    let padding = format!("[top={top},left=16,bottom=16,right=16]");
    // ELK turns the picture on its side to work on it, but not the minimum size of a box.
    let minimum = format!("(0,{least_width})");
    options([
        ("elk.algorithm", "elk.layered"),
        ("elk.direction", "DOWN"),
        ("elk.hierarchyHandling", "INCLUDE_CHILDREN"),
        ("elk.layered.cycleBreaking.strategy", "DEPTH_FIRST"),
        ("elk.layered.nodePlacement.bk.fixedAlignment", "BALANCED"),
        ("elk.layered.spacing.nodeNodeBetweenLayers", "16"),
        ("elk.layered.spacing.edgeNodeBetweenLayers", "14"),
        ("elk.spacing.nodeNode", "24"),
        ("elk.spacing.edgeNode", "14"),
        ("elk.spacing.nodeSelfLoop", "16"),
        ("elk.nodeSize.constraints", "MINIMUM_SIZE"),
        ("elk.nodeSize.minimum", &minimum),
        ("elk.padding", &padding),
    ])
}

fn options<const N: usize>(pairs: [(&str, &str); N]) -> LayoutOptions {
    LayoutOptions::from_iter(pairs.map(|(key, value)| (key.to_owned(), value.into())))
}

fn sized(id: String, width: f64, height: f64) -> JsonNode {
    JsonNode {
        id,
        width: Some(width),
        height: Some(height),
        ..JsonNode::default()
    }
}

fn edge(id: String, from: String, to: String) -> JsonEdge {
    JsonEdge {
        id,
        sources: vec![from],
        targets: vec![to],
        ..JsonEdge::default()
    }
}

fn rect(node: &JsonNode, origin: Point) -> Rect {
    placed([node.x, node.y, node.width, node.height], origin)
}

fn placed(numbers: [Option<f64>; 4], origin: Point) -> Rect {
    let [x, y, width, height] = numbers.map(Option::unwrap_or_default);
    Rect {
        x: origin.x + x,
        y: origin.y + y,
        width,
        height,
    }
}

fn route(edge: &JsonEdge, origin: Point) -> Route {
    let points = edge.sections.iter().flat_map(|section| {
        let start = section.start_point.iter();
        start.chain(&section.bend_points).chain(&section.end_point)
    });
    let points = points.map(|point| Point {
        x: origin.x + point.x,
        y: origin.y + point.y,
    });
    let label = edge.labels.first();
    let points = Vec::from_iter(points);
    let label = label.map(|it| placed([it.x, it.y, it.width, it.height], origin));
    Route {
        label: label.map(|label| onto_line(label, &points)),
        points,
    }
}

/// ELK puts the label of a loop beside its line. This moves it until the line runs under its edge.
fn onto_line(label: Rect, points: &[Point]) -> Rect {
    let gap = |start: f64, length: f64, one: f64, other: f64| {
        let (low, high) = (start + LABEL_INSET, start + length - LABEL_INSET);
        (one.min(other) - high).max(0.0) + (one.max(other) - low).min(0.0)
    };
    let moves = points.windows(2).map(|ends| {
        let across = gap(label.x, label.width, ends[0].x, ends[1].x);
        (across, gap(label.y, label.height, ends[0].y, ends[1].y))
    });
    let length = |(across, down): &(f64, f64)| across.abs() + down.abs();
    let shortest = moves.min_by(|a, b| length(a).total_cmp(&length(b)));
    let (across, down) = shortest.unwrap_or_default();
    Rect {
        x: label.x + across,
        y: label.y + down,
        ..label
    }
}
