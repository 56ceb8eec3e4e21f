//! Half-typed and oversized input gets an answer, never a panic or a hang.

use fastrand::Rng;
use fsm_compiler::check::check;
use proc_macro2::{Delimiter, Group, TokenStream, TokenTree};
use quote::quote;

use super::{cases, expand};
use crate::parse::parse;

fn regroup(group: &Group, inside: TokenStream) -> TokenTree {
    Group::new(group.delimiter(), inside).into()
}

/// The first `left` tokens, with their delimiters closed as an editor would close them.
fn truncate(stream: TokenStream, left: &mut usize) -> TokenStream {
    let keep = |token| {
        *left = left.checked_sub(1)?;
        Some(match token {
            TokenTree::Group(group) => regroup(&group, truncate(group.stream(), left)),
            token => token,
        })
    };
    stream.into_iter().map_while(keep).collect()
}

/// Now and then drops, repeats, wraps or replaces a token.
fn mutate(stream: TokenStream, random: &mut Rng, spare: &[TokenTree]) -> TokenStream {
    let mut tokens = Vec::new();
    for mut token in stream {
        if let TokenTree::Group(group) = &token {
            token = regroup(group, mutate(group.stream(), random, spare));
        }
        let other = random.choice(spare).unwrap().clone();
        match random.u8(..100) {
            0 => {}
            1 => tokens.extend([token.clone(), token]),
            2 => tokens.push(Group::new(Delimiter::None, token.into()).into()),
            3 => tokens.push(other),
            4 => tokens.extend([other, token]),
            _ => tokens.push(token),
        }
    }
    tokens.into_iter().collect()
}

/// A machine that is refused without a message would leave an empty module and no clue.
fn assert_answered(input: TokenStream, attempt: usize) {
    for module in parse(input.clone()).modules {
        let is_refused_silently = check(&module.machine).is_err_and(|errors| errors.is_empty());
        assert!(!is_refused_silently || !module.errors.is_empty(), "{input}");
    }
    // Emitting takes far longer than parsing, so only some attempts go that far.
    if attempt.is_multiple_of(8) {
        assert_eq!(expand(input.clone()).is_empty(), input.is_empty());
    }
}

#[test]
fn every_prefix_of_a_machine_is_answered() {
    for (_, input) in cases() {
        for length in 0.. {
            let mut left = length;
            assert_answered(truncate(input.clone(), &mut left), length);
            if left > 0 {
                break;
            }
        }
    }
}

#[test]
fn mutated_machines_are_answered() {
    let spare = quote! {
        pub mod state final parallel initial history deep any params events push pop if in for after
        when done once reenter emit cooldown true f32 trigger r#in _ Self self A é_ __
        -> - ! # ; , : :: . && || < == = / 0 1e999 0xffffffffffffffffffffffffffffffffff 3s 1.5ms 1u8
        "A" 'a' b"a" 'a () [] {} { A: 1 } [doc = "x"] [allow(flicker)] [allow(,)] [deny(flicker)]
    };
    let (spare, mut random) = (Vec::from_iter(spare), Rng::with_seed(4));
    for (_, input) in cases() {
        for round in 0..200 {
            assert_answered(mutate(input.clone(), &mut random, &spare), round);
        }
    }
}

fn nest(innermost: TokenStream, wrap: fn(TokenStream) -> TokenStream) -> TokenStream {
    (0..20_000).fold(innermost, |inside, _| wrap(inside))
}

#[test]
fn deep_nesting_is_refused() {
    let states = nest(quote!(), |inside| quote!(initial A; state A { #inside }));
    assert!(expand(quote!(mod m { #states })).contains("at most 16 levels of nesting"));

    let condition = nest(quote!(in A), |inside| quote!((#inside)));
    let output = expand(quote!(mod m { initial A; state A { -> A if #condition; } }));
    assert!(output.contains("parentheses can nest at most 64 deep"));
}

#[test]
fn fragments_may_nest_without_limit() {
    let name = nest(quote!(A), |inside| {
        TokenTree::from(Group::new(Delimiter::None, inside)).into()
    });
    assert!(!expand(quote!(mod m { initial #name; state A; })).contains("compile_error"));
}
