//! The public steps, which call the plan's routines in a fixed order.

use proc_macro2::TokenStream;
use quote::quote;

use super::Emitter;
use super::values::number;

impl Emitter<'_> {
    pub(super) fn steps(&self) -> TokenStream {
        let (started, ticks) = (self.field(self.program.layout.started), self.ticks());
        let leaf_clock = self.leaf_clock();
        let begin = quote! {
            let dt = if dt > 0.0 { dt } else { 0.0 };
            if !#started {
                self.start(behavior);
            }
            behavior.before_update(&mut self.context(#leaf_clock), dt);
            self.advance(#ticks);
        };
        let (step, might_choose) = (self.step(), self.might_choose());
        let clear_triggers = self.clear_triggers();
        quote! {
            impl Machine {
                /// Advances by `dt` seconds: runs the clocks, takes the transitions that pass, then
                /// runs the update callbacks. Pass `&mut ()` for no callbacks.
                #[inline]
                pub fn update<B: Behavior + ?Sized>(&mut self, dt: f32, behavior: &mut B) -> Taken {
                    #begin
                    if !cfg!(debug_assertions) && behavior.is_silent() && !self.might_choose() {
                        #clear_triggers
                        return Taken::empty(Transition::FILLER);
                    }
                    let taken = self.step(&[], behavior);
                    self.finish(dt, behavior);
                    taken
                }

                /// An update that goes on taking transitions, each at most once, until none passes.
                pub fn settle<B: Behavior + ?Sized>(&mut self, dt: f32, behavior: &mut B) -> Settled {
                    #begin
                    let mut settled = Settled::empty(Transition::FILLER);
                    loop {
                        let taken = self.step(&settled, behavior);
                        if taken.is_empty() {
                            break;
                        }
                        for transition in taken {
                            settled.push(transition);
                        }
                        self.advance(0);
                    }
                    self.finish(dt, behavior);
                    settled
                }

                /// Goes to `state` at once, with callbacks, unless it is active.
                pub fn force_state<B: Behavior + ?Sized>(&mut self, state: State, behavior: &mut B) {
                    if !#started {
                        self.start(behavior);
                    }
                    if !self.is_in(state) {
                        self.force(state, behavior);
                    }
                }

                /// Pauses what is running and covers it with `state`, which some `push` must name.
                /// Returns false, and does nothing, where that is not possible now.
                pub fn push_state<B: Behavior + ?Sized>(&mut self, state: State, behavior: &mut B) -> bool {
                    self.try_push(state, behavior)
                }

                /// Leaves the covering `state` and resumes what it paused. Returns false, and does
                /// nothing, where that is not possible now.
                pub fn pop_state<B: Behavior + ?Sized>(&mut self, state: State, behavior: &mut B) -> bool {
                    self.try_pop(state, behavior)
                }

                /// Ends every interruption, resuming the state that was paused first.
                pub fn clear_paused<B: Behavior + ?Sized>(&mut self, behavior: &mut B) {
                    self.clear(behavior);
                }

                /// Exits everything. The next update starts afresh, with the same parameters and
                /// random generator.
                pub fn stop<B: Behavior + ?Sized>(&mut self, behavior: &mut B) {
                    if #started {
                        self.shut_down(behavior);
                    }
                }

                #might_choose

                /// Chooses transitions, clears the triggers, and takes those that are not in `earlier`.
                #[inline(always)]
                fn step<B: Behavior + ?Sized>(&mut self, earlier: &[Transition], behavior: &mut B) -> Taken {
                    let mut taken = Taken::empty(Transition::FILLER);
                    #step
                    taken
                }

                /// Runs the update callbacks, then carries out their requests.
                #[inline(always)]
                fn finish<B: Behavior + ?Sized>(&mut self, dt: f32, behavior: &mut B) {
                    let mut requests = rt::Requests(None);
                    self.run(dt, &mut requests, behavior);
                    if let Some(requests) = requests.0 {
                        self.grant(&requests, behavior);
                    }
                }

                fn grant<B: Behavior + ?Sized>(&mut self, requests: &[(State, State)], behavior: &mut B) {
                    for &(requester, target) in requests {
                        if self.is_in(requester) {
                            self.force_state(target, behavior);
                        }
                    }
                }
            }
        }
    }

    fn clear_triggers(&self) -> TokenStream {
        let triggers = self.program.layout.triggers().map(|slot| self.field(slot));
        quote!(#(#triggers = false;)*)
    }

    /// Steps 3 to 5, which add what they take to `taken`.
    fn step(&self) -> TokenStream {
        let clear_triggers = self.clear_triggers();
        if !self.has_regions() {
            // The optimiser cuts the first copy down to those states, which then need no jump table.
            let is_resting = self.in_initial_states();
            return quote! {
                let chosen = if #is_resting { self.choose() } else { self.choose() };
                #clear_triggers
                match chosen {
                    Some(transition) if transition.is_new(earlier) => {
                        ::core::hint::cold_path();
                        taken.push(self.take(transition, behavior));
                    }
                    _ => {}
                }
            };
        }
        let most_chosen = number(self.program.most_chosen);
        quote! {
            let mut chosen = Taken::empty(Transition::FILLER);
            self.choose(&mut chosen);
            #clear_triggers
            let mut levels = ::fsm_runtime::Taken::<_, #most_chosen>::empty(rt::Level::NONE);
            for &transition in &chosen {
                let level = self.level_of(transition);
                if transition.is_new(earlier) && !level.clashes_with(&levels) {
                    levels.push(level);
                    taken.push(self.take(transition, behavior));
                }
            }
        }
    }
}
