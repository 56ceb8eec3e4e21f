//! The boxes and arrows of a picture.

use std::collections::HashMap;
use std::fmt::{self, Display, Formatter};

use super::words::Labeller;
use crate::model::{Action, Machine, ROOT, StateId, TransitionId};

/// Anything that an arrow can join. It prints as an identifier that has none of the user's text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Node {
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
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Mark {
    /// Where the arrows of an `anyState` list start.
    Any,
    /// Where a weighted `to` or a `best` branches.
    Branch,
    /// What the state around it does without a transition.
    Doings(StateId),
    /// Where the arrows that pop this state end.
    Pop(StateId),
    /// Where an arrow turns back into the box that it left. Neither tool can join a box to itself
    /// or to its own contents, and Mermaid 11 draws only one loop on any state.
    Turn,
}

/// The kinds of arrow that look different.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Stroke {
    Plain,
    AnyState,
    /// A push or a pop.
    Stack,
}

pub(super) struct Arrow {
    pub from: Node,
    pub to: Node,
    pub stroke: Stroke,
    pub label: Vec<String>,
}

pub(super) struct Figure<'a> {
    pub machine: &'a Machine,
    labeller: Labeller<'a>,
    /// By the state that they are drawn in.
    marks: Vec<Vec<Mark>>,
    /// Each [`Mark::Pop`], by the state that it is drawn in and the one that it pops.
    pops: HashMap<(StateId, StateId), Node>,
    pub arrows: Vec<Arrow>,
    /// The last state to get an arrow to itself. A state's arrows are all added together.
    looped: Option<Node>,
}

impl<'a> Figure<'a> {
    pub fn of(machine: &'a Machine) -> Self {
        let mut figure = Self {
            machine,
            labeller: Labeller::new(machine),
            marks: vec![Vec::new(); machine.states.len()],
            pops: HashMap::new(),
            arrows: Vec::new(),
            looped: None,
        };
        for id in machine.state_ids() {
            figure.add_list(Node::State(id), &machine[id].transitions, Stroke::Plain);
        }
        for id in machine.state_ids() {
            if !machine[id].any_state.is_empty() {
                let any = figure.add_mark(id, Mark::Any);
                figure.add_list(any, &machine[id].any_state, Stroke::AnyState);
            }
            if !machine[id].children.is_empty() && !figure.doings(id).is_empty() {
                figure.add_mark(id, Mark::Doings(id));
            }
        }
        figure
    }

    /// The marks directly inside `home`.
    pub fn marks(&self, home: StateId) -> impl Iterator<Item = (Node, Mark)> {
        let marks = self.marks[home.0].iter().enumerate();
        marks.map(move |(position, &mark)| (Node::Mark(home, position), mark))
    }

    pub fn mark(&self, node: Node) -> Option<Mark> {
        match node {
            Node::State(_) => None,
            Node::Mark(home, position) => Some(self.marks[home.0][position]),
        }
    }

    /// The state that `node` is, if others are drawn inside it.
    pub fn as_box(&self, node: Node) -> Option<StateId> {
        match node {
            Node::State(state) if !self.machine[state].children.is_empty() => Some(state),
            _ => None,
        }
    }

    /// The state that `node` is drawn directly inside.
    pub fn home(&self, node: Node) -> StateId {
        match node {
            Node::State(state) => self.machine[state].parent.unwrap_or(ROOT),
            Node::Mark(home, _) => home,
        }
    }

    /// The lines on a mark.
    pub fn caption(&self, mark: Mark) -> Vec<String> {
        match mark {
            Mark::Any => vec!["any state".to_owned()],
            Mark::Pop(covering) => vec![format!("pop {}", self.machine[covering].name.value)],
            Mark::Doings(state) => self.doings(state),
            Mark::Branch | Mark::Turn => Vec::new(),
        }
    }

    /// The lines under the title of a state. A box has them on a mark instead.
    pub fn doings(&self, state: StateId) -> Vec<String> {
        self.labeller.doings(state)
    }

    fn add_mark(&mut self, home: StateId, mark: Mark) -> Node {
        self.marks[home.0].push(mark);
        Node::Mark(home, self.marks[home.0].len() - 1)
    }

    /// The mark that all pops of `covering` inside `home` share.
    fn pop_mark(&mut self, home: StateId, covering: StateId) -> Node {
        let shared = self.pops.get(&(home, covering)).copied();
        let node = shared.unwrap_or_else(|| self.add_mark(home, Mark::Pop(covering)));
        self.pops.insert((home, covering), node);
        node
    }

    fn add_list(&mut self, from: Node, list: &[TransitionId], stroke: Stroke) {
        let (machine, home) = (self.machine, self.home(from));
        for (position, &id) in list.iter().enumerate() {
            let label = self
                .labeller
                .label(id, (list.len() > 1).then_some(position + 1));
            match &machine[id].action {
                Action::To(targets) if targets.len() == 1 => {
                    self.join(from, Node::State(targets[0].state), stroke, label);
                }
                Action::To(targets) | Action::Best(targets, _) => {
                    let branch = self.add_mark(home, Mark::Branch);
                    self.join(from, branch, stroke, label);
                    let labels = self.labeller.branches(&machine[id].action, targets);
                    for (target, label) in targets.iter().zip(labels) {
                        self.join(branch, Node::State(target.state), stroke, vec![label]);
                    }
                }
                Action::Push(target) => self.join(from, Node::State(*target), Stroke::Stack, label),
                Action::Pop(covering) => {
                    let to = self.pop_mark(home, *covering);
                    self.join(from, to, Stroke::Stack, label);
                }
            }
        }
    }

    fn join(&mut self, mut from: Node, to: Node, stroke: Stroke, mut label: Vec<String>) {
        let loops_again = from == to && self.looped.replace(from) == Some(from);
        let encloses = |outer: Node, inner: Node| {
            self.as_box(outer).is_some_and(|state| {
                outer == inner || self.machine.contains(state, self.home(inner))
            })
        };
        let around = [(from, to), (to, from)]
            .into_iter()
            .find(|&(outer, inner)| loops_again || encloses(outer, inner));
        if let Some((outer, _)) = around {
            let turn = self.add_mark(self.home(outer), Mark::Turn);
            self.join(from, turn, stroke, std::mem::take(&mut label));
            from = turn;
        }
        self.arrows.push(Arrow {
            from,
            to,
            stroke,
            label,
        });
    }
}
