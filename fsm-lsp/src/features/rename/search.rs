//! Finds by experiment which other strings and keys have to change along with a name.

use super::trial::Trial;
use crate::analysis::Analysis;
use crate::edit::Edit;
use crate::files::Files;

/// The most runs of Lua that a search may take for each root.
const MOST_RUNS: usize = 1_000;

struct Search<'a> {
    files: &'a Files,
    trials: &'a [&'a Trial<'a>],
    certain: &'a [Edit],
    doubtful: &'a [Edit],
    chosen: Vec<bool>,
    runs_left: usize,
}

/// Those of `doubtful` with which `certain` passes all trials. `None` if no choice was found.
pub fn needed(
    files: &Files,
    trials: &[&Trial<'_>],
    certain: &[Edit],
    doubtful: &[Edit],
) -> Option<Vec<Edit>> {
    let mut search = Search {
        files,
        trials,
        certain,
        doubtful,
        chosen: vec![false; doubtful.len()],
        runs_left: MOST_RUNS,
    };
    let mut distance = search.distance()?;
    while distance > 0
        && let Some(closer) = search.add_helpful(distance)
    {
        distance = closer;
    }
    if distance > 0 {
        // Edits that only work together, such as a key and its uses, are found by taking them all.
        search.chosen.fill(true);
        search.distance().filter(|&left| left == 0)?;
    }
    search.drop_needless();
    Some(search.edits().cloned().collect())
}

impl Search<'_> {
    fn edits(&self) -> impl Iterator<Item = &Edit> {
        let pairs = self.doubtful.iter().zip(&self.chosen);
        pairs.filter_map(|(edit, is_chosen)| is_chosen.then_some(edit))
    }

    /// `None` once the search must end.
    fn distance(&mut self) -> Option<usize> {
        self.runs_left = self.runs_left.checked_sub(1)?;
        let edits = Vec::from_iter(self.certain.iter().chain(self.edits()).cloned());
        let files = self.files.edited(&edits);
        let each =
            (self.trials.iter()).map(|it| it.distance(&Analysis::of(&it.before.root, &files)));
        let distance = each.fold(0, usize::saturating_add);
        (!files.cancellation.is_cancelled()).then_some(distance)
    }

    /// Adds each edit that brings the result closer. `None` if none does.
    fn add_helpful(&mut self, start: usize) -> Option<usize> {
        let mut least = start;
        for number in 0..self.chosen.len() {
            if least > 0 && !self.chosen[number] {
                self.chosen[number] = true;
                let distance = self.distance()?;
                self.chosen[number] = distance < least;
                least = least.min(distance);
            }
        }
        (least < start).then_some(least)
    }

    /// Spares a description or a message that only happens to have the word.
    fn drop_needless(&mut self) {
        for number in 0..self.chosen.len() {
            if self.chosen[number] {
                self.chosen[number] = false;
                self.chosen[number] = self.distance() != Some(0);
            }
        }
    }
}
