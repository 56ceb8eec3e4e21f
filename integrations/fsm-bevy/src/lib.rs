//! Runs generated state machines in a Bevy app. Add one [`FsmPlugin`] per machine type, and give
//! each agent an [`Agent`] component:
//!
//! ```
//! # use {bevy_app::prelude::*, bevy_ecs::prelude::*, machines::guard};
//! use fsm_bevy::{Agent, FsmPlugin, FsmSystems, StateChange};
//!
//! fn shout(mut changes: MessageReader<StateChange<guard::Machine>>) {
//!     for change in changes.read().filter(|change| change.entered(guard::State::Chase)) {
//!         println!("{}: halt!", change.entity);
//!     }
//! }
//!
//! let mut app = App::new();
//! app.add_plugins(FsmPlugin::<guard::Machine>::new())
//!     .add_systems(FixedUpdate, shout.after(FsmSystems));
//! app.world_mut().spawn(Agent::new(guard::Machine::new()));
//! ```
//!
//! With the `reload` feature, the plugin also polls `fsm-reload`.

mod agent;
mod channel;
mod markers;
mod messages;
mod plugin;
#[cfg(feature = "reload")]
mod reload;
mod settings;
mod update;

pub use agent::{Agent, Steppable};
pub use channel::Channel;
pub use messages::{ChangeKind, Emitted, StateChange};
pub use plugin::{FsmPlugin, FsmSystems};
#[cfg(feature = "reload")]
pub use reload::ReloadStatus;

#[cfg(doctest)]
#[doc = include_str!("../../../docs/bevy.md")]
struct Manual;
