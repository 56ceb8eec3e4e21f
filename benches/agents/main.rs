//! The guard and the mob, run in every way on identical inputs. See `docs/performance.md`.

mod acting;
mod contest;
mod counted;
mod floor;
mod hand_written;
mod ours;
mod peers;
#[cfg(target_arch = "x86_64")]
mod placement;
mod workload;

use divan::Bencher;
use workload::{Enemy, Workload};

const SIZES: [usize; 3] = [1_000, 10_000, 1_000_000];

/// One benchmark for each workload, contestant and size.
macro_rules! contests {
    ($module:ident, $enemy:expr, $contestants:tt) => {
        mod $module {
            contests!(@workload mixed, Workload::Mixed, $enemy, $contestants);
            contests!(@workload idle, Workload::Idle, $enemy, $contestants);
            contests!(@workload all_inputs, Workload::AllInputs, $enemy, $contestants);
        }
    };
    (@workload $module:ident, $workload:expr, $enemy:expr, { $($name:ident: $type:ty,)* }) => {
        mod $module {
            use crate::*;
            $(
                #[divan::bench(args = SIZES, min_time = 0.3, max_time = 10)]
                fn $name(bencher: Bencher, agents: usize) {
                    contest::run::<$type>(bencher, $enemy, $workload, agents);
                }
            )*
        }
    };
}

contests!(guard, Enemy::Guard, {
    hand_written: Vec<hand_written::Guard>,
    statig: Vec<peers::statig::Guard>,
    smlang: Vec<peers::smlang::Guard>,
    rust_fsm: Vec<peers::rust_fsm::Ticked<peers::rust_fsm::Guard>>,
    machine: Vec<ours::guard::Machine>,
    crowd: ours::guard::Crowd,
    crowd_avx2: ours::Limited<ours::guard::Crowd, { ours::AVX2 }>,
    crowd_baseline: ours::Limited<ours::guard::Crowd, { ours::BASELINE }>,
    interpreter: ours::InterpretedGuards,
    same_bytes: floor::SameBytes,
});

contests!(mob, Enemy::Mob, {
    hand_written: Vec<hand_written::Mob>,
    statig: Vec<peers::statig::Mob>,
    smlang: Vec<peers::smlang::Mob>,
    rust_fsm: Vec<peers::rust_fsm::Ticked<peers::rust_fsm::Mob>>,
    machine: Vec<ours::mob::Machine>,
    crowd: ours::mob::Crowd,
    crowd_avx2: ours::Limited<ours::mob::Crowd, { ours::AVX2 }>,
    crowd_baseline: ours::Limited<ours::mob::Crowd, { ours::BASELINE }>,
    interpreter: ours::InterpretedMobs,
});

contests!(acting_guard, Enemy::Guard, {
    hand_written: Vec<acting::Acting<hand_written::Guard>>,
    machine: Vec<acting::Acting<ours::guard::Machine>>,
});

fn main() {
    divan::main();
}
