//! Takes the place of a game's callbacks, in a replay or a simulation.

use fsm_chart::account::{Detail, Fact, Witness, Writer, written};
use fsm_chart::{Agent, Hook, Register, Scope, Sight};
use fsm_runtime::internal::LIBRARY;
use fsm_table::{
    Audience, Behavior, Context, Definition, Event, Instance, State, Transition, UpdateContext,
};

use crate::{Recorder, Step};

/// One run of a method of `Behavior`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[expect(missing_docs, reason = "each is named after its method")]
pub enum Callback {
    BeforeUpdate,
    Transition,
    Emit(Event),
    State(Hook, State),
}

impl Callback {
    /// What a scenario's `during` calls it, such as `enter Combat.Strafe`.
    #[must_use]
    pub fn name(self, definition: &Definition) -> String {
        let (method, subject) = match self {
            Self::BeforeUpdate => return "before_update".to_owned(),
            Self::Transition => return "transition".to_owned(),
            Self::Emit(event) => ("emit", definition.event_name(event)),
            Self::State(hook, state) => (
                match hook {
                    Hook::Enter => "enter",
                    Hook::Exit => "exit",
                    Hook::Pause => "pause",
                    Hook::Resume => "resume",
                    Hook::Update => "update",
                    Hook::WhilePaused => "while_paused",
                },
                definition.state_name(state),
            ),
        };
        format!("{method} {}", subject.unwrap_or_default())
    }
}

/// Makes a callback's writes, and returns the target of its `go_to`.
type Reply<'a> = &'a mut dyn FnMut(Callback, &mut Context<'_>) -> Option<State>;
type Tell<'a> = &'a mut dyn FnMut(Fact<'_>);

/// A behavior that may hand every callback to one closure, and give an account of each step.
/// Nothing that it does is logged.
pub struct StandIn<'a> {
    definition: &'a Definition,
    reply: Option<Reply<'a>>,
    listener: Option<(Witness<Vec<u64>>, Tell<'a>)>,
}

impl<'a> StandIn<'a> {
    /// For agents of `definition`.
    pub fn new(definition: &'a Definition) -> Self {
        Self {
            definition,
            reply: None,
            listener: None,
        }
    }

    /// Hands every callback to `reply`.
    #[must_use]
    pub fn replying(self, reply: Reply<'a>) -> Self {
        let reply = Some(reply);
        Self { reply, ..self }
    }

    /// Gives `tell` the account.
    #[must_use]
    pub fn telling(self, detail: Detail, tell: Tell<'a>) -> Self {
        let room = vec![0; self.definition.plan().count::<Register>() as usize];
        let listener = Some((Witness::new(room, detail), tell));
        Self { listener, ..self }
    }

    /// Has `agent` take `step`, which does nothing if it is not possible.
    pub fn take(&mut self, recorder: &mut Recorder, agent: &mut Instance, step: Step) {
        match step {
            Step::Update(dt) => _ = recorder.update(agent, dt, self),
            Step::Settle(dt) => _ = recorder.settle(agent, dt, self),
            Step::Force(state) => _ = recorder.force_state(agent, state, self),
            Step::Push(state) => _ = recorder.push_state(agent, state, self),
            Step::Pop(state) => _ = recorder.pop_state(agent, state, self),
            Step::Clear => recorder.clear_paused(agent, self),
            Step::Stop => recorder.stop(agent, self),
        }
    }

    fn call(&mut self, callback: Callback, cx: &mut Context) -> Option<State> {
        let reply = self.reply.as_mut()?;
        let Some((_, tell)) = &mut self.listener else {
            return reply(callback, cx);
        };
        let plan = self.definition.plan();
        let before = cx.registers()[..plan.params().count()].to_vec();
        let request = reply(callback, cx);
        let by = match callback {
            Callback::BeforeUpdate | Callback::State(Hook::Update | Hook::WhilePaused, _) => {
                Writer::UpdateCallback
            }
            _ => Writer::Callback,
        };
        let registers = &*cx.registers();
        let scope = Scope::new(Agent { plan, registers }, &LIBRARY);
        for (slot, _) in plan.params() {
            if before[slot.index()] != registers[slot.index()] {
                tell(written(slot, by, &scope));
            }
        }
        request
    }
}

impl Behavior for StandIn<'_> {
    fn before_update(&mut self, cx: &mut Context, _: f32) {
        self.call(Callback::BeforeUpdate, cx);
    }

    fn transition(&mut self, _: Transition, cx: &mut Context) {
        self.call(Callback::Transition, cx);
    }

    fn emit(&mut self, event: Event, cx: &mut Context) {
        self.call(Callback::Emit(event), cx);
    }

    fn enter(&mut self, state: State, cx: &mut Context) {
        self.call(Callback::State(Hook::Enter, state), cx);
    }

    fn exit(&mut self, state: State, cx: &mut Context) {
        self.call(Callback::State(Hook::Exit, state), cx);
    }

    fn pause(&mut self, state: State, cx: &mut Context) {
        self.call(Callback::State(Hook::Pause, state), cx);
    }

    fn resume(&mut self, state: State, cx: &mut Context) {
        self.call(Callback::State(Hook::Resume, state), cx);
    }

    fn while_paused(&mut self, state: State, cx: &mut Context, _: f32) {
        self.call(Callback::State(Hook::WhilePaused, state), cx);
    }

    fn update(&mut self, state: State, cx: &mut UpdateContext, _: f32) {
        if let Some(target) = self.call(Callback::State(Hook::Update, state), cx) {
            cx.go_to(target);
        }
    }

    fn is_silent(&self) -> bool {
        self.reply.is_none()
    }

    fn audience(&self) -> Audience {
        match self.listener {
            Some(_) => Audience::Itself,
            None => Audience::Nobody,
        }
    }

    fn see(&mut self, sight: Sight, scope: &Scope) {
        if let Some((witness, tell)) = &mut self.listener {
            witness.see(sight, scope, tell);
        }
    }
}
