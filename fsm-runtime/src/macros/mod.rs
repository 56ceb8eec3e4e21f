//! Macros around generated code.
//!
//! A `#[cfg(feature)]` in generated code would test the game's features. So what depends on ours
//! is wrapped in a macro that keeps or drops its input.

mod machine;
mod traits;

/// Declares the module that `fsm_build::compile` generated from a `.fsm` file.
///
/// The name is the file's in snake case: `include_fsm!(night_guard)` declares `pub mod night_guard`
/// from `NightGuard.fsm`. Write it outside any function.
#[macro_export]
macro_rules! include_fsm {
    ($module:ident) => {
        // Only here for its message. rust-analyzer refuses an `env!` that has one, except in docs.
        #[doc = ::core::env!("OUT_DIR", "call `fsm_build::compile` from build.rs to generate this module")]
        const _: () = ();
        use $crate::internal::alias::*;
        ::core::include!(::core::concat!(
            ::core::env!("OUT_DIR"),
            "/fsm/",
            ::core::stringify!($module),
            ".rs"
        ));
    };
    ($path:literal) => {
        ::core::compile_error!(
            "name the module, not the file: `include_fsm!(night_guard)` for `NightGuard.fsm`"
        );
    };
}

/// Declares a module if it was generated for this runtime's internal interface.
///
/// It allows only the lints that a designer's choices can set off, and none of rustc's own, which a
/// game may have forbidden.
#[doc(hidden)]
#[macro_export]
macro_rules! interface {
    (2; $(#[$($attribute:tt)*])* $visibility:vis mod $name:ident { $($item:tt)* }) => {
        $(#[$($attribute)*])*
        #[allow(
            clippy::unused_self, clippy::needless_pass_by_value, clippy::trivially_copy_pass_by_ref,
            clippy::single_match, clippy::single_match_else, clippy::match_same_arms,
            clippy::match_wildcard_for_single_variants, clippy::match_single_binding,
            clippy::collapsible_if, clippy::collapsible_match, clippy::if_not_else,
            clippy::manual_range_patterns, clippy::needless_return, clippy::too_many_lines,
            clippy::unnecessary_wraps, clippy::needless_bitwise_bool, clippy::float_cmp,
            clippy::neg_cmp_op_on_partial_ord, clippy::approx_constant, clippy::unreadable_literal,
            clippy::absurd_extreme_comparisons, clippy::impossible_comparisons, clippy::eq_op,
            clippy::redundant_comparisons, clippy::double_comparisons, clippy::nonminimal_bool,
            clippy::overly_complex_bool_expr, clippy::ifs_same_cond, clippy::if_same_then_else,
            clippy::comparison_chain, clippy::manual_range_contains, clippy::enum_variant_names,
            clippy::struct_field_names, clippy::struct_excessive_bools, clippy::upper_case_acronyms,
            clippy::bool_to_int_with_if, clippy::neg_multiply, clippy::similar_names,
            clippy::assign_op_pattern, clippy::doc_markdown, rustdoc::bare_urls,
            clippy::inline_always, reason = "the shape of the code follows that of the machine"
        )]
        $visibility mod $name {
            use $crate::{self as runtime, internal as rt};
            $($item)*
        }
    };
    ($($other:tt)*) => {
        ::core::compile_error!(
            "this state machine was generated for another version of fsm-runtime; \
             use the same version of fsm-runtime and of fsm-build, fsm-macros or fsm-cli"
        );
    };
}

#[rustfmt::skip]
macro_rules! gate {
    ($dollar:tt $name:ident, $condition:meta) => {
        #[cfg($condition)]
        #[doc(hidden)]
        #[macro_export]
        macro_rules! $name { ($dollar ($dollar code:tt)*) => { $dollar ($dollar code)* } }

        #[cfg(not($condition))]
        #[doc(hidden)]
        #[macro_export]
        macro_rules! $name {
            ($dollar ($dollar code:tt)*) => {};
        }
    };
}

gate!($ if_debug, feature = "debug");
gate!($ unless_debug, not(feature = "debug"));
gate!($ if_serde, feature = "serde");
gate!($ if_crowd, feature = "crowd");
gate!($ if_ecs, feature = "_ecs");
gate!($ if_chart, feature = "_chart");
