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
            if !#started {
                self.start(behavior);
            }
            let is_heard = !behavior.is_silent();
            if is_heard {
                if !(dt > 0.0) {
                    dt = 0.0;
                }
                behavior.before_update(&mut self.context(#leaf_clock), dt);
            }
            self.advance(#ticks);
        };
        let (step, rest_of_update) = (self.step(), self.rest_of_update());
        let might_choose = self.is_small().then(|| self.might_choose());
        let shortcut = self.is_small().then(|| {
            quote! {
                if OPTIMISED && !is_heard {
                    return if self.might_choose() { self.step_silently() } else { NOTHING };
                }
            }
        });
        // In the caller's loop, `dt` becomes ticks only once.
        let inlining = if self.is_small() {
            quote!(#[inline(always)])
        } else {
            quote!(#[inline])
        };
        quote! {
            const NOTHING: Taken = Taken::empty(Transition::FILLER);
            /// Whether `update` takes its shortcuts, which are detours without the optimiser. One
            /// is a second `choose`, which shrinks to the initial states and needs no jump table.
            const OPTIMISED: bool = !cfg!(debug_assertions);

            impl Machine {
                /// Advances by `dt` seconds: runs the clocks, takes the transitions that pass, then
                /// runs the update callbacks. Pass `&mut ()` for no callbacks.
                #inlining
                pub fn update<B: Behavior + ?Sized>(
                    &mut self,
                    mut dt: f32,
                    behavior: &mut B,
                ) -> Taken {
                    #begin
                    #shortcut
                    #rest_of_update
                }

                /// An update that goes on taking transitions, each at most once, until none passes.
                pub fn settle<B: Behavior + ?Sized>(
                    &mut self,
                    mut dt: f32,
                    behavior: &mut B,
                ) -> Settled {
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
                pub fn force_state<B: Behavior + ?Sized>(
                    &mut self,
                    state: State,
                    behavior: &mut B,
                ) {
                    if !#started {
                        self.start(behavior);
                    }
                    if !self.is_in(state) {
                        self.force(state, behavior);
                    }
                }

                /// Pauses what is running and covers it with `state`, which some `push` must name.
                /// Returns false, and does nothing, where that is not possible now.
                pub fn push_state<B: Behavior + ?Sized>(
                    &mut self,
                    state: State,
                    behavior: &mut B,
                ) -> bool {
                    self.try_push(state, behavior)
                }

                /// Leaves the covering `state` and resumes what it paused. Returns false, and does
                /// nothing, where that is not possible now.
                pub fn pop_state<B: Behavior + ?Sized>(
                    &mut self,
                    state: State,
                    behavior: &mut B,
                ) -> bool {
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

                /// Chooses transitions, clears the triggers, and takes those not in `earlier`.
                #[inline(always)]
                fn step<B: Behavior + ?Sized>(
                    &mut self,
                    earlier: &[Transition],
                    behavior: &mut B,
                ) -> Taken {
                    let mut taken = NOTHING;
                    #step
                    taken
                }

                #[cold]
                fn conclude<B: Behavior + ?Sized>(
                    &mut self,
                    transition: Transition,
                    dt: f32,
                    behavior: &mut B,
                ) -> Taken {
                    let mut taken = NOTHING;
                    taken.push(self.take(transition, behavior));
                    self.finish(dt, behavior);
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

                fn grant<B: Behavior + ?Sized>(
                    &mut self,
                    requests: &[(State, State)],
                    behavior: &mut B,
                ) {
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

    /// Steps 3 to 7. Without regions, an agent that stays as it is gets a short way through them.
    fn rest_of_update(&self) -> TokenStream {
        if self.has_regions() {
            return quote! {
                let taken = self.step(&[], behavior);
                self.finish(dt, behavior);
                taken
            };
        }
        let (clear_triggers, is_resting) = (self.clear_triggers(), self.in_initial_states());
        let stay = quote! {
            let Some(transition) = self.choose() else {
                #clear_triggers
                if is_heard {
                    self.finish(dt, behavior);
                }
                return NOTHING;
            };
        };
        let choose = if self.is_small() {
            quote! {
                let transition = if OPTIMISED && #is_resting {
                    #stay
                    transition
                } else {
                    #stay
                    transition
                };
            }
        } else {
            stay
        };
        quote! {
            #choose
            #clear_triggers
            self.conclude(transition, dt, behavior)
        }
    }

    /// Steps 3 to 5, which add what they take to `taken`.
    fn step(&self) -> TokenStream {
        let clear_triggers = self.clear_triggers();
        if !self.has_regions() {
            return quote! {
                let chosen = self.choose();
                #clear_triggers
                match chosen {
                    Some(transition) if transition.is_new(earlier) => {
                        taken.push(self.take(transition, behavior));
                    }
                    _ => {}
                }
            };
        }
        let most_chosen = number(self.program.most_chosen);
        quote! {
            let mut chosen = NOTHING;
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
