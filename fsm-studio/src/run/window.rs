//! The part of a timeline that the page has room for.

use serde::Deserialize;
use serde_json::{Value as Json, json};

use super::timeline::Timeline;
use super::track::{Track, Tracks};

const MOST_COLUMNS: u64 = 2_000;
/// There is a label for about this many columns.
const COLUMNS_FOR_A_TICK: u64 = 90;

#[derive(Clone, Copy, Deserialize)]
pub struct Window {
    /// Its last update, unless it follows the latest.
    end: Option<u64>,
    /// How many updates it spans, unless it shows all.
    span: Option<u32>,
    /// How many pixels wide it is.
    columns: u64,
}

/// A window that has found its place.
struct Scale {
    from: u64,
    to: u64,
    columns: u64,
}

impl Window {
    pub fn onto(self, timeline: &Timeline) -> Json {
        let (first, last) = timeline.updates().into_inner();
        // A short run fills much of the window, which grows in steps so that it seldom shifts.
        let roomy = (last - first).next_power_of_two().max(128);
        let span = self
            .span
            .map_or(last - first, |it| roomy.min(it.into()))
            .max(10);
        let end = self.end.unwrap_or(last).min(last);
        let from = end.saturating_sub(span).max(first);
        let scale = Scale {
            from,
            to: from + span,
            columns: self.columns.clamp(1, MOST_COLUMNS),
        };
        let lanes = timeline.lanes.0.iter().map(|lane| {
            let points = scale.thinned(lane).into_iter();
            let points = Vec::from_iter(points.map(|(at, path)| json!([at, path.as_deref()])));
            json!({ "name": lane.name, "points": points })
        });
        let plots = timeline.plots.0.iter().map(|plot| {
            json!({ "name": plot.name, "varies": plot.len() > 1, "points": scale.extremes(plot) })
        });
        json!({
            "from": scale.from,
            "to": scale.to,
            "last": last,
            "ticks": scale.ticks(timeline),
            "lanes": Vec::from_iter(lanes),
            "plots": Vec::from_iter(plots),
            "triggers": scale.marks(&timeline.triggers),
            "events": scale.marks(&timeline.events),
            "reloads": timeline.reloads,
        })
    }
}

impl Scale {
    fn column(&self, update: u64) -> u64 {
        update.saturating_sub(self.from) * self.columns / (self.to - self.from)
    }

    fn by_column<'a, T, P>(
        &self,
        track: &'a Track<T>,
        pick: impl Fn(&[&'a (u64, T)]) -> P,
    ) -> Vec<P> {
        let points = Vec::from_iter(track.between(self.from, self.to));
        let columns = points.chunk_by(|a, b| self.column(a.0) == self.column(b.0));
        columns.map(pick).collect()
    }

    /// The last point in each column.
    fn thinned<'a, T>(&self, track: &'a Track<T>) -> Vec<&'a (u64, T)> {
        self.by_column(track, |points| points[points.len() - 1])
    }

    /// The least and the greatest too, so that no spike is lost.
    fn extremes<'a>(&self, track: &'a Track<Json>) -> Vec<&'a (u64, Json)> {
        let height = |value: &Json| value.as_f64().unwrap_or(f64::from(*value == true));
        let columns = self.by_column(track, |points| {
            let order =
                |&a: &usize, &b: &usize| height(&points[a].1).total_cmp(&height(&points[b].1));
            let all = 0..points.len();
            let picks = [
                all.clone().min_by(order),
                all.clone().max_by(order),
                all.last(),
            ];
            let picks = std::collections::BTreeSet::from_iter(picks.into_iter().flatten());
            Vec::from_iter(picks.into_iter().map(|it| points[it]))
        });
        columns.concat()
    }

    fn marks(&self, tracks: &Tracks<()>) -> Vec<Json> {
        let row = |track: &Track<()>| {
            let updates = self.thinned(track).into_iter().map(|it| it.0);
            let updates = Vec::from_iter(updates.filter(|&it| it >= self.from));
            json!({ "name": track.name, "updates": updates })
        };
        tracks.0.iter().map(row).collect()
    }

    /// Round game times, each with its update.
    fn ticks(&self, timeline: &Timeline) -> Vec<(u64, f64)> {
        let last = self.to.min(*timeline.updates().end());
        let [start, end] = [self.from, last].map(|it| timeline.seconds_at(it));
        let count = (self.column(last) / COLUMNS_FOR_A_TICK).max(1);
        let least = ((end - start) / count as f64).max(0.01);
        let decade = 10_f64.powf(least.log10().floor());
        let mut steps = [1.0, 2.0, 5.0].into_iter().map(|it| it * decade);
        let step = steps.find(|&it| it >= least).unwrap_or(10.0 * decade);
        let times = (0..=count).map(|it| ((start / step).ceil() + it as f64) * step);
        // A sum of updates of 1/60 s falls just short of a round time.
        let tick = |seconds: f64| (timeline.update_at(seconds - 1e-4), seconds);
        times.filter(|&it| it <= end + 1e-4).map(tick).collect()
    }
}
