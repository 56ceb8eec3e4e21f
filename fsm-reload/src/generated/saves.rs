//! Snapshots, and the way in and out of a crowd.

use fsm_chart::{Agent as Registers, Dropped, RestoreError, Snapshot};
use fsm_runtime::internal::LIBRARY;

use super::Compiled;
use super::agent::Agent;
use super::reloaded::Reloaded;

#[expect(missing_docs, reason = "the generated methods have the docs")]
impl<M: Compiled, const PARAMS: usize> Agent<M, PARAMS> {
    /// An agent that goes on from where `compiled` is.
    pub fn adopt(mut compiled: M) -> Self {
        compiled.inbox().clear();
        Self {
            assigned: [true; PARAMS],
            ..Self::new(compiled, 0)
        }
    }

    /// The compiled machine that comes nearest to this agent.
    pub fn to_compiled(&self) -> M {
        if self.reloaded.is_none() {
            return self.compiled;
        }
        let mut compiled = Self::restore_compiled(&self.snapshot());
        let shown = self.compiled.to_registers();
        compiled.edit_registers(|it| it[..PARAMS].copy_from_slice(&shown.as_ref()[..PARAMS]));
        compiled
    }

    pub fn snapshot(&self) -> Snapshot {
        let mut agent = self.clone();
        agent.take_writes();
        agent.capture()
    }

    /// A snapshot without what is in the inbox. It has the names that were built, which are the
    /// only ones that every edit knows.
    pub(super) fn capture(&self) -> Snapshot {
        let reloaded = self.reloaded.as_ref();
        let renamed = reloaded.and_then(|it| it.version.names.plan_as_built.as_ref());
        self.inspect(|Registers { plan, registers }| {
            let plan = renamed.unwrap_or(plan);
            fsm_chart::capture(Registers { plan, registers })
        })
    }

    pub fn restore(snapshot: &Snapshot) -> Result<Self, RestoreError> {
        let (agent, _) = Self::restore_reporting(snapshot);
        agent.inspect(|it| fsm_chart::restore(it.plan, &LIBRARY, snapshot))?;
        Ok(agent)
    }

    pub fn restore_reporting(snapshot: &Snapshot) -> (Self, Vec<Dropped>) {
        let version = M::source().newer_than(0);
        let plan = (version.as_ref()).map_or(M::source().built.plan, |it| it.definition.plan());
        let (registers, dropped) = fsm_chart::restore_nearest(plan, &LIBRARY, snapshot);
        let Some(version) = version else {
            return (Self::adopt(M::with_registers(&registers)), dropped);
        };
        let mut agent = Self::adopt(Self::restore_compiled(snapshot));
        agent.reloaded = Some(Reloaded::new(version, registers));
        agent.take_writes();
        (agent, dropped)
    }

    fn restore_compiled(snapshot: &Snapshot) -> M {
        let plan = M::source().built.plan;
        M::with_registers(&fsm_chart::restore_nearest(plan, &LIBRARY, snapshot).0)
    }
}
