//! Compiles an expression about a machine of which there may be only a plan.
//!
//! The expression becomes the last formula of a second machine. That has the parameters of the
//! first, and one more for each formula and each `inState`. So the compiler decides what the
//! expression means, and a game has only to copy values across.

use fsm_chart::{self as plan, Plan};
use fsm_compiler::check::ConditionChecker;
use fsm_compiler::diagnostic::Diagnostic;
use fsm_compiler::lower::lower;
use fsm_compiler::model::{Constant, Expr, Formula, Kind, Machine, Node, ParameterId, Type};
use fsm_compiler::syntax::{Name, Span};
use fsm_link::wire::{Input, Test};

use crate::Answer;
use crate::machine::{bare_parameter, skeleton};

const LONGEST: usize = 1_000;

pub fn compile(text: &str, plan: &Plan) -> Answer<Test> {
    if text.len() > LONGEST {
        return Err(format!("an expression can have at most {LONGEST} bytes"));
    }
    let mut gauge = Gauge {
        machine: skeleton(plan),
        inputs: Vec::from_iter(plan.params().map(|(it, _)| (it.0, Input::Param(it.0)))),
    };
    plan.ids().for_each(|id| gauge.add_formula(plan, id));
    let mut checker = ConditionChecker::new(gauge.machine.clone());
    let checked = fsm_lua::condition(&mut checker, text, &mut |_| Span::default());
    let mut expr = checked.map_err(complaint)?;
    gauge.replace_states(&mut expr);
    gauge.define("0".to_owned(), expr);
    let definition = lower(&gauge.machine, &|_| String::new()).to_bytes();
    Ok(Test::Holds(definition, gauge.inputs))
}

fn complaint(errors: Vec<Diagnostic>) -> String {
    let first = errors.into_iter().take(1);
    let parts = first.flat_map(|it| [it.message].into_iter().chain(it.help));
    Vec::from_iter(parts).join("; ")
}

struct Gauge {
    machine: Machine,
    inputs: Vec<(u32, Input)>,
}

impl Gauge {
    fn add_formula(&mut self, plan: &Plan, id: plan::FormulaId) {
        let formula = plan.get(id);
        let ty = match formula.ty {
            plan::Type::Bool => Type::Bool,
            plan::Type::Int => Type::Int,
            plan::Type::Enum(slot) => Type::Enum(ParameterId(slot.index())),
            _ => Type::Float,
        };
        let value = Expr {
            node: self.add_input(Input::Formula(id.0), ty),
            ty,
            span: Span::default(),
        };
        self.define(plan.text(formula.label.name).to_owned(), value);
    }

    fn define(&mut self, value: String, expr: Expr) {
        let span = Span::default();
        self.machine.formulas.push(Formula {
            name: Name { value, span },
            docs: Vec::new(),
            value: expr,
        });
    }

    fn add_input(&mut self, input: Input, ty: Type) -> Node {
        let id = ParameterId(self.machine.parameters.len());
        let (kind, default, values) = match ty {
            Type::Bool => (Kind::Bool, Constant::Bool(false), Vec::new()),
            Type::Int => (Kind::Int, Constant::Int(0), Vec::new()),
            Type::Float => (Kind::Float, Constant::Float(0.0), Vec::new()),
            Type::Enum(like) => (
                Kind::Enum,
                Constant::Enum(0),
                self.machine[like].values.clone(),
            ),
        };
        // No name in a file starts with a digit.
        let name = format!("{}th", id.0);
        (self.machine.parameters).push(bare_parameter(&name, kind, default, values));
        self.inputs.push((id.0 as u32, input));
        Node::Parameter(id)
    }

    fn replace_states(&mut self, expr: &mut Expr) {
        match &mut expr.node {
            &mut Node::InState(state) => {
                expr.node = self.add_input(Input::InState(state.0 as u32), Type::Bool);
            }
            Node::Constant(_) | Node::Parameter(_) | Node::Formula(_) => {}
            Node::Not(only) | Node::Negate(only) | Node::ToFloat(only) => self.replace_states(only),
            Node::Compare(left, _, right) | Node::Arithmetic(left, _, right) => {
                self.replace_states(left);
                self.replace_states(right);
            }
            Node::All(list) | Node::Any(list) | Node::Call(_, list) => {
                list.iter_mut().for_each(|it| self.replace_states(it));
            }
        }
    }
}
