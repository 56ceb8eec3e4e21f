//! The prefilter as a table with a row for each state, and the code that looks rows up.

use std::collections::BTreeSet;

use fsm_chart::prefilter::{Input, Prefilter, Probe, Rows};
use fsm_chart::{Slot, Type, Width};

use super::Emitter;
use super::expressions::Setting;
use super::prefilter::unwrapped;
use super::strategy::{LANES, MOST_TABLE_CONDITIONS, MOST_TABLE_REGISTERS};
use super::text::{each, joined, listed, parameter};

pub(super) struct Table<'a> {
    emitter: &'a Emitter<'a>,
    rows: Rows,
    /// The last is `started`, which is true whenever the table is asked.
    inputs: Vec<Input>,
}

impl<'a> Table<'a> {
    pub(super) fn new(emitter: &'a Emitter<'a>, prefilter: &Prefilter) -> Self {
        let (started, mut admitted) = (Input::Register(emitter.summary.started), Vec::new());
        let mut rows = Rows::of(emitter.plan, prefilter, |input| admit(&mut admitted, input));
        if rows.ways % LANES == LANES - 1 {
            rows.add_shut_way(emitter.summary.started);
        }
        // In the order of the fields, neighbours are copied together.
        let used: BTreeSet<Input> = rows.probes.iter().map(|it| it.input).collect();
        let others = used.into_iter().filter(|&it| it != started);
        let inputs = others.chain([started]).collect();
        Self {
            emitter,
            rows,
            inputs,
        }
    }

    /// The table, and the function that tells it what it needs to know of an agent.
    pub(super) fn items(&self) -> String {
        let (rows, count) = (&self.rows, self.inputs.len());
        let brackets = |items: Vec<String>| format!("[{}]", items.join(", "));
        let mut ways: Vec<String> = (rows.probes.chunks(rows.probes_per_way))
            .map(|way| brackets(way.iter().map(|it| self.probe(it)).collect()))
            .collect();
        // The row of an empty lane goes last, which is where `None` is stored.
        ways.rotate_left(rows.ways);
        let table = each(ways.chunks(rows.ways), |row| {
            format!("rt::Row::new({}),\n", brackets(row.to_vec()))
        });
        let inputs = self.inputs[..self.ranges()].iter();
        let inputs = inputs.map(|&it| self.input(it, Setting::Prefilter));
        let body = format!(
            "let inputs = [{}];\n([{}], inputs)",
            listed(inputs.chain(["1".to_owned()])),
            listed(rows.lookups.iter().map(|lanes| self.row(lanes)))
        );
        format!(
            "/// The places in the list of inputs.
            #[derive(Clone, Copy)]
            enum In {{{}}}
            const _: In = In::At{};

            impl rt::Input for In {{
                #[inline(always)]
                fn index(self) -> usize {{ self as usize }}
            }}

            /// For each state, the ways in which it may act. Each probe is an input and a range.
            static ROWS: [rt::Row<In, {}, {}>; {}] = [\n{table}];

            #[inline(always)]
            fn rows_and_inputs({}) -> ([usize; {}], [u32; {count}]) {{\n{body}\n}}\n\n",
            listed((0..count).map(|place| format!("At{place}"))),
            self.ranges(),
            rows.ways,
            rows.probes_per_way,
            ways.len() / rows.ways,
            parameter("agent", "&Machine", &body),
            rows.lookups.len(),
        )
    }

    /// Whether any way is open for `agent`.
    pub(super) fn look_up(&self) -> String {
        let is_open = |lookup: usize| format!("ROWS[rows[{lookup}]].is_open(&inputs)");
        let rows: Vec<String> = (0..self.rows.lookups.len()).map(is_open).collect();
        let (names, any) = match &rows[..] {
            [] => ("_", "false".to_owned()),
            _ => ("(rows, inputs)", joined(&rows, "|")),
        };
        format!("let {names} = rows_and_inputs(agent);\n{any}")
    }

    /// The row of the innermost state in `lanes`, which are either one lane or all.
    fn row(&self, lanes: &[Slot]) -> String {
        match *lanes {
            [lane] => self.emitter.number_in(lane),
            _ => "agent.state() as usize".to_owned(),
        }
    }

    /// The number of inputs that have a range in a crowd's leeway.
    pub(super) fn ranges(&self) -> usize {
        self.inputs.len() - 1
    }

    /// Flags the agents of a block that have left their leeway. Unless the game has had the columns,
    /// only what changes on every update can have moved.
    pub(super) fn strays(&self) -> String {
        let entries = self.emitter.summary.entries;
        let moving = self
            .emitter
            .writes_of(&[entries.tick, entries.clear_triggers]);
        let (mut conditions, mut always, mut if_lent) = (String::new(), Vec::new(), Vec::new());
        for (place, &input) in self.inputs[..self.ranges()].iter().enumerate() {
            let mut value = self.input(input, Setting::Block);
            let terms = match input {
                Input::Register(slot) if !moving.contains(&slot) => &mut if_lent,
                Input::Register(_) => &mut always,
                // In a loop of its own, a condition with branches slows nothing else.
                Input::Condition(_) => {
                    conditions += &format!("let test_{place} = {};\n", for_each(&value));
                    value = format!("test_{place}[agent]");
                    &mut always
                }
            };
            terms.push(format!("leeway.excludes({place}, agent, {value})"));
        }
        let any = |terms: &[String]| match terms {
            [] => for_each("false"),
            _ => for_each(&joined(terms, "|")),
        };
        if if_lent.is_empty() {
            return conditions + &any(&always);
        }
        let all = any(&[&always[..], &if_lent].concat());
        format!(
            "{conditions}if is_lent {{\n{all}\n}} else {{\n{}\n}}",
            any(&always)
        )
    }

    fn probe(&self, probe: &Probe) -> String {
        let input = self.inputs.iter().position(|&it| it == probe.input);
        let (first, last) = narrowed(probe);
        format!("(In::At{}, {first:#x}, {last:#x})", input.unwrap_or(0))
    }

    /// An input as the `u32` that its register would hold.
    fn input(&self, input: Input, setting: Setting) -> String {
        let (emitter, print) = (self.emitter, self.emitter.printer(setting));
        let (value, ty) = match input {
            Input::Register(slot) => (print.place(slot), emitter.plan.get(slot).ty),
            Input::Condition(test) => (
                unwrapped(&emitter.test(test, setting)).to_owned(),
                Type::Bool,
            ),
        };
        match ty {
            Type::Float => format!("{value}.to_bits()"),
            Type::Int => format!("{value}.cast_unsigned()"),
            Type::Bool => format!("u32::from({value})"),
            Type::Enum(_) => format!("{value} as u32"),
            Type::State => format!("{value} as u32 + 1"),
            Type::MaybeState => format!("{value}.map_or(0, |state| state as u32 + 1)"),
            Type::Timer => format!("rt::narrow({value}.ticks())"),
            Type::Ticks if emitter.summary.clock == Width::Wide => format!("rt::narrow({value})"),
            Type::Ticks | Type::Draw | Type::Random | Type::Stack(_) => value,
        }
    }
}

/// A block of what `value` gives for each agent.
pub(super) fn for_each(value: &str) -> String {
    let agent = if super::text::mentions(value, "agent") {
        "agent"
    } else {
        "_"
    };
    format!("rt::crowd::each!({agent} => {value})")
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
