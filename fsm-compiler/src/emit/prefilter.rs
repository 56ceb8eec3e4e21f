//! `might_act`: the plan's prefilter, in the form that the strategy asks for.

use fsm_chart::prefilter::{Input, Prefilter, Probe, Rows, Test, Way};
use fsm_chart::{Expr, Slot, StateId, Type, Width};

use super::Emitter;
use super::expressions::{Binding, Setting};
use super::strategy::{MOST_TABLE_CONDITIONS, MOST_TABLE_REGISTERS, Strategy};
use super::text::{each, joined, listed, mentions, parameter};

impl Emitter<'_> {
    /// The prefilter for one agent, and the one for a block of a crowd.
    pub(super) fn prefilters(&self) -> (String, String) {
        let (prefilter, forced) = (Prefilter::of(self.plan), self.options.strategy);
        let body = match forced.unwrap_or_else(|| Strategy::for_machine(&prefilter)) {
            Strategy::Unfiltered => "true".to_owned(),
            Strategy::Inline => self.inline(&prefilter, Setting::Routine, &mut |_, test| test),
            Strategy::Table => self.table(&prefilter),
        };
        let is_used = if forced.is_some() {
            "true"
        } else {
            "!cfg!(debug_assertions)"
        };
        let agent = parameter("agent", "&Machine", &body);
        let for_one = format!(
            "/// Whether `update` asks `might_act` first. Without the optimiser, that is a detour.
            const PREFILTER: bool = {is_used};

            /// False only if `round` would do no more than clear the triggers. It has no branches,
            /// which agents in mixed states would make the processor mispredict.
            #[inline(always)]
            fn might_act({agent}) -> bool {{\n{body}\n}}\n"
        );
        let body = match forced.unwrap_or_else(|| Strategy::for_crowd(&prefilter)) {
            Strategy::Inline => self.inline_for_block(&prefilter),
            _ => "rt::crowd::each!(agent => might_act(&block.gather(agent)))".to_owned(),
        };
        let block = parameter("block", "&Block<'_>", &body);
        let signature = format!("fn sift_block({block}) -> rt::crowd::Block<bool>");
        (
            for_one,
            format!("#[inline(always)]\n{signature} {{\n{body}\n}}\n"),
        )
    }

    /// A loop is only as wide as its widest values allow. So each test of more than a byte has a
    /// loop of its own, and the last loop, which does the most, works on bytes.
    fn inline_for_block(&self, prefilter: &Prefilter) -> String {
        let mut tests: Vec<String> = Vec::new();
        let whole = self.inline(prefilter, Setting::Block, &mut |test, text| {
            if self.reads_bytes(test) {
                return text;
            }
            let number = tests
                .iter()
                .position(|it| *it == text)
                .unwrap_or(tests.len());
            tests.resize(tests.len().max(number + 1), text);
            format!("test_{number}[agent]")
        });
        let for_each = |text: &str| {
            let agent = if mentions(text, "agent") {
                "agent"
            } else {
                "_"
            };
            format!("rt::crowd::each!({agent} => {})", unwrapped(text))
        };
        let tests = each(tests.iter().enumerate(), |(number, it)| {
            format!("let test_{number} = {};\n", for_each(it))
        });
        tests + &for_each(&format!("({whole})"))
    }

    fn reads_bytes(&self, test: Test) -> bool {
        let ty = match test {
            Test::Differs(slot, _) => self.plan.get(slot).ty,
            Test::Is(condition, _) => match self.plan.get(condition) {
                Expr::Compare(_, ty, ..) => ty,
                Expr::Register(_) | Expr::IsFinal(_) => Type::Bool,
                _ => return false,
            },
        };
        matches!(
            ty,
            Type::Bool | Type::Enum(_) | Type::State | Type::MaybeState
        )
    }

    /// One expression for all ways. `operand` gets each test with its text, and says what to write.
    fn inline(
        &self,
        prefilter: &Prefilter,
        setting: Setting,
        operand: &mut dyn FnMut(Test, String) -> String,
    ) -> String {
        let mut terms = Vec::new();
        for (&state, ways) in &prefilter.ways {
            let way = |way: &Way| {
                let tests = way.iter().map(|&it| operand(it, self.test(it, setting)));
                group(&tests.collect::<Vec<_>>(), "&")
            };
            let ways: Vec<String> = ways.iter().map(way).collect();
            if state == StateId::ROOT {
                terms.extend(ways);
                continue;
            }
            let lane = self.plan.get(state).seat.lane;
            let held = self.constant(self.plan.get(lane).ty, state.0.into());
            let is_active = format!("({} == {held})", self.printer(setting).place(lane));
            terms.push(group(&[is_active, group(&ways, "|")], "&"));
        }
        match &terms[..] {
            [] => "false".to_owned(),
            [only] => unwrapped(only).to_owned(),
            _ => joined(&terms, "|"),
        }
    }

    /// A test as one operand.
    fn test(&self, test: Test, setting: Setting) -> String {
        let print = self.printer(setting);
        match test {
            Test::Is(condition, true) => print.operand(condition, Binding::Unary),
            Test::Is(condition, false) => format!("!{}", print.operand(condition, Binding::Unary)),
            Test::Differs(slot, bits) => match (print.place(slot), self.plan.get(slot).ty, bits) {
                (flag, Type::Bool, 0) => flag,
                (flag, Type::Bool, _) => format!("!{flag}"),
                // A zero that changes its sign has changed.
                (float, Type::Float, _) => format!("({float}.to_bits() != {bits})"),
                (state, Type::MaybeState, 0) => format!("{state}.is_some()"),
                (place, ty, _) => format!("({place} != {})", self.constant(ty, bits)),
            },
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

/// One operand, without the parentheses that it may have.
fn unwrapped(operand: &str) -> &str {
    let inside = operand
        .strip_prefix('(')
        .and_then(|it| it.strip_suffix(')'));
    inside.unwrap_or(operand)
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
