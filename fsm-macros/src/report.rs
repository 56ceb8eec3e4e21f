//! From diagnostics to tokens that make rustc show them.

use std::fmt::Write;

use fsm_compiler::diagnostic::{Diagnostic, Severity};
use fsm_compiler::lint::Lint;
use fsm_compiler::syntax;
use proc_macro2::{Ident, Span, TokenStream};
use quote::{quote, quote_spanned};

use crate::spans::{Extent, Locator, Position, Spans};

pub struct Reporter<'a> {
    pub spans: &'a Spans,
    pub locate: Locator,
}

impl Reporter<'_> {
    /// The `file:line` where `span` starts.
    pub fn place(&self, span: syntax::Span) -> String {
        let Position { file, line, .. } = self.position(span);
        format!("{file}:{line}")
    }

    fn position(&self, span: syntax::Span) -> Position {
        (self.locate)(self.spans.get(span).first)
    }

    /// Items that show `diagnostics` in source order. `denied` warnings are errors.
    pub fn report(&self, mut diagnostics: Vec<Diagnostic>, denied: &[Lint]) -> TokenStream {
        diagnostics.sort_by_key(|diagnostic| diagnostic.span.0);
        let show = |diagnostic: &Diagnostic| {
            let (extent, text) = (self.spans.get(diagnostic.span), self.text(diagnostic));
            match diagnostic.severity {
                Severity::Warning(lint) if !denied.contains(&lint) => warning(lint, extent, &text),
                _ => error(extent, &text),
            }
        };
        diagnostics.iter().map(show).collect()
    }

    /// A macro can mark one place for each message, so the others are named.
    fn text(&self, diagnostic: &Diagnostic) -> String {
        let mut text = diagnostic.message.clone();
        for (span, label) in &diagnostic.related {
            let Position { file, line, column } = self.position(*span);
            _ = write!(text, "\nnote: {file}:{line}:{column}: {label}");
        }
        if let Some(help) = &diagnostic.help {
            _ = write!(text, "\nhelp: {help}");
        }
        if let Severity::Warning(lint) = diagnostic.severity {
            let (name, holder) = (lint.name(), lint.holder());
            _ = write!(
                text,
                "\nnote: if it is intended, add `#[allow({name})]` to the {holder}"
            );
        }
        text
    }
}

/// rustc marks a macro call from its first token to its last.
fn error(Extent { first, last }: Extent, text: &str) -> TokenStream {
    let mut call = quote_spanned!(first=> ::core::compile_error!);
    call.extend(quote_spanned!(last=> { #text }));
    call
}

/// Deprecation is the only warning that a macro can raise on stable Rust. For a deprecated macro,
/// rustc marks the whole path.
fn warning(lint: Lint, Extent { first, last }: Extent, text: &str) -> TokenStream {
    let name = Ident::new(lint.name(), Span::call_site());
    let (start, end) = (Ident::new("fsm", first), Ident::new(lint.name(), last));
    // An advisory warning must not fail a crate that denies warnings.
    let level = lint
        .is_advisory()
        .then(|| quote!(#[warn(deprecated, warnings)]));
    quote! {
        #level
        const _: () = {
            mod fsm {
                #[deprecated = #text]
                macro_rules! #name { () => {} }
                #[allow(deprecated)]
                pub(super) use #name;
            }
            #start::#end! {}
        };
    }
}
