//! The search for a verdict. It begins by telling agents apart by their states alone, and adds a
//! register only where the lack of it made something seem possible that no run was found for.

use std::collections::{HashMap, HashSet};

use fsm_chart::{Role, Slot, TICKS_PER_SECOND};
use fsm_table::Definition;

use crate::budget::Meter;
use crate::claim::Mark;
use crate::graph::{Extent, Graph, NodeId, Routes};
use crate::set::{AgentSet, Focus, Key};
use crate::step::Stepper;
use crate::survey::{Blame, Survey};
use crate::witness::{Goal, Move, Offers, Player, Stage, search, shrink};
use crate::{Answer, Budget, Claim, Question, Verdict, Worst, escape};

/// The steps for a task that is worth only a try.
const TRY: u64 = 20_000;

/// Answers `question` about the machine of `definition`. Now and then, `progress` gets the steps so far.
pub fn prove(
    definition: &Definition,
    question: &Question,
    budget: Budget,
    progress: &mut dyn FnMut(u64),
) -> Answer {
    let meter = &mut Meter::new(budget, progress);
    let mut answer = decide(definition, question, meter);
    if answer.verdict == Verdict::Refuted {
        answer.worst = worst(definition, question, meter).or(answer.worst);
    }
    answer.steps = meter.used;
    answer
}

/// How late a `LeadsTo` can be, by a short try at the same claim with a far longer time.
fn worst(definition: &Definition, question: &Question, meter: &mut Meter) -> Option<Worst> {
    let mut lenient = question.clone();
    let Claim::LeadsTo { within, .. } = &mut lenient.claim else {
        return None;
    };
    *within += 60 * u64::from(TICKS_PER_SECOND);
    meter.budget.steps = meter.budget.steps.min(meter.used + 10 * TRY);
    decide(definition, &lenient, meter).worst
}

fn decide(definition: &Definition, question: &Question, meter: &mut Meter) -> Answer {
    let survey = &Survey::new(definition.plan(), question);
    let stage = &Stage::new(survey, definition);
    let is_param =
        |slot: &Slot| *slot < survey.stopwatch && survey.plan.get(*slot).role == Role::Param;
    let mut prover = Prover {
        survey,
        stage,
        focus: Focus::least(survey),
        answer: Answer {
            verdict: Verdict::Unsatisfiable,
            run: None,
            worst: None,
            kept: survey
                .kept
                .iter()
                .map(|it| it.slot)
                .filter(is_param)
                .collect(),
            has_dead_end: false,
            steps: 0,
        },
    };
    prover.answer.verdict = match question.claim {
        _ if let Err(verdict) = prover.can_begin(meter) => verdict,
        Claim::CanAlwaysReach { .. } => prover.can_always_reach(meter),
        claim => match (prover.can_reach(meter), claim) {
            (Ok(true), Claim::CanReach(_)) => Verdict::Proved,
            (Ok(true), _) | (Ok(false), Claim::CanReach(_)) => Verdict::Refuted,
            (Ok(false), _) => Verdict::Proved,
            (Err(doubt), _) => doubt,
        },
    };
    prover.answer
}

struct Prover<'a> {
    survey: &'a Survey<'a>,
    stage: &'a Stage<'a>,
    focus: Focus,
    answer: Answer,
}

impl<'a> Prover<'a> {
    /// Without a first update, anything could be proved.
    fn can_begin(&self, meter: &mut Meter) -> Result<(), Verdict> {
        if self.survey.question.assume.is_none() {
            return Ok(());
        }
        meter.allow(meter.left());
        let stepper = &mut Stepper::new(self.survey, &Focus::all_ranged(self.survey));
        let offers = Offers::to(&self.stage.player(), stepper, meter);
        let is_allowed = offers.now.into_iter().any(|offer| {
            let mut player = self.stage.player();
            player.give(&offer.inputs);
            player.update(0.0)
        });
        match is_allowed {
            true => Ok(()),
            false if meter.is_spent() => Err(Verdict::OutOfSteps),
            false => Err(Verdict::Unsatisfiable),
        }
    }

