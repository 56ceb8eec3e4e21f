//! A test without branches for whether any transition might be chosen.
//!
//! A `match` over agents in mixed states spends most of its time on mispredictions. Where update
//! callbacks follow, they branch on the state anyway and the test would only add to that, so it
//! serves updates without callbacks.

use proc_macro2::TokenStream;
use quote::quote;

use super::Emitter;
use crate::plan::{Block, Job, Role, Slot, StateId, Stmt, Test};

/// Beyond this many checks, making them all costs more than a misprediction.
const MOST_CHECKS: usize = 24;

/// Which agents an expression has to be right for.
#[derive(Clone, Copy, PartialEq)]
enum Agents {
    InInitialStates,
    All,
}

impl Emitter<'_> {
    /// Whether an update is short enough to copy, and to do without branches.
    pub(super) fn is_small(&self) -> bool {
        self.program.checks.len().max(self.program.states.len()) <= MOST_CHECKS
    }

    /// `might_choose`, which may err only toward true, and the step for when it does not say no.
    pub(super) fn might_choose(&self) -> TokenStream {
        let choose = &self.program.routines[&Job::Choose.within(StateId::ROOT)];
        let [resting, anywhere] = [Agents::InInitialStates, Agents::All].map(|agents| {
            let triggers = self.program.layout.triggers();
            let mut ways: Vec<_> = triggers.map(|slot| vec![self.field(slot)]).collect();
            ways.extend(self.ways(choose, agents));
            either(&ways)
        });
        let is_resting = self.in_initial_states();
        quote! {
            /// False if no trigger is pending and `choose` would find nothing. Its one branch
            /// spares idle agents the checks of other states.
            #[inline(always)]
            fn might_choose(&self) -> bool {
                if #is_resting {
                    return #resting;
                }
                ::core::hint::cold_path();
                #anywhere
            }

            /// Kept out of the caller's loop, which then has less to hold in registers.
            #[cold]
            #[inline(never)]
            fn step_silently(&mut self) -> Taken {
                self.step(&[], &mut ())
            }
        }
    }

    /// Whether the initial states are active, as they are in most idle agents.
    pub(super) fn in_initial_states(&self) -> TokenStream {
        let lanes = self.program.layout.fields.keys();
        let tests = lanes.filter_map(|&lane| Some(Test::Holds(lane, self.initial(lane)?, true)));
        self.guard(&tests.collect())
    }

    fn initial(&self, lane: Slot) -> Option<StateId> {
        let field = self.program.layout.fields[&lane];
        let is_occupied = matches!(field.role, Role::Lane(_)) && field.initial != 0;
        is_occupied.then_some(StateId(field.initial as u32))
    }

    /// The ways in which `block` can choose, each as the terms that must all hold.
    fn ways(&self, block: &Block, agents: Agents) -> Vec<Vec<TokenStream>> {
        let behind = |mut terms: Vec<TokenStream>, body: &Block| {
            let mut inner = self.ways(body, agents);
            match inner.len() {
                0 => return None,
                1 => terms.append(&mut inner[0]),
                _ => terms.push(parenthesized(&either(&inner))),
            }
            Some(terms)
        };
        let mut ways = Vec::new();
        for statement in block {
            match statement {
                Stmt::If(arms, otherwise) => {
                    for (guard, body) in arms {
                        let terms = guard.iter().filter_map(|&test| self.term(test));
                        ways.extend(behind(terms.collect(), body));
                    }
                    ways.extend(self.ways(otherwise, agents));
                }
                Stmt::MatchLane(lane, arms) => {
                    for (states, body) in arms {
                        if agents == Agents::All {
                            let pattern = self.stored(*lane, &self.any_of(states));
                            let field = self.field(*lane);
                            ways.extend(behind(vec![quote!(matches!(#field, #pattern))], body));
                        } else if self.initial(*lane).is_some_and(|it| states.contains(&it)) {
                            ways.extend(self.ways(body, agents));
                        }
                    }
                }
                Stmt::Regions(regions) => {
                    let bodies = regions.iter().map(|region| &self.program.routines[region]);
                    ways.extend(bodies.flat_map(|body| self.ways(body, agents)));
                }
                _ => ways.push(Vec::new()),
            }
        }
        ways
    }

    /// Searching a stack takes branches, so that is left to `choose`.
    fn term(&self, test: Test) -> Option<TokenStream> {
        match test {
            Test::NotPaused(..) | Test::AnyPaused(_) => None,
            Test::Never | Test::Flag(..) | Test::Holds(..) | Test::Final(..) => {
                Some(self.test(test))
            }
            _ => Some(parenthesized(&self.test(test))),
        }
    }
}

fn either(ways: &[Vec<TokenStream>]) -> TokenStream {
    if ways.is_empty() || ways.iter().any(Vec::is_empty) {
        let is_certain = !ways.is_empty();
        return quote!(#is_certain);
    }
    let ways = ways.iter().map(|terms| match (terms.len(), ways.len()) {
        (1, _) | (_, 1) => quote!(#(#terms)&*),
        _ => quote!((#(#terms)&*)),
    });
    quote!(#(#ways)|*)
}

fn parenthesized(expression: &TokenStream) -> TokenStream {
    quote!((#expression))
}
