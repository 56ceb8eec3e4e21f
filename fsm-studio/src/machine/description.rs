//! A machine's parts, for the page. They are listed by their numbers.

use std::collections::BTreeMap;

use fsm_chart::account::Entry;
use fsm_chart::{self as plan, Expr, FormulaId, Kind, Plan, Slot, Type};
use fsm_compiler::diagram::OutlinedState;
use fsm_compiler::model;
use fsm_compiler::syntax::Span;
use serde::Serialize;
use serde_json::{Value as Json, json};

use super::{Machine, shown};
use crate::project::Project;

/// A line of a source file.
#[derive(Serialize)]
pub struct Line {
    pub file: String,
    pub line: usize,
}

impl Machine {
    pub fn describe(&self, project: &Project) -> Json {
        let describer = Describer {
            machine: self,
            project,
            plan: self.definition.as_ref().map(|it| it.plan()),
        };
        json!({
            "key": self.key,
            "shape": self.likeness.shape,
            "isForeign": self.reading.is_none(),
            "canRun": self.definition.is_some(),
            "states": describer.states(),
            "rules": describer.rules(),
            "params": describer.plan.map(|it| describer.params(it)).unwrap_or_default(),
            "formulas": describer.plan.map(|it| describer.formulas(it)).unwrap_or_default(),
        })
    }

    /// Where the transition or reaction with this number is written.
    pub fn span_of(&self, rule: usize) -> Option<Span> {
        let model = self.reading.as_ref()?.model()?;
        let transitions = model.transitions.iter().map(|it| it.span);
        (transitions.chain(model.reactions.iter().map(|it| it.span))).nth(rule)
    }
}

struct Describer<'a> {
    machine: &'a Machine,
    project: &'a Project,
    plan: Option<&'a Plan>,
}

impl Describer<'_> {
    fn states(&self) -> Vec<Json> {
        let states = self.machine.outline.states.iter().zip(0..);
        let describe = |(state, id): (&OutlinedState, u32)| {
            let docs =
                |plan: &'_ Plan| plan.text(plan.get(plan::StateId(id)).label.docs).to_owned();
            json!({
                "name": state.name,
                "path": state.path,
                "title": state.title,
                "parent": state.parent.map(|it| it.0),
                "hasChildren": !state.children.is_empty(),
                "doings": state.doings,
                "description": self.plan.map(docs).unwrap_or_default(),
                "line": self.line(|model| Some(model.states.get(id as usize)?.name.span)),
            })
        };
        states.map(describe).collect()
    }

    /// The transitions, and then the reactions.
    fn rules(&self) -> Vec<Json> {
        let transitions = &self.machine.outline.transitions;
        let count = (self.plan).map_or(transitions.len(), |it| it.count::<plan::Rule>() as usize);
        let describe = |id: usize| {
            let (drawn, entry) = (
                transitions.get(id),
                self.plan.and_then(|it| Entry::new(it, id)),
            );
            let owner = self
                .plan
                .map(|it| it.get(plan::RuleId(id as u32)).owner.index());
            let line = self
                .line(|_| self.machine.span_of(id))
                .or(entry.map(|it| Line {
                    file: it.file().to_owned(),
                    line: it.line() as usize,
                }));
            json!({
                "name": entry.map_or("transition", Entry::name),
                "owner": owner.or(drawn.map(|it| it.owner.0)),
                "isReaction": drawn.is_none(),
                "label": drawn.map_or(&[][..], |it| &it.label),
                "description": entry.map_or("", Entry::description),
                "line": line,
            })
        };
        (0..count).map(describe).collect()
    }

    fn params(&self, plan: &Plan) -> Vec<Json> {
        let mut thresholds = thresholds(plan);
        let describe = |(slot, it): (Slot, plan::Param)| {
            let value = |bits| shown(plan, plan.get(slot).ty, bits);
            json!({
                "name": plan.text(it.label.name),
                "kind": match it.kind {
                    Kind::Float => "float",
                    Kind::Int => "int",
                    Kind::Bool => "bool",
                    Kind::Trigger => "trigger",
                    Kind::Enum => "enum",
                    Kind::Timer => "timer",
                },
                "description": plan.text(it.label.docs),
                "values": Vec::from_iter(plan.list(it.values).map(|it| plan.text(it.name))),
                "default": value(plan.get(slot).initial),
                "min": it.min.map(value),
                "max": it.max.map(value),
                "thresholds": thresholds.remove(&slot).unwrap_or_default(),
                "carries": it.carries.map(|(carried, _)| carried.0),
                "line": self.line(|model| Some(model.parameters.get(slot.index())?.name.span)),
            })
        };
        plan.params().map(describe).collect()
    }

    fn formulas(&self, plan: &Plan) -> Vec<Json> {
        let describe = |id: FormulaId| {
            json!({
                "name": plan.text(plan.get(id).label.name),
                "description": plan.text(plan.get(id).label.docs),
                "line": self.line(|model| Some(model.formulas.get(id.index())?.name.span)),
            })
        };
        plan.ids().map(describe).collect()
    }

    fn line(&self, span: impl Fn(&model::Machine) -> Option<Span>) -> Option<Line> {
        let reading = self.machine.reading.as_ref()?;
        let (path, line) = reading.citation(span(reading.model()?)?)?;
        let file = self.project.name_of(path);
        Some(Line { file, line })
    }
}

/// The numbers that each register is compared with, which tell a slider what range is of interest.
fn thresholds(plan: &Plan) -> BTreeMap<Slot, Vec<Json>> {
    let mut thresholds = BTreeMap::<_, Vec<_>>::new();
    for id in plan.ids::<plan::ExprId>() {
        if let Expr::Compare(_, Type::Float | Type::Int, left, right) = plan.get(id)
            && let (Expr::Register(slot), Expr::Const(ty, bits))
            | (Expr::Const(ty, bits), Expr::Register(slot)) = (plan.get(left), plan.get(right))
        {
            (thresholds.entry(slot).or_default()).push(shown(plan, ty, bits));
        }
    }
    thresholds
}
