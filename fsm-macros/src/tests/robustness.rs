//! Half-typed and oversized input gets an answer, never a panic or a hang.

use fastrand::Rng;
use fsm_compiler::check::{check, too_deep};
use fsm_compiler::limits::EXPRESSION_DEPTH;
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

/// The named cases, and a machine with the forms that they leave out.
fn machines() -> impl Iterator<Item = TokenStream> {
    let rest = quote! {
        mod rest {
            clocks wide;
            params {
                #[formerly(a.b, "c")] n: i32 = 1 in -1..=8,
                time: enum { Day, Night } = Night,
                hit: trigger buffer 1s / 3 carries n combine sum,
            }
            formulas { far = n.max(2) > 3 || !(in A && time != Day) }
            initial A;
            state A {
                on exit set { n %= random_int(1, 2), time = if n < 2 { Day } else { Night } };
                -> A every match time { Day => { 1s } Night => -n * 2ms } chance 0.5 once per entry;
                -> best { A: if far { 1 } else if n == 2 { 2 } else { f32::MAX } } inertia n;
            }
        }
    };
    cases().into_iter().map(|(_, input)| input).chain([rest])
}

#[test]
fn every_prefix_of_a_machine_is_answered() {
    for input in machines() {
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
        formulas rates clocks wide react on enter exit best before at every chance per entry inertia
        max_in_a_row set timer enum buffer carries combine match else not and or lookup random
        + * % => += .. ..= ~= | & (1, 2) { n = 1 } { A => 1 } [formerly(A)] [formerly(,)]
    };
    let (spare, mut random) = (Vec::from_iter(spare), Rng::with_seed(4));
    for input in machines() {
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
}

fn with_condition(condition: TokenStream) -> TokenStream {
    quote! {
        mod m {
            params { a: bool, n: i32, e: enum { V } }
            initial A;
            state A { -> A if #condition; }
        }
    }
}

fn assert_too_deep(condition: TokenStream) {
    let output = expand(with_condition(condition));
    assert_eq!(output.matches("compile_error").count(), 1);
    assert!(output.contains(&too_deep(Default::default()).message));
}

fn chain(link: &str, last: &str) -> TokenStream {
    (link.repeat(20_000) + last).parse().unwrap()
}

#[test]
fn deep_expressions_are_refused() {
    let wraps: [fn(TokenStream) -> TokenStream; 8] = [
        |inside| quote!((#inside)),
        |inside| quote!(abs(#inside)),
        |inside| quote!(n.min(#inside)),
        |inside| quote!(if a { #inside } else { a }),
        |inside| quote!(match e { V => #inside }),
        // These two take the most stack for each level.
        |inside| quote!(a || a && n == n + n * match e { V => { #inside } }),
        |inside| quote!(a || a && n == n + n * abs(#inside)),
        |inside| TokenTree::from(Group::new(Delimiter::None, quote!(a || #inside))).into(),
    ];
    for wrap in wraps {
        assert_too_deep((0..2_000).fold(quote!(a), |inside, _| wrap(inside)));
    }
}

#[test]
fn long_chains_are_refused_if_they_nest() {
    for link in ["n + ", "n * ", "! ", "- ", "match ", "if a { a } else "] {
        assert_too_deep(chain(link, "n { a }"));
    }
    let calls = chain(".abs()", "");
    assert_too_deep(quote!(n #calls));
}

#[test]
fn long_chains_are_read_if_they_are_flat() {
    for (link, last) in [("a && ", "a"), ("a || ", "a"), ("- ", "1 < n")] {
        assert_eq!(
            parse(with_condition(chain(link, last))).modules[0].errors,
            []
        );
    }
    for link in ["if ", "not ", "n < ", "a and ", "in ", "if once "] {
        assert_ne!(
            parse(with_condition(chain(link, "a"))).modules[0].errors,
            []
        );
    }
}

#[test]
fn the_parser_and_the_checker_agree_on_the_deepest_expression() {
    let sum = |levels: usize| {
        format!("n{} > 0", " + 1".repeat(levels - 2))
            .parse()
            .unwrap()
    };
    let deepest = parse(with_condition(sum(EXPRESSION_DEPTH)))
        .modules
        .remove(0);
    assert!(deepest.errors.is_empty() && check(&deepest.machine).is_ok());
    assert_too_deep(sum(EXPRESSION_DEPTH + 1));
}

#[test]
fn conditions_may_stand_in_64_parentheses() {
    let wraps: [fn(TokenStream) -> TokenStream; 2] = [|it| quote!(a && (#it)), |it| quote!(!(#it))];
    for (wrap, innermost) in wraps.into_iter().zip([quote!(a && n < 1), quote!(!a)]) {
        let condition = (0..64).fold(innermost, |inside, _| wrap(inside));
        assert!(!expand(with_condition(condition)).contains("compile_error"));
    }
}

#[test]
fn fragments_may_nest_without_limit() {
    let name = nest(quote!(A), |inside| {
        TokenTree::from(Group::new(Delimiter::None, inside)).into()
    });
    assert!(!expand(quote!(mod m { initial #name; state A; })).contains("compile_error"));
}
