//! The calls of the runtime's macros, which supply what is the same for every machine.

use std::collections::{BTreeSet, HashSet};

use fsm_chart::{
    Block, Formula, Kind, Register, Role, RoutineId, RuleId, RuleKind, Slot, Stmt, Width,
};

use super::expressions::Setting;
use super::prefilter::ForCrowd;
use super::text::{bytes, each, listed, parameter};
use super::{Declaration, Emitter};

impl Emitter<'_> {
    pub(super) fn glue(&self, machine: &str, block_prefilter: &ForCrowd) -> String {
        [
            self.driver(),
            self.uses(),
            self.crowd(machine, block_prefilter),
            self.outline(),
            self.embedded_plan(),
        ]
        .join("\n")
    }

    pub(super) fn transitions(&self) -> usize {
        let rules = self.plan.ids().map(|id: RuleId| self.plan.get(id));
        rules.filter(|rule| rule.kind != RuleKind::Reaction).count()
    }

    fn driver(&self) -> String {
        let registers = self
            .plan
            .ids()
            .map(|slot: Slot| (slot, self.plan.get(slot)));
        let locals = registers.filter(|(_, register)| register.role == Role::Local);
        let locals = listed(
            locals.map(|(slot, it)| format!("{}: {}", self.field(slot), self.type_name(it.ty))),
        );
        let to_ticks = match self.summary.clock {
            Width::Narrow => "ticks",
            Width::Wide => "wide_ticks",
        };
        let (started, transitions) = (self.field(self.summary.started), self.transitions());
        let (most_chosen, most_active) = (self.summary.most_chosen, self.summary.most_active);
        format!(
            "#[doc(hidden)]
            #[derive(Clone, Copy, Debug, Default, PartialEq)]
            pub struct StepLocals {{{locals}}}

            // `update` and the other steps, `Transition`, the contexts, and the runtime's traits.
            runtime::driver! {{
                started: {started}, to_ticks: {to_ticks},
                most_chosen: {most_chosen}, most_active: {most_active}, transitions: {transitions},
            }}\n"
        )
    }

    /// Names what a game may leave unused. An `allow` would clash with a game's `forbid`.
    fn uses(&self) -> String {
        let setters = self
            .plan
            .params()
            .map(|(slot, it)| format!("Context::{}", self.setter(slot, it).name));
        let enums = self
            .enum_paths()
            .into_iter()
            .map(|it| format!("{it}::ALL, {it}::from_name"));
        let formulas = (self.plan.count::<Formula>() > 0).then(|| "Context::formulas".to_owned());
        let items = listed(setters.chain(enums).chain(formulas));
        let names = listed(self.enum_paths().into_iter().map(|it| it + "::name"));
        format!(
            "// A game need not use everything.
            const _: () = _ = ({items});
            runtime::if_debug! {{ const _: () = _ = ({names}); }}\n"
        )
    }

    fn crowd(&self, machine: &str, prefilter: &ForCrowd) -> String {
        let (plan, entries) = (self.plan, self.summary.entries);
        let typed =
            |slot: Slot, name: &str| format!("{name}: {},\n", self.type_name(plan.get(slot).ty));
        let params = each(plan.params(), |(slot, param)| {
            self.docs(param.label, "The parameter")
                + &typed(
                    slot,
                    &self.declare(Declaration::Param(slot), self.field(slot)),
                )
        });
        let columns = self.fields().filter(|(_, it)| it.role != Role::Started);
        let columns =
            each(columns, |(slot, _)| typed(slot, self.field(slot))) + &self.inbox_field();
        let [written, cleared] = [entries.round, entries.clear_triggers].map(|routine| {
            let slots = self.writes_of(&[routine]);
            let is_column =
                |&slot: &Slot| !matches!(plan.get(slot).role, Role::Local | Role::Started);
            listed(
                slots
                    .into_iter()
                    .filter(is_column)
                    .map(|it| self.field(it).to_owned()),
            )
        });
        let triggers = plan.params().filter(|(_, it)| it.kind == Kind::Trigger);
        let triggers = listed(
            triggers.map(|(slot, it)| format!("{} = {}", self.field(slot), self.key(it.label))),
        );
        let borrow = if params.is_empty() {
            "borrow: borrow,\n"
        } else {
            ""
        };
        let started = self.field(self.summary.started);
        // A loop for each column, since the optimiser cannot tell that many do not overlap.
        let loops = each([entries.clamp, entries.tick], |routine| {
            let assignments = self.body(plan.get(routine), Setting::Block).text;
            each(assignments.lines(), |it| {
                format!("for agent in 0..rt::crowd::WIDTH {{\n{it}\n}}\n")
            })
        });
        let ticks = parameter("ticks", "Clock", &loops);
        let batches = self.batches();
        let ForCrowd {
            function,
            arguments,
        } = prefilter;
        format!(
            "runtime::if_crowd! {{
                #[inline(always)]
                fn tick_block(block: &mut Block<'_>, {ticks}) {{\n{loops}}}

                {function}
                rt::crowd::storage! {{
                    machine: {machine}, started: {started}, {arguments}
                    {batches}
                    params: {{\n{params}}},
                    columns: {{\n{columns}}},
                    written: {{{written}}},
                    cleared: {{{cleared}}},
                    triggers: {{{triggers}}},
                    {borrow}}}
            }}\n"
        )
    }

    /// How a crowd sorts its agents. Without regions it goes by the leaf alone, since the states
    /// inside another have the numbers after it. With regions, an agent goes in a batch for each lane.
    fn batches(&self) -> String {
        let (plan, has_regions) = (self.plan, self.plan.has_regions());
        let lanes = self.fields().filter(|(_, it)| it.role == Role::Lane);
        let keys = match has_regions {
            true => listed(lanes.map(|(lane, _)| self.number_in(lane))),
            false => "agent.state() as usize".to_owned(),
        };
        let unusual = plan.states().filter_map(|state| {
            let (first, end) = match plan.get(state) {
                it if has_regions => (it.seat.occupant.0, it.seat.occupant.0 + 1),
                it => (state.0, it.end),
            };
            let batches = format!("{} => {}..{}", self.state(state), first - 1, end - 1);
            ((first, end) != (state.0, state.0 + 1)).then_some(batches)
        });
        format!(
            "sorted_by: |agent| [{keys}], batches: {{{}}},",
            listed(unusual)
        )
    }

    /// The registers that `routines` may change.
    pub(super) fn writes_of(&self, routines: &[RoutineId]) -> BTreeSet<Slot> {
        let (mut seen, mut slots) = (HashSet::new(), BTreeSet::new());
        for &routine in routines {
            self.find_writes(self.plan.get(routine).body, &mut seen, &mut slots);
        }
        slots
    }

    /// Adds the registers that `block` may change.
    fn find_writes(&self, block: Block, seen: &mut HashSet<Block>, slots: &mut BTreeSet<Slot>) {
        if !seen.insert(block) {
            return;
        }
        for statement in self.plan.list(block) {
            match statement {
                Stmt::Assign(slot, _) | Stmt::Stow(slot, _) => slots.extend([slot]),
                Stmt::Draw(slot) => slots.extend(self.summary.random.into_iter().chain([slot])),
                Stmt::Unstow(stack, lane, clock) => slots.extend([stack, lane, clock]),
                _ => self
                    .plan
                    .blocks_in(statement, |inner| self.find_writes(inner, seen, slots)),
            }
        }
    }

    fn outline(&self) -> String {
        let name = |(slot, _): (Slot, Register)| self.field(slot).to_owned();
        let states = listed(self.fields().filter(|(_, it)| it.holds_states()).map(name));
        let entries = self.summary.entries;
        let written = self.writes_of(&[entries.tick, entries.round, entries.clear_triggers]);
        let is_value = |(slot, it): &(Slot, Register)| it.holds_value() && written.contains(slot);
        let values = listed(self.fields().filter(is_value).map(name));
        let params = self.plan.params();
        let params = listed(params.map(|(slot, _)| self.field(slot).to_owned()));
        let generator = each(self.summary.random, |slot| self.field(slot));
        let (started, enums) = (self.field(self.summary.started), self.listed_enums());
        format!(
            "// What fsm-bevy compares and reflects.
            runtime::if_ecs! {{
                rt::ecs::outline! {{
                    started: {started}, generator: {{{generator}}},
                    states: {{{states}}},
                    values: {{{values}}},
                    params: {{{params}}},
                    enums: {{\n{enums}}},
                }}
            }}\n"
        )
    }

    fn embedded_plan(&self) -> String {
        let fields = self.fields().map(|(slot, _)| (self.field(slot), slot.0));
        let fields = fields.chain(self.inbox.iter().map(|&(name, _)| (name, 0)));
        let fields = listed(fields.map(|(name, slot)| format!("{name} = {slot}")));
        let (registers, most_chosen) = (self.plan.count::<Register>(), self.summary.most_chosen);
        let update = |it| format!("{} => {}", self.state(it), self.callback("update", it));
        let updates = listed(self.plan.states().map(update));
        let plan = bytes(&self.plan.to_bytes());
        format!(
            "// `explain`, the log, snapshots and recordings, which work on the machine's binary definition.
            runtime::if_chart! {{
                rt::chart::embed! {{
                    registers: {registers}, most_chosen: {most_chosen},
                    fields: {{{fields}}},
                    updates: {{{updates}}},
                    plan: {plan},
                }}
            }}\n"
        )
    }
}
