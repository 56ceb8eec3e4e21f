//! Formats code for people to read.
//!
//! prettyplease leaves the inside of a macro call as a run of tokens, and most of a module is inside
//! the runtime's macros. So each such call is printed as a module, whose first line is then
//! replaced.

use proc_macro2::{TokenStream, TokenTree};
use quote::{format_ident, quote};
use syn::{File, Item, ItemMacro};

const STAND_IN: &str = "__macro_";

pub(super) fn pretty(tokens: TokenStream) -> String {
    let mut file = parse(tokens);
    let mut openings = Vec::new();
    open_macros(&mut file.items, &mut openings);

    let mut text = String::new();
    let mut ended_item = false;
    for line in prettyplease::unparse(&file).lines() {
        let code = line.trim_start();
        // prettyplease leaves no room between items.
        let starts_item = ["///", "#[", "impl", "fn ", "mod ", "type "]
            .iter()
            .any(|start| code.starts_with(start));
        if ended_item && starts_item {
            text.push('\n');
        }
        ended_item = code.ends_with(['}', ';']) && !code.starts_with("///");
        let number = code
            .strip_prefix("mod ")
            .and_then(|rest| rest.strip_prefix(STAND_IN)?.strip_suffix(" {"));
        text += &line[..line.len() - code.len()];
        text += number
            .and_then(|number| openings.get(number.parse::<usize>().ok()?))
            .map_or(code, String::as_str);
        text.push('\n');
    }
    text
}

fn parse(tokens: TokenStream) -> File {
    syn::parse2(tokens).expect("the emitter writes valid Rust")
}

fn open_macros(items: &mut [Item], openings: &mut Vec<String>) {
    for item in items {
        if let Item::Macro(call) = item {
            *item = stand_in(call, openings);
        }
        if let Item::Mod(module) = item
            && let Some((_, items)) = &mut module.content
        {
            open_macros(items, openings);
        }
    }
}

fn stand_in(call: &mut ItemMacro, openings: &mut Vec<String>) -> Item {
    let name = format_ident!("{STAND_IN}{}", openings.len());
    let path: String = call
        .mac
        .path
        .segments
        .iter()
        .map(|segment| format!("::{}", segment.ident))
        .collect();
    let mut body = std::mem::take(&mut call.mac.tokens).into_iter().peekable();
    let version = body.next_if(|token| matches!(token, TokenTree::Literal(_)));
    let version = version.map(|number| {
        format!(
            " {number}{}",
            body.next().map_or(String::new(), |it| it.to_string())
        )
    });
    openings.push(format!("{path}! {{{}", version.unwrap_or_default()));
    parse(quote!(mod #name { #(#body)* })).items.remove(0)
}