    /// Whether some run comes to a found mark.
    fn can_reach(&mut self, meter: &mut Meter) -> Result<bool, Verdict> {
        let goal = &mut |player: &Player, _: &mut Meter| player.mark == Mark::Found;
        let mut map: Option<(Graph, Routes)> = None;
        let doubt = loop {
            meter.allow(meter.left() - meter.left() / 8);
            let graph = self.explore(&self.focus, Extent::AroundFound, meter);
            self.answer.has_dead_end = graph.has_dead_end;
            if !graph.has_found {
                let Some(gap) = graph.gap.clone() else {
                    if let Claim::LeadsTo { .. } = self.survey.question.claim {
                        self.answer.worst = Some(Worst::AtMost(graph.longest_wait as u64));
                    }
                    return Ok(false);
                };
                break gap;
            }
            let routes = graph.routes(|id| graph.is_found(id));
            let (graph, routes) = map.insert((graph, routes));
            if self.find_run((graph, routes), TRY, goal, meter) {
                return Ok(true);
            }
            if let Err(doubt) = self.rule_out(graph, routes, meter) {
                break doubt;
            }
        };
        let found = map.is_some_and(|it| self.find_run((&it.0, &it.1), 25 * TRY, goal, meter));
        if found { Ok(true) } else { Err(doubt) }
    }

    fn can_always_reach(&mut self, meter: &mut Meter) -> Verdict {
        loop {
            meter.allow(meter.left());
            let graph = self.explore(&self.focus, Extent::Everywhere, meter);
            self.answer.has_dead_end = graph.has_dead_end;
            if let Some(gap) = graph.gap {
                return gap;
            }
            let to_goal = graph.routes(|id| graph.is_found(id));
            let is_trap = |id: NodeId| {
                id > 0 && to_goal[id].is_none() && graph.nodes[id].set.key.mark == Mark::Plain
            };
            let to_trap = graph.routes(is_trap);
            let blame = if let Some(route) = to_trap[0] {
                let goal = &mut self.is_trapped(&graph, &is_trap);
                let is_last = self.focus.missing(self.survey, route.blame).is_empty();
                let steps = if is_last { 25 * TRY } else { TRY };
                if self.find_run((&graph, &to_trap), steps, goal, meter) {
                    return Verdict::Refuted;
                }
                route.blame
            } else {
                meter.allow(meter.left() / 2);
                let (map, new) = ((&graph, &to_goal), self.stage.player());
                let doubtful = escape::doubtful(self.survey, map, new.registers(), meter);
                if doubtful.is_empty() {
                    return Verdict::Proved;
                }
                let was_cut_short = meter.is_spent();
                let blames = doubtful.iter().filter_map(|&id| Some(to_goal[id]?.blame));
                let is_new = |&blame: &Blame| !self.focus.missing(self.survey, blame).is_empty();
                let new_blame = blames.clone().find(is_new);
                // A node may have both agents that can get away and agents that cannot.
                let mut finds_trap = |meter: &mut Meter| {
                    let is_doubtful = |id: NodeId| doubtful.contains(&id);
                    let goal = &mut self.is_trapped(&graph, &is_doubtful);
                    self.find_run((&graph, &graph.routes(is_doubtful)), 5 * TRY, goal, meter)
                };
                match new_blame {
                    Some(blame) => blame,
                    None if finds_trap(meter) => return Verdict::Refuted,
                    None if was_cut_short => return Verdict::OutOfSteps,
                    None => blames.fold(0, |all, one| all | one),
                }
            };
            if let Err(doubt) = self.look_closer(blame) {
                return doubt;
            }
        }
    }

