//! `might_act`: the plan's prefilter, in the form that the strategy asks for.

use fsm_chart::prefilter::{Prefilter, Test, Way};
use fsm_chart::{Expr, StateId, Type};

use super::Emitter;
use super::expressions::{Binding, Setting};
use super::strategy::Strategy;
use super::table::{Table, for_each};
use super::text::{each, joined, parameter};

/// The prefilter for the blocks of a crowd.
pub(super) struct ForCrowd {
    pub(super) function: String,
    /// What `storage!` needs to know of it.
    pub(super) arguments: String,
}

impl Emitter<'_> {
    /// The prefilter for one agent, and the one for a crowd.
    pub(super) fn prefilters(&self) -> (String, ForCrowd) {
        let (prefilter, forced) = (Prefilter::of(self.plan), self.options.strategy);
        let strategy = forced.unwrap_or_else(|| Strategy::for_machine(&prefilter));
        let table = (strategy == Strategy::Table).then(|| Table::new(self, &prefilter));
        let body = match strategy {
            Strategy::Unfiltered => "true".to_owned(),
            Strategy::Inline => self.inline(&prefilter, Setting::Prefilter, &mut |_, test| test),
            Strategy::Table => each(&table, Table::look_up),
        };
        let when = match (forced, strategy) {
            (Some(_), _) => "Always",
            (None, Strategy::Table) => "Always.unless(cfg!(debug_assertions))",
            (None, _) => "WithoutCallbacks.unless(cfg!(debug_assertions))",
        };
        let agent = parameter("agent", "&Machine", &body);
        let items = each(&table, Table::items);
        let for_one = format!(
            "/// When `update` asks `might_act` first.
            const PREFILTER: rt::Ask = rt::Ask::{when};

            {items}/// False only if `round` would do no more than clear the triggers. It has no branches,
            /// which agents in mixed states would make the processor mispredict.
            #[inline(always)]
            fn might_act({agent}) -> bool {{\n{body}\n}}\n"
        );
        let strategy = forced.unwrap_or_else(|| Strategy::for_crowd(&prefilter));
        let (body, ranges, table) = match (strategy, table) {
            (Strategy::Table, Some(table)) => (table.strays(), table.ranges(), " table: ROWS,"),
            (Strategy::Inline, _) => (self.inline_for_block(&prefilter), 0, ""),
            _ => (for_each("true"), 0, ""),
        };
        let block = parameter("block", "&Block<'_>", &body);
        let leeway = parameter("leeway", &format!("&rt::crowd::Leeway<{ranges}>"), &body);
        let is_lent = parameter("is_lent", "bool", &body);
        let for_crowd = ForCrowd {
            function: format!(
                "#[inline(always)]
                fn sift_block({block}, {leeway}, {is_lent}) -> rt::crowd::Block<bool> {{\n{body}\n}}\n"
            ),
            arguments: format!("ranges: {ranges},{table}"),
        };
        (for_one, for_crowd)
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
        let tests = each(tests.iter().enumerate(), |(number, it)| {
            format!("let test_{number} = {};\n", for_each(unwrapped(it)))
        });
        tests + &for_each(&whole)
    }

    fn reads_bytes(&self, test: Test) -> bool {
        let ty = match test {
            Test::Differs(slot, _) => self.plan.get(slot).ty,
            Test::Nears(..) => return false,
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
    pub(super) fn test(&self, test: Test, setting: Setting) -> String {
        let print = self.printer(setting);
        match test {
            Test::Is(condition, true) => print.operand(condition, Binding::Unary),
            Test::Is(condition, false) => format!("!{}", print.operand(condition, Binding::Unary)),
            Test::Nears(clock, seconds) => {
                format!("rt::nears({}, {})", print.place(clock), print.expr(seconds))
            }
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
pub(super) fn unwrapped(operand: &str) -> &str {
    let inside = operand
        .strip_prefix('(')
        .and_then(|it| it.strip_suffix(')'));
    inside.unwrap_or(operand)
}
