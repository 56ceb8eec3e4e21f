//! Runs the compiler's passes over each machine.

use fsm_compiler::check::check;
use fsm_compiler::diagnostic::Diagnostic;
use fsm_compiler::lint::lint;
use fsm_compiler::lower::lower;
use fsm_compiler::{emit, model, syntax};
use proc_macro2::{Literal, TokenStream};
use quote::quote;

use crate::generate::generate;
use crate::outline::outline;
use crate::parse::{Module, parse};
use crate::report::Reporter;
use crate::spans::Locator;

pub fn expand(input: TokenStream, locate: Locator) -> TokenStream {
    let parsed = parse(input);
    let reporter = Reporter {
        spans: &parsed.spans,
        locate,
    };
    let mut output = reporter.report(parsed.errors, &[]);
    for module in parsed.modules {
        output.extend(expand_module(module, &reporter));
    }
    output
}

fn expand_module(module: Module, reporter: &Reporter) -> TokenStream {
    let (machine, diagnostics) = analyse(&module.machine, module.errors);
    let items = reporter.report(diagnostics, &module.denied);
    let Module {
        attributes,
        visibility,
        name,
        ..
    } = module;
    let Some(machine) = machine else {
        let names = unresolved_names();
        return quote! {
            /// This machine has errors.
            #attributes #visibility mod #name { #items #names }
        };
    };
    let plan = lower(&machine, &|span| reporter.place(span));
    let (docs, contents) = generate(&machine, &plan, reporter.spans);
    let interface = Literal::u32_unsuffixed(emit::INTERFACE);
    // With no leading `::`, a game that has renamed the runtime can give it this name back.
    quote! {
        fsm_runtime::interface! {
            #interface;
            #docs #attributes #visibility mod #name { #items #contents }
        }
    }
}

/// rustc says nothing about a name that is missing from a module with a `compile_error!`, nor about
/// any use of it. Importing a missing name under each of ours extends that to `use guard::*`.
fn unresolved_names() -> TokenStream {
    quote! {
        pub use self::{
            Missing as State, Missing as Param, Missing as Event, Missing as Transition,
            Missing as Machine, Missing as Params, Missing as Behavior, Missing as Context,
            Missing as UpdateContext, Missing as Taken, Missing as Settled, Missing as Crowd,
            Missing as Chunk, Missing as Change, Missing as Columns, Missing as Formulas,
            Missing as Emitted, Missing as values,
        };
    }
}

/// The machine and its warnings, or a stand-in for it and its errors.
fn analyse(
    written: &syntax::Machine,
    mut errors: Vec<Diagnostic>,
) -> (Option<model::Machine>, Vec<Diagnostic>) {
    match check(written) {
        Ok(machine) if errors.is_empty() => {
            let warnings = lint(&machine);
            (Some(machine), warnings)
        }
        checked => {
            errors.extend(checked.err().into_iter().flatten());
            (check(&outline(written)).ok(), errors)
        }
    }
}
