//! Runs a definition's routines for the runtime's driver, and hands their effects to a `Behavior`.

use alloc::vec::Vec;

use fsm_chart::{
    Choice, Effect, Evaluator, EventId, Hook, Host, Journal, RoutineId, RuleId, Scope, Sight,
    StateId, is_logging,
};
use fsm_runtime::internal::{Ask, LIBRARY, List, Routines, wide_ticks};

use crate::behavior::Clock;
use crate::table::Table;
use crate::{Audience, Behavior, Context, Event, Transition, UpdateContext};

/// A machine that can choose more transitions at once than this keeps them on the heap.
const USUAL_REGIONS: usize = 8;

/// One agent, for the length of one step.
pub(crate) struct Interpreter<'a> {
    pub(crate) table: &'a Table,
    pub(crate) registers: &'a mut [u64],
    /// Where to choose transitions, if there can be more than usual.
    pub(crate) room: &'a mut Vec<Choice>,
    /// Where to note each `go_to`. The update callbacks take it, as they run only once in a step.
    pub(crate) requests: Option<&'a mut Vec<(StateId, StateId)>>,
}

impl Interpreter<'_> {
    /// Runs a routine that takes no time and chooses nothing, and returns its answer.
    #[inline(never)]
    pub(crate) fn call<B>(&mut self, routine: RoutineId, state: StateId, behavior: &mut B) -> bool
    where
        B: Behavior + ?Sized,
    {
        let is_watched = is_watched(behavior);
        let mut host = Caller::new(self.table, behavior, 0.0);
        let mut evaluator = self.evaluator(&mut host, &mut [], 0.0);
        evaluator.is_watched = is_watched;
        let answer = evaluator.call(routine, state.0.into());
        self.forget_locals();
        answer
    }

    /// Ends a step in which the evaluator has run.
    #[inline]
    pub(crate) fn forget_locals(&mut self) {
        for local in &mut self.registers[self.table.summary.lasting as usize..] {
            *local = 0;
        }
    }

    #[inline(always)]
    fn evaluator<'a>(
        &'a mut self,
        host: &'a mut dyn Host,
        room: &'a mut [Choice],
        dt: f32,
    ) -> Evaluator<'a> {
        let mut evaluator = Evaluator::new(&self.table.plan, &LIBRARY, self.registers, host, room);
        evaluator.dt = dt;
        evaluator.ticks = wide_ticks(dt).min(self.table.summary.clock.limit());
        evaluator.fuel = self.table.fuel;
        evaluator
    }

    #[cold]
    fn evaluate_tick(&mut self, dt: f32) {
        let tick = self.table.summary.entries.tick;
        self.evaluator(&mut (), &mut [], dt).call(tick, 0);
    }
}

impl<'a, B: Behavior + ?Sized> Routines<B> for Interpreter<'a> {
    type State = StateId;
    type Transition = Transition;
    /// They are among the registers.
    type Locals = ();
    type Requests = &'a [(StateId, StateId)];

    const PREFILTER: Ask = Ask::Always;

    #[inline(always)]
    fn is_silent(behavior: &B) -> bool {
        behavior.is_silent()
    }

    #[inline(always)]
    fn is_watched(behavior: &B) -> bool {
        is_watched(behavior)
    }

    #[inline(always)]
    fn has_started(&self) -> bool {
        self.registers[self.table.summary.started.index()] != 0
    }

    fn is_active(&self, state: StateId) -> bool {
        let (plan, registers) = (&self.table.plan, &*self.registers);
        fsm_chart::Agent { plan, registers }.is_in(state)
    }

    #[inline(always)]
    fn start(&mut self, behavior: &mut B) {
        self.call(self.table.summary.entries.start, StateId::NONE, behavior);
    }

    #[inline(always)]
    fn before_update(&mut self, dt: f32, behavior: &mut B) {
        let mut cx = Context {
            table: self.table,
            registers: self.registers,
            clock: Clock::Of(StateId::ROOT),
        };
        behavior.before_update(&mut cx, dt);
    }

    #[inline(always)]
    fn tick(&mut self, dt: f32) {
        match &self.table.quiet.clocks {
            Some(clocks) => clocks.tick(self.registers, wide_ticks(dt)),
            None => self.evaluate_tick(dt),
        }
    }

    #[inline(always)]
    fn might_act(&self) -> bool {
        let sieve = self.table.quiet.sieve.as_ref();
        sieve.is_none_or(|sieve| sieve.might_act(&self.table.plan, self.registers))
    }

    #[inline(always)]
    fn clear_triggers(&mut self) {
        if let Some(sieve) = &self.table.quiet.sieve {
            sieve.clear_triggers(self.registers);
        }
    }

