//! The part of a generated module that is the same for every machine.
//!
//! It has to be a macro, because a game calls these methods without importing a trait, and may
//! implement its own traits for these types.

/// Declares the steps, the contexts and `Transition`, around the module's routines.
#[doc(hidden)]
#[macro_export]
macro_rules! driver {
    (
        started: $started:ident, to_ticks: $to_ticks:ident,
        most_chosen: $most_chosen:literal, most_active: $most_active:literal,
        transitions: $transitions:literal,
    ) => {
        /// The transitions that an `update` took. It derefs to a slice.
        pub type Taken = $crate::Taken<Transition, $most_chosen>;
        /// The transitions that a `settle` took. It derefs to a slice.
        pub type Settled = $crate::Taken<Transition, $transitions>;
        type Requests = rt::Requests<State, $most_active>;

        impl Machine {
            /// An agent with default parameters and seed 0. Its first update starts it.
            #[must_use]
            pub const fn new() -> Self {
                Self::with_seed(0)
            }

            /// Advances by `dt` seconds: runs the clocks and reactions, takes the transitions that
            /// pass, then runs the update callbacks. Pass `&mut ()` for no callbacks.
            #[inline(always)]
            pub fn update<B: Behavior + ?Sized>(&mut self, dt: f32, behavior: &mut B) -> Taken {
                rt::update(self, dt, NOTHING, behavior)
            }

            /// An update that goes on taking transitions, each at most once, until none passes.
            pub fn settle<B: Behavior + ?Sized>(&mut self, dt: f32, behavior: &mut B) -> Settled {
                rt::settle(self, dt, Settled::empty(Transition::FILLER), behavior)
            }

            /// Goes to `state` at once, with callbacks, unless it is active.
            pub fn force_state<B: Behavior + ?Sized>(&mut self, state: State, behavior: &mut B) {
                rt::force_state(self, state, behavior);
            }

            /// Pauses what is running and covers it with `state`, which some `push` must name.
            /// Returns false, and does nothing, where that is not possible now.
            pub fn push_state<B: Behavior + ?Sized>(
                &mut self,
                state: State,
                behavior: &mut B,
            ) -> bool {
                push(self, state, &mut Step::new(0.0), behavior)
            }

            /// Leaves the covering `state` and resumes what it paused. Returns false, and does
            /// nothing, where that is not possible now.
            pub fn pop_state<B: Behavior + ?Sized>(
                &mut self,
                state: State,
                behavior: &mut B,
            ) -> bool {
                pop(self, state, &mut Step::new(0.0), behavior)
            }

            /// Ends every interruption, resuming the state that was paused first.
            pub fn clear_paused<B: Behavior + ?Sized>(&mut self, behavior: &mut B) {
                clear_paused(self, &mut Step::new(0.0), behavior);
            }

            /// Exits everything. The next update starts afresh, with the same parameters and
            /// random generator.
            pub fn stop<B: Behavior + ?Sized>(&mut self, behavior: &mut B) {
                if self.$started {
                    stop(self, &mut Step::new(0.0), behavior);
                }
            }

            /// Whether `state` is paused.
            #[must_use]
            pub fn is_paused(&self, state: State) -> bool {
                !self.is_in(state) && clock_of(self, state).is_some()
            }

            /// Seconds spent in the first active leaf. This stops at 5,965, or 99 minutes, unless
            /// the machine has `wideClocks = true` (in `fsm!`, `clocks wide;`) or a longer wait.
            #[must_use]
            pub fn time_in_state(&self) -> f32 {
                rt::seconds(leaf_clock(self).into())
            }

            /// Seconds spent in `state`, not counting pauses, or `None` unless it is entered. It
            /// stops where [`time_in_state`](Self::time_in_state) does.
            #[must_use]
            pub fn time_in(&self, state: State) -> Option<f32> {
                Some(rt::seconds(clock_of(self, state)?.into()))
            }

            /// The active states, parents first.
            pub fn active(&self) -> impl Iterator<Item = State> + use<> {
                let machine = *self;
                State::ALL
                    .iter()
                    .copied()
                    .filter(move |&state| machine.is_in(state))
            }
        }

        impl<B: Behavior + ?Sized> rt::Routines<B> for Machine {
            type State = State;
            type Transition = Transition;
            type Locals = StepLocals;
            type Requests = $crate::Taken<(State, State), $most_active>;

            const PREFILTER: rt::Ask = PREFILTER;

            #[inline(always)]
            fn is_silent(behavior: &B) -> bool {
                behavior.is_silent()
            }
            #[inline(always)]
            fn is_watched(_: &B) -> bool {
                is_logging()
            }
            #[inline(always)]
            fn has_started(&self) -> bool {
                self.$started
            }
            fn is_active(&self, state: State) -> bool {
                self.is_in(state)
            }
            #[cold]
            fn start(&mut self, behavior: &mut B) {
                start(self, &mut Step::new(0.0), behavior);
            }
            #[inline(always)]
            fn before_update(&mut self, dt: f32, behavior: &mut B) {
                behavior.before_update(
                    &mut Context {
                        clock: leaf_clock(self),
                        agent: self,
                    },
                    dt,
                );
            }
            #[inline(always)]
            fn tick(&mut self, dt: f32) {
                tick(self, rt::$to_ticks(dt));
            }
            #[inline(always)]
            fn might_act(&self) -> bool {
                might_act(self)
            }
            #[inline(always)]
            fn clear_triggers(&mut self) {
                clear_triggers(self);
            }
            #[inline(always)]
            fn round(
                &mut self,
                dt: f32,
                locals: &mut StepLocals,
                taken: &mut impl rt::List<Transition>,
                behavior: &mut B,
            ) {
                let mut step = Step {
                    earlier: taken,
                    locals: *locals,
                    ..Step::new(dt)
                };
                round(self, &mut step, behavior);
                *locals = step.locals;
                step.chosen.each(|transition| taken.add(*transition));
            }
            #[inline(always)]
            fn run(&mut self, dt: f32, behavior: &mut B) -> Option<Self::Requests> {
                let mut requests = rt::Requests(None);
                run(self, dt, &mut requests, behavior);
                requests.0
            }
            fn force(&mut self, state: State, behavior: &mut B) {
                force(self, state, &mut Step::new(0.0), behavior);
            }
        }

        /// A transition that was taken.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub struct Transition {
            rule: u16,
            source: State,
            target: State,
            event: Option<Event>,
        }

        impl Transition {
            const FILLER: Self = Self {
                rule: 0,
                source: State::ALL[0],
                target: State::ALL[0],
                event: None,
            };

            /// Which of the machine's transitions it is, counting from 0 in the order of checking.
            #[must_use]
            pub const fn index(self) -> usize {
                self.rule as usize
            }
            /// The state whose transition it is. For an any-state entry, the child that was
            /// active in the state that lists it.
            #[must_use]
            pub const fn source(self) -> State {
                self.source
            }
            /// The state that it names, drew or, for a pop, resumed.
            #[must_use]
            pub const fn target(self) -> State {
                self.target
            }
            /// The event that it announced.
            #[must_use]
            pub const fn event(self) -> Option<Event> {
                self.event
            }
        }

        /// What a callback may do: read and set parameters, and read the time.
        #[derive(Debug)]
        pub struct Context<'a> {
            agent: &'a mut Machine,
            clock: Clock,
        }

        impl Context<'_> {
            /// The values of the parameters.
            #[inline]
            #[must_use]
            pub const fn params(&self) -> Params {
                self.agent.params()
            }

            /// Seconds spent in the state that the callback is about. For a transition that is its
            /// source, and for `before_update` the first active leaf. It stops where
            /// [`Machine::time_in_state`] does.
            #[inline]
            #[must_use]
            pub fn time_in_state(&self) -> f32 {
                rt::seconds(self.clock.into())
            }
        }

        /// What an update callback may do: all that a [`Context`] may, and `go_to`.
        #[derive(Debug)]
        pub struct UpdateContext<'a> {
            context: Context<'a>,
            state: State,
            requests: &'a mut Requests,
        }

        impl<'a> UpdateContext<'a> {
            #[inline(always)]
            fn new(
                clock: Clock,
                agent: &'a mut Machine,
                state: State,
                requests: &'a mut Requests,
            ) -> Self {
                Self {
                    context: Context { agent, clock },
                    state,
                    requests,
                }
            }

            /// Asks for `force_state(target)` after this update's callbacks. A state's last
            /// request counts, and is dropped if the state is no longer active by then.
            #[inline]
            pub fn go_to(&mut self, target: State) {
                self.requests.record(self.state, target);
            }
        }

        impl<'a> ::core::ops::Deref for UpdateContext<'a> {
            type Target = Context<'a>;
            #[inline(always)]
            fn deref(&self) -> &Context<'a> {
                &self.context
            }
        }

        impl<'a> ::core::ops::DerefMut for UpdateContext<'a> {
            #[inline(always)]
            fn deref_mut(&mut self) -> &mut Context<'a> {
                &mut self.context
            }
        }

        const NOTHING: Taken = Taken::empty(Transition::FILLER);

        // With the feature, `embed!` declares these.
        $crate::unless_debug! {
            type Journal = ::core::marker::PhantomData<()>;
            #[inline(always)]
            const fn is_logging() -> bool { false }
        }

        /// What lasts for one step.
        struct Step<'a> {
            dt: f32,
            chosen: Taken,
            /// What the earlier rounds of a `settle` took.
            earlier: &'a [Transition],
            locals: StepLocals,
            /// Hears each event, for a crowd's list.
            listener: Option<&'a mut dyn FnMut(Event)>,
            journal: Journal,
        }

        impl Step<'_> {
            #[inline(always)]
            fn new(dt: f32) -> Self {
                Self {
                    dt,
                    chosen: NOTHING,
                    earlier: &[],
                    locals: StepLocals::default(),
                    listener: None,
                    journal: Journal::default(),
                }
            }

            #[inline(always)]
            fn ticks(&self) -> Clock {
                rt::$to_ticks(self.dt)
            }

            #[inline(always)]
            fn choose(
                &mut self,
                rule: u16,
                source: State,
                target: State,
                event: Option<Event>,
            ) -> bool {
                self.chosen.push(Transition {
                    rule,
                    source,
                    target,
                    event,
                });
                true
            }

            /// A short cut for debug builds. The optimiser does better without it.
            #[inline(always)]
            fn can_skip(&self) -> bool {
                cfg!(debug_assertions) && self.chosen.has_none()
            }

            #[inline(always)]
            fn arbitrate(&mut self, claim: impl Fn(Transition) -> rt::Claim) {
                if self.can_skip() {
                    return;
                }
                let (earlier, mut claims) = (
                    self.earlier,
                    $crate::Taken::<_, $most_chosen>::empty(rt::Claim::NONE),
                );
                self.chosen.retain(|transition| {
                    let claim = claim(transition);
                    let is_kept = earlier.iter().all(|other| other.rule != transition.rule)
                        && !claim.clashes_with(&claims);
                    if is_kept {
                        claims.push(claim);
                    }
                    is_kept
                });
            }

            #[inline(always)]
            fn each_chosen(&mut self, mut work: impl FnMut(&mut Transition, &mut Self)) {
                if !self.can_skip() {
                    let mut chosen = self.chosen;
                    chosen.each(|transition| work(transition, self));
                    self.chosen = chosen;
                }
            }
        }

        #[inline]
        fn announce<B: Behavior + ?Sized>(
            agent: &mut Machine,
            transition: Transition,
            clock: Clock,
            step: &mut Step<'_>,
            behavior: &mut B,
        ) {
            $crate::if_debug!(log_transition(agent, transition, step, behavior));
            behavior.transition(transition, &mut Context { agent, clock });
            if let Some(event) = transition.event {
                emit(agent, event, clock, step, behavior);
            }
        }

        #[inline]
        fn emit<B: Behavior + ?Sized>(
            agent: &mut Machine,
            event: Event,
            clock: Clock,
            step: &mut Step<'_>,
            behavior: &mut B,
        ) {
            if let Some(listener) = &mut step.listener {
                listener(event);
            }
            behavior.emit(event, &mut Context { agent, clock });
        }

        /// A constant wait as a clock counts it.
        const fn seconds(seconds: f64) -> Clock {
            rt::wait_ticks(seconds) as Clock
        }
        /// A computed one. Lowering has made the clock wide enough.
        #[inline]
        fn wait(seconds: f32) -> Clock {
            rt::wait(seconds) as Clock
        }
        #[inline]
        fn latest(wait: Clock) -> Clock {
            rt::latest(wait.into()) as Clock
        }

        impl Behavior for () {
            #[inline(always)]
            fn is_silent(&self) -> bool {
                true
            }
        }

        // A game need not use everything.
        const _: () = _ = (Context::params, clamp, on_pause::<()>, on_resume::<()>);

        $crate::traits! {}
    };
}
