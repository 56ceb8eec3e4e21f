//! The boxes and arrows of a picture.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::fmt::{self, Display, Formatter};

use super::{Outline, View, Way};
use crate::model::{List, ROOT, Shape, StateId, TransitionId};

/// Anything that an arrow can join. It prints as an identifier that has none of the user's text.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Node {
    /// A state.
    State(StateId),
    /// The mark with this position among those inside this state.
    Mark(StateId, usize),
}

impl Display for Node {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        match self {
            Self::State(state) => write!(f, "s{}", state.0),
            Self::Mark(home, position) => write!(f, "s{}_{position}", home.0),
        }
    }
}

/// A node that is not a state.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Mark {
    /// Where the arrows of this state's `anyState` list start.
    Any(StateId),
    /// Where a weighted `to` or a `best` branches.
    Branch,
    /// What the state around it does without a transition.
    Doings(StateId),
    /// Where the arrows that pop this state end.
    Pop(StateId),
    /// The name of a state that is outside the picture, or far away in it.
    Elsewhere(StateId),
    /// Where an arrow turns back into the state that it left. Every loop but a state's first has
    /// one, since no tool keeps their labels apart.
    Turn,
}

/// How an arrow gets from a box to itself or to its own contents.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Loops {
    /// As any other arrow does.
    Direct,
    /// By way of a [`Mark::Turn`]. Graphviz and Mermaid cannot draw it otherwise.
    ByTurns,
}

/// The kinds of arrow that look different.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stroke {
    /// From a state's `transitions`.
    Plain,
    /// From an `anyState` list.
    AnyState,
    /// A push or a pop.
    Stack,
}

/// A transition, or a stretch of one.
#[derive(Clone, Debug)]
pub struct Arrow {
    /// What it stands for.
    pub transition: TransitionId,
    /// Its tail.
    pub from: Node,
    /// Its head.
    pub to: Node,
    /// Its look.
    pub stroke: Stroke,
    /// The lines on it.
    pub label: Vec<String>,
}

/// What a picture has, without positions.
pub struct Figure<'a> {
    /// The machine.
    pub outline: &'a Outline,
    view: &'a View,
    loops: Loops,
    /// By the state that they are drawn in.
    marks: Vec<Vec<Mark>>,
    /// The marks that several arrows may share, by the state that they are drawn in.
    shared: HashMap<(StateId, Mark), Node>,
    /// The nodes that have an arrow to themselves.
    looped: HashSet<Node>,
    /// Those of one list stand together.
    pub arrows: Vec<Arrow>,
}

impl<'a> Figure<'a> {
    /// The part of `outline` that `view` shows.
    pub fn of(outline: &'a Outline, view: &'a View, loops: Loops) -> Self {
        let mut figure = Self {
            outline,
            view,
            loops,
            marks: vec![Vec::new(); outline.states.len()],
            shared: HashMap::new(),
            looped: HashSet::new(),
            arrows: Vec::new(),
        };
        let mut lists: BTreeMap<_, Vec<_>> = BTreeMap::new();
        for (id, transition) in outline.transitions.iter().enumerate() {
            let list = (transition.list == List::AnyState, transition.owner);
            lists.entry(list).or_default().push(TransitionId(id));
        }
        for list in lists.values() {
            for (position, &id) in list.iter().enumerate() {
                figure.add_transition(id, (list.len() > 1).then_some(position + 1));
            }
        }
        for id in outline.state_ids() {
            if figure.is_open(id) && !outline[id].doings.is_empty() {
                figure.add_mark(id, Mark::Doings(id));
            }
        }
        figure
    }

