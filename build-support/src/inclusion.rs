//! Whether the game includes any generated module, which decides how errors can reach its author.

use std::fs;
use std::path::{Path, PathBuf};

use proc_macro2::{TokenStream, TokenTree};

/// A Rust file in `directory` or below it that includes a module for which `exists` holds.
///
/// Other packages, target directories and hidden entries are left out.
pub(crate) fn find(directory: &Path, exists: &dyn Fn(&str) -> bool) -> Option<PathBuf> {
    fs::read_dir(directory).ok()?.flatten().find_map(|entry| {
        let path = entry.path();
        if entry.file_name().as_encoded_bytes().starts_with(b".") {
            None
        } else if entry.file_type().ok()?.is_dir() {
            let marks = ["Cargo.toml", "CACHEDIR.TAG"];
            let is_ours = !marks.iter().any(|mark| path.join(mark).exists());
            is_ours.then(|| find(&path, exists))?
        } else if path.extension()? == "rs" {
            let text = fs::read_to_string(&path).ok()?;
            (text.contains("include_fsm") && includes(text.parse().ok()?, exists)).then_some(path)
        } else {
            None
        }
    })
}

/// Reads tokens, so that a comment does not count.
fn includes(tokens: TokenStream, exists: &dyn Fn(&str) -> bool) -> bool {
    let tokens: Vec<_> = tokens.into_iter().collect();
    tokens.iter().enumerate().any(|(index, token)| {
        let TokenTree::Group(group) = token else {
            return false;
        };
        match &tokens[..index] {
            [.., TokenTree::Ident(name), TokenTree::Punct(_)] if name == "include_fsm" => {
                exists(&group.stream().to_string())
            }
            _ => includes(group.stream(), exists),
        }
    })
}
