//! Seeds that give the draws that an update needs.

use std::collections::HashMap;

use fsm_runtime::internal::Random;

use crate::budget::Meter;
use crate::range::Range;

#[derive(Default)]
pub struct Seeds(HashMap<Vec<Range>, Vec<u64>>);

impl Seeds {
    /// A few seeds whose first draws lie in `draws`. A draw may be kept and tested later, so these
    /// include the seeds with the lowest and the highest draws.
    pub fn giving(&mut self, draws: &[Range], meter: &mut Meter) -> &[u64] {
        const USUAL: u64 = 30_000;
        const MOST: u64 = 2_000_000;
        let total = |seed: u64| {
            let mut random = Random::new(seed);
            draws.iter().try_fold(0, |sum, range| {
                let draw = i64::from(random.draw());
                (range.low..=range.high)
                    .contains(&draw)
                    .then_some(sum + draw)
            })
        };
        self.0.entry(draws.to_vec()).or_insert_with(|| {
            let fitting = |seed: u64| Some((total(seed)?, seed));
            let mut fit: Vec<(i64, u64)> = (1..USUAL).filter_map(fitting).collect();
            meter.spend(USUAL / 1_000);
            if fit.is_empty() {
                fit.extend((USUAL..MOST).find_map(fitting));
                meter.spend(MOST / 1_000);
            }
            let chosen = (fit.iter().take(2))
                .chain(fit.iter().min())
                .chain(fit.iter().max());
            chosen.map(|&(_, seed)| seed).collect()
        })
    }
}
