//! Restoring parameters.

use alloc::collections::BTreeMap;
use alloc::string::String;

use super::Restorer;
use crate::snapshot::{Dropped, Memories, RestoreError, SavedParam, SavedValue};
use crate::{Kind, Param, Slot, StateId};

impl Restorer<'_> {
    pub(super) fn params(&mut self, saved: &BTreeMap<String, SavedParam>) {
        let plan = self.plan;
        let mut found = BTreeMap::new();
        for (key, saved_param) in saved {
            let is_free = |&slot: &Slot| {
                let present = plan.text(plan.param(slot).label.key);
                present == key || !(saved.contains_key(present) || found.contains_key(&slot))
            };
            match self.names.param(key).filter(is_free) {
                Some(slot) => _ = found.insert(slot, saved_param),
                None => self.dropped.push(Dropped::Parameter(key.clone())),
            }
        }
        let none = Memories::new();
        for (slot, param) in plan.params() {
            let kept = found.get(&slot).filter(|it| self.param(slot, &it.value));
            let memories = kept.map_or(&none, |saved| &saved.memories);
            self.memories(StateId::ROOT, param.memories, memories);
        }
    }

    /// Gives a parameter its saved value, and returns whether it could.
    fn param(&mut self, slot: Slot, saved: &SavedValue) -> bool {
        let param = self.plan.param(slot);
        let key = self.plan.text(param.label.key);
        match self.register(param, key, saved) {
            Ok(value) => {
                let clamped = self.clamped(param, value);
                if clamped != value {
                    self.dropped.push(Dropped::Clamped(key.into()));
                }
                self.write(slot, clamped);
                true
            }
            Err(error) => {
                self.refuse(error);
                self.dropped.push(Dropped::Value(key.into()));
                false
            }
        }
    }

    fn register(&self, param: Param, key: &str, saved: &SavedValue) -> Result<u64, RestoreError> {
        match (param.kind, saved) {
            (Kind::Float, SavedValue::Float(value)) => Ok(value.0.to_bits().into()),
            (Kind::Int, SavedValue::Int(value)) => Ok(value.cast_unsigned().into()),
            (Kind::Bool, &SavedValue::Bool(flag)) | (Kind::Trigger, &SavedValue::Trigger(flag)) => {
                Ok(flag.into())
            }
            (Kind::Timer, &SavedValue::Timer(ticks)) => Ok(ticks),
            (Kind::Enum, SavedValue::Enum(value)) => {
                let mut values = self.plan.list(param.values);
                let position = values.position(|label| self.plan.text(label.key) == value);
                let missing = || RestoreError::MissingValue {
                    parameter: key.into(),
                    value: value.clone(),
                };
                position.map(|it| it as u64).ok_or_else(missing)
            }
            _ => Err(RestoreError::WrongType(key.into())),
        }
    }

    fn clamped(&self, param: Param, value: u64) -> u64 {
        let library = self.library;
        match param.kind {
            Kind::Float => {
                let float = |bits: u64| f32::from_bits(bits as u32);
                let value = float(value);
                let value = param
                    .min
                    .map_or(value, |it| (library.max)(value, float(it)));
                let value = param
                    .max
                    .map_or(value, |it| (library.min)(value, float(it)));
                value.to_bits().into()
            }
            Kind::Int => {
                let low = param.min.map_or(i32::MIN, |low| low as i32);
                let high = param.max.map_or(i32::MAX, |high| high as i32);
                (value as i32).max(low).min(high).cast_unsigned().into()
            }
            Kind::Timer => value.min((library.timer)(f32::INFINITY).into()),
            Kind::Bool | Kind::Trigger | Kind::Enum => value,
        }
    }
}
