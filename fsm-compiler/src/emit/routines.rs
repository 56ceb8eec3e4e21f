//! The plan's routines as private methods.

use proc_macro2::TokenStream;
use quote::{format_ident, quote};

use super::Emitter;
use super::idents::{code, doc};
use super::values::number;
use crate::plan::{Block, Hook, Job, Operand, Role, Routine, RuleId, Slot, StateId, Stmt};

impl Emitter<'_> {
    pub(super) fn routines(&self) -> TokenStream {
        let routines = self.program.routines.iter();
        let needed =
            routines.filter(|(routine, _)| routine.job != Job::Claim || self.has_regions());
        let methods = needed.map(|(&routine, body)| self.routine(routine, body));
        quote!(impl Machine { #(#methods)* })
    }

    /// Whether several transitions can be chosen at once.
    pub(super) fn has_regions(&self) -> bool {
        self.program.most_chosen > 1
    }

    fn routine(&self, routine: Routine, body: &Block) -> TokenStream {
        let (name, clock) = (self.idents.routine(routine), self.clock_type());
        let statements = self.block(body);
        let acting = |inputs: TokenStream| {
            quote! {
                fn #name<B: Behavior + ?Sized>(&mut self, #inputs behavior: &mut B)
            }
        };
        let (signature, result) = match routine.job {
            Job::Advance => (quote!(fn #name(&mut self, ticks: #clock)), quote!()),
            Job::Choose if self.has_regions() => (
                quote!(fn #name(&self, chosen: &mut Taken) -> bool),
                quote!(false),
            ),
            Job::Choose => (quote!(fn #name(&self) -> Option<Transition>), quote!(None)),
            Job::Claim => (
                quote!(fn #name(&self, transition: Transition) -> rt::Level),
                quote!(level),
            ),
            Job::Take => {
                let signature = acting(quote!(mut transition: Transition,));
                (quote!(#signature -> Transition), quote!(transition))
            }
            Job::Push | Job::Pop => {
                let signature = acting(quote!(state: State,));
                (quote!(#signature -> bool), quote!(false))
            }
            Job::Run => (acting(quote!(dt: f32, requests: &mut Requests,)), quote!()),
            Job::Rest => (acting(quote!(state: State, dt: f32,)), quote!()),
            Job::Force | Job::Enter | Job::Recall => (acting(quote!(state: State,)), quote!()),
            Job::Start | Job::Clear | Job::Stop | Job::Exit | Job::Pause | Job::Resume => {
                (acting(quote!()), quote!())
            }
        };
        let prelude = match routine.job {
            Job::Claim => quote!(let mut level = rt::Level::NONE;),
            Job::Take => quote!(let clock = self.clock_of(transition.source).unwrap_or(0);),
            _ => quote!(),
        };
        let inlining = match (routine.job, routine.within) {
            (Job::Advance | Job::Choose | Job::Run, StateId::ROOT) => quote!(#[inline(always)]),
            (Job::Start, _) => quote!(#[cold]),
            _ => quote!(#[inline]),
        };
        let docs = self.routine_docs(routine);
        quote!(#docs #inlining #signature { #prelude #statements #result })
    }

    fn routine_docs(&self, routine: Routine) -> TokenStream {
        let place = match routine.within {
            StateId::ROOT => "the machine".to_owned(),
            state => code(&self.plan.labels.states[state.0 as usize].name),
        };
        doc(&match routine.job {
            Job::Start => "Enters the initial states.".to_owned(),
            Job::Advance => "Runs the clocks, which count 720,000 ticks to the second.".to_owned(),
            Job::Choose => format!("The transitions of {place}, in order of priority."),
            Job::Claim => "The state whose active child `transition` changes.".to_owned(),
            Job::Take => "Takes a chosen transition.".to_owned(),
            Job::Run => format!("Runs the update callbacks inside {place}."),
            Job::Force => "Goes to `state`, which is not active.".to_owned(),
            Job::Push => "Covers what is running with `state`, if that is possible.".to_owned(),
            Job::Pop => "Leaves the covering `state`, if that is possible.".to_owned(),
            Job::Clear => format!("Ends every interruption inside {place}."),
            Job::Stop => {
                "Exits everything, and forgets all but the parameters and the generator.".to_owned()
            }
            Job::Enter => format!("Enters down to `state`, inside {place}."),
            Job::Recall => {
                format!("Enters `state`, which {place} remembers, and what that remembers.")
            }
            Job::Exit => format!("Exits the active child of {place}."),
            Job::Pause => format!("Pauses the active child of {place}."),
            Job::Resume => format!("Resumes the child of {place} that was paused last."),
            Job::Rest => format!("Runs `while_paused` for `state`, a child of {place}."),
        })
    }

    fn block(&self, block: &Block) -> TokenStream {
        block
            .iter()
            .map(|statement| self.statement(statement))
            .collect()
    }

    fn call(&self, routine: Routine, subject: Option<TokenStream>) -> TokenStream {
        let name = self.idents.routine(routine);
        let passed = match routine.job {
            Job::Run => quote!(dt, requests,),
            Job::Rest => quote!(dt,),
            _ => quote!(),
        };
        let subject = subject.into_iter();
        quote!(self.#name(#(#subject,)* #passed behavior);)
    }

    fn statement(&self, statement: &Stmt) -> TokenStream {
        let assign = |slot: Slot, value: TokenStream| {
            let field = self.field(slot);
            quote!(#field = #value;)
        };
        match *statement {
            Stmt::If(ref arms, ref otherwise) => {
                let guards = arms.iter().map(|(guard, _)| self.guard(guard));
                let blocks = arms.iter().map(|(_, block)| self.block(block));
                let otherwise = (!otherwise.is_empty())
                    .then(|| self.block(otherwise))
                    .into_iter();
                quote!(#(if #guards { #blocks })else* #(else { #otherwise })*)
            }
            Stmt::MatchLane(lane, ref arms) => self.matching(
                &self.field(lane),
                arms,
                |states| self.stored(lane, &self.any_of(states)),
                &Vec::new(),
            ),
            Stmt::Match(state, ref arms, ref otherwise) => self.matching(
                &self.operand(state),
                arms,
                |states| self.any_of(states),
                otherwise,
            ),
            Stmt::MatchRule(ref arms) => {
                self.matching(&quote!(transition.rule), arms, rule_pattern, &Vec::new())
            }
            Stmt::Call(routine, subject) => {
                self.call(routine, subject.map(|subject| self.operand(subject)))
            }
            Stmt::Bind(lane) => {
                let field = self.field(lane);
                if self.role(lane) == Role::Lane(0) {
                    quote!(let state = #field;)
                } else {
                    quote!(let Some(state) = #field else { return };)
                }
            }
            Stmt::Succeed => quote!(return true;),

            Stmt::Store(slot, state) => assign(slot, self.stored(slot, &self.operand(state))),
            Stmt::Reset(slot) => assign(slot, self.constant(slot, 0)),
            Stmt::Raise(slot) => assign(slot, quote!(true)),
            Stmt::Wind(slot, ticks) => assign(slot, self.constant(slot, ticks)),
            Stmt::Gain(slot) => {
                let clock = self.field(slot);
                assign(slot, quote!(#clock.saturating_add(ticks)))
            }
            Stmt::Lose(slot) => {
                let clock = self.field(slot);
                assign(slot, quote!(#clock.saturating_sub(ticks)))
            }

            Stmt::Stow(stack, clock) => {
                let (stack, clock) = (self.field(stack.slot), self.field(clock));
                quote!(#stack.push(state, #clock);)
            }
            Stmt::Unstow(stack, lane, clock) => {
                let stack = self.field(stack.slot);
                let (lane, clock) = (
                    assign(lane, self.stored(lane, &quote!(paused))),
                    assign(clock, quote!(frozen)),
                );
                quote!(if let Some((paused, frozen)) = #stack.pop() { #lane #clock })
            }
            Stmt::Drain(stack, keep, ref body) => {
                let (stack, keep, body) = (self.field(stack.slot), number(keep), self.block(body));
                quote!(while #stack.depth() > #keep { #body })
            }
            Stmt::EachPaused(stack, routine) => {
                let (stack, call) = (
                    self.field(stack.slot),
                    self.call(routine, Some(quote!(paused))),
                );
                quote!(for (paused, _) in { #stack }.entries() { #call })
            }

            Stmt::Choose(rule, source, target) => self.choice(rule, source, target),
            Stmt::Regions(ref regions) => {
                let regions = regions.iter().map(|&region| self.idents.routine(region));
                quote!(if [#(self.#regions(chosen)),*].contains(&true) { return true; })
            }
            Stmt::Claim(level) => {
                let (start, end) = (number(level.0), number(self.program.state(level).end));
                quote!(level.widen(#start, #end);)
            }
            Stmt::Draw(random, ref bounds) => self.draw(random, bounds),

            Stmt::Hook(hook, state, clock) => self.hook(hook, state, clock),
            Stmt::Announce => quote!(self.announce(transition, clock, behavior);),
            Stmt::Log(cause, from, to) => {
                let (cause, from, to) = (
                    format_ident!("{}", format!("{cause:?}")),
                    self.operand(from),
                    self.operand(to),
                );
                quote!(::fsm_runtime::if_debug!(log(behavior, Cause::#cause, #from, #to));)
            }
        }
    }

    fn matching<K>(
        &self,
        value: &TokenStream,
        arms: &[(Vec<K>, Block)],
        pattern: impl Fn(&[K]) -> TokenStream,
        otherwise: &Block,
    ) -> TokenStream {
        let patterns = arms.iter().map(|(keys, _)| pattern(keys));
        let blocks = arms.iter().map(|(_, block)| self.block(block));
        let otherwise = self.block(otherwise);
        quote!(match #value { #(#patterns => { #blocks })* _ => { #otherwise } })
    }

    /// A `Transition`, whose operands may read `self`.
    pub(super) fn chosen_transition(
        &self,
        rule: RuleId,
        source: Operand,
        target: Operand,
    ) -> TokenStream {
        let (number, source, target) = (number(rule.0), self.operand(source), self.operand(target));
        let event = self.program.rule(rule).event.into_iter();
        let event = event.map(|event| &self.idents.events[event as usize].variant);
        quote!(Transition::new(#number, #source, #target) #(.emitting(Event::#event))*)
    }

    fn choice(&self, rule: RuleId, source: Operand, target: Operand) -> TokenStream {
        let transition = self.chosen_transition(rule, source, target);
        if self.has_regions() {
            quote!(chosen.push(#transition); return true;)
        } else {
            quote!(return Some(#transition);)
        }
    }

    fn draw(&self, random: Slot, bounds: &[(u32, StateId)]) -> TokenStream {
        let starts = [0]
            .into_iter()
            .chain(bounds.iter().map(|&(bound, _)| u64::from(bound) + 1));
        let arms = starts.zip(bounds).map(|(start, &(bound, state))| {
            let (start, bound, state) = (number(start), number(bound), self.state(state));
            quote!(#start..=#bound => #state)
        });
        let random = self.field(random);
        quote!(transition.target = match #random.draw() { #(#arms,)* };)
    }

    fn hook(&self, hook: Hook, state: Operand, clock: Option<Slot>) -> TokenStream {
        let state = self.operand(state);
        let clock = clock.map_or_else(
            || quote!(self.clock_of(#state).unwrap_or(0)),
            |clock| self.field(clock),
        );
        match hook {
            Hook::Enter => quote!(self.on_enter(#state, #clock, behavior);),
            Hook::Exit => quote!(self.on_exit(#state, #clock, behavior);),
            Hook::Pause => quote!(self.on_pause(#state, #clock, behavior);),
            Hook::Resume => quote!(self.on_resume(#state, #clock, behavior);),
            Hook::Update => quote!(self.on_update(#state, #clock, dt, requests, behavior);),
            Hook::WhilePaused => {
                quote!(behavior.while_paused(#state, &mut self.context(#clock), dt);)
            }
        }
    }
}

/// Consecutive rules are written as ranges, which keeps long patterns short.
fn rule_pattern(rules: &[RuleId]) -> TokenStream {
    let runs = rules.chunk_by(|one, next| one.0 + 1 == next.0).map(|run| {
        let (first, last) = (number(run[0].0), number(run[run.len() - 1].0));
        if run.len() == 1 {
            quote!(#first)
        } else {
            quote!(#first..=#last)
        }
    });
    quote!(#(#runs)|*)
}
