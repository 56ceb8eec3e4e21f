//! What cannot be seen from outside a procedural macro: its plans, its output and its panics.

mod limits;
mod robustness;
mod spellings;
mod twins;

use std::fs;
use std::path::{Path, PathBuf};

use proc_macro2::{TokenStream, TokenTree};

use crate::spans::Position;

fn expand(input: TokenStream) -> String {
    crate::expand::expand(input, |_| Position::default()).to_string()
}

/// Each `.fsm` file of the named conformance cases, with the macro input that says the same.
fn cases() -> Vec<(PathBuf, TokenStream)> {
    let tests = Path::new(env!("CARGO_MANIFEST_DIR")).join("../tests");
    let entries = fs::read_dir(tests.join("cases")).unwrap();
    let mut files: Vec<PathBuf> = entries.map(|entry| entry.unwrap().path()).collect();
    files.retain(|file| file.extension().is_some_and(|extension| extension == "fsm"));
    files.sort();
    assert!(!files.is_empty());
    let with_twin = |file: PathBuf| {
        let twin = tests
            .join("conformance/inline")
            .join(file.file_name().unwrap());
        let call = fs::read_to_string(twin.with_extension("rs")).unwrap();
        match call.parse::<TokenStream>().unwrap().into_iter().last() {
            Some(TokenTree::Group(input)) => (file, input.stream()),
            _ => panic!("{} is not one call of the macro", twin.display()),
        }
    };
    files.into_iter().map(with_twin).collect()
}

#[test]
fn docs_stand_on_the_generated_items() {
    let output = expand(quote::quote! {
        #[doc = "Outer."]
        mod m {
            #![doc = "Inner."]
            params { #[doc = "Left."] ammo: i32 }
            events { #[doc = "Loud."] alarm }
            initial A;
            #[doc = "First."]
            state A { #![doc = "Second."] -> A if ammo > 0 emit alarm; }
        }
    });
    let output = output.replace(' ', "");
    for expected in [
        r#"#[doc="Outer."]#[doc="Inner."]"#,
        r#"#[doc="Left."]pubammo:i32"#,
        r#"#[doc="Left."]Ammo,"#,
        r#"#[doc="Loud."]Alarm,"#,
        r#"#[doc="First."]#[doc="Second."]A,"#,
    ] {
        assert!(output.contains(expected), "{expected}");
    }
}

#[test]
fn computed_docs_on_the_module_keep_their_order() {
    let output = expand(quote::quote! {
        #[doc = "One."] #[doc = concat!("Two.")] #[doc = "Three."]
        mod m { initial A; state A; }
    });
    let places = ["One.", "Two.", "Three."].map(|text| output.find(text).unwrap());
    assert!(places.is_sorted(), "{output}");
}
