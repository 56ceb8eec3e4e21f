//! The plan's chart as constant tables.

use fsm_chart::{Chart, Check, Memory, Param, Rule, Summary};
use proc_macro2::{Literal, TokenStream};
use quote::{ToTokens, format_ident, quote};

use super::Emitter;
use super::values::number;
use crate::plan::{Comparison, Kind, Purpose, RuleId, Seat, Shape, Slot, Stack, StateId, Test};

/// The Rust for a value of one of the chart's types, whose parts are in variables.
macro_rules! data {
    ($type:ident { $($field:ident),* }) => {{
        $(let $field = $field.tokens();)*
        quote!(c::$type { $($field: #$field),* })
    }};
    ($($path:ident)::+ ($($part:ident),*)) => {{
        $(let $part = $part.tokens();)*
        quote!(c::$($path)::+ ($(#$part),*))
    }};
}

impl Emitter<'_> {
    pub(super) fn tables(&self) -> TokenStream {
        let plan = self.plan;
        let Summary {
            name,
            states,
            params,
            rules,
            registers,
            started,
            random,
            clock_limit,
        } = plan.summary();
        let state_rows = (0..states).map(|id| {
            let fsm_chart::State {
                name,
                key,
                parent,
                end,
                shape,
                seat,
                history,
                pushed,
            } = plan.state(StateId(id));
            data!(State {
                name,
                key,
                parent,
                end,
                shape,
                seat,
                history,
                pushed
            })
        });
        let param_rows = (0..params).map(|slot| {
            let Param {
                name,
                key,
                kind,
                default,
            } = plan.param(Slot(slot));
            data!(Param {
                name,
                key,
                kind,
                default
            })
        });
        let rule_rows = (0..rules).map(|id| {
            let Rule {
                name,
                place,
                owner,
                any_state,
                first_check,
                checks,
                memory,
            } = plan.rule(RuleId(id));
            data!(Rule {
                name,
                place,
                owner,
                any_state,
                first_check,
                checks,
                memory
            })
        });
        let check_rows = (0..self.program.checks.len() as u32).map(|index| {
            let Check {
                text,
                purpose,
                test,
            } = plan.check(index);
            data!(Check {
                text,
                purpose,
                test
            })
        });
        let summary = data!(Summary {
            name,
            states,
            params,
            rules,
            registers,
            started,
            random,
            clock_limit
        });
        quote! {
            /// The machine as data, for logs, `explain()` and snapshots.
            static CHART: rt::chart::Tables = {
                use rt::chart as c;
                c::Tables {
                    summary: #summary,
                    states: &[#(#state_rows),*],
                    params: &[#(#param_rows),*],
                    rules: &[#(#rule_rows),*],
                    checks: &[#(#check_rows),*],
                }
            };
        }
    }
}

trait Data {
    fn tokens(self) -> TokenStream;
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
    Stack: Stack { slot, capacity } => data!(Stack { slot, capacity });
    Seat: Seat { occupant, lane, clock, stack } => data!(Seat { occupant, lane, clock, stack });
    Memory<'_>: Memory { route, detail, held, cooldown, cooldown_length, spent } =>
        data!(Memory { route, detail, held, cooldown, cooldown_length, spent });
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
