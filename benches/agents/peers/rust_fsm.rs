//! rust-fsm's macro has neither guards nor data, so these implement its trait by hand, as its
//! manual advises. A state that waits carries its clock, and a hurt mob carries what it paused.

use rust_fsm::{StateMachine, StateMachineImpl};

use super::{Inputs, Tick};
use crate::contest::Agent;
use crate::workload::Senses;

/// A machine whose one input is the tick.
pub trait Brain: StateMachineImpl<Input = Tick, State = Self> {
    fn leaf(&self) -> &'static str;
}

pub struct Ticked<B: Brain> {
    inputs: Inputs,
    machine: StateMachine<B>,
}

impl<B: Brain> Agent for Ticked<B> {
    fn new() -> Self {
        Self {
            inputs: Inputs::DEFAULT,
            machine: StateMachine::new(),
        }
    }

    #[inline]
    fn sense(&mut self, senses: Senses) {
        self.inputs.sense(senses);
    }

    #[inline]
    fn update(&mut self, dt: f32) {
        // An error says only that no transition was taken.
        let _ = self.machine.consume(&self.inputs.tick(dt));
    }

    fn leaf(&self) -> &'static str {
        self.machine.state().leaf()
    }
}

#[derive(Clone, Copy)]
pub enum Guard {
    Patrol,
    Chase(f32),
    Attack,
    Flee,
}

impl StateMachineImpl for Guard {
    type Input = Tick;
    type State = Self;
    type Output = ();
    const INITIAL_STATE: Self = Self::Patrol;

    #[inline]
    fn transition(state: &Self, &Tick { inputs: now, dt }: &Tick) -> Option<Self> {
        Some(match *state {
            Self::Flee => return None,
            _ if now.health < 20.0 => Self::Flee,
            Self::Patrol if now.sees_foe || now.was_hit => Self::Chase(0.0),
            Self::Chase(_) if now.distance < 2.0 => Self::Attack,
            Self::Chase(time) if !now.sees_foe && time + dt >= 3.0 => Self::Patrol,
            Self::Chase(time) => Self::Chase(time + dt),
            Self::Attack if now.distance > 2.5 => Self::Chase(0.0),
            _ => return None,
        })
    }

    fn output(_: &Self, _: &Tick) -> Option<()> {
        None
    }
}

impl Brain for Guard {
    fn leaf(&self) -> &'static str {
        match self {
            Self::Patrol => "Patrol",
            Self::Chase(_) => "Chase",
            Self::Attack => "Attack",
            Self::Flee => "Flee",
        }
    }
}

#[derive(Clone, Copy)]
pub enum Mob {
    Acting(Activity),
    Flinching(f32, Activity),
    Stunned(f32, Activity),
    Falling(f32),
    Dead,
}

#[derive(Clone, Copy)]
pub enum Activity {
    Patrolling,
    Fighting,
    Fleeing,
    Idle(f32),
}

impl Activity {
    #[inline]
    fn next(self, &Tick { inputs: now, dt }: &Tick) -> Option<Self> {
        Some(match self {
            Self::Patrolling | Self::Idle(_) if now.distance < 10.0 => Self::Fighting,
            Self::Fighting if now.health < 30.0 => Self::Fleeing,
            Self::Fighting | Self::Fleeing if now.distance > 15.0 => Self::Idle(0.0),
            Self::Idle(time) if time + dt >= 2.0 => Self::Patrolling,
            Self::Idle(time) => Self::Idle(time + dt),
            _ => return None,
        })
    }
}

impl StateMachineImpl for Mob {
    type Input = Tick;
    type State = Self;
    type Output = ();
    const INITIAL_STATE: Self = Self::Acting(Activity::Patrolling);

    #[inline]
    fn transition(state: &Self, tick: &Tick) -> Option<Self> {
        let Tick { inputs: now, dt } = *tick;
        Some(match *state {
            Self::Dead => return None,
            Self::Falling(time) if time + dt >= 1.0 => Self::Dead,
            Self::Falling(time) => Self::Falling(time + dt),
            _ if now.health <= 0.0 => Self::Falling(0.0),
            Self::Flinching(_, paused) if now.was_hit => Self::Stunned(0.0, paused),
            Self::Flinching(time, paused) if time + dt >= 0.5 => Self::Acting(paused),
            Self::Flinching(time, paused) => Self::Flinching(time + dt, paused),
            Self::Stunned(time, paused) if time + dt >= 2.0 => Self::Acting(paused),
            Self::Stunned(time, paused) => Self::Stunned(time + dt, paused),
            Self::Acting(Activity::Idle(time)) if now.was_hit => {
                Self::Flinching(0.0, Activity::Idle(time + dt))
            }
            Self::Acting(activity) if now.was_hit => Self::Flinching(0.0, activity),
            Self::Acting(activity) => Self::Acting(activity.next(tick)?),
        })
    }

    fn output(_: &Self, _: &Tick) -> Option<()> {
        None
    }
}

impl Brain for Mob {
    fn leaf(&self) -> &'static str {
        match self {
            Self::Acting(Activity::Patrolling) => "Patrolling",
            Self::Acting(Activity::Fighting) => "Fighting",
            Self::Acting(Activity::Fleeing) => "Fleeing",
            Self::Acting(Activity::Idle(_)) => "Idle",
            Self::Flinching(..) => "Flinching",
            Self::Stunned(..) => "Stunned",
            Self::Falling(_) => "Falling",
            Self::Dead => "Dead",
        }
    }
}
