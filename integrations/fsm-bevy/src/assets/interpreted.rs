//! The interpreter in the place of a generated machine: its inputs and questions.

use std::ops::{Deref, DerefMut};
use std::ptr;
use std::sync::{Arc, LazyLock};

use fsm_chart::{Register, Slot, Snapshot};
use fsm_ecs::Outline;
use fsm_runtime::{Signal, StateMachine, Value, WrongType};
use fsm_table::{Definition, Error, Event, Instance, Param, State, Transition};

static WAITING: LazyLock<Definition> = LazyLock::new(|| {
    Definition::load(include_bytes!("waiting.fsmb")).expect("every release reads this format")
});

/// The machine type of all agents that run an asset. It derefs to an [`Instance`].
///
/// One that is made by `default()`, or loaded from a saved game, does nothing until the asset of
/// its entity's [`MachineHandle`](crate::MachineHandle) has loaded.
#[derive(Clone, Debug, PartialEq)]
pub struct Interpreted {
    instance: Instance,
    /// What to restore once the asset has loaded.
    saved: Option<Arc<Snapshot>>,
}

impl Interpreted {
    pub(super) fn runs(&self, definition: &Definition) -> bool {
        ptr::eq(self.definition().plan(), definition.plan())
    }

    pub(super) fn is_waiting(&self) -> bool {
        self.runs(&WAITING)
    }

    pub(super) fn saved(&self) -> Option<&Snapshot> {
        self.saved.as_deref()
    }

    fn agrees_with(&self, other: &Self, counts: fn(Register) -> bool) -> bool {
        let (one, two) = (self.agent(), other.agent());
        let is_alike = |slot: Slot| {
            one.registers[slot.index()] == two.registers[slot.index()]
                || !counts(one.plan.get(slot))
        };
        self.runs(other.definition()) && one.plan.ids().all(is_alike)
    }
}

impl Default for Interpreted {
    fn default() -> Self {
        Instance::new(&WAITING).into()
    }
}

impl From<Instance> for Interpreted {
    fn from(instance: Instance) -> Self {
        Self {
            instance,
            saved: None,
        }
    }
}

impl Deref for Interpreted {
    type Target = Instance;

    fn deref(&self) -> &Instance {
        &self.instance
    }
}

impl DerefMut for Interpreted {
    fn deref_mut(&mut self) -> &mut Instance {
        &mut self.instance
    }
}

impl Outline for Interpreted {
    fn is_under_way(machine: &Self) -> bool {
        machine.agent().has_started()
    }

    fn have_same_states(one: &Self, other: &Self) -> bool {
        Self::is_under_way(one) == Self::is_under_way(other)
            && one.agrees_with(other, Register::holds_states)
    }

    fn have_same_values(before: &Self, after: &Self) -> bool {
        before.agrees_with(after, Register::holds_value)
    }

    fn generator_of(machine: &Self) -> Option<u64> {
        let agent = machine.agent();
        Some(agent.registers[agent.plan.summary().random?.index()])
    }
}

/// The trait has no error for a name that the machine lacks.
fn as_wrong_type(error: Error, value: Value) -> WrongType {
    match error {
        Error::WrongType(wrong) => wrong,
        _ => value.unfit_for(value.value_type()),
    }
}

/// The lists are empty, since each asset has its own. A parameter that the machine lacks is `false`.
impl StateMachine for Interpreted {
    type State = State;
    type Param = Param;
    type Event = Event;
    type Transition = Transition;

    const STATES: &'static [State] = &[];
    const PARAMS: &'static [Param] = &[];

    fn state_named(path: &str) -> Option<State> {
        Some(State::named(path))
    }

    fn param_named(name: &str) -> Option<Param> {
        Some(Param::named(name))
    }

    fn reseed(&mut self, seed: u64) {
        self.instance.reseed(seed);
    }

    fn get(&self, param: Param) -> Value {
        self.instance.get(param).unwrap_or(Value::Bool(false))
    }

    fn set(&mut self, param: Param, value: impl Into<Value>) -> Result<(), WrongType> {
        let value = value.into();
        (self.instance.set(param, value)).map_err(|error| as_wrong_type(error, value))
    }

    fn fire_with(&mut self, trigger: Param, value: impl Into<Value>) -> Result<(), WrongType> {
        let value = value.into();
        (self.instance.fire_with(trigger, value)).map_err(|error| as_wrong_type(error, value))
    }

    fn send(&mut self, event: impl Signal) -> bool {
        self.instance.send(event)
    }

    fn state(&self) -> State {
        self.instance.state()
    }

    fn is_in(&self, state: State) -> bool {
        self.instance.is_in(state)
    }

    fn is_paused(&self, state: State) -> bool {
        self.instance.is_paused(state)
    }

    fn is_finished(&self) -> bool {
        self.instance.is_finished()
    }

    fn time_in(&self, state: State) -> Option<f32> {
        self.instance.time_in(state)
    }

    fn visit(&self, pre: impl FnMut(State), post: impl FnMut(State)) {
        self.instance.visit(pre, post);
    }

    fn transition_index(transition: Transition) -> usize {
        transition.index()
    }
}

#[cfg(feature = "serde")]
impl serde::Serialize for Interpreted {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let running = (!self.is_waiting()).then(|| self.snapshot());
        running.as_ref().or(self.saved()).serialize(serializer)
    }
}

#[cfg(feature = "serde")]
impl<'de> serde::Deserialize<'de> for Interpreted {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let saved = Option::<Snapshot>::deserialize(deserializer)?.map(Arc::new);
        Ok(Self {
            saved,
            ..Self::default()
        })
    }
}
