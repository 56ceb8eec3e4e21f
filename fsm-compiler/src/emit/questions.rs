//! Questions about an agent, answered from where the plan seats each state.

use std::collections::BTreeMap;

use fsm_chart::{Role, Seat, Shape, Slot, StateId, Type};

use super::Emitter;
use super::text::{each, parameter};

impl Emitter<'_> {
    pub(super) fn questions(&self) -> String {
        let (plan, top) = (self.plan, self.plan.get(StateId(1)).seat);
        let is_in = self.by_seat(|seat, occupant| {
            format!(
                "self.{} == {}",
                self.field(seat.lane),
                self.stored(seat.lane, occupant)
            )
        });
        let clock_of = self.by_seat(|seat, occupant| {
            let paused = seat
                .stack
                .map(|it| format!("agent.{}.clock_of({occupant})", self.field(it.slot)));
            let (lane, clock, held) = (
                self.field(seat.lane),
                self.field(seat.clock),
                self.stored(seat.lane, occupant),
            );
            format!(
                "if agent.{lane} == {held} {{ Some(agent.{clock}) }} else {{ {} }}",
                paused.as_deref().unwrap_or("None")
            )
        });
        let leaf_clock = match plan.states().all(|it| plan.get(it).seat.lane == top.lane) {
            true => format!("agent.{}", self.field(top.clock)),
            false => "clock_of(agent, agent.state()).unwrap_or(0)".to_owned(),
        };
        let is_final = match self.any_of(
            plan.states()
                .filter(|&it| plan.get(it).shape == Shape::Final),
        ) {
            finals if finals.is_empty() => "false".to_owned(),
            finals => format!("matches!(state, Some({finals}))"),
        };
        let (leaf, lane, maybe) = (
            self.first_leaf(),
            self.field(top.lane),
            parameter("state", "Option<State>", &is_final),
        );
        let (visit_top, walk) = (self.visit_inside(StateId::ROOT), self.walk());
        format!(
            "impl Machine {{
                /// The first active leaf.
                #[inline]
                #[must_use]
                pub const fn state(&self) -> State {{\n{leaf}\n}}

                /// Whether `state` is active.
                #[inline]
                #[must_use]
                pub fn is_in(&self, state: State) -> bool {{\n{is_in}\n}}

                /// Whether a top-level final state is active.
                #[must_use]
                pub const fn is_finished(&self) -> bool {{ is_final(Some(self.{lane})) }}

                /// Calls `pre` before and `post` after the insides of each entered state. Paused
                /// states come before the one that covers them, oldest first.
                pub fn visit(&self, mut pre: impl FnMut(State), mut post: impl FnMut(State)) {{
                    let (agent, pre, post) = (self, &mut pre, &mut post);
                    {visit_top}}}
            }}

            {walk}
            #[inline]
            fn clock_of(agent: &Machine, state: State) -> Option<Clock> {{\n{clock_of}\n}}

            #[inline(always)]
            fn leaf_clock(agent: &Machine) -> Clock {{ {leaf_clock} }}

            #[inline(always)]
            const fn is_final({maybe}) -> bool {{ {is_final} }}\n"
        )
    }

    /// A state, or a pattern of states, as `lane` holds it.
    fn stored(&self, lane: Slot, state: &str) -> String {
        match self.plan.get(lane).ty {
            Type::State => state.to_owned(),
            _ => format!("Some({state})"),
        }
    }

    /// The position in `State::ALL` of the state in an agent's lane. An empty lane comes after all.
    pub(super) fn number_in(&self, lane: Slot) -> String {
        let field = self.field(lane);
        match self.plan.get(lane).ty {
            Type::State => format!("agent.{field} as usize"),
            _ => format!("agent.{field}.map_or(State::ALL.len(), |state| state as usize)"),
        }
    }

    fn is_nesting(&self, state: StateId) -> bool {
        self.plan.get(state).end > state.0 + 1
    }

    /// Without regions, that is the innermost state in any lane, which takes no branch to find.
    fn first_leaf(&self) -> String {
        if self.plan.has_regions() {
            return self.leaf(StateId::ROOT);
        }
        let lanes = self.fields().filter(|(_, it)| it.role == Role::Lane);
        let mut lanes = lanes.map(|(slot, _)| format!("self.{}", self.field(slot)));
        let top = lanes.next().unwrap_or_default();
        let or = |outer: String, inner: String| {
            format!("if let Some(leaf) = {inner} {{ leaf }} else {outer}")
        };
        match lanes.next() {
            Some(second) => lanes.fold(or(format!("{{ {top} }}"), second), or),
            None => top,
        }
    }

    /// The first active leaf inside `state`, which is active.
    fn leaf(&self, state: StateId) -> String {
        let initial = match self.plan.get(state).shape {
            Shape::Leaf | Shape::Final => return self.state(state),
            Shape::Parallel => return self.leaf(StateId(state.0 + 1)),
            Shape::Exclusive(initial) => initial,
        };
        let lane = self.plan.get(initial).seat.lane;
        let nesting = self
            .plan
            .children(state)
            .filter(|&child| self.is_nesting(child));
        let arms = each(nesting, |it| {
            format!(
                "{} => {},\n",
                self.stored(lane, &self.state(it)),
                self.leaf(it)
            )
        });
        let (field, leaf) = (self.field(lane), self.stored(lane, "leaf"));
        match state {
            StateId::ROOT if arms.is_empty() => format!("self.{field}"),
            StateId::ROOT => format!("match self.{field} {{\n{arms}leaf => leaf,\n}}"),
            _ => format!(
                "match self.{field} {{\n{arms}{leaf} => leaf,\nNone => {},\n}}",
                self.state(initial)
            ),
        }
    }

    /// Matches `state` to `answer`, which gets its seat and an expression for its occupant.
    fn by_seat(&self, answer: impl Fn(Seat, &str) -> String) -> String {
        let mut groups: BTreeMap<_, Vec<StateId>> = BTreeMap::new();
        for state in self.plan.states() {
            let seat = self.plan.get(state).seat;
            let stand_in = (seat.occupant != state).then_some(seat.occupant);
            groups
                .entry((seat.lane, seat.stack.map(|it| it.slot), stand_in))
                .or_default()
                .push(state);
        }
        let arms = groups.into_iter().map(|((_, _, stand_in), states)| {
            let occupant = stand_in.map_or("state".to_owned(), |it| self.state(it));
            (
                answer(self.plan.get(states[0]).seat, &occupant),
                self.any_of(states),
            )
        });
        match &arms.collect::<Vec<_>>()[..] {
            [(only, _)] => only.clone(),
            arms => format!(
                "match state {{\n{}}}",
                each(arms, |(answer, states)| format!("{states} => {answer},\n"))
            ),
        }
    }

    fn walk(&self) -> String {
        let nesting = self.plan.states().filter(|&state| self.is_nesting(state));
        let inside = match each(nesting, |it| {
            format!("{} => {{\n{}}}\n", self.state(it), self.visit_inside(it))
        }) {
            arms if arms.is_empty() => arms,
            arms => format!("match state {{\n{arms}_ => {{}}\n}}\n"),
        };
        let (agent, closure) = (
            parameter("agent", "&Machine", &inside),
            "&mut dyn FnMut(State)",
        );
        format!(
            "fn walk({agent}, state: State, pre: {closure}, post: {closure}) {{\npre(state);\n{inside}post(state);\n}}\n"
        )
    }

    fn visit_inside(&self, state: StateId) -> String {
        let walk = |child: &str| format!("walk(agent, {child}, pre, post);\n");
        let Shape::Exclusive(initial) = self.plan.get(state).shape else {
            return each(self.plan.children(state), |region| {
                walk(&self.state(region))
            });
        };
        let seat = self.plan.get(initial).seat;
        let paused = each(seat.stack, |it| {
            format!(
                "for (paused, _) in agent.{}.entries() {{\n{}}}\n",
                self.field(it.slot),
                walk("paused")
            )
        });
        let lane = format!("agent.{}", self.field(seat.lane));
        match state {
            StateId::ROOT => paused + &walk(&lane),
            _ => format!(
                "{paused}if let (true, Some(child)) = (agent.is_in(state), {lane}) {{\n{}}}\n",
                walk("child")
            ),
        }
    }
}
