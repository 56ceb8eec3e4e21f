//! The values of parameters, to and from the page.

use fsm_chart::{Kind, Param, Plan, Type};
use fsm_compiler::diagnostic::quoted;
use fsm_link::wire::Setting;
use fsm_runtime::internal::seconds;
use serde_json::Value as Json;

use crate::Answer;

/// What a register or a formula of type `ty` holds. A float that JSON lacks, such as NaN, is text.
pub fn shown(plan: &Plan, ty: Type, bits: u64) -> Json {
    // By way of its text, or an `f64` would show the noise of the `f32`.
    let float = |number: f32| match number.to_string().parse::<f64>() {
        Ok(short) if short.is_finite() => short.into(),
        _ => number.to_string().into(),
    };
    match ty {
        Type::Bool => (bits != 0).into(),
        Type::Float => float(f32::from_bits(bits as u32)),
        Type::Timer => float(seconds(bits)),
        Type::Enum(slot) => {
            let param = plan.params().nth(slot.index());
            let value = param.and_then(|(_, it)| plan.list(it.values).nth(bits as usize));
            value.map(|it| plan.text(it.name)).into()
        }
        _ => (bits as i32).into(),
    }
}

/// `value` as one for `param`.
pub fn setting(plan: &Plan, param: Param, value: &Json) -> Answer<Setting> {
    let (setting, wanted) = match param.kind {
        Kind::Bool | Kind::Trigger => (value.as_bool().map(Setting::Bool), "true or false"),
        Kind::Int => {
            let number = value.as_i64().and_then(|it| it.try_into().ok());
            (number.map(Setting::Int), "a whole number of 32 bits")
        }
        Kind::Float | Kind::Timer => {
            let number = value.as_f64().map(|it| it as f32);
            let number = number.filter(|it| it.is_finite());
            (number.map(Setting::Float), "a number of 32 bits")
        }
        Kind::Enum => {
            let mut names = plan.list(param.values).map(|it| plan.text(it.name));
            let name = names.find(|&it| *value == it).map(str::to_owned);
            (name.map(Setting::Name), "one of its values")
        }
    };
    setting.ok_or_else(|| format!("{} takes {wanted}", quoted(plan.text(param.label.name))))
}
