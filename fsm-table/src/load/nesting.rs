//! Bounds the evaluator's recursion, and the work of one expression.
//!
//! A cycle shows as nesting without end. Each expression and list is measured once.

use alloc::collections::BTreeMap;
use alloc::vec;
use alloc::vec::Vec;

use fsm_chart::format::Stored;
use fsm_chart::{Arm, Block, Case, Expr, ExprId, List, Plan, RoutineId, Stmt};

use super::require;
use crate::LoadError;

/// Levels of one expression. Lowering adds a few to the compiler's limit.
const DEEPEST_EXPRESSION: u32 = 288;
/// Operations in one expression, counting a shared one each time that it is used.
const LARGEST_EXPRESSION: u32 = 1 << 22;
/// Levels of blocks and calls together.
pub(super) const DEEPEST_BLOCK: u32 = 320;

pub(super) fn check(plan: &Plan) -> Result<(), LoadError> {
    let mut expressions = Expressions {
        plan,
        known: vec![None; plan.count::<Expr>() as usize],
        lists: Memo::new([plan.count::<ExprId>()]),
    };
    let is_bounded = |id| expressions.measure(id, DEEPEST_EXPRESSION).is_some();
    require(plan.ids().all(is_bounded), "expressions")?;

    let mut code = Code {
        plan,
        lists: Memo::new([
            plan.count::<Stmt>(),
            plan.count::<Arm>(),
            plan.count::<Case>(),
            plan.count::<RoutineId>(),
        ]),
    };
    let is_bounded = |id: RoutineId| code.block(plan.get(id).body, DEEPEST_BLOCK).is_some();
    require(plan.ids().all(is_bounded), "code")
}

/// What is known about lists. Two may be the same, but only forged ones overlap much.
struct Memo<K, V> {
    known: BTreeMap<K, V>,
    entries_left: u64,
}

impl<K: Ord, V> Memo<K, V> {
    fn new<const N: usize>(entries: [u32; N]) -> Self {
        Self {
            known: BTreeMap::new(),
            entries_left: 4 * entries.into_iter().map(u64::from).sum::<u64>(),
        }
    }

    /// Allows going through this many more entries.
    fn spend(&mut self, entries: u32) -> Option<()> {
        self.entries_left = self.entries_left.checked_sub(entries.into())?;
        Some(())
    }
}

#[derive(Clone, Copy, Default)]
struct Extent {
    depth: u32,
    size: u32,
}

impl Extent {
    fn beside(self, other: Self) -> Self {
        Self {
            depth: self.depth.max(other.depth),
            size: self.size.saturating_add(other.size),
        }
    }
}

struct Expressions<'a> {
    plan: &'a Plan,
    known: Vec<Option<Extent>>,
    lists: Memo<List<ExprId>, Extent>,
}

impl Expressions<'_> {
    /// `None` if `id` is too large, or has more levels than `room`.
    fn measure(&mut self, id: ExprId, room: u32) -> Option<Extent> {
        if self.known[id.index()].is_none() {
            let Extent { depth, size } = self.operands(id, room.checked_sub(1)?)?;
            let (depth, size) = (depth + 1, size.saturating_add(1));
            self.known[id.index()] = Some(Extent { depth, size });
        }
        self.known[id.index()].filter(|it| it.depth <= room && it.size <= LARGEST_EXPRESSION)
    }

    fn operands(&mut self, id: ExprId, room: u32) -> Option<Extent> {
        match self.plan.get(id) {
            Expr::All(list) | Expr::Any(list) => self.list(list, room),
            Expr::Lookup(key, list) => {
                Some(self.measure(key, room)?.beside(self.list(list, room)?))
            }
            _ => {
                let mut all = Some(Extent::default());
                self.plan.operands(id, |operand| {
                    all = all.and_then(|all| Some(all.beside(self.measure(operand, room)?)));
                });
                all
            }
        }
    }

    fn list(&mut self, list: List<ExprId>, room: u32) -> Option<Extent> {
        if let Some(&known) = self.lists.known.get(&list) {
            return Some(known);
        }
        self.lists.spend(list.len)?;
        let mut all = Extent::default();
        for operand in self.plan.list(list) {
            all = all.beside(self.measure(operand, room)?);
        }
        self.lists.known.insert(list, all);
        Some(all)
    }
}

/// A list that leads to blocks.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Branches {
    Statements(Block),
    Arms(List<Arm>),
    Cases(List<Case>),
    Regions(List<RoutineId>),
}

struct Code<'a> {
    plan: &'a Plan,
    lists: Memo<Branches, u32>,
}

impl Code<'_> {
    /// The levels of `block`, unless they are more than `room`.
    fn block(&mut self, block: Block, room: u32) -> Option<u32> {
        let inside = self.deepest(Branches::Statements(block), room.checked_sub(1)?)?;
        Some(inside + 1)
    }

    fn statement(&mut self, statement: Stmt, room: u32) -> Option<u32> {
        let (branches, otherwise) = match statement {
            Stmt::If(arms, otherwise) => (Branches::Arms(arms), otherwise),
            Stmt::Switch(_, cases, otherwise) => (Branches::Cases(cases), otherwise),
            Stmt::Regions(regions) => (Branches::Regions(regions), Block::EMPTY),
            _ => {
                let mut only = None;
                self.plan.blocks_in(statement, |body| only = Some(body));
                return only.map_or(Some(0), |body| self.block(body, room));
            }
        };
        Some(
            self.deepest(branches, room)?
                .max(self.block(otherwise, room)?),
        )
    }

    fn deepest(&mut self, branches: Branches, room: u32) -> Option<u32> {
        if let Some(&known) = self.lists.known.get(&branches) {
            return (known <= room).then_some(known);
        }
        let plan = self.plan;
        let depth = match branches {
            Branches::Statements(list) => self.most(list, |code, it| code.statement(it, room)),
            Branches::Arms(list) => self.most(list, |code, it| code.block(it.body, room)),
            Branches::Cases(list) => self.most(list, |code, it| code.block(it.body, room)),
            Branches::Regions(list) => {
                self.most(list, |code, it| code.block(plan.get(it).body, room))
            }
        }?;
        self.lists.known.insert(branches, depth);
        Some(depth)
    }

    fn most<T: Stored>(
        &mut self,
        list: List<T>,
        depth: impl Fn(&mut Self, T) -> Option<u32>,
    ) -> Option<u32> {
        self.lists.spend(list.len)?;
        let mut most = 0;
        for entry in self.plan.list(list) {
            most = most.max(depth(self, entry)?);
        }
        Some(most)
    }
}
