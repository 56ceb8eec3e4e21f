//! Whether a step has hit a breakpoint. A game and the studio's simulator both ask here.

use fsm_chart::{
    Agent, ExprId, Formula, FormulaId, Param, Plan, Register, Rule, RuleId, Scope, Slot, State,
    StateId,
};
use fsm_runtime::internal::LIBRARY;
use fsm_table::Definition;

use crate::wire::{BreakpointId, Input, Test, Trap};

/// A [`Trap`] that is known to fit its machine.
pub struct Tripwire {
    breakpoint: BreakpointId,
    agent: Option<String>,
    trigger: Trigger,
}

enum Trigger {
    Enters(StateId),
    Takes(usize),
    Holds(Gauge),
}

/// An expression, as [`Test::Holds`] describes it.
struct Gauge {
    definition: Definition,
    expr: ExprId,
    inputs: Vec<(u32, Input)>,
}

/// One step of one agent.
pub struct Stride<'a> {
    /// The agent's name.
    pub name: &'a str,
    /// The agent as the step found it.
    pub before: Agent<'a>,
    /// The agent as the step left it.
    pub after: Agent<'a>,
    /// The numbers of the transitions that it took.
    pub taken: &'a [usize],
}

/// The expressions that held at an agent's last step. One is hit only when it begins to hold.
#[derive(Default)]
pub struct Holding(Vec<BreakpointId>);

impl Tripwire {
    /// `None` if `trap` names a part that `plan` does not have.
    #[must_use]
    pub fn new(trap: Trap, plan: &Plan) -> Option<Self> {
        let trigger = match trap.test {
            Test::Enters(state) if state < plan.count::<State>() => Trigger::Enters(StateId(state)),
            Test::Takes(rule) => Trigger::Takes(rule as usize),
            Test::Holds(bytes, inputs) => Trigger::Holds(Gauge::new(&bytes, inputs, plan)?),
            Test::Enters(_) => return None,
        };
        Some(Self {
            breakpoint: trap.breakpoint,
            agent: trap.agent,
            trigger,
        })
    }
}

impl Holding {
    /// The first of `wires` that `stride` hits.
    pub fn judge(&mut self, wires: &[Tripwire], stride: &Stride) -> Option<BreakpointId> {
        let (held, mut hit) = (std::mem::take(&mut self.0), None);
        let is_concerned = |it: &&Tripwire| it.agent.as_ref().is_none_or(|it| it == stride.name);
        for wire in wires.iter().filter(is_concerned) {
            let is_hit = match &wire.trigger {
                &Trigger::Enters(state) => stride.enters(state),
                Trigger::Takes(rule) => stride.taken.contains(rule),
                Trigger::Holds(gauge) => {
                    let holds = gauge.holds(stride.after);
                    self.0.extend(holds.then_some(wire.breakpoint));
                    // A trigger is cleared by the end of a step, so it shows only before it.
                    !held.contains(&wire.breakpoint) && (holds || gauge.holds(stride.before))
                }
            };
            hit = hit.or(is_hit.then_some(wire.breakpoint));
        }
        hit
    }
}

impl Stride<'_> {
    fn enters(&self, state: StateId) -> bool {
        let Self { before, after, .. } = *self;
        if before.has_started() && before.is_in(state) {
            return after.is_in(state) && after.clock_of(state) < before.clock_of(state);
        }
        // A `settle` can leave a state in the step that entered it.
        let plan = after.plan;
        let rules = self.taken.iter().map(|&it| RuleId(it as u32));
        let mut rules = rules.filter(|it| it.0 < plan.count::<Rule>());
        after.is_in(state) || rules.any(|rule| plan.contains(state, plan.get(rule).owner))
    }
}

impl Gauge {
    fn new(bytes: &[u8], inputs: Vec<(u32, Input)>, plan: &Plan) -> Option<Self> {
        let definition = Definition::load(bytes).ok()?;
        let own = definition.plan();
        let expr = own.get(own.ids::<FormulaId>().next_back()?).value;
        let fits = |&(slot, input): &(u32, Input)| {
            slot < own.count::<Param>()
                && match input {
                    Input::Param(slot) => slot < plan.count::<Param>(),
                    Input::Formula(formula) => formula < plan.count::<Formula>(),
                    Input::InState(state) => state < plan.count::<State>(),
                }
        };
        inputs.iter().all(fits).then_some(Self {
            definition,
            expr,
            inputs,
        })
    }

    fn holds(&self, agent: Agent) -> bool {
        let plan = self.definition.plan();
        let registers = &mut vec![0; plan.count::<Register>() as usize];
        for &(slot, input) in &self.inputs {
            registers[Slot(slot).index()] = match input {
                Input::Param(slot) => agent.registers[Slot(slot).index()],
                Input::Formula(id) => {
                    Scope::new(agent, &LIBRARY).value(agent.plan.get(FormulaId(id)).value)
                }
                Input::InState(id) => (agent.has_started() && agent.is_in(StateId(id))).into(),
            };
        }
        Scope::new(Agent { plan, registers }, &LIBRARY).holds(self.expr)
    }
}
