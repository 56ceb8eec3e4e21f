//! Describes the machine's parts in the plan, and asks for the routines that are called from outside.

use fsm_chart::{
    self as plan, Check, Entries, Event, Formula, Job, Label, Lifetime, List, Memory, Param,
    Reading, Rule, Summary,
};

use super::Lowering;
use super::entry::Entry;
use super::expressions::bits;
use super::labels;
use super::memories::Kept;
use crate::model::{Amount, ParameterId, ROOT, Shape, StateId};
use crate::names;
use crate::syntax::Span;

impl Lowering<'_> {
    pub(super) fn describe(&self, place: &dyn Fn(Span) -> String) {
        let (machine, code) = (self.machine, &self.code);
        code.add_all([self.summary()]);
        code.add_all(machine.state_ids().map(|id| self.state(id)));
        code.add_all(machine.parameter_ids().map(|id| self.param(id)));
        code.add_all(machine.events.iter().map(|event| Event {
            label: self.label(&event.name.value, names::snake, &event.docs, &[]),
        }));
        code.add_all(machine.formula_ids().map(|id| Formula {
            label: self.label(
                &machine[id].name.value,
                names::snake,
                &machine[id].docs,
                &[],
            ),
            ty: machine[id].value.ty.into(),
            value: self.formula_value(id, false),
        }));
        code.add_all(self.entries.iter().map(|it| self.rule(it, place(it.span))));
    }

    fn summary(&self) -> Summary {
        let routine = |job: Job| self.routine(job, ROOT);
        let clock = self.memories.machine_clock.map(|slot| Kept {
            key: "clock".to_owned(),
            slot,
            lifetime: Lifetime::WhileStarted,
        });
        Summary {
            started: self.layout.started,
            random: self.memories.random,
            lasting: self.code.lasting().len() as u32,
            clock: self.width,
            most_chosen: self.most_chosen() as u32,
            most_active: self.most(ROOT, &|_, inside| inside + 1) as u32 - 1,
            memories: self.saved(clock.as_slice(), |_| None),
            entries: Entries {
                start: routine(Job::Start),
                tick: routine(Job::Tick),
                round: routine(Job::Round),
                clear_triggers: routine(Job::ClearTriggers),
                run: routine(Job::Run),
                force: routine(Job::Force),
                push: routine(Job::Push),
                pop: routine(Job::Pop),
                clear_paused: routine(Job::ClearPaused),
                stop: routine(Job::Stop),
                clamp: routine(Job::Clamp),
            },
        }
    }

    fn state(&self, id: StateId) -> plan::State {
        let state = &self.machine[id];
        let name = if id == ROOT {
            &state.name.value
        } else {
            &state.path
        };
        let key = if id == ROOT {
            |_: &str| String::new()
        } else {
            labels::state_key
        };
        plan::State {
            label: self.label(name, key, &state.docs, &state.formerly),
            parent: self.parent(id).into(),
            end: state.subtree.end as u32,
            shape: match state.shape {
                Shape::Leaf => plan::Shape::Leaf,
                Shape::Final => plan::Shape::Final,
                Shape::Exclusive { initial } => plan::Shape::Exclusive(initial.into()),
                Shape::Parallel => plan::Shape::Parallel,
            },
            seat: self.layout.seat(self.machine, id),
            history: (self.machine.is_exclusive(id))
                .then(|| self.layout.level(id).history)
                .flatten(),
            pushed: state.pushed,
        }
    }

    fn param(&self, id: ParameterId) -> Param {
        let it = &self.machine[id];
        let values = it
            .values
            .iter()
            .map(|name| self.label(&name.value, names::variant, &[], &[]));
        let carry =
            |carried: ParameterId| (carried.into(), self.routine(Job::Carry(id.into()), ROOT));
        Param {
            label: self.label(&it.name.value, names::snake, &it.docs, &it.formerly),
            kind: it.kind.into(),
            values: self.code.add_all(values),
            min: it.min.map(bits),
            max: it.max.map(bits),
            write: self.writer(id),
            carries: it.carries.map(|(carried, _)| carry(carried)),
            memories: self.saved(&self.memories.parameters[id.0].all, |_| None),
        }
    }

    fn rule(&self, entry: &Entry, place: String) -> Rule {
        let (machine, code) = (self.machine, &self.code);
        let kept = &self.memories.entries[entry.id.index()];
        let checks = self.checks(entry).into_iter().map(|check| Check {
            text: code.text(check.text),
            purpose: check.purpose,
            test: check.test,
            readings: code.add_all(check.readings.into_iter().map(|(words, style, value)| {
                Reading {
                    words: code.text(words),
                    style,
                    value,
                }
            })),
        });
        let cooldown = entry.cooldown().and_then(Amount::ticks);
        // Only a snapshot needs these, and only of a rule that keeps something.
        let if_kept = |text: fn(&crate::model::Machine, &Entry) -> String| {
            code.text(if kept.all.is_empty() {
                String::new()
            } else {
                text(machine, entry)
            })
        };
        Rule {
            name: code.text(labels::name(machine, entry)),
            place: code.text(place),
            docs: code.text(entry.docs.join("\n")),
            owner: entry.owner.into(),
            kind: entry.kind,
            event: entry.effects.emit.map(Into::into),
            checks: code.add_all(checks),
            route: if_kept(labels::route),
            detail: if_kept(labels::detail),
            memories: self.saved(&kept.all, |it| {
                cooldown.filter(|_| Some(it.slot) == kept.cooldown)
            }),
        }
    }

    fn saved(&self, all: &[Kept], most: impl Fn(&Kept) -> Option<u64>) -> List<Memory> {
        self.code.add_all(all.iter().map(|kept| Memory {
            key: self.code.text(&kept.key),
            slot: kept.slot,
            lifetime: kept.lifetime,
            most: most(kept).unwrap_or(self.width.limit()),
        }))
    }

    fn label(
        &self,
        name: &str,
        key: fn(&str) -> String,
        docs: &[String],
        formerly: &[String],
    ) -> Label {
        let code = &self.code;
        Label {
            name: code.text(name),
            key: code.text(key(name)),
            docs: code.text(docs.join("\n")),
            formerly: code.add_all(formerly.iter().map(|it| code.text(key(it)))),
        }
    }
}
