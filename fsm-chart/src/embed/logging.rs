//! How generated code shows its work to the log.

/// Declares the functions that routines call inside `if_debug!`.
#[doc(hidden)]
#[macro_export]
macro_rules! embed_logging {
    ($registers:literal, $most_chosen:literal) => {
        use $crate::{Cause, RuleId, is_logging};

        /// What the log keeps during a round that it is told of.
        type Journal = Option<$crate::Journal<[u64; $registers]>>;

        fn show<B: Behavior + ?Sized>(
            agent: &Machine,
            sight: $crate::Sight<'_>,
            step: &mut Step<'_>,
            behavior: &B,
        ) {
            let registers = &to_registers(agent);
            let scope = $crate::Scope::new(
                $crate::Agent {
                    plan: &PLAN,
                    registers,
                },
                &rt::LIBRARY,
            );
            let journal = step
                .journal
                .get_or_insert_with(|| $crate::Journal::new(*registers));
            journal.see(sight, &scope, behavior.agent_name());
        }

        fn choice(transition: Transition) -> $crate::Choice {
            let [source, target] = [transition.source, transition.target].map(rt::Numbered::id);
            $crate::Choice::new(RuleId(transition.rule.into()), source, target)
        }

        #[inline(always)]
        fn log_round<B: Behavior + ?Sized>(agent: &Machine, step: &mut Step<'_>, behavior: &B) {
            if is_logging() {
                show(
                    agent,
                    $crate::Sight::Calling($crate::Job::Round),
                    step,
                    behavior,
                );
            }
        }

        #[inline(always)]
        fn log_trial<B: Behavior + ?Sized>(
            agent: &Machine,
            reaction: u32,
            step: &mut Step<'_>,
            behavior: &B,
        ) {
            if step.journal.is_some() {
                show(
                    agent,
                    $crate::Sight::Considering(RuleId(reaction)),
                    step,
                    behavior,
                );
            }
        }

        #[inline(always)]
        fn log_reaction<B: Behavior + ?Sized>(
            agent: &Machine,
            reaction: u32,
            step: &mut Step<'_>,
            behavior: &B,
        ) {
            if step.journal.is_some() {
                let none = $crate::StateId::NONE;
                let effect = $crate::Effect::Log(Cause::Rule(RuleId(reaction)), none, none);
                show(agent, $crate::Sight::Effect(effect), step, behavior);
            }
        }

        #[inline(always)]
        fn log_choices<B: Behavior + ?Sized>(agent: &Machine, step: &mut Step<'_>, behavior: &B) {
            if step.journal.is_some() {
                let mut kept = runtime::Taken::<_, $most_chosen>::empty($crate::Choice::default());
                step.chosen.iter().for_each(|&it| kept.push(choice(it)));
                show(
                    agent,
                    $crate::Sight::Arbitrated {
                        kept: &kept,
                        dropped: &[],
                    },
                    step,
                    behavior,
                );
            }
        }

        #[inline(always)]
        fn log_transition<B: Behavior + ?Sized>(
            agent: &Machine,
            taken: Transition,
            step: &mut Step<'_>,
            behavior: &B,
        ) {
            if step.journal.is_some() {
                show(
                    agent,
                    $crate::Sight::Effect($crate::Effect::Announce(choice(taken), 0)),
                    step,
                    behavior,
                );
            }
        }

        #[inline]
        fn log<B: Behavior + ?Sized>(behavior: &B, cause: Cause, from: State, to: State) {
            if is_logging() {
                let (from, to) = (rt::Numbered::id(from), rt::Numbered::id(to));
                $crate::log_command(&PLAN, behavior.agent_name(), cause, from, to);
            }
        }

        // A machine need not have reactions.
        const _: () = _ = (log_trial::<()>, log_reaction::<()>);
    };
}
