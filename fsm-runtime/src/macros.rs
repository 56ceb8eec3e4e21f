//! Macros around generated code.
//!
//! A `#[cfg(feature)]` in generated code would test the game's features. So what depends on ours
//! is wrapped in a macro that keeps or drops its input.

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

/// Keeps a module's contents if it was generated for this runtime's internal interface.
#[doc(hidden)]
#[macro_export]
macro_rules! interface {
    (1; $($item:tt)*) => { $($item)* };
    ($($other:tt)*) => {
        ::core::compile_error!(
            "this state machine was generated for another version of fsm-runtime; \
             use the same version of fsm-runtime and of fsm-build, fsm-macros or fsm-cli"
        );
    };
}

macro_rules! gate {
    ($dollar:tt $name:ident, $condition:meta) => {
        #[cfg($condition)]
        #[doc(hidden)]
        #[macro_export]
        macro_rules! $name {
                                    ($dollar ($dollar code:tt)*) => { $dollar ($dollar code)* };
                                }

        #[cfg(not($condition))]
        #[doc(hidden)]
        #[macro_export]
        macro_rules! $name {
            ($dollar ($dollar code:tt)*) => {};
        }
    };
}

gate!($ if_debug, feature = "debug");
gate!($ if_serde, feature = "serde");
gate!($ if_crowd, feature = "crowd");
gate!($ if_chart, feature = "_chart");
