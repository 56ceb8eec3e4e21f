//! How an agent of a crowd takes what the sweep chose for it.
//!
//! With regions it may have chosen several transitions, so it runs a machine's whole step. Without,
//! the sweep names the rule, which saves the mispredictions of choosing again.

use proc_macro2::TokenStream;
use quote::quote;

use crate::emit::Emitter;
use crate::emit::values::number;
use crate::plan::{Block, Job, Kind, Operand, Role, RuleId, Slot, StateId, Stmt};

impl Emitter<'_> {
    pub(super) fn crowd_step(&self) -> TokenStream {
        let is_input =
            |&slot: &Slot| matches!(self.role(slot), Role::Param(kind) if kind != Kind::Trigger);
        let (inputs, progress): (Vec<_>, Vec<_>) = self.columns().partition(is_input);
        let [inputs, progress] = [inputs, progress].map(|slots| {
            let names = slots.iter().map(|&slot| self.idents.field(slot));
            let values = slots.iter().map(|&slot| self.encoded(slot));
            quote!(#(slices.#names[agent] = #values;)*)
        });
        let (rule_bits, look_up, taken) = if self.has_regions() {
            (0, None, quote!(machine.step(&[], behavior)))
        } else {
            let rules = self.program.rules.len().next_power_of_two();
            let taken = quote!([machine.take(machine.look_up(rule), behavior)]);
            (rules.ilog2(), Some(self.look_up()), taken)
        };
        let rule_bits = number(rule_bits);
        quote! {
            type RuleBits = [u64; #rule_bits];
            type Choices = rt::crowd::Choices<RuleBits>;

            #look_up

            impl<B: Behavior + ?Sized> rt::crowd::Act<B> for Herd {
                fn start(machine: &mut Machine, behavior: &mut B) {
                    machine.start(behavior);
                }

                #[inline(always)]
                fn step(
                    slices: &mut Slices<'_>,
                    agent: usize,
                    rule: u16,
                    behavior: &mut B,
                    mut report: impl rt::crowd::Report<Machine>,
                ) {
                    let mut machine = rt::crowd::Slices::get(slices, agent, true);
                    let all_taken = #taken;
                    for taken in all_taken {
                        report(taken, taken.source, taken.target, taken.event);
                    }
                    #progress
                    if !behavior.is_silent() {
                        #inputs
                    }
                }
            }
        }
    }

    /// From the number of a rule to its `Transition`: by table, unless that depends on the agent.
    fn look_up(&self) -> TokenStream {
        let mut choices = Vec::new();
        let choose = &self.program.routines[&Job::Choose.within(StateId::ROOT)];
        collect_choices(choose, &mut choices);
        let (mut table, mut arms) = (
            vec![quote!(Transition::FILLER); self.program.rules.len()],
            Vec::new(),
        );
        for (rule, source, target) in choices {
            let (index, transition) =
                (number(rule.0), self.chosen_transition(rule, source, target));
            match (source, target) {
                (Operand::State(_), Operand::State(_)) => table[rule.0 as usize] = transition,
                _ => arms.push(quote!(#index => #transition)),
            }
        }
        quote! {
            impl Machine {
                #[inline(always)]
                fn look_up(&self, rule: u16) -> Transition {
                    const FIXED: &[Transition] = &[#(#table),*];
                    match rule {
                        #(#arms,)*
                        _ => FIXED[usize::from(rule)],
                    }
                }
            }
        }
    }
}

fn collect_choices(block: &Block, choices: &mut Vec<(RuleId, Operand, Operand)>) {
    for statement in block {
        match *statement {
            Stmt::Choose(rule, source, target) => choices.push((rule, source, target)),
            Stmt::If(ref arms, ref otherwise) => {
                arms.iter()
                    .for_each(|(_, body)| collect_choices(body, choices));
                collect_choices(otherwise, choices);
            }
            Stmt::MatchLane(_, ref arms) => arms
                .iter()
                .for_each(|(_, body)| collect_choices(body, choices)),
            _ => {}
        }
    }
}
