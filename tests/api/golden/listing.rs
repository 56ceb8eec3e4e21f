//! A plan as text.

use fsm_chart::{Block, Expr, ExprId, List, Plan, RoutineId, Slot, StateId, Stmt, Type};

pub fn of(plan: &Plan) -> String {
    let (listing, mut text) = (Listing(plan), String::new());
    for slot in plan.ids::<Slot>() {
        let (name, it) = (listing.slot(slot), plan.get(slot));
        text += &format!(
            "{:?} {name}: {:?} = {}\n",
            it.role,
            it.ty,
            listing.constant(it.ty, it.initial)
        );
    }
    for id in plan
        .ids()
        .rev()
        .filter(|&id: &RoutineId| !plan.get(id).body.is_empty())
    {
        text += &format!(
            "\n{}\n{}",
            listing.routine(id),
            listing.block(plan.get(id).body)
        );
    }
    text
}

struct Listing<'a>(&'a Plan);

impl Listing<'_> {
    fn slot(&self, slot: Slot) -> &str {
        self.0.text(self.0.get(slot).name)
    }

    fn routine(&self, id: RoutineId) -> String {
        let routine = self.0.get(id);
        format!("{:?} in {}", routine.job, self.0.state_name(routine.within))
    }

    fn constant(&self, ty: Type, bits: u64) -> String {
        match ty {
            Type::Bool => (bits != 0).to_string(),
            Type::Int => (bits as i32).to_string(),
            Type::Float => format!("{:?}", f32::from_bits(bits as u32)),
            Type::MaybeState if bits == 0 => "none".to_owned(),
            Type::State | Type::MaybeState => self.0.state_name(StateId(bits as u32)).to_owned(),
            _ => bits.to_string(),
        }
    }

    fn expr(&self, id: ExprId) -> String {
        let operation = match self.0.get(id) {
            Expr::Const(ty, bits) => return self.constant(ty, bits),
            Expr::Register(slot) => return self.slot(slot).to_owned(),
            Expr::Stack(slot, query) => return format!("{query:?}({})", self.slot(slot)),
            Expr::Argument(_) => return "Argument".to_owned(),
            leaf @ (Expr::Dt | Expr::Ticks | Expr::Rule | Expr::Target) => {
                return format!("{leaf:?}");
            }
            Expr::Compare(comparison, ..) => format!("{comparison:?}"),
            Expr::Arithmetic(arithmetic, ..) => format!("{arithmetic:?}"),
            Expr::Apply(function, _) => format!("{function:?}"),
            Expr::OrElse(_, state) => format!("Or{}", self.0.state_name(state)),
            other => format!("{other:?}").split('(').take(1).collect(),
        };
        let mut operands = Vec::new();
        self.0.operands(id, |it| operands.push(self.expr(it)));
        format!("{operation}({})", operands.join(", "))
    }

    fn block(&self, block: Block) -> String {
        let text: String = self.0.list(block).map(|it| self.statement(it)).collect();
        text.lines().flat_map(|line| ["    ", line, "\n"]).collect()
    }

    fn branches(&self, arms: impl Iterator<Item = (String, Block)>, otherwise: Block) -> String {
        let otherwise = (otherwise != List::EMPTY).then(|| ("else".to_owned(), otherwise));
        let arm = |(head, body): (String, Block)| format!("{head}\n{}", self.block(body));
        arms.chain(otherwise).map(arm).collect()
    }

    fn statement(&self, statement: Stmt) -> String {
        let (plan, expr) = (self.0, |id| self.expr(id));
        let line = match statement {
            Stmt::If(arms, otherwise) => {
                let words = ["if"].into_iter().chain(std::iter::repeat("else if"));
                let arms = words.zip(plan.list(arms));
                return self.branches(
                    arms.map(|(word, it)| (format!("{word} {}", expr(it.condition)), it.body)),
                    otherwise,
                );
            }
            Stmt::Switch(key, cases, otherwise) => {
                let head = |number: u32| {
                    format!(
                        "case {} = {}",
                        expr(key),
                        self.constant(plan.type_of(key), number.into())
                    )
                };
                return self.branches(
                    plan.list(cases).map(|it| (head(it.key), it.body)),
                    otherwise,
                );
            }
            Stmt::Drain(stack, keep, body) => {
                return format!("Drain {} to {keep}\n{}", self.slot(stack), self.block(body));
            }
            Stmt::Assign(slot, value) => format!("{} = {}", self.slot(slot), expr(value)),
            Stmt::Call(routine, None) => self.routine(routine),
            Stmt::Call(routine, Some(argument)) => {
                format!("{} with {}", self.routine(routine), expr(argument))
            }
            Stmt::EachChosen(routine) => format!("EachChosen {}", self.routine(routine)),
            Stmt::EachPaused(stack, routine) => format!(
                "EachPaused of {} {}",
                self.slot(stack),
                self.routine(routine)
            ),
            Stmt::Choose(rule, from, to) => {
                format!("Choose {}: {} -> {}", rule.0, expr(from), expr(to))
            }
            Stmt::Log(cause, from, to) => format!("Log {cause:?}: {} -> {}", expr(from), expr(to)),
            Stmt::Callback(hook, state) => format!("Callback {hook:?} {}", expr(state)),
            Stmt::Aim(target) => format!("Aim {}", expr(target)),
            Stmt::Bind(lane) => format!("Bind {}", self.slot(lane)),
            Stmt::Draw(slot) => format!("Draw {}", self.slot(slot)),
            other => format!("{other:?}"),
        };
        line + "\n"
    }
}
