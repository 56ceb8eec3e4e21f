//! `might_act`: the plan's prefilter, in the form that the strategy asks for.

use fsm_chart::prefilter::{Input, Prefilter, Probe, Rows, Test, Way};
use fsm_chart::{Slot, StateId, Type, Width};

use super::Emitter;
use super::expressions::{Binding, Setting};
use super::strategy::{MOST_TABLE_CONDITIONS, MOST_TABLE_REGISTERS, Strategy};
use super::text::{each, joined, listed, parameter};

impl Emitter<'_> {
    pub(super) fn prefilter(&self) -> String {
        let prefilter = Prefilter::of(self.plan);
        let forced = self.options.strategy;
        let body = match forced.unwrap_or_else(|| Strategy::best_for(&prefilter)) {
            Strategy::Unfiltered => "true".to_owned(),
            Strategy::Inline => self.inline(&prefilter),
            Strategy::Table => self.table(&prefilter),
        };
        let is_used = if forced.is_some() {
            "true"
        } else {
            "!cfg!(debug_assertions)"
        };
        let agent = parameter("agent", "&Machine", &body);
        format!(
            "/// Whether `update` asks `might_act` first. Without the optimiser, that is a detour.
            const PREFILTER: bool = {is_used};

            /// False only if `round` would do no more than clear the triggers. It has no branches,
            /// which agents in mixed states would make the processor mispredict.
            #[inline(always)]
            fn might_act({agent}) -> bool {{\n{body}\n}}\n"
        )
    }

    fn inline(&self, prefilter: &Prefilter) -> String {
        let mut terms = Vec::new();
        for (&state, ways) in &prefilter.ways {
            let ways = ways.iter().map(|way| self.way(way));
            if state == StateId::ROOT {
                terms.extend(ways);
                continue;
            }
            let lane = self.plan.get(state).seat.lane;
            let is_active = self.register_is(lane, "==", state.0.into());
            terms.push(group(
                &[is_active, group(&ways.collect::<Vec<_>>(), "|")],
                "&",
            ));
        }
        match &terms[..] {
            [] => "false".to_owned(),
            [only] => only
                .strip_prefix('(')
                .and_then(|it| it.strip_suffix(')'))
                .unwrap_or(only)
                .to_owned(),
            _ => joined(&terms, "|"),
        }
    }

    fn way(&self, way: &Way) -> String {
        let print = self.printer(Setting::Routine);
        let test = |&test: &Test| match test {
            Test::Is(condition, true) => print.operand(condition, Binding::Unary),
            Test::Is(condition, false) => format!("!{}", print.operand(condition, Binding::Unary)),
            Test::Differs(slot, bits) => self.register_is(slot, "!=", bits),
        };
        group(&way.iter().map(test).collect::<Vec<_>>(), "&")
    }

    fn register_is(&self, slot: Slot, operator: &str, bits: u64) -> String {
        let field = self.field(slot);
        match self.plan.get(slot).ty {
            Type::Bool => format!("{}agent.{field}", if bits == 0 { "" } else { "!" }),
            // A zero that changes its sign has changed.
            Type::Float => format!("(agent.{field}.to_bits() {operator} {bits})"),
            Type::MaybeState if bits == 0 => format!("agent.{field}.is_some()"),
            ty => format!("(agent.{field} {operator} {})", self.constant(ty, bits)),
        }
    }

    fn table(&self, prefilter: &Prefilter) -> String {
        let mut inputs = vec![Input::Register(self.summary.started)];
        let rows = Rows::of(self.plan, prefilter, |input| admit(&mut inputs, input));
        let probe = |probe: &Probe| {
            let (input, (first, last)) = (
                inputs.iter().position(|&it| it == probe.input),
                narrowed(probe),
            );
            format!(
                "[{}, {first:#x}, {:#x}]",
                input.unwrap_or(0),
                last.wrapping_sub(first)
            )
        };
        let brackets = |items: Vec<String>| format!("[{}]", items.join(", "));
        let ways = rows.probes.chunks(rows.probes_per_way);
        let ways: Vec<String> = ways
            .map(|way| brackets(way.iter().map(probe).collect()))
            .collect();
        let table = each(ways.chunks(rows.ways), |row| brackets(row.to_vec()) + ",\n");
        // With a power of two, an index needs no bounds check.
        let padding = vec!["0".to_owned(); inputs.len().next_power_of_two() - inputs.len()];
        let inputs = listed(inputs.iter().map(|&it| self.input(it)).chain(padding));
        let lookup = |lanes: &Vec<Slot>| {
            let numbers = lanes.iter().map(|&lane| self.input(Input::Register(lane)));
            let row = numbers.reduce(|outer, inner| format!("u32::max({outer}, {inner})"));
            format!(
                "rt::any_way_holds(&ROWS, {}, &inputs)",
                row.unwrap_or_default()
            )
        };
        let lookups: Vec<String> = rows.lookups.iter().map(lookup).collect();
        if lookups.is_empty() {
            return "false".to_owned();
        }
        format!(
            "// For each state, the ways in which it may act. Each probe is an input and a range.
            static ROWS: [[[[u32; 3]; {}]; {}]; {}] = [\n{table}];
            let inputs = [{inputs}];
            {}",
            rows.probes_per_way,
            rows.ways,
            ways.len() / rows.ways,
            joined(&lookups, "|"),
        )
    }

    /// An input as the `u32` that its register would hold.
    fn input(&self, input: Input) -> String {
        let print = self.printer(Setting::Routine);
        let (value, ty) = match input {
            Input::Register(slot) => (print.place(slot), self.plan.get(slot).ty),
            Input::Condition(condition) => (print.expr(condition), Type::Bool),
        };
        match ty {
            Type::Float => format!("{value}.to_bits()"),
            Type::Int => format!("{value}.cast_unsigned()"),
            Type::Bool => format!("u32::from({value})"),
            Type::Enum(_) => format!("{value} as u32"),
            Type::State => format!("{value} as u32 + 1"),
            Type::MaybeState => format!("{value}.map_or(0, |state| state as u32 + 1)"),
            Type::Timer => format!("rt::narrow({value}.ticks())"),
            Type::Ticks if self.summary.clock == Width::Wide => format!("rt::narrow({value})"),
            Type::Ticks | Type::Draw | Type::Random | Type::Stack(_) => value,
        }
    }
}

/// `terms` joined by `operator`, as one operand.
fn group(terms: &[String], operator: &str) -> String {
    let terms: Vec<String> = terms
        .iter()
        .filter(|it| operator != "&" || *it != "true")
        .cloned()
        .collect();
    match &terms[..] {
        [] => "true".to_owned(),
        [only] => only.clone(),
        _ => format!("({})", terms.join(&format!(" {operator} "))),
    }
}

/// Adds `input` if there is room, and returns whether it is there.
fn admit(inputs: &mut Vec<Input>, input: Input) -> bool {
    let is_register = |it: &Input| matches!(it, Input::Register(_));
    let most = if is_register(&input) {
        MOST_TABLE_REGISTERS
    } else {
        MOST_TABLE_CONDITIONS
    };
    let alike = inputs
        .iter()
        .filter(|it| is_register(it) == is_register(&input));
    if !inputs.contains(&input) && alike.count() < most {
        inputs.push(input);
    }
    inputs.contains(&input)
}

/// The range of a probe, for an input that stops at the largest `u32`.
fn narrowed(probe: &Probe) -> (u32, u32) {
    let [first, last] = [probe.first, probe.last].map(fsm_runtime::internal::narrow);
    if probe.first > probe.last && last == u32::MAX {
        (0, last)
    } else {
        (first, last)
    }
}
