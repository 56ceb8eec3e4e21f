//! The tree of states, and which keys go together.

use super::declarations::Namespace;
use super::{Checker, Symbol};
use crate::diagnostic::{Diagnostic, quoted, suggest};
use crate::model::{Effects, History, Shape, State, StateId};
use crate::syntax::{self, Reading};

pub(super) fn children(state: &syntax::State) -> &[syntax::State] {
    state
        .children
        .as_ref()
        .map_or(&[], |children| &children.value)
}

impl Checker {
    /// Gives the source of each state, by its number.
    pub(super) fn declare_states<'a>(&mut self, root: &'a syntax::State) -> Vec<&'a syntax::State> {
        let mut sources = Vec::new();
        self.declare_state(root, None, Some(&mut Namespace::of("state")), &mut sources);
        for (state, written) in self.machine.state_ids().zip(&sources) {
            self.machine.states[state.0].shape = self.shape(state, written);
            self.check_placement(state, written);
        }
        sources
    }

    /// `namespace` is `None` below a state whose own name was refused, as every path there is too.
    fn declare_state<'a>(
        &mut self,
        written: &'a syntax::State,
        parent: Option<StateId>,
        mut namespace: Option<&mut Namespace>,
        sources: &mut Vec<&'a syntax::State>,
    ) -> StateId {
        let id = StateId(sources.len());
        let path = match parent.map(|parent| self.machine[parent].path.as_str()) {
            None => String::new(),
            Some("") => written.name.value.clone(),
            Some(parent) => format!("{parent}.{}", written.name.value),
        };
        if parent.is_some()
            && let Some(Err(error)) = namespace
                .as_mut()
                .map(|names| names.declare(&written.name, &path))
        {
            self.errors.push(error);
            namespace = None;
        }
        if written.reading == Reading::Damaged {
            self.reading = Reading::Damaged;
        }
        let allow = self.allowed(&written.allow);
        sources.push(written);
        self.machine.states.push(State {
            name: written.name.clone(),
            path,
            docs: written.docs.clone(),
            parent,
            children: Vec::new(),
            subtree: 0..0,
            shape: Shape::Leaf,
            history: written.history.map(|history| history.value),
            any_state: Vec::new(),
            transitions: Vec::new(),
            reactions: Vec::new(),
            on_enter: Effects::default(),
            on_exit: Effects::default(),
            rates: Vec::new(),
            formerly: written
                .formerly
                .iter()
                .map(|name| name.value.clone())
                .collect(),
            pushed: false,
            allow,
        });
        self.learn_state(id);
        for child in children(written) {
            let child = self.declare_state(child, Some(id), namespace.as_deref_mut(), sources);
            self.machine.states[id.0].children.push(child);
        }
        self.machine.states[id.0].subtree = id.0..sources.len();
        id
    }

    /// "the machine", or a state's path.
    pub(super) fn subject(&self, state: StateId) -> String {
        match self.machine[state].parent {
            None => "the machine".to_owned(),
            Some(_) => quoted(&self.machine[state].path),
        }
    }

    fn shape(&mut self, state: StateId, written: &syntax::State) -> Shape {
        let Some(first) = children(written).first() else {
            if written.reading == Reading::Whole {
                self.check_childless(state, written);
            }
            return if written.is_final.is_some() {
                Shape::Final
            } else {
                Shape::Leaf
            };
        };
        let subject = self.subject(state);
        if written.parallel.is_some() {
            if let Some(initial) = &written.initial {
                let message = format!("{subject} is parallel, so it has no initial state");
                self.error(
                    initial.span,
                    message,
                    "all its regions start together; remove this",
                );
            }
            return Shape::Parallel;
        }
        let initial = match &written.initial {
            Some(name) => self.scopes.child(state, &name.value).or_else(|| {
                let names = children(written)
                    .iter()
                    .map(|child| child.name.value.as_str());
                self.unknown("initial state", name, |_| {
                    suggest(
                        &name.value,
                        &format!("states directly inside {subject}"),
                        names,
                    )
                });
                None
            }),
            None if written.reading == Reading::Damaged => None,
            None => {
                let first = crate::diagnostic::printable(&first.name.value);
                let example = self.dialect.pick(
                    format!("initialState = \"{first}\""),
                    format!("initial {first};"),
                );
                let message = format!("{subject} has no initial state");
                self.error(
                    written.name.span,
                    message,
                    format!("say where it starts: `{example}`"),
                );
                None
            }
        };
        if let (Some(name), Some(initial)) = (&written.initial, initial) {
            self.mention(&name.value, name.span, Symbol::State(initial));
        }
        Shape::Exclusive {
            initial: initial.unwrap_or(StateId(state.0 + 1)),
        }
    }

    fn check_childless(&mut self, state: StateId, written: &syntax::State) {
        let subject = self.subject(state);
        let example = self
            .dialect
            .pick("`states = { Idle = {} }`", "`state Idle;`");
        if written.children.is_some() || self.machine[state].parent.is_none() {
            let span = written
                .children
                .as_ref()
                .map_or(written.name.span, |children| children.span);
            return self.error(
                span,
                format!("{subject} has no states"),
                format!("add at least one, as in {example}"),
            );
        }
        let own = self
            .dialect
            .pick("move this to `transitions`", "move this out of `any`");
        let add = format!("remove this, or add states as in {example}");
        let needing_children = [
            (
                written.initial.as_ref().map(|name| name.span),
                "an initial state",
                add.as_str(),
            ),
            (written.parallel, "regions", &add),
            (written.history.map(|history| history.span), "history", &add),
            (
                written.any_state.first().map(|first| first.span),
                self.dialect.pick("`anyState`", "`any`"),
                own,
            ),
        ];
        for (span, thing, help) in needing_children {
            if let Some(span) = span {
                self.error(
                    span,
                    format!("{subject} has no states inside, so it cannot have {thing}"),
                    help,
                );
            }
        }
    }

    fn check_placement(&mut self, state: StateId, written: &syntax::State) {
        let subject = self.subject(state);
        if let Some(history) = written.history
            && history.value == History::Shallow
            && self.machine[state].shape == Shape::Parallel
        {
            let message = format!("{subject} is parallel, so it cannot have shallow history");
            self.error(
                history.span,
                message,
                "use deep history, or give each region its own",
            );
        }
        let Some(flag) = written.is_final else { return };
        let is_region = self.machine[state]
            .parent
            .is_some_and(|parent| self.machine[parent].shape == Shape::Parallel);
        if is_region {
            let message = format!("{subject} is a region, so it cannot be final");
            self.error(flag, message, "put a final state inside the region");
        }
        if let Some(reaction) = written.reactions.first() {
            let on_enter = self.dialect.pick("`onEnter`", "`on enter`");
            self.errors.push(
                Diagnostic::error(
                    reaction.span,
                    format!("{subject} is final, so it cannot have reactions"),
                )
                .related(flag, "made final here")
                .help(format!("to do something on arriving, use {on_enter}")),
            );
        }
        let contents = [
            (
                children(written).first().map(|child| child.name.span),
                "states inside",
            ),
            (
                written.transitions.first().map(|first| first.span),
                "transitions",
            ),
        ];
        for (span, things) in contents {
            if let Some(span) = span {
                let message = format!("{subject} is final, so it cannot have {things}");
                let when_done = self.dialect.pick("`whenDone = true`", "`when done`");
                let help = format!(
                    "to go on from a final state, give its parent a transition with {when_done}"
                );
                self.errors.push(
                    Diagnostic::error(span, message)
                        .related(flag, "made final here")
                        .help(help),
                );
            }
        }
    }
}
