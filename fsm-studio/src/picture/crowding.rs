//! Keeps a box with very many arrows legible, and quick to lay out.
//!
//! In such a box, only the first arrow that reaches each state is drawn in full. Any other ends
//! beside its source, at the name of its target, as a wire does in a large circuit diagram.

use std::collections::{BTreeMap, HashMap, HashSet, VecDeque};

use fsm_compiler::diagram::{Figure, Mark, Node};
use fsm_compiler::model::StateId;

/// The most arrows between the contents of one box that are all drawn in full.
const MOST_WHOLE: usize = 100;

/// An arrow, seen from the innermost box around both of its ends.
struct Link {
    arrow: usize,
    from: Node,
    to: Node,
}

pub fn shorten_arrows(figure: &mut Figure) {
    let mut boxes: BTreeMap<StateId, Vec<Link>> = BTreeMap::new();
    for (arrow, ends) in figure.arrows.iter().enumerate() {
        if let Some((from, to)) = siblings_around(figure, ends.from, ends.to) {
            let links = boxes.entry(figure.home(from)).or_default();
            links.push(Link { arrow, from, to });
        }
    }
    boxes.retain(|_, links| links.len() > MOST_WHOLE);
    for (home, links) in boxes {
        let whole = first_arrivals(&links, figure.initial(home).map(Node::State));
        for link in links.iter().filter(|link| !whole.contains(&link.arrow)) {
            let arrow = &figure.arrows[link.arrow];
            if let (source, Node::State(target)) = (figure.home(arrow.from), arrow.to) {
                figure.arrows[link.arrow].to = figure.add_mark(source, Mark::Elsewhere(target));
            }
        }
    }
}

/// Two nodes of one box, which are or contain `one` and `other`. `None` if one contains the other.
fn siblings_around(figure: &Figure, one: Node, other: Node) -> Option<(Node, Node)> {
    let [one, other] = [one, other].map(|node| Vec::from_iter(figure.outwards(node)));
    let mut inwards = one.into_iter().rev().zip(other.into_iter().rev());
    inwards.find(|(one, other)| one != other)
}

/// The arrows of a breadth-first search, which starts again wherever it has not been.
fn first_arrivals(links: &[Link], start: Option<Node>) -> HashSet<usize> {
    let mut leaving: HashMap<Node, Vec<&Link>> = HashMap::new();
    for link in links {
        leaving.entry(link.from).or_default().push(link);
    }
    let (mut reached, mut arrivals) = (HashSet::new(), HashSet::new());
    for origin in start.into_iter().chain(links.iter().map(|link| link.from)) {
        let mut queue = VecDeque::from_iter(reached.insert(origin).then_some(origin));
        while let Some(node) = queue.pop_front() {
            for link in leaving.get(&node).into_iter().flatten() {
                if reached.insert(link.to) {
                    arrivals.insert(link.arrow);
                    queue.push_back(link.to);
                }
            }
        }
    }
    arrivals
}
