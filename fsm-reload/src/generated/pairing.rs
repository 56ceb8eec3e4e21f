//! Pairs the parts of an edited machine with those that were built, as a save would be paired.

use std::collections::{HashMap, HashSet};
use std::mem::discriminant;

use fsm_chart::{Block, FormulaId, Label, Plan, Slot, StateId, Stmt, Type};
use fsm_compiler::lower::lower;
use fsm_compiler::model::Machine;
use fsm_table::{Definition, Formula};

use super::Built;
use super::names::{Names, ParamPair};

/// The part of an edit that the game's code has no room for.
#[derive(Clone, Copy)]
pub(crate) enum Misfit {
    /// One with no built ancestor.
    NewState(StateId),
    RetypedParam(Slot),
    RetypedFormula(FormulaId),
    TooManyRegions,
    TooManyRules,
}

impl Names {
    /// `definition` has been lowered from `machine`.
    pub(crate) fn pair(
        built: &Built,
        definition: &Definition,
        machine: &Machine,
    ) -> Result<Self, Misfit> {
        let (old, new) = (built.plan, definition.plan());
        let mut names = Self {
            params: params(old, definition)?,
            formulas: formulas(old, definition)?,
            ..Self::default()
        };
        let states = built_states(old, new);
        names.seat_states(&states, old, definition)?;
        if machine.transitions.len() > built.most_rules as usize {
            return Err(Misfit::TooManyRules);
        }
        if new.summary().most_chosen > built.most_chosen {
            return Err(Misfit::TooManyRegions);
        }

        let mut written = written(new);
        written.extend(names.params().map(|(_, pair)| pair.slot));
        let slots = new.params().map(|(slot, _)| slot);
        names.constants = slots.filter(|slot| !written.contains(slot)).collect();
        let renamed = names.with_built_names(&states, old, machine);
        names.plan_as_built = renamed.map(|it| lower(&it, &|_| String::new()));
        Ok(names)
    }

    fn seat_states(
        &mut self,
        built: &HashMap<StateId, StateId>,
        old: &Plan,
        definition: &Definition,
    ) -> Result<(), Misfit> {
        let new = definition.plan();
        self.states = vec![None; old.states().count()];
        self.nearest = vec![StateId::ROOT];
        for (id, handle) in new.states().zip(definition.states()) {
            let nearest = match built.get(&id) {
                Some(state) => {
                    self.states[state.index() - 1] = Some((id, handle));
                    id
                }
                None => self.nearest_id(new.get(id).parent),
            };
            let state = built.get(&nearest).ok_or(Misfit::NewState(id))?;
            self.variants.insert(handle, state.index() - 1);
            self.nearest.push(nearest);
        }
        Ok(())
    }

    /// `machine` with its renaming undone, if it has any.
    fn with_built_names(
        &self,
        built: &HashMap<StateId, StateId>,
        old: &Plan,
        machine: &Machine,
    ) -> Option<Machine> {
        let (mut renamed, mut differs) = (machine.clone(), false);
        for id in machine.state_ids().skip(1) {
            let state = &machine[id];
            let parent = &renamed[state.parent?].path;
            let path = match built.get(&id.into()) {
                Some(&built) => old.state_name(built).to_owned(),
                None => format!("{parent}.{}", state.name.value),
            };
            differs |= path != state.path;
            renamed.states[id.0].path = path;
        }
        for (number, pair) in self.params() {
            let built = old.text(old.param(Slot(number as u32)).label.name);
            let name = &mut renamed.parameters[pair.slot.index()].name.value;
            differs |= name != built;
            built.clone_into(name);
        }
        differs.then_some(renamed)
    }
}