    fn round(&mut self, dt: f32, (): &mut (), taken: &mut impl List<Transition>, behavior: &mut B) {
        let table = self.table;
        let mut on_heap = core::mem::take(self.room);
        let room: &mut [Choice] = match table.summary.most_chosen as usize {
            ..=USUAL_REGIONS => &mut [Choice::default(); USUAL_REGIONS],
            most => {
                on_heap.resize(most, Choice::default());
                &mut on_heap
            }
        };
        let is_watched = is_watched(behavior);
        let mut host = Caller::new(table, behavior, dt);
        host.earlier = taken;
        let mut evaluator = self.evaluator(&mut host, room, dt);
        evaluator.is_watched = is_watched;
        evaluator.call(table.summary.entries.round, 0);
        let count = evaluator.taken().len();
        let earlier = taken.len();
        for &choice in &room[..count] {
            // A forged round may skip `Arbitrate`, and a `settle` would then never end.
            if taken[..earlier].iter().all(|it| it.rule != choice.rule) {
                taken.add(transition(table, choice));
            }
        }
        *self.room = on_heap;
    }

    #[inline(never)]
    fn run(&mut self, dt: f32, behavior: &mut B) -> Option<Self::Requests> {
        self.forget_locals();
        let (run, mut host) = (
            self.table.summary.entries.run,
            Caller::new(self.table, behavior, dt),
        );
        let requests = self.requests.take()?;
        requests.clear();
        host.requests = core::mem::take(requests);
        self.evaluator(&mut host, &mut [], dt).call(run, 0);
        *requests = host.requests;
        Some(requests)
    }

    fn force(&mut self, state: StateId, behavior: &mut B) {
        self.call(self.table.summary.entries.force, state, behavior);
    }
}

#[inline(always)]
fn is_watched<B: Behavior + ?Sized>(behavior: &B) -> bool {
    match behavior.audience() {
        Audience::Log => is_logging(),
        Audience::Itself => true,
        Audience::Nobody => false,
    }
}

fn transition(table: &Table, choice: Choice) -> Transition {
    let event = table.plan.get(choice.rule).event;
    Transition {
        rule: choice.rule,
        source: table.state(choice.source),
        target: table.state(choice.target),
        event: event.map(|id| event_handle(table, id)),
    }
}

fn event_handle(table: &Table, id: EventId) -> Event {
    Event(table.events.handle(id.0))
}

/// Calls a `Behavior` for the evaluator.
struct Caller<'a, B: ?Sized> {
    table: &'a Table,
    behavior: &'a mut B,
    dt: f32,
    earlier: &'a [Transition],
    requests: Vec<(StateId, StateId)>,
    journal: Option<Journal<Vec<u64>>>,
}

impl<'a, B: Behavior + ?Sized> Caller<'a, B> {
    fn new(table: &'a Table, behavior: &'a mut B, dt: f32) -> Self {
        Self {
            table,
            behavior,
            dt,
            earlier: &[],
            requests: Vec::new(),
            journal: None,
        }
    }

    fn call_back(&mut self, hook: Hook, id: StateId, mut cx: Context) {
        let (behavior, state) = (&mut *self.behavior, self.table.state(id));
        match hook {
            Hook::Enter => behavior.enter(state, &mut cx),
            Hook::Exit => behavior.exit(state, &mut cx),
            Hook::Pause => behavior.pause(state, &mut cx),
            Hook::Resume => behavior.resume(state, &mut cx),
            Hook::WhilePaused => behavior.while_paused(state, &mut cx, self.dt),
            Hook::Update => {
                let mut cx = UpdateContext {
                    context: cx,
                    request: None,
                };
                behavior.update(state, &mut cx, self.dt);
                let target = cx.request.and_then(|target| self.table.state_id(target));
                self.requests.extend(target.map(|target| (id, target)));
            }
        }
    }
}

impl<B: Behavior + ?Sized> Host for Caller<'_, B> {
    fn effect(&mut self, effect: Effect, registers: &mut [u64]) {
        let table = self.table;
        let context = |registers, clock| Context {
            table,
            registers,
            clock,
        };
        match effect {
            Effect::Callback(hook, id) => {
                self.call_back(hook, id, context(registers, Clock::Of(id)))
            }
            Effect::Announce(choice, ticks) => {
                let (transition, cx) = (
                    transition(table, choice),
                    &mut context(registers, Clock::Stopped(ticks)),
                );
                self.behavior.transition(transition, cx);
                if let Some(event) = transition.event {
                    self.behavior.emit(event, cx);
                }
            }
            Effect::Emit(event, about) => {
                let cx = &mut context(registers, Clock::Of(about));
                self.behavior.emit(event_handle(table, event), cx);
            }
            Effect::Log(..) => {}
        }
    }

    fn see(&mut self, sight: Sight, scope: &Scope) {
        if self.behavior.audience() == Audience::Itself {
            self.behavior.see(sight, scope);
        } else if is_logging() {
            let new = || Journal::new(scope.agent.registers.to_vec());
            (self.journal.get_or_insert_with(new)).see(sight, scope, self.behavior.agent_name());
        }
    }

    fn has_taken(&self, rule: RuleId) -> bool {
        self.earlier
            .iter()
            .any(|transition| transition.rule == rule)
    }
}
