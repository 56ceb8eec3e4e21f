//! `Machine`, `Crowd` and the interpreter as contestants.

use fsm_runtime::internal::crowd::Level;
use fsm_table::{Definition, Instance, Param, Taken};

use crate::contest::{Agent, Contestant};
use crate::workload::Senses;

fsm_runtime::include_fsm!(guard);
fsm_runtime::include_fsm!(mob);

/// The end of a state's path, in either spelling.
fn last_part(path: &str) -> &'static str {
    let guard = ["Patrol", "Chase", "Attack", "Flee"];
    let acting = ["Patrolling", "Fighting", "Fleeing", "Idle"];
    let harmed = ["Flinching", "Stunned", "Falling", "Dead"];
    let mut leaves = [guard, acting, harmed].into_iter().flatten();
    leaves.find(|leaf| path.ends_with(leaf)).unwrap()
}

/// Implements the contestants of one machine, given the sense that feeds each parameter.
macro_rules! contestants {
    ($module:ident, $interpreted:ident, $($param:ident, $setter:ident: $sense:ident;)*) => {
        impl Agent for $module::Machine {
            fn new() -> Self {
                Self::new()
            }

            #[inline]
            fn sense(&mut self, senses: Senses) {
                $(self.$setter(senses.$sense);)*
                if senses.was_hit {
                    self.fire_was_hit();
                }
            }

            #[inline(always)]
            fn update(&mut self, dt: f32) {
                self.update(dt, &mut ());
            }

            fn leaf(&self) -> &'static str {
                last_part(&format!("{:?}", self.state()))
            }
        }

        impl Contestant for $module::Crowd {
            fn new(agents: usize) -> Self {
                Self::new(agents)
            }

            fn sense(&mut self, news: &[(u32, Senses)]) {
                let columns = self.columns();
                for &(agent, senses) in news {
                    $(columns.$param[agent as usize] = senses.$sense;)*
                    columns.was_hit[agent as usize] |= senses.was_hit;
                }
            }

            fn sense_all(&mut self, senses: &[Senses]) {
                let columns = self.columns();
                for (agent, senses) in senses.iter().enumerate() {
                    $(columns.$param[agent] = senses.$sense;)*
                    columns.was_hit[agent] |= senses.was_hit;
                }
            }

            #[inline(never)]
            fn update(&mut self, dt: f32) {
                self.update(dt);
            }

            fn leaves(&self) -> Vec<&str> {
                (0..self.len()).map(|agent| self.machine(agent).leaf()).collect()
            }
        }

        impl Limit for $module::Crowd {
            fn limit(&mut self, level: Level) {
                self.set_level(level);
            }
        }

        pub struct $interpreted {
            agents: Vec<Instance>,
            $($param: Param,)*
            was_hit: Param,
            taken: Taken,
        }

        impl $interpreted {
            #[inline]
            fn write(&mut self, agent: usize, senses: Senses) {
                let agent = &mut self.agents[agent];
                $(agent.set(self.$param, senses.$sense).unwrap();)*
                if senses.was_hit {
                    agent.fire(self.was_hit).unwrap();
                }
            }
        }

        impl Contestant for $interpreted {
            fn new(agents: usize) -> Self {
                let bytes = include_bytes!(concat!(env!("OUT_DIR"), "/", stringify!($module), ".fsmb"));
                let definition = Definition::load(bytes).unwrap();
                Self {
                    agents: vec![Instance::new(&definition); agents],
                    $($param: definition.param(stringify!($param)).unwrap(),)*
                    was_hit: definition.param("wasHit").unwrap(),
                    taken: Taken::new(&definition),
                }
            }

            fn sense(&mut self, news: &[(u32, Senses)]) {
                news.iter().for_each(|&(agent, senses)| self.write(agent as usize, senses));
            }

            fn sense_all(&mut self, senses: &[Senses]) {
                senses.iter().enumerate().for_each(|(agent, &senses)| self.write(agent, senses));
            }

            #[inline(never)]
            fn update(&mut self, dt: f32) {
                for agent in &mut self.agents {
                    agent.update_into(dt, &mut (), &mut self.taken);
                }
            }

            fn leaves(&self) -> Vec<&str> {
                let paths = self.agents.iter().filter_map(|it| it.definition().state_name(it.state()));
                paths.map(last_part).collect()
            }
        }
    };
}

contestants! {
    guard, InterpretedGuards,
    distance_to_player, set_distance_to_player: distance;
    can_see_player, set_can_see_player: sees_foe;
    health, set_health: health;
}

contestants! {
    mob, InterpretedMobs,
    foe_distance, set_foe_distance: distance;
    health, set_health: health;
}

pub const AVX2: bool = true;
pub const BASELINE: bool = false;

/// A crowd that does without the processor's best instructions.
pub struct Limited<C, const USES_AVX2: bool>(C);

pub trait Limit {
    fn limit(&mut self, level: Level);
}

impl<C: Contestant + Limit, const USES_AVX2: bool> Contestant for Limited<C, USES_AVX2> {
    fn new(agents: usize) -> Self {
        let mut crowd = C::new(agents);
        crowd.limit(Level::baseline());
        #[cfg(target_arch = "x86_64")]
        if let Some(avx2) = Level::new().as_avx2().filter(|_| USES_AVX2) {
            crowd.limit(Level::Avx2(avx2));
        }
        Self(crowd)
    }

    fn sense(&mut self, news: &[(u32, Senses)]) {
        self.0.sense(news);
    }

    fn sense_all(&mut self, senses: &[Senses]) {
        self.0.sense_all(senses);
    }

    fn update(&mut self, dt: f32) {
        self.0.update(dt);
    }

    fn leaves(&self) -> Vec<&str> {
        self.0.leaves()
    }
}
