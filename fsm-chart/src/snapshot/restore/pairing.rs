//! Which rule gets which saved memories. Rules have no names, so they are paired by content.

use alloc::collections::{BTreeMap, VecDeque};
use alloc::string::String;
use alloc::vec::Vec;

use super::names::Names;
use crate::snapshot::SavedRule;
use crate::{Plan, Rule, RuleId};

pub(super) struct Pairing<'a> {
    /// The rules that have memories, in order.
    pub(super) rules: Vec<(Rule, Option<&'a SavedRule>)>,
    /// The saved rules, with a gap for each that was paired.
    pub(super) left_over: Vec<Option<&'a SavedRule>>,
}

/// Pairs unchanged rules first, then those that kept only their route, in order.
pub(super) fn pair<'a>(plan: &Plan, names: &Names, saved: &'a [SavedRule]) -> Pairing<'a> {
    let rules = plan.ids::<RuleId>().map(|id| (plan.get(id), None));
    let mut pairing = Pairing {
        rules: rules.filter(|(it, _)| !it.memories.is_empty()).collect(),
        left_over: saved.iter().map(Some).collect(),
    };
    // Both sides are translated, so a keyword that was once a parameter's name does no harm.
    let route_today = |route: &str| sorted_route(&names.translate(route));
    let detail_today = |detail: &str| sorted(&names.translate(detail), &[',']);
    pairing.by(plan, |route, detail| [route, detail].map(String::from));
    pairing.by(plan, |route, detail| {
        [route_today(route), detail_today(detail)]
    });
    pairing.by(plan, |route, _| String::from(route));
    pairing.by(plan, |route, _| route_today(route));
    pairing
}

impl Pairing<'_> {
    /// Pairs those that are still single and for whose route and detail `key` gives the same.
    fn by<K: Ord>(&mut self, plan: &Plan, key: impl Fn(&str, &str) -> K) {
        let mut queues: BTreeMap<K, VecDeque<_>> = BTreeMap::new();
        for place in &mut self.left_over {
            if let Some(saved) = *place {
                let queue = queues.entry(key(&saved.route, &saved.detail));
                queue.or_default().push_back(place);
            }
        }
        for (rule, saved) in self.rules.iter_mut().filter(|(_, it)| it.is_none()) {
            let queue = queues.get_mut(&key(plan.text(rule.route), plan.text(rule.detail)));
            *saved = queue.and_then(VecDeque::pop_front).and_then(Option::take);
        }
    }
}

/// The lists in a route are in alphabetical order, which a new name may upset.
fn sorted_route(route: &str) -> String {
    let clauses = route.split(['>', ':', ';']);
    let clauses = clauses.map(|clause| sorted(clause, &[' ', ',']));
    clauses.collect::<Vec<_>>().join(";")
}

fn sorted(list: &str, separators: &[char]) -> String {
    let mut items: Vec<_> = list.split(separators).map(str::trim).collect();
    items.sort_unstable();
    items.join(",")
}