    /// The states that are drawn directly inside `home`.
    pub fn children(&self, home: StateId) -> &'a [StateId] {
        match home {
            _ if self.is_open(home) => &self.outline[home].children,
            ROOT => std::slice::from_ref(&self.view.root),
            _ => &[],
        }
    }

    /// The state inside `home` that a dot points at.
    pub fn initial(&self, home: StateId) -> Option<StateId> {
        match self.outline[home].shape {
            Shape::Exclusive { initial } if self.is_open(home) => Some(initial),
            _ => None,
        }
    }

    /// Whether the states that are drawn inside `home` are regions.
    pub fn has_regions(&self, home: StateId) -> bool {
        self.is_open(home) && self.outline[home].shape == Shape::Parallel
    }

    /// The marks directly inside `home`.
    pub fn marks(&self, home: StateId) -> impl Iterator<Item = (Node, Mark)> {
        let marks = self.marks[home.0].iter().enumerate();
        marks.map(move |(position, &mark)| (Node::Mark(home, position), mark))
    }

    /// The mark that `node` is.
    pub fn mark(&self, node: Node) -> Option<Mark> {
        match node {
            Node::State(_) => None,
            Node::Mark(home, position) => Some(self.marks[home.0][position]),
        }
    }

    /// The state that `node` is, if others are drawn inside it.
    pub fn as_box(&self, node: Node) -> Option<StateId> {
        match node {
            Node::State(state) if self.is_open(state) => Some(state),
            _ => None,
        }
    }

    /// The state that `node` is drawn directly inside.
    pub fn home(&self, node: Node) -> StateId {
        match node {
            Node::State(state) if state == self.view.root => ROOT,
            Node::State(state) => self.outline[state].parent.unwrap_or(ROOT),
            Node::Mark(home, _) => home,
        }
    }

    /// `node`, then each box around it.
    pub fn outwards(&self, node: Node) -> impl Iterator<Item = Node> {
        std::iter::successors(Some(node), |&node| {
            Some(Node::State(self.home(node))).filter(|&home| home != Node::State(ROOT))
        })
    }

    /// The lines on a mark.
    pub fn caption(&self, mark: Mark) -> Vec<String> {
        match mark {
            Mark::Any(owner) if owner == ROOT || self.is_open(owner) => vec!["any state".into()],
            Mark::Any(owner) => vec![format!("any state of {}", self.outline[owner].path)],
            Mark::Pop(covering) => vec![format!("pop {}", self.outline[covering].name)],
            Mark::Elsewhere(state) => vec![self.outline[state].path.clone()],
            Mark::Doings(state) => self.outline[state].doings.clone(),
            Mark::Branch | Mark::Turn => Vec::new(),
        }
    }

    /// The lines under the title of a state. A box has them on a mark instead.
    pub fn details(&self, state: StateId) -> Vec<String> {
        let inside = match self.outline[state].subtree.len() - 1 {
            _ if self.is_open(state) => return Vec::new(),
            0 => None,
            1 => Some("1 state inside".to_owned()),
            count => Some(format!("{count} states inside")),
        };
        let doings = self.outline[state].doings.iter().cloned();
        inside.into_iter().chain(doings).collect()
    }

    /// Adds a mark that no other arrow shares.
    pub fn add_mark(&mut self, home: StateId, mark: Mark) -> Node {
        self.marks[home.0].push(mark);
        Node::Mark(home, self.marks[home.0].len() - 1)
    }

    fn shared_mark(&mut self, home: StateId, mark: Mark) -> Node {
        let shared = self.shared.get(&(home, mark)).copied();
        let node = shared.unwrap_or_else(|| self.add_mark(home, mark));
        self.shared.insert((home, mark), node);
        node
    }

    fn stand_in(&self, state: StateId) -> Option<StateId> {
        self.view.stand_in(self.outline, state)
    }

    /// Whether the contents of `state` are drawn.
    fn is_open(&self, state: StateId) -> bool {
        !self.outline[state].children.is_empty()
            && !self.view.folded.contains(&state)
            && self.stand_in(state) == Some(state)
    }

    fn node(&mut self, state: StateId) -> Node {
        match self.stand_in(state) {
            Some(shown) => Node::State(shown),
            None => self.shared_mark(ROOT, Mark::Elsewhere(state)),
        }
    }

    /// A transition is left out if it stays outside the picture, or inside one folded state.
    fn is_drawn(&self, id: TransitionId) -> bool {
        let transition = &self.outline[id];
        let source = self.stand_in(transition.owner);
        let is_visible = match transition.list {
            List::AnyState => self.is_open(transition.owner),
            List::Transitions => source == Some(transition.owner),
        };
        let crosses = |state: StateId| self.stand_in(state) != source;
        is_visible
            || match transition.way {
                // A pop of the folded state itself leads out of it.
                Way::Pop(covering) => {
                    source.is_some_and(|shown| self.outline.contains(covering, shown))
                }
                _ => transition.way.targets().into_iter().any(crosses),
            }
    }

    fn add_transition(&mut self, id: TransitionId, priority: Option<usize>) {
        if !self.is_drawn(id) {
            return;
        }
        let transition = &self.outline[id];
        let (owner, any) = (transition.owner, Mark::Any(transition.owner));
        let (from, stroke) = match (transition.list, self.stand_in(owner)) {
            (List::Transitions, _) => (self.node(owner), Stroke::Plain),
            _ if self.is_open(owner) => (self.shared_mark(owner, any), Stroke::AnyState),
            (_, Some(folded)) => (Node::State(folded), Stroke::AnyState),
            (_, None) => (self.shared_mark(ROOT, any), Stroke::AnyState),
        };
        let mut label = transition.label.clone();
        if let (Some(priority), Some(first)) = (priority, label.first_mut()) {
            first.insert_str(0, &format!("[{priority}] "));
        }
        if matches!(from, Node::State(shown) if shown != owner) {
            label.insert(0, format!("from {}:", self.outline[owner].name));
        }
        let home = self.home(from);
        let (to, stroke) = match transition.way {
            Way::To(target) => (self.node(target), stroke),
            Way::Branch(_) => (self.add_mark(home, Mark::Branch), stroke),
            Way::Push(target) => (self.node(target), Stroke::Stack),
            Way::Pop(covering) => (self.shared_mark(home, Mark::Pop(covering)), Stroke::Stack),
        };
        let arrow = |from, to, label| Arrow {
            transition: id,
            from,
            to,
            stroke,
            label,
        };
        self.join(arrow(from, to, label));
        if let Way::Branch(branches) = &transition.way {
            for (target, words) in branches {
                let target = self.node(*target);
                self.join(arrow(to, target, words.iter().cloned().collect()));
            }
        }
    }

    fn join(&mut self, mut arrow: Arrow) {
        let Arrow { from, to, .. } = arrow;
        let loops_again = from == to && !self.looped.insert(from);
        let encloses = |outer: Node, inner: Node| {
            self.loops == Loops::ByTurns
                && self.as_box(outer).is_some_and(|state| {
                    outer == inner || self.outline.contains(state, self.home(inner))
                })
        };
        let around = [(from, to), (to, from)]
            .into_iter()
            .find(|&(outer, inner)| loops_again || encloses(outer, inner));
        if let Some((outer, _)) = around {
            let turn = self.add_mark(self.home(outer), Mark::Turn);
            let label = std::mem::take(&mut arrow.label);
            self.join(Arrow {
                to: turn,
                label,
                ..arrow
            });
            arrow.from = turn;
        }
        self.arrows.push(arrow);
    }
}
