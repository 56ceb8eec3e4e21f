//! A machine with its semantics decided: registers, and routines of small operations.
//!
//! A plan is kept in the form in which it is stored, and each record is decoded when it is asked
//! for. So generated code can carry its plan as one byte string, and use it without an allocator.

mod code;
mod ids;
mod parts;

pub use code::*;
pub use ids::*;
pub use parts::*;

use crate::format::{Bytes, Record, SECTIONS, Section, Stored};

/// The unit of clocks. It equals the runtime's, and is part of the stored formats.
pub const TICKS_PER_SECOND: u32 = 720_000;

/// A lowered machine. Asking for a part that it does not have panics.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Plan {
    pub(crate) sections: [Bytes; SECTIONS],
}

impl Plan {
    /// Facts about the whole.
    #[inline(always)]
    pub fn summary(&self) -> Summary {
        self.record(0)
    }

    /// The part that `id` stands for.
    #[inline(always)]
    pub fn get<I: Id>(&self, id: I) -> I::Part {
        self.record(id.number())
    }

    /// The parameter in this register. Parameters take the first ones, in written order.
    #[inline(always)]
    pub fn param(&self, slot: Slot) -> Param {
        self.record(slot.0)
    }

    /// The entries of `list`.
    #[inline(always)]
    pub fn list<T: Stored>(
        &self,
        list: List<T>,
    ) -> impl DoubleEndedIterator<Item = T> + ExactSizeIterator + Clone + use<'_, T> {
        let (start, len) = (list.start as usize, list.len as usize);
        let bytes = &self.section(T::SECTION)[start * T::SIZE..][..len * T::SIZE];
        bytes.chunks_exact(T::SIZE).map(T::read)
    }

    /// A name or other text.
    pub fn text(&self, text: TextId) -> &str {
        let bytes = &self.section(Section::Texts)[text.start as usize..][..text.len as usize];
        str::from_utf8(bytes).unwrap_or_default()
    }

    /// How many parts of this kind there are.
    #[inline(always)]
    pub fn count<T: Stored>(&self) -> u32 {
        (self.section(T::SECTION).len() / T::SIZE) as u32
    }

    /// Every id of one kind, in order.
    pub fn ids<I: Id>(&self) -> impl DoubleEndedIterator<Item = I> + Clone + use<I> {
        (0..self.count::<I::Part>()).map(I::from_number)
    }

    /// The machine's name.
    pub fn name(&self) -> &str {
        self.state_name(StateId::ROOT)
    }

    /// The full path of `state`, as written.
    pub fn state_name(&self, state: StateId) -> &str {
        self.text(self.get(state).label.name)
    }

    /// Every state but the root, in written order.
    pub fn states(&self) -> impl DoubleEndedIterator<Item = StateId> + Clone + use<> {
        (1..self.count::<State>()).map(StateId)
    }

    /// Whether any state is parallel.
    pub fn has_regions(&self) -> bool {
        (self.states()).any(|state| self.get(state).shape == Shape::Parallel)
    }

    /// The parameters with their registers, in written order.
    pub fn params(&self) -> impl Iterator<Item = (Slot, Param)> + Clone {
        let slots = (0..self.count::<Param>()).map(Slot);
        slots.map(|slot| (slot, self.param(slot)))
    }

    /// The states directly inside `parent`, in written order.
    pub fn children(&self, parent: StateId) -> impl Iterator<Item = StateId> + Clone {
        let end = self.get(parent).end;
        let before_end = move |id: u32| (id < end).then_some(StateId(id));
        core::iter::successors(before_end(parent.0 + 1), move |&child| {
            before_end(self.get(child).end)
        })
    }

    /// Whether `inner` is `outer` or lies inside it.
    pub fn contains(&self, outer: StateId, inner: StateId) -> bool {
        (outer.0..self.get(outer).end).contains(&inner.0)
    }

    /// The stack whose length is in this register.
    #[inline]
    pub fn stack(&self, slot: Slot) -> Stack {
        let capacity = match self.get(slot).ty {
            Type::Stack(capacity) => capacity,
            _ => 0,
        };
        Stack { slot, capacity }
    }

    /// What `expr` gives.
    pub fn type_of(&self, expr: ExprId) -> Type {
        match self.get(expr) {
            Expr::Const(ty, _)
            | Expr::Argument(ty)
            | Expr::Arithmetic(_, ty, ..)
            | Expr::Between(ty, ..) => ty,
            Expr::Register(slot) => self.get(slot).ty,
            Expr::Formula(formula) => self.get(formula).ty,
            Expr::Dt => Type::Float,
            Expr::Ticks => Type::Ticks,
            Expr::Rule => Type::Int,
            Expr::Target | Expr::OrElse(..) => Type::State,
            Expr::Apply(function, _) => function.result(),
            Expr::Select(_, branch, _) => self.type_of(branch),
            Expr::Lookup(_, entries) => {
                let first = self.list(entries).next();
                first.map_or(Type::Int, |entry| self.type_of(entry))
            }
            Expr::Stack(_, Query::Newest | Query::Oldest) => Type::MaybeState,
            Expr::Not(_)
            | Expr::All(_)
            | Expr::Any(_)
            | Expr::Compare(..)
            | Expr::IsFinal(_)
            | Expr::Stack(_, Query::HasAny | Query::Has(_)) => Type::Bool,
        }
    }

    /// Shows `visit` each direct operand of `expr`. That of a formula is its value.
    pub fn operands(&self, expr: ExprId, mut visit: impl FnMut(ExprId)) {
        match self.get(expr) {
            Expr::Formula(formula) => visit(self.get(formula).value),
            Expr::Not(a) | Expr::Apply(_, a) | Expr::OrElse(a, _) | Expr::IsFinal(a) => visit(a),
            Expr::Compare(_, _, a, b) | Expr::Arithmetic(_, _, a, b) => {
                [a, b].into_iter().for_each(visit);
            }
            Expr::Select(a, b, c) | Expr::Between(_, a, b, c) => {
                [a, b, c].into_iter().for_each(visit)
            }
            Expr::All(list) | Expr::Any(list) => self.list(list).for_each(visit),
            Expr::Lookup(key, list) => [key].into_iter().chain(self.list(list)).for_each(visit),
            Expr::Const(..)
            | Expr::Register(_)
            | Expr::Argument(_)
            | Expr::Dt
            | Expr::Ticks
            | Expr::Rule
            | Expr::Target
            | Expr::Stack(..) => {}
        }
    }

    /// Shows `visit` each block that `statement` may run, the bodies of routines included.
    pub fn blocks_in(&self, statement: Stmt, mut visit: impl FnMut(Block)) {
        match statement {
            Stmt::If(arms, otherwise) => {
                self.list(arms).for_each(|arm| visit(arm.body));
                visit(otherwise);
            }
            Stmt::Switch(_, cases, otherwise) => {
                self.list(cases).for_each(|case| visit(case.body));
                visit(otherwise);
            }
            Stmt::Drain(_, _, body) => visit(body),
            Stmt::Call(routine, _)
            | Stmt::EachPaused(_, routine)
            | Stmt::EachChosen(routine)
            | Stmt::Arbitrate(Some(routine)) => visit(self.get(routine).body),
            Stmt::Regions(regions) => {
                let bodies = self.list(regions).map(|region| self.get(region).body);
                bodies.for_each(visit);
            }
            _ => {}
        }
    }

    #[inline(always)]
    #[cfg_attr(not(feature = "alloc"), expect(clippy::needless_borrow))]
    pub(crate) fn section(&self, section: Section) -> &[u8] {
        &self.sections[section as usize]
    }

    #[inline(always)]
    pub(crate) fn record<T: Stored>(&self, index: u32) -> T {
        Record::read(&self.section(T::SECTION)[index as usize * T::SIZE..][..T::SIZE])
    }
}
