//! The plan's `Advance` and `Choose` routines, for a block of agents at once.
//!
//! A branch becomes a mask: `agents` has a bit for each agent that would have reached that place.

use proc_macro2::{Literal, TokenStream};
use quote::{ToTokens, quote};

use crate::emit::Emitter;
use crate::emit::values::{float, number};
use crate::plan::{Block, Comparison, Guard, Job, Kind, Role, RuleId, Slot, StateId, Stmt, Test};

impl Emitter<'_> {
    pub(super) fn sweep(&self) -> TokenStream {
        let (names, clock) = (self.column_names(), self.clock_type());
        let types = self.columns().map(|slot| self.column_type(slot));
        let [advance, choose] = [Job::Advance, Job::Choose]
            .map(|job| self.masked_block(&self.program.routines[&job.within(StateId::ROOT)]));
        let simd = quote!(simd: rt::crowd::Vectors<impl rt::crowd::Simd>);
        quote! {
            /// The fields of 64 agents.
            struct Block<'a> { #(#names: &'a mut rt::crowd::Block<#types>,)* }

            impl Block<'_> {
                #[inline(always)]
                fn advance(&mut self, #simd, ticks: #clock) {
                    let agents = u64::MAX;
                    #advance
                }

                /// What `Machine::choose` would find first, for each agent.
                #[inline(always)]
                fn choose(&self, #simd) -> Choices {
                    let (agents, mut chosen) = (u64::MAX, Choices::default());
                    #choose
                    chosen
                }
            }
        }
    }

    fn masked_block(&self, block: &Block) -> TokenStream {
        block.iter().map(|it| self.masked_statement(it)).collect()
    }

    fn masked_statement(&self, statement: &Stmt) -> TokenStream {
        let on_clock = |operation: TokenStream, clock: Slot, ticks: TokenStream| {
            let clock = self.field(clock);
            quote!(simd.#operation(agents, #clock, #ticks);)
        };
        match *statement {
            Stmt::Gain(clock) => on_clock(quote!(gain), clock, quote!(ticks)),
            Stmt::Lose(clock) => on_clock(quote!(lose), clock, quote!(ticks)),
            Stmt::Reset(clock) => on_clock(quote!(wind), clock, quote!(0)),
            Stmt::Choose(rule, ..) => choice(&quote!(agents), rule),
            Stmt::Regions(ref regions) => {
                let bodies = regions.iter().map(|region| &self.program.routines[region]);
                bodies.map(|body| self.masked_block(body)).collect()
            }
            Stmt::If(ref arms, ref otherwise) => self.masked_branch(arms, otherwise),
            Stmt::MatchLane(lane, ref arms) => {
                let arms = arms.iter().map(|(states, body)| {
                    let masks = states.iter().map(|&state| self.holds(lane, state));
                    let (body, mask) = (self.masked_block(body), quote!(#(#masks)|*));
                    let mask = if states.len() > 1 {
                        quote!((#mask))
                    } else {
                        mask
                    };
                    quote!(if let agents @ 1.. = agents & #mask { #body })
                });
                arms.collect()
            }
            _ => unreachable!("clocks and choices use no other operation"),
        }
    }

    fn masked_branch(&self, arms: &[(Guard, Block)], otherwise: &Block) -> TokenStream {
        if let ([(guard, body)], []) = (arms, otherwise.as_slice()) {
            return self.only_for(&self.passing(guard), body);
        }
        let arms = arms.iter().map(|(guard, body)| {
            let (passing, body) = (self.passing(guard), self.only_for(&quote!(passing), body));
            quote!(let passing = #passing; #body let agents = agents & !passing;)
        });
        let otherwise = self.masked_block(otherwise);
        quote!({ #(#arms)* #otherwise })
    }

    fn only_for(&self, agents: &TokenStream, body: &Block) -> TokenStream {
        match body.as_slice() {
            [] => quote!(),
            &[Stmt::Choose(rule, ..)] => choice(agents, rule),
            _ => {
                let body = self.masked_block(body);
                quote!({ let agents = #agents; #body })
            }
        }
    }

    /// Those of `agents` that pass `guard`. Stacks are asked last, when few agents are left.
    fn passing(&self, guard: &Guard) -> TokenStream {
        let masks = guard.iter().filter_map(|&test| self.mask(test));
        let passing = quote!(agents #(& #masks)*);
        guard.iter().fold(passing, |agents, &test| {
            let (stack, question) = match test {
                Test::AnyPaused(stack) => (stack, quote!(rt::Stack::any)),
                Test::NotPaused(stack, state) => {
                    let state = self.state(state);
                    (stack, quote!(|stack| stack.clock_of(#state).is_none()))
                }
                _ => return agents,
            };
            let stack = self.field(stack.slot);
            quote!(rt::crowd::filter(#agents, #stack, #question))
        })
    }

    fn mask(&self, test: Test) -> Option<TokenStream> {
        let expect = |mask: TokenStream, yes: bool| if yes { mask } else { quote!(!#mask) };
        let column = |slot: Slot| {
            let field = self.field(slot);
            match self.role(slot) {
                Role::Param(Kind::Bool) => quote!(rt::crowd::bytes(#field)),
                _ => quote!(&*#field),
            }
        };
        let compare = |left: Slot, comparison: Comparison, right: &dyn ToTokens| {
            let method = match comparison {
                Comparison::Less => quote!(less),
                Comparison::LessOrEqual => quote!(at_most),
                Comparison::Greater => quote!(greater),
                Comparison::GreaterOrEqual => quote!(at_least),
                Comparison::Equal | Comparison::NotEqual => quote!(equal),
            };
            let left = match self.role(left) {
                Role::Param(Kind::Bool) => column(left),
                _ => self.field(left),
            };
            expect(
                quote!(simd.#method(#left, #right)),
                comparison != Comparison::NotEqual,
            )
        };
        Some(match test {
            Test::Never => quote!(0),
            Test::Flag(slot, expected) => {
                let flags = self.field(slot);
                expect(quote!(simd.is_set(#flags)), expected)
            }
            Test::Float(slot, comparison, bits) => compare(slot, comparison, &float(bits)),
            Test::Int(slot, comparison, value) => {
                compare(slot, comparison, &Literal::i32_unsuffixed(value))
            }
            Test::Floats(left, comparison, right) | Test::Ints(left, comparison, right) => {
                compare(left, comparison, &column(right))
            }
            Test::Reached(clock, ticks) => {
                compare(clock, Comparison::GreaterOrEqual, &number(ticks))
            }
            Test::Expired(clock) => compare(clock, Comparison::Equal, &number(0)),
            Test::Holds(lane, state, expected) => expect(self.holds(lane, state), expected),
            Test::Final(lane, expected) => {
                let lane = self.field(lane);
                expect(quote!(simd.any_of(#lane, FINAL_STATES)), expected)
            }
            Test::NotPaused(..) | Test::AnyPaused(_) => return None,
        })
    }

    fn holds(&self, lane: Slot, state: StateId) -> TokenStream {
        let lane = self.field(lane);
        if state == StateId::NONE {
            return quote!(simd.equal(#lane, NO_STATE));
        }
        let state = self.state(state);
        quote!(simd.equal(#lane, #state as Code))
    }
}

/// Agents that have chosen need no masking out afterwards, since only the first choice counts.
fn choice(agents: &TokenStream, rule: RuleId) -> TokenStream {
    let rule = number(rule.0);
    quote!(chosen.add(#agents, #rule);)
}
