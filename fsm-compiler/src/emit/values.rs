//! Types, constants, tests and operands as Rust expressions.

use proc_macro2::{Literal, TokenStream};
use quote::{ToTokens, quote};

use super::Emitter;
use crate::plan::{Comparison, Guard, Kind, Operand, Role, Slot, StateId, Test, Width};

/// A number without a type suffix.
pub(super) fn number(value: impl TryInto<u64>) -> Literal {
    Literal::u64_unsuffixed(value.try_into().unwrap_or(u64::MAX))
}

pub(super) fn float(bits: u32) -> TokenStream {
    match f32::from_bits(bits) {
        f32::INFINITY => quote!(f32::INFINITY),
        f32::NEG_INFINITY => quote!(f32::NEG_INFINITY),
        finite => Literal::f32_unsuffixed(finite).into_token_stream(),
    }
}

pub(super) fn param_type(kind: Kind) -> TokenStream {
    match kind {
        Kind::Float => quote!(f32),
        Kind::Int => quote!(i32),
        Kind::Bool | Kind::Trigger => quote!(bool),
    }
}

fn operator(comparison: Comparison) -> TokenStream {
    match comparison {
        Comparison::Less => quote!(<),
        Comparison::LessOrEqual => quote!(<=),
        Comparison::Greater => quote!(>),
        Comparison::GreaterOrEqual => quote!(>=),
        Comparison::Equal => quote!(==),
        Comparison::NotEqual => quote!(!=),
    }
}

impl Emitter<'_> {
    pub(super) fn role(&self, slot: Slot) -> Role {
        self.program.layout.fields[&slot].role
    }

    pub(super) fn clock_type(&self) -> TokenStream {
        match self.program.layout.clock {
            Width::Narrow => quote!(u32),
            Width::Wide => quote!(u64),
        }
    }

    /// `dt` in ticks.
    pub(super) fn ticks(&self) -> TokenStream {
        match self.program.layout.clock {
            Width::Narrow => quote!(rt::ticks(dt)),
            Width::Wide => quote!(rt::wide_ticks(dt)),
        }
    }

    pub(super) fn field_type(&self, slot: Slot) -> TokenStream {
        let clock = self.clock_type();
        match self.role(slot) {
            Role::Param(kind) => param_type(kind),
            Role::Started | Role::Spent(_) => quote!(bool),
            Role::Random => quote!(rt::Random),
            Role::Lane(0) => quote!(State),
            Role::Lane(_) | Role::History(_) => quote!(Option<State>),
            Role::Clock(_) | Role::Held(_) | Role::Cooldown(_) => clock,
            Role::Stack(_, stack) => {
                let capacity = number(stack.capacity);
                quote!(rt::Stack<State, #clock, #capacity>)
            }
        }
    }

    /// The value of a field whose register is `register`.
    pub(super) fn constant(&self, slot: Slot, register: u64) -> TokenStream {
        match self.role(slot) {
            Role::Param(Kind::Float) => float(register as u32),
            Role::Param(Kind::Int) => Literal::i32_unsuffixed(register as i32).into_token_stream(),
            Role::Param(_) | Role::Started | Role::Spent(_) => (register != 0).into_token_stream(),
            Role::Random => quote!(rt::Random::new(seed)),
            Role::Lane(_) | Role::History(_) if register == 0 => quote!(None),
            Role::Lane(_) | Role::History(_) => {
                self.stored(slot, &self.state(StateId(register as u32)))
            }
            Role::Clock(_) | Role::Held(_) | Role::Cooldown(_) => {
                number(register).into_token_stream()
            }
            Role::Stack(..) => quote!(rt::Stack::new(0)),
        }
    }

    /// `state` as the register `slot` holds it. This is also a pattern.
    pub(super) fn stored(&self, slot: Slot, state: &TokenStream) -> TokenStream {
        if self.role(slot) == Role::Lane(0) {
            state.clone()
        } else {
            quote!(Some(#state))
        }
    }

    /// `self.field`.
    pub(super) fn field(&self, slot: Slot) -> TokenStream {
        let field = self.idents.field(slot);
        quote!(self.#field)
    }

    /// The pattern for any of `states`.
    pub(super) fn any_of(&self, states: &[StateId]) -> TokenStream {
        let states = states.iter().map(|&state| self.state(state));
        quote!(#(#states)|*)
    }

    pub(super) fn operand(&self, operand: Operand) -> TokenStream {
        let or = |option: TokenStream, fallback: StateId| {
            let fallback = self.state(fallback);
            quote!(#option.unwrap_or(#fallback))
        };
        match operand {
            Operand::State(state) => self.state(state),
            Operand::Subject => quote!(state),
            Operand::Target => quote!(transition.target),
            Operand::Stored(slot, _) if self.role(slot) == Role::Lane(0) => self.field(slot),
            Operand::Stored(slot, fallback) => or(self.field(slot), fallback),
            Operand::Newest(stack, fallback) => {
                let stack = self.field(stack.slot);
                or(quote!(#stack.newest()), fallback)
            }
            Operand::Oldest(stack, fallback) => {
                let stack = self.field(stack.slot);
                or(quote!(#stack.get(0)), fallback)
            }
        }
    }

    pub(super) fn guard(&self, guard: &Guard) -> TokenStream {
        let tests = guard.iter().map(|&test| self.test(test));
        quote!(#(#tests)&&*)
    }

    pub(super) fn test(&self, test: Test) -> TokenStream {
        let compare = |left: Slot, comparison: Comparison, right: &dyn ToTokens| {
            let (left, operator) = (self.field(left), operator(comparison));
            quote!(#left #operator #right)
        };
        let expect =
            |test: TokenStream, expected: bool| if expected { test } else { quote!(!#test) };
        let ask = |slot: Slot, question: TokenStream| {
            let field = self.field(slot);
            quote!(#field.#question)
        };
        match test {
            Test::Never => quote!(false),
            Test::Flag(slot, expected) => expect(self.field(slot), expected),
            Test::Float(slot, comparison, bits) => compare(slot, comparison, &float(bits)),
            Test::Int(slot, comparison, value) => {
                compare(slot, comparison, &Literal::i32_unsuffixed(value))
            }
            Test::Floats(left, comparison, right) | Test::Ints(left, comparison, right) => {
                compare(left, comparison, &self.field(right))
            }
            Test::Reached(clock, ticks) => {
                compare(clock, Comparison::GreaterOrEqual, &number(ticks))
            }
            Test::Expired(clock) => compare(clock, Comparison::Equal, &number(0)),
            Test::Holds(slot, StateId::NONE, true) => ask(slot, quote!(is_none())),
            Test::Holds(slot, StateId::NONE, false) => ask(slot, quote!(is_some())),
            // Unlike `==` on an enum, `matches!` costs no call in an unoptimised build.
            Test::Holds(slot, state, expected) => {
                let (field, pattern) = (self.field(slot), self.stored(slot, &self.state(state)));
                expect(quote!(matches!(#field, #pattern)), expected)
            }
            Test::Final(slot, expected) if self.role(slot) == Role::Lane(0) => {
                expect(ask(slot, quote!(is_final())), expected)
            }
            Test::Final(slot, expected) => {
                expect(ask(slot, quote!(is_some_and(State::is_final))), expected)
            }
            Test::NotPaused(stack, state) => {
                let state = self.state(state);
                ask(stack.slot, quote!(clock_of(#state).is_none()))
            }
            Test::AnyPaused(stack) => ask(stack.slot, quote!(any())),
        }
    }
}