    /// A test of whether the goal is sure to be out of reach of a real agent.
    fn is_trapped<'g>(
        &self,
        graph: &'g Graph,
        is_trap: &'g dyn Fn(NodeId) -> bool,
    ) -> impl FnMut(&Player, &mut Meter) -> bool + use<'a, 'g> {
        let (survey, focus) = (self.survey, self.focus.clone());
        let (graph, mut known): (&Graph, HashMap<AgentSet, bool>) = (graph, HashMap::new());
        move |player, meter| {
            let (key, kept) = (player.key(), player.kept());
            if !graph.around(&key, &kept).any(is_trap) {
                return false;
            }
            // To be within the outline of a trap is not yet to be in it.
            let mut set = focus.set(survey, key, &kept);
            focus.coarsen(survey, &mut set);
            *known.entry(set).or_insert_with_key(|set| {
                let extent = Extent::FirstFound(None);
                let future = Graph::explore(survey, &focus, set.clone(), extent, meter);
                !future.has_found && future.gap.is_none()
            })
        }
    }

    fn explore(&self, focus: &Focus, extent: Extent, meter: &mut Meter) -> Graph<'a> {
        let new = self.stage.player();
        let start = focus.set(self.survey, new.key(), &new.kept());
        Graph::explore(self.survey, focus, start, extent, meter)
    }

    fn find_run(
        &mut self,
        map: (&Graph, &Routes),
        steps: u64,
        goal: &mut Goal,
        meter: &mut Meter,
    ) -> bool {
        meter.allow(steps);
        let Some(run) = search(self.stage, map, goal, meter) else {
            return false;
        };
        meter.allow(5 * TRY);
        let Some((run, player)): Option<(Vec<Move>, _)> = shrink(self.stage, &run, goal, meter)
        else {
            return false;
        };
        if let Claim::LeadsTo { .. } = self.survey.question.claim {
            self.answer.worst = Some(Worst::AtLeast(player.waited));
        }
        self.answer.run = Some(run);
        true
    }

    /// Adds to the focus as few registers as will close the shortest way to a found mark. They are
    /// tried on the states along that way alone, which costs little.
    fn rule_out(
        &mut self,
        graph: &Graph,
        routes: &Routes,
        meter: &mut Meter,
    ) -> Result<(), Verdict> {
        let Some(route) = routes[0].filter(|_| meter.left() > 0) else {
            return Err(Verdict::OutOfSteps);
        };
        let way = std::iter::successors(Some(0), |&id| routes[id]?.next);
        let keys: HashSet<Key> = way.map(|id| graph.nodes[id].set.key.clone()).collect();
        let mut closes_way = |more: &[usize]| {
            meter.allow(TRY);
            let focus = self.focus.with(self.survey, more.iter().copied());
            let along = self.explore(&focus, Extent::FirstFound(Some(&keys)), meter);
            !along.has_found && along.gap.is_none()
        };
        // The shortest way may skip the waiting that has made one of its nodes so large.
        let blame = match self.focus.missing(self.survey, route.blame).is_empty() {
            true => route.blame | graph.blame_for_waiting(&keys),
            false => route.blame,
        };
        let mut suspects = self.focus.missing(self.survey, blame);
        if let Some(&culprit) = suspects.iter().find(|&&it| closes_way(&[it])) {
            suspects = vec![culprit];
        } else if suspects.len() > 1 && closes_way(&suspects) {
            for suspect in suspects.clone() {
                let others: Vec<usize> = suspects
                    .iter()
                    .copied()
                    .filter(|&it| it != suspect)
                    .collect();
                if others.len() > 1 && closes_way(&others) {
                    suspects = others;
                }
            }
        } else {
            return self.look_closer(blame);
        }
        self.focus = self.focus.with(self.survey, suspects);
        Ok(())
    }

    /// Adds the blamed registers to the focus. Clocks cost the most, so they come last.
    fn look_closer(&mut self, blame: Blame) -> Result<(), Verdict> {
        let (kept, mut more) = (&self.survey.kept, self.focus.missing(self.survey, blame));
        if more.is_empty() {
            let blamed = kept.iter().filter(|it| it.bit & blame != 0);
            return Err(Verdict::Imprecise(blamed.map(|it| it.slot).collect()));
        }
        if more.iter().any(|&it| kept[it].flow.is_none()) {
            more.retain(|&it| kept[it].flow.is_none());
        }
        self.focus = self.focus.with(self.survey, more);
        Ok(())
    }
}
