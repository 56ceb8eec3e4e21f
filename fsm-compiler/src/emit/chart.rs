//! The plan's chart as constant tables.

use fsm_chart::{Chart, Check, Memory, Param, Rule, State, Summary};
use proc_macro2::{Literal, TokenStream};
use quote::{ToTokens, format_ident, quote};

use super::Emitter;
use super::values::number;
use crate::plan::{Comparison, Kind, Purpose, RuleId, Seat, Shape, Slot, Stack, StateId, Test};

impl Emitter<'_> {
    pub(super) fn tables(&self) -> TokenStream {
        let plan = self.plan;
        let summary = plan.summary();
        let states = (0..summary.states).map(|id| plan.state(StateId(id)).tokens());
        let params = (0..summary.params).map(|slot| plan.param(Slot(slot)).tokens());
        let rules = (0..summary.rules).map(|id| plan.rule(RuleId(id)).tokens());
        let checks = (0..self.program.checks.len() as u32).map(|at| plan.check(at).tokens());
        let summary = summary.tokens();
        quote! {
            /// The machine as data, for logs, `explain()` and snapshots.
            static CHART: rt::chart::Tables = {
                use rt::chart as c;
                c::Tables {
                    summary: #summary,
                    states: &[#(#states),*],
                    params: &[#(#params),*],
                    rules: &[#(#rules),*],
                    checks: &[#(#checks),*],
                }
            };
        }
    }
}

/// A part of a chart, which can be written as a constant expression.
trait Data {
    fn tokens(self) -> TokenStream;
}

macro_rules! impl_data_for_structs {
    ($($type:ident $(<$lifetime:lifetime>)? { $($field:ident),* })*) => {$(
        impl Data for $type $(<$lifetime>)? {
            fn tokens(self) -> TokenStream {
                $(let $field = self.$field.tokens();)*
                quote!(c::$type { $($field: #$field),* })
            }
        }
    )*};
}

impl_data_for_structs! {
    Summary<'_> { name, states, params, rules, registers, started, random, clock_limit }
    State<'_> { name, key, parent, end, shape, seat, history, pushed }
    Seat { occupant, lane, clock, stack }
    Stack { slot, capacity }
    Param<'_> { name, key, kind, default }
    Rule<'_> { name, place, owner, any_state, first_check, checks, memory }
    Memory<'_> { route, detail, held, cooldown, cooldown_length, spent }
    Check<'_> { text, purpose, test }
}

/// The Rust for a tuple struct or a tuple variant, whose parts are in variables.
macro_rules! data {
    ($($path:ident)::+ ($($part:ident),*)) => {{
        $(let $part = $part.tokens();)*
        quote!(c::$($path)::+ ($(#$part),*))
    }};
}

macro_rules! impl_data {
    ($($type:ty: $value:pat => $tokens:expr;)*) => {$(
        impl Data for $type {
            fn tokens(self) -> TokenStream {
                let $value = self;
                $tokens.into_token_stream()
            }
        }
    )*};
}

impl_data! {
    &str: text => text;
    bool: flag => flag;
    i32: value => Literal::i32_unsuffixed(value);
    u32: value => number(value);
    u64: value => number(value);
    Slot: Slot(index) => data!(Slot(index));
    StateId: StateId(id) => data!(StateId(id));
    Kind: kind => unit_variant("Kind", kind);
    Purpose: purpose => unit_variant("Purpose", purpose);
    Comparison: comparison => unit_variant("Comparison", comparison);
    Shape: shape => match shape {
        Shape::Exclusive(initial) => data!(Shape::Exclusive(initial)),
        _ => unit_variant("Shape", shape),
    };
    Test: test => match test {
        Test::Never => unit_variant("Test", test),
        Test::Flag(slot, expected) => data!(Test::Flag(slot, expected)),
        Test::Float(slot, comparison, bits) => data!(Test::Float(slot, comparison, bits)),
        Test::Int(slot, comparison, value) => data!(Test::Int(slot, comparison, value)),
        Test::Floats(left, comparison, right) => data!(Test::Floats(left, comparison, right)),
        Test::Ints(left, comparison, right) => data!(Test::Ints(left, comparison, right)),
        Test::Reached(slot, ticks) => data!(Test::Reached(slot, ticks)),
        Test::Expired(slot) => data!(Test::Expired(slot)),
        Test::Holds(slot, state, expected) => data!(Test::Holds(slot, state, expected)),
        Test::Final(slot, expected) => data!(Test::Final(slot, expected)),
        Test::NotPaused(stack, state) => data!(Test::NotPaused(stack, state)),
        Test::AnyPaused(stack) => data!(Test::AnyPaused(stack)),
    };
}

impl<T: Data> Data for Option<T> {
    fn tokens(self) -> TokenStream {
        self.map(T::tokens)
            .map_or(quote!(None), |value| quote!(Some(#value)))
    }
}

fn unit_variant(of: &str, variant: impl std::fmt::Debug) -> TokenStream {
    let (of, variant) = (
        format_ident!("{of}"),
        format_ident!("{}", format!("{variant:?}")),
    );
    quote!(c::#of::#variant)
}
