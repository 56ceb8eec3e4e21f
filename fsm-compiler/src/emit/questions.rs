//! Questions about an agent, answered from where the plan seats each state.

use std::collections::BTreeMap;

use fsm_chart::children;
use proc_macro2::TokenStream;
use quote::quote;

use super::Emitter;
use crate::plan::{Seat, Shape, Slot, StateId, Test};

impl Emitter<'_> {
    pub(super) fn questions(&self) -> TokenStream {
        let top = self.program.state(StateId(1)).seat;
        let (leaf, leaf_clock) = (self.leaf(StateId::ROOT), self.leaf_clock());
        let is_finished = self.test(Test::Final(top.lane, true));
        let is_in = self.by_seat(|seat, occupant| {
            let (lane, occupant) = (self.field(seat.lane), self.stored(seat.lane, occupant));
            quote!(#lane == #occupant)
        });
        let clock_of = self.by_seat(|seat, occupant| {
            let (lane, clock) = (self.field(seat.lane), self.field(seat.clock));
            let paused = seat.stack.map_or(quote!(None), |stack| {
                let stack = self.field(stack.slot);
                quote!(#stack.clock_of(#occupant))
            });
            let occupant = self.stored(seat.lane, occupant);
            quote!(if #lane == #occupant { Some(#clock) } else { #paused })
        });
        let clock = self.clock_type();
        let visit_top = self.visit_inside(StateId::ROOT);
        let nesting = self
            .program
            .state_ids()
            .filter(|&state| self.program.state(state).end > state.0 + 1);
        let (patterns, insides): (Vec<_>, Vec<_>) = nesting
            .map(|state| (self.state(state), self.visit_inside(state)))
            .unzip();
        quote! {
            impl Machine {
                /// The first active leaf.
                #[inline]
                #[must_use]
                pub const fn state(&self) -> State {
                    #leaf
                }

                /// Whether `state` is active.
                #[inline]
                #[must_use]
                pub fn is_in(&self, state: State) -> bool {
                    #is_in
                }

                /// Whether `state` is paused.
                #[must_use]
                pub fn is_paused(&self, state: State) -> bool {
                    !self.is_in(state) && self.clock_of(state).is_some()
                }

                /// Whether a top-level final state is active.
                #[must_use]
                pub const fn is_finished(&self) -> bool {
                    #is_finished
                }

                /// Seconds spent in the first active leaf.
                #[must_use]
                pub fn time_in_state(&self) -> f32 {
                    rt::seconds(#leaf_clock)
                }

                /// Seconds spent in `state`, not counting pauses, or `None` unless it is entered.
                #[must_use]
                pub fn time_in(&self, state: State) -> Option<f32> {
                    self.clock_of(state).map(rt::seconds)
                }

                /// The active states, parents first.
                pub fn active(&self) -> impl Iterator<Item = State> + use<> {
                    let machine = *self;
                    State::ALL.into_iter().filter(move |&state| machine.is_in(state))
                }

                /// Calls `pre` before and `post` after the insides of each entered state. Paused
                /// states come before the one that covers them, oldest first.
                pub fn visit(&self, mut pre: impl FnMut(State), mut post: impl FnMut(State)) {
                    let (pre, post) = (&mut pre, &mut post);
                    #visit_top
                }

                fn walk(
                    &self,
                    state: State,
                    pre: &mut dyn FnMut(State),
                    post: &mut dyn FnMut(State),
                ) {
                    pre(state);
                    match state { #(#patterns => { #insides })* _ => {} }
                    post(state);
                }

                #[inline]
                fn clock_of(&self, state: State) -> Option<#clock> {
                    #clock_of
                }
            }
        }
    }

    /// The clock of the first active leaf.
    pub(super) fn leaf_clock(&self) -> TokenStream {
        let top = self.program.state(StateId(1)).seat;
        if self
            .program
            .states
            .iter()
            .all(|state| state.seat.lane == top.lane)
        {
            self.field(top.clock)
        } else {
            quote!(self.clock_of(self.state()).unwrap_or(0))
        }
    }

    /// The first active leaf inside `state`, which is active.
    fn leaf(&self, state: StateId) -> TokenStream {
        match self.program.state(state).shape {
            Shape::Leaf | Shape::Final => self.state(state),
            Shape::Parallel => self.leaf(StateId(state.0 + 1)),
            Shape::Exclusive(initial) => {
                let lane = self.program.state(initial).seat.lane;
                let nesting = children(self.plan, state)
                    .filter(|&child| self.program.state(child).end > child.0 + 1);
                let arms = nesting.map(|child| {
                    let (pattern, inside) =
                        (self.stored(lane, &self.state(child)), self.leaf(child));
                    quote!(#pattern => #inside,)
                });
                let (arms, field, leaf): (TokenStream, _, _) = (
                    arms.collect(),
                    self.field(lane),
                    self.stored(lane, &quote!(leaf)),
                );
                let initial = self.state(initial);
                match state {
                    StateId::ROOT if arms.is_empty() => field,
                    StateId::ROOT => quote!(match #field { #arms #leaf => leaf }),
                    _ => quote!(match #field { #arms #leaf => leaf, None => #initial }),
                }
            }
        }
    }

    /// Matches `state` to `answer`, which gets its seat and an expression for its occupant.
    fn by_seat(&self, answer: impl Fn(Seat, &TokenStream) -> TokenStream) -> TokenStream {
        let mut groups: BTreeMap<(Slot, Option<Slot>, Option<StateId>), Vec<StateId>> =
            BTreeMap::new();
        for state in self.program.state_ids() {
            let seat = self.program.state(state).seat;
            let stand_in = (seat.occupant != state).then_some(seat.occupant);
            groups
                .entry((seat.lane, seat.stack.map(|stack| stack.slot), stand_in))
                .or_default()
                .push(state);
        }
        let mut arms = groups.iter().map(|(&(_, _, stand_in), states)| {
            let occupant = stand_in.map_or(quote!(state), |occupant| self.state(occupant));
            (
                self.any_of(states),
                answer(self.program.state(states[0]).seat, &occupant),
            )
        });
        if groups.len() == 1 {
            return arms.next().map(|(_, answer)| answer).unwrap_or_default();
        }
        let (patterns, answers): (Vec<_>, Vec<_>) = arms.unzip();
        quote!(match state { #(#patterns => #answers,)* })
    }

    fn visit_inside(&self, state: StateId) -> TokenStream {
        let Shape::Exclusive(initial) = self.program.state(state).shape else {
            let regions = children(self.plan, state).map(|region| self.state(region));
            return quote!(#(self.walk(#regions, pre, post);)*);
        };
        let seat = self.program.state(initial).seat;
        let (lane, stack) = (
            self.field(seat.lane),
            seat.stack.map(|stack| self.field(stack.slot)).into_iter(),
        );
        let active = match state {
            StateId::ROOT => quote!(self.walk(#lane, pre, post);),
            _ => {
                quote! {
                    if let (true, Some(child)) = (self.is_in(state), #lane) {
                        self.walk(child, pre, post);
                    }
                }
            }
        };
        quote!(#(for (paused, _) in #stack.entries() { self.walk(paused, pre, post); })* #active)
    }
}
