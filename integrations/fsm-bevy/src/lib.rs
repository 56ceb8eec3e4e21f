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
//! The manual's page on Bevy describes each cargo feature.

mod agent;
#[cfg(feature = "assets")]
mod assets;
mod census;
mod channel;
mod desk;
mod driver;
mod forgotten;
mod ledger;
mod lifecycle;
mod markers;
mod messages;
mod names;
mod plugin;
#[cfg(feature = "recorder")]
mod recorder;
#[cfg(feature = "reflect")]
mod reflect;
#[cfg(feature = "reload")]
mod reload;
mod report;
#[cfg(feature = "serde")]
mod saves;
mod settings;
mod story;
#[cfg(feature = "studio")]
mod studio;
mod update;

pub use agent::{Agent, Steppable};
#[cfg(feature = "assets")]
pub use assets::{FsmAssetPlugin, Interpreted, MachineAsset, MachineHandle};
pub use census::Census;
pub use channel::Channel;
#[cfg(feature = "assets")]
pub use fsm_table as table;
pub use markers::Paused;
pub use messages::{ChangeKind, Emitted, StateChange};
pub use plugin::{FsmPlugin, FsmSystems};
#[cfg(feature = "recorder")]
pub use recorder::FlightRecorder;
#[cfg(feature = "reload")]
pub use reload::ReloadStatus;
#[cfg(feature = "studio")]
pub use studio::StudioPlugin;

#[cfg(doctest)]
#[doc = include_str!("../../../docs/bevy.md")]
struct Manual;