/// The built state of each edited one that has one. A state that names no former path has gone
/// where its parent went.
fn built_states(old: &Plan, new: &Plan) -> HashMap<StateId, StateId> {
    let edited = by_key(new, new.states().map(|id| (id, new.get(id).label)));
    let (mut built, mut moved_to) = (HashMap::new(), vec![String::new()]);
    for id in old.states() {
        let (state, by) = (old.get(id), |path: &str| edited.get(path).copied());
        let path = old.text(state.label.key);
        let moved = match path.rsplit_once('.') {
            Some((_, name)) => format!("{}.{name}", moved_to[state.parent.index()]),
            None => path.to_owned(),
        };
        let Some(found) = by(path).or_else(|| by(&moved)) else {
            moved_to.push(moved);
            continue;
        };
        let present = new.text(new.get(found).label.key);
        // Of states that have been merged, the game goes on seeing one.
        if present == path || !built.contains_key(&found) {
            built.insert(found, id);
        }
        moved_to.push(present.to_owned());
    }
    built
}

fn params(old: &Plan, definition: &Definition) -> Result<Vec<Option<ParamPair>>, Misfit> {
    let new = definition.plan();
    let built = old
        .params()
        .map(|(slot, it)| (old.text(it.label.key), slot));
    let built: HashMap<&str, Slot> = built.collect();
    let mut pairs: Vec<_> = old.params().map(|_| None).collect();
    for ((slot, param), handle) in new.params().zip(definition.params()) {
        let mut keys = [param.label.key]
            .into_iter()
            .chain(new.list(param.label.formerly));
        let Some(&number) = keys.find_map(|key| built.get(new.text(key))) else {
            continue;
        };
        let built = old.param(number);
        if built.kind != param.kind {
            return Err(Misfit::RetypedParam(slot));
        }
        let position = |value: Label| {
            let mut values = old.list(built.values);
            let position = values.position(|it| old.text(it.key) == new.text(value.key));
            position.map(|it| it as u64)
        };
        pairs[number.index()] = Some(ParamPair {
            slot,
            handle,
            values: new.list(param.values).map(position).collect(),
        });
    }
    Ok(pairs)
}

fn formulas(old: &Plan, definition: &Definition) -> Result<Vec<Option<Formula>>, Misfit> {
    let new = definition.plan();
    let edited = by_key(new, new.ids().map(|id: FormulaId| (id, new.get(id).label)));
    let pair = |built: fsm_chart::Formula| {
        let Some(&id) = edited.get(old.text(built.label.key)) else {
            return Ok(None);
        };
        let formula = new.get(id);
        // A designer who turns 2.5 into 2 means no new type.
        let is_widened = (formula.ty, built.ty) == (Type::Int, Type::Float);
        if !is_widened && discriminant(&formula.ty) != discriminant(&built.ty) {
            return Err(Misfit::RetypedFormula(id));
        }
        Ok(definition.formula(new.text(formula.label.name)).ok())
    };
    old.ids().map(|id: FormulaId| pair(old.get(id))).collect()
}

/// Each of `labelled` by its key, and by those that it had formerly.
fn by_key<T: Copy>(plan: &Plan, labelled: impl Iterator<Item = (T, Label)>) -> HashMap<&str, T> {
    let keyed = labelled.flat_map(|(item, label)| {
        let keys = plan.list(label.formerly).chain([label.key]);
        keys.map(move |key| (plan.text(key), item))
    });
    keyed.collect()
}

/// The registers that a step or a carried value may change.
fn written(plan: &Plan) -> HashSet<Slot> {
    let it = plan.summary().entries;
    let steps = [
        it.start,
        it.tick,
        it.round,
        it.force,
        it.push,
        it.pop,
        it.clear_paused,
        it.stop,
    ];
    let carries = plan
        .params()
        .filter_map(|(_, param)| Some(param.carries?.1));
    let routines = steps.into_iter().chain(carries);
    let mut blocks: Vec<Block> = routines.map(|it| plan.get(it).body).collect();
    let (mut seen, mut written) = (HashSet::new(), HashSet::new());
    while let Some(block) = blocks.pop() {
        for statement in plan.list(block) {
            if let Stmt::Assign(slot, _) = statement {
                written.insert(slot);
            }
            plan.blocks_in(statement, |it| blocks.extend(seen.insert(it).then_some(it)));
        }
    }
    written
}
