//! Checks a plan once, so that nothing that reads it later can panic or go on without end.
//!
//! A forged plan that passes may still be nonsense. The evaluator's fuel cuts off its loops.

use alloc::vec;

use fsm_chart::{
    Check, EventId, FormulaId, Label, List, Memory, Param, Plan, Register, Role, RuleId, Shape,
    Slot, State, StateId, Summary, Type,
};

use super::{nesting, require};
use crate::LoadError;

/// The compiler's limit on states, and the root.
const MOST_STATES: u32 = 4_096 + 1;
/// The compiler's limit on nesting. It bounds every recursion over states.
const DEEPEST_STATE: usize = 16;
/// How many times its size a plan's descriptions may come to, once all that is shared is repeated.
const MOST_REPETITION: usize = 256;

pub(super) fn validate(plan: &Plan) -> Result<(), LoadError> {
    if let Some(part) = plan.first_broken_section() {
        return Err(LoadError::Corrupt(part));
    }
    require(plan.count::<Summary>() == 1, "header")?;
    require(has_tree(plan), "states")?;
    require(has_counts_in_range(plan), "header")?;
    require(has_registers_in_order(plan), "registers")?;
    require(Descriptions::are_modest(plan), "names")?;
    nesting::check(plan)
}

fn has_tree(plan: &Plan) -> bool {
    let count = plan.count::<State>();
    if !(2..=MOST_STATES).contains(&count) {
        return false;
    }
    let root = plan.get(StateId::ROOT);
    // The states that have begun and not ended.
    let mut open = vec![(StateId::ROOT, root.end)];
    let is_nested = |id: StateId| {
        let state = plan.get(id);
        open.retain(|&(_, end)| end > id.0);
        let is_inside = |&(outer, end): &_| state.parent == outer && state.end <= end;
        let fits = open.last().is_some_and(is_inside) && open.len() <= DEEPEST_STATE;
        open.push((id, state.end));
        fits
    };
    let has_its_shape = |id: StateId| {
        let state = plan.get(id);
        match state.shape {
            Shape::Leaf | Shape::Final => state.end == id.0 + 1,
            Shape::Parallel => state.end > id.0 + 1 && id != StateId::ROOT,
            Shape::Exclusive(initial) => initial > id && plan.get(initial).parent == id,
        }
    };
    (root.parent, root.end) == (StateId::ROOT, count)
        && plan.states().all(is_nested)
        && plan.ids().all(has_its_shape)
}

fn has_counts_in_range(plan: &Plan) -> bool {
    let (summary, states) = (plan.summary(), plan.count::<State>());
    (plan.count::<Param>()..=plan.count::<Register>()).contains(&summary.lasting)
        && (1..=states).contains(&summary.most_chosen)
        && summary.most_active <= states
}

/// Whether parameters come first and locals last, and each stack has its room.
fn has_registers_in_order(plan: &Plan) -> bool {
    let (params, lasting) = (plan.count::<Param>(), plan.summary().lasting);
    let is_in_place = |slot: Slot| {
        let Register { ty, role, .. } = plan.get(slot);
        let has_room = match ty {
            Type::Stack(capacity) => capacity < MOST_STATES && slot.0 + 2 * capacity < lasting,
            _ => true,
        };
        has_room
            && (role == Role::Param) == (slot.0 < params)
            && (role == Role::Local) == (slot.0 >= lasting)
    };
    let mut stacks = plan.ids().filter_map(|id: StateId| plan.get(id).seat.stack);
    plan.ids().all(is_in_place) && stacks.all(|stack| stack == plan.stack(stack.slot))
}

/// What handles, snapshots and `explain()` go through. Records may share their texts and lists, so
/// a small forged file could describe something vast.
struct Descriptions<'a> {
    plan: &'a Plan,
    bytes_left: usize,
}

impl Descriptions<'_> {
    fn are_modest(plan: &Plan) -> bool {
        let bytes_left = plan.size().saturating_mul(MOST_REPETITION);
        let mut all = Descriptions { plan, bytes_left };
        let param = |all: &mut Descriptions, param: Param| {
            all.label(param.label)
                && plan.list(param.values).all(|value| all.label(value))
                && all.memories(param.memories)
        };
        plan.ids().all(|id: StateId| all.label(plan.get(id).label))
            && plan.ids().all(|id: EventId| all.label(plan.get(id).label))
            && plan
                .ids()
                .all(|id: FormulaId| all.label(plan.get(id).label))
            && plan.params().all(|(_, it)| param(&mut all, it))
            && plan.ids().all(|id| all.rule(id))
            && all.memories(plan.summary().memories)
    }

    fn label(&mut self, label: Label) -> bool {
        let mut keys = self
            .plan
            .list(label.formerly)
            .chain([label.name, label.key]);
        keys.all(|key| self.spend(key.len))
    }

    fn memories(&mut self, memories: List<Memory>) -> bool {
        self.plan.list(memories).all(|it| self.spend(it.key.len))
    }

    fn rule(&mut self, id: RuleId) -> bool {
        let rule = self.plan.get(id);
        let texts = [rule.name, rule.place, rule.route, rule.detail];
        texts.iter().all(|text| self.spend(text.len))
            && self.memories(rule.memories)
            && self.plan.list(rule.checks).all(|check| self.check(check))
    }

    fn check(&mut self, check: Check) -> bool {
        let mut readings = self.plan.list(check.readings);
        self.spend(check.text.len) && readings.all(|it| self.spend(it.words.len))
    }

    /// Counts one text, and returns whether there is room for more.
    fn spend(&mut self, bytes: u32) -> bool {
        self.bytes_left = self.bytes_left.saturating_sub(bytes.max(1) as usize);
        self.bytes_left > 0
    }
}
