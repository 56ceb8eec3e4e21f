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
        let (step, settle_step) = (self.step(&quote!(&[])), self.step(&quote!(&settled)));
        let step = if self.has_regions() {
            step
        } else {
            self.single_step()
        };
        quote! {
            impl Machine {
                /// Advances by `dt` seconds: runs the clocks, takes the transitions that pass, then
                /// runs the update callbacks. Pass `&mut ()` for no callbacks.
                #[inline]
                pub fn update<B: Behavior + ?Sized>(&mut self, dt: f32, behavior: &mut B) -> Taken {
                    #begin
                    #step
                    self.finish(dt, behavior);
                    taken
                }

                /// An update that goes on taking transitions, each at most once, until none passes.
                pub fn settle<B: Behavior + ?Sized>(&mut self, dt: f32, behavior: &mut B) -> Settled {
                    #begin
                    let mut settled = Settled::empty(Transition::FILLER);
                    loop {
                        #settle_step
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

    /// Steps 3 to 5 of a plain update, which leave what they took in `taken`.
    pub(super) fn single_step(&self) -> TokenStream {
        let clear_triggers = self.clear_triggers();
        quote! {
            let chosen = self.choose();
            #clear_triggers
            let mut taken = Taken::empty(Transition::FILLER);
            if let Some(transition) = chosen {
                taken.push(self.take(transition, behavior));
            }
        }
    }

    /// The same, dropping the transitions in `earlier` and those whose levels clash.
    pub(super) fn step(&self, earlier: &TokenStream) -> TokenStream {
        let clear_triggers = self.clear_triggers();
        if !self.has_regions() {
            return quote! {
                let chosen = self.choose();
                #clear_triggers
                let mut taken = Taken::empty(Transition::FILLER);
                if let Some(transition) = chosen.filter(|transition| transition.is_new(#earlier)) {
                    taken.push(self.take(transition, behavior));
                }
            };
        }
        let most_chosen = number(self.program.most_chosen);
        quote! {
            let mut chosen = Taken::empty(Transition::FILLER);
            self.choose(&mut chosen);
            #clear_triggers
            let mut taken = Taken::empty(Transition::FILLER);
            let mut levels = ::fsm_runtime::Taken::<_, #most_chosen>::empty(rt::Level::NONE);
            for &transition in &chosen {
                let level = self.level_of(transition);
                if transition.is_new(#earlier) && !level.clashes_with(&levels) {
                    levels.push(level);
                    taken.push(self.take(transition, behavior));
                }
            }
        }
    }
}
