//! Prints a plan as a Rust module.
//!
//! Each operation of the plan becomes the Rust that one would have written for it. The only logic
//! added here is the fixed order of an update's steps, in `steps`.

mod behavior;
mod calm;
mod chart;
mod crowd;
mod enums;
mod features;
mod generic;
mod idents;
mod inputs;
mod instance;
mod questions;
#[cfg(feature = "reload")]
mod reload;
mod routines;
mod steps;
mod values;

use proc_macro2::{Ident, Span, TokenStream};
use quote::{format_ident, quote};

use crate::plan::{Plan, Program, StateId};
use crate::syntax;
use idents::Idents;
#[cfg(feature = "reload")]
pub use reload::{fingerprint, reloading_module};

/// How the generated module is declared.
pub struct Options<'a> {
    /// Attributes to put on it, after its docs.
    pub attributes: TokenStream,
    /// Its visibility.
    pub visibility: TokenStream,
    /// Its name.
    pub module: Ident,
    /// Further items to put inside it.
    pub items: TokenStream,
    /// The span for a name that was declared at this place, so that go-to-definition finds it.
    pub span: &'a dyn Fn(syntax::Span) -> Span,
}

impl Options<'_> {
    /// A `pub mod` with this name, which must be an identifier.
    pub fn public(module: &str) -> Self {
        Self {
            attributes: TokenStream::new(),
            visibility: quote!(pub),
            module: format_ident!("{module}"),
            items: TokenStream::new(),
            span: &|_| Span::call_site(),
        }
    }
}

/// The module for `plan`.
pub fn module(plan: &Plan, options: &Options) -> TokenStream {
    declare(plan, options, |emitter| emitter.contents(&quote!(Machine)))
}

fn declare(
    plan: &Plan,
    options: &Options,
    contents: impl FnOnce(&Emitter) -> TokenStream,
) -> TokenStream {
    let emitter = Emitter {
        plan,
        program: &plan.program,
        idents: Idents::new(plan, options.span),
    };
    let Options {
        attributes,
        visibility,
        module,
        items,
        ..
    } = options;
    let docs = idents::docs(&plan.labels.states[0], "The state machine");
    let allowances = allowances();
    let contents = contents(&emitter);
    quote! {
        #docs
        #attributes
        #allowances
        #visibility mod #module {
            #items
            ::fsm_runtime::interface! {
                1;
                #contents
            }
        }
    }
}

/// Lints that a designer's choices can set off, and that the programmer could do nothing about.
fn allowances() -> TokenStream {
    quote! {
        #[allow(
            dead_code, unused_variables, unused_mut, unreachable_code, unreachable_patterns,
            clippy::unused_self, clippy::needless_pass_by_value, clippy::trivially_copy_pass_by_ref,
            clippy::single_match, clippy::single_match_else, clippy::match_same_arms,
            clippy::match_wildcard_for_single_variants, clippy::match_single_binding,
            clippy::collapsible_if, clippy::collapsible_match, clippy::if_not_else,
            clippy::manual_range_patterns, clippy::needless_return, clippy::too_many_lines,
            clippy::let_and_return, clippy::unnecessary_wraps,
            clippy::semicolon_if_nothing_returned,
            reason = "the shape of the code follows the shape of the machine"
        )]
        #[allow(
            unused_comparisons, unused_parens, clippy::needless_bitwise_bool,
            clippy::neg_cmp_op_on_partial_ord, clippy::float_cmp, clippy::approx_constant,
            clippy::unreadable_literal, clippy::absurd_extreme_comparisons,
            clippy::impossible_comparisons, clippy::redundant_comparisons,
            clippy::double_comparisons, clippy::eq_op, clippy::nonminimal_bool,
            clippy::overly_complex_bool_expr, clippy::ifs_same_cond, clippy::if_same_then_else,
            clippy::comparison_chain, clippy::manual_range_contains,
            reason = "conditions are kept as they were written"
        )]
        #[allow(
            clippy::enum_variant_names, clippy::struct_field_names, clippy::struct_excessive_bools,
            clippy::upper_case_acronyms,
            reason = "names and parameters are the designer's"
        )]
        #[allow(clippy::inline_always, reason = "keeps unoptimised builds playable")]
    }
}

struct Emitter<'a> {
    plan: &'a Plan,
    program: &'a Program,
    idents: Idents,
}

impl Emitter<'_> {
    fn contents(&self, visible_machine: &TokenStream) -> TokenStream {
        let parts = [
            self.enums(),
            self.instance(),
            self.steps(),
            self.routines(),
            self.inputs(),
            self.questions(),
            self.behavior(),
            self.generic(),
            self.features(),
            self.crowd(visible_machine),
        ];
        quote! {
            use ::fsm_runtime::internal as rt;
            #(#parts)*
        }
    }

    /// `State::Name`.
    fn state(&self, state: StateId) -> TokenStream {
        let variant = self.idents.state(state);
        quote!(State::#variant)
    }
}
