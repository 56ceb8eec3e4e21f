//! What a definition shares among its agents: the plan, and what is worked out from it once.

use alloc::collections::BTreeMap;
use alloc::string::String;

use fsm_chart::{
    Agent, Evaluator, EventId, FormulaId, Kind, Label, Plan, RoutineId, Rule, RuleId, RuleKind,
    Scope, Slot, StateId, Stmt, Summary, Type,
};
use fsm_runtime::internal::{LIBRARY, name_key, seconds};
use fsm_runtime::{Value, ValueType, Variant};

use crate::handle::Keys;
use crate::quiet::Quiet;
use crate::{Error, Formula, Param, State};

pub(crate) struct Table {
    pub(crate) plan: Plan,
    pub(crate) summary: Summary,
    pub(crate) states: Keys,
    pub(crate) params: Keys,
    pub(crate) events: Keys,
    pub(crate) formulas: Keys,
    pub(crate) quiet: Quiet,
    /// The statements that one routine may run: far more than any real one needs.
    pub(crate) fuel: u64,
}

impl Table {
    pub(crate) fn new(plan: Plan) -> Self {
        let key = |label: Label| name_key(plan.text(label.name));
        let size = [
            plan.count::<Stmt>(),
            plan.count::<Rule>(),
            plan.count::<fsm_chart::State>(),
        ];
        let is_reaction = |&id: &RuleId| plan.get(id).kind == RuleKind::Reaction;
        let reactions = plan.ids().filter(is_reaction).count() as u64;
        Self {
            summary: plan.summary(),
            states: state_keys(&plan),
            params: Keys(plan.params().map(|(_, it)| key(it.label)).collect()),
            events: Keys(
                plan.ids()
                    .map(|id: EventId| key(plan.get(id).label))
                    .collect(),
            ),
            formulas: Keys(
                plan.ids()
                    .map(|id: FormulaId| key(plan.get(id).label))
                    .collect(),
            ),
            quiet: Quiet::of(&plan),
            fuel: (64 + reactions).saturating_mul(size.map(u64::from).iter().sum()),
            plan,
        }
    }

    #[inline]
    pub(crate) fn state(&self, id: StateId) -> State {
        State(self.states.handle(id.0))
    }

    pub(crate) fn state_id(&self, state: State) -> Option<StateId> {
        self.states.resolve(state.0).map(StateId)
    }

    #[inline]
    pub(crate) fn slot(&self, param: Param) -> Result<Slot, Error> {
        match self.params.resolve(param.0) {
            Some(index) => Ok(Slot(index)),
            None => Err(Error::ForeignHandle),
        }
    }

    pub(crate) fn get(&self, registers: &[u64], param: Param) -> Result<Value, Error> {
        let slot = self.slot(param)?;
        Ok(self.value(self.plan.get(slot).ty, registers[slot.index()]))
    }

    pub(crate) fn formula(&self, registers: &[u64], formula: Formula) -> Result<Value, Error> {
        let (plan, index) = (&self.plan, self.formulas.resolve(formula.0));
        let formula = plan.get(FormulaId(index.ok_or(Error::ForeignHandle)?));
        let scope = Scope::new(Agent { plan, registers }, &LIBRARY);
        Ok(self.value(formula.ty, scope.value(formula.value)))
    }

    #[inline]
    pub(crate) fn set(
        &self,
        registers: &mut [u64],
        param: Param,
        value: Value,
    ) -> Result<(), Error> {
        let slot = self.slot(param)?;
        let bits = self.bits(slot, value)?;
        match self.plan.param(slot).write {
            None => registers[slot.index()] = bits,
            Some(write) => self.call(registers, write, bits),
        }
        Ok(())
    }

    pub(crate) fn fire(&self, registers: &mut [u64], trigger: Param) -> Result<(), Error> {
        match self.plan.param(self.slot(trigger)?).kind {
            Kind::Trigger => self.set(registers, trigger, true.into()),
            _ => Err(Error::NotATrigger),
        }
    }

    pub(crate) fn fire_with(
        &self,
        registers: &mut [u64],
        trigger: Param,
        value: Value,
    ) -> Result<(), Error> {
        let carries = self.plan.param(self.slot(trigger)?).carries;
        let (carried, routine) = carries.ok_or(Error::CarriesNothing)?;
        self.call(registers, routine, self.bits(carried, value)?);
        Ok(())
    }

    /// Runs a routine that has no effects.
    #[inline(never)]
    fn call(&self, registers: &mut [u64], routine: RoutineId, argument: u64) {
        let host = &mut ();
        let mut evaluator = Evaluator::new(&self.plan, &LIBRARY, registers, host, &mut []);
        evaluator.fuel = self.fuel;
        evaluator.call(routine, argument);
    }

    fn value(&self, ty: Type, bits: u64) -> Value {
        match ty {
            Type::Float => Value::Float(f32::from_bits(bits as u32)),
            Type::Timer => Value::Float(seconds(bits)),
            Type::Int => Value::Int(bits as i32),
            Type::Enum(param) => {
                (self.variants(param).nth(bits as usize)).unwrap_or(Value::Enum(Variant(0)))
            }
            _ => Value::Bool(bits != 0),
        }
    }

    /// `value` as the routines of the parameter in `slot` take it.
    #[inline]
    fn bits(&self, slot: Slot, value: Value) -> Result<u64, Error> {
        Ok(match self.plan.get(slot).ty {
            Type::Float | Type::Timer => f32::try_from(value)?.to_bits().into(),
            Type::Int => i32::try_from(value)?.cast_unsigned().into(),
            Type::Enum(param) => {
                let position = self.variants(param).position(|variant| variant == value);
                position.ok_or(value.unfit_for(ValueType::Enum))? as u64
            }
            _ => bool::try_from(value)?.into(),
        })
    }

    fn variants(&self, slot: Slot) -> impl Iterator<Item = Value> {
        let plan = &self.plan;
        let is_param = slot.index() < self.params.0.len();
        let values = is_param.then(|| plan.param(slot).values);
        (plan.list(values.unwrap_or_default())).map(|label| plan.text(label.name).into())
    }
}

/// A key of its own for each state's path. `name_key` takes a run of capitals for one word, so
/// where that would confuse `XY` with `Xy`, each capital starts a word.
fn state_keys(plan: &Plan) -> Keys {
    let paths = plan
        .ids()
        .map(|id: StateId| plan.text(plan.get(id).label.key));
    let mut sharers = BTreeMap::<u64, usize>::new();
    for path in paths.clone() {
        *sharers.entry(name_key(path)).or_default() += 1;
    }
    let key = |path: &str| match name_key(path) {
        key if sharers[&key] == 1 => key,
        _ => name_key(&break_before_capitals(path)),
    };
    Keys(paths.map(key).collect())
}

fn break_before_capitals(path: &str) -> String {
    let spaced = |letter: char| {
        let space = letter.is_uppercase().then_some(' ');
        space.into_iter().chain([letter])
    };
    path.chars().flat_map(spaced).collect()
}
