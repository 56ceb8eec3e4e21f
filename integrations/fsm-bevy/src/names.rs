//! The names that the log and the studio show.

use bevy_ecs::prelude::*;

use crate::agent::{Agent, Steppable};
use crate::driver::Driver;
use crate::ledger::Ledger;

pub(crate) fn name_of(entity: Entity, name: Option<&Name>) -> String {
    name.map_or_else(|| entity.to_string(), ToString::to_string)
}

type Renamed<'w, 's, M> =
    Query<'w, 's, (&'static Name, &'static mut Agent<M>, &'static mut Ledger<M>), Changed<Name>>;

pub(crate) fn rename<M: Steppable>(mut renamed: Renamed<M>) {
    for (name, mut agent, mut _ledger) in &mut renamed {
        if agent.particulars.name != name.as_str() {
            agent.bypass_change_detection().particulars.name = name.to_string();
            #[cfg(feature = "studio")]
            drop(_ledger.tap.take());
        }
    }
}

pub(crate) fn are_names_shown(driver: Driver) -> bool {
    driver.sees_everything() || log::log_enabled!(target: "fsm", log::Level::Debug)
}
