//! One real agent, and how it stands with the claim.

use fsm_chart::{Agent, ExprId, Scope, Sight, Slot, Type};
use fsm_runtime::internal::{LIBRARY, wide_ticks};
use fsm_table::{Audience, Behavior, Context, Definition, Instance, Param, Value};

use super::{Input, Move};
use crate::claim::{Claim, Ending, Mark};
use crate::range::Range;
use crate::set::Key;
use crate::survey::{Kept, Survey};

/// What all players share.
pub struct Stage<'a> {
    pub survey: &'a Survey<'a>,
    definition: &'a Definition,
    params: Vec<Param>,
}

impl<'a> Stage<'a> {
    pub fn new(survey: &'a Survey<'a>, definition: &'a Definition) -> Self {
        Self {
            survey,
            definition,
            params: definition.params().collect(),
        }
    }

    pub fn player(&self) -> Player<'_> {
        Player {
            stage: self,
            instance: Instance::new(self.definition),
            mark: Mark::Plain,
            waited: 0,
        }
    }

    fn value(&self, slot: Slot, bits: u64) -> Value {
        let plan = self.survey.plan;
        match plan.get(slot).ty {
            Type::Float | Type::Timer => f32::from_bits(bits as u32).into(),
            Type::Int => (bits as i32).into(),
            Type::Enum(_) => {
                let label = plan.list(plan.param(slot).values).nth(bits as usize);
                plan.text(label.unwrap_or_default().name).into()
            }
            _ => (bits != 0).into(),
        }
    }
}

#[derive(Clone)]
pub struct Player<'a> {
    pub stage: &'a Stage<'a>,
    instance: Instance,
    pub mark: Mark,
    /// The ticks for which a `LeadsTo` has waited.
    pub waited: u64,
}

impl Player<'_> {
    pub fn registers(&self) -> &[u64] {
        self.instance.agent().registers
    }

    pub fn key(&self) -> Key {
        Key::new(self.stage.survey, self.registers(), self.mark)
    }

    /// The value of each kept register, as a range.
    pub fn kept(&self) -> Vec<Range> {
        let waited = if self.mark == Mark::Waiting {
            self.waited
        } else {
            0
        };
        let point = |kept: &Kept| {
            let bits = self.registers().get(kept.slot.index());
            Range::point(kept.range.scale, bits.copied().unwrap_or(waited))
        };
        self.stage.survey.kept.iter().map(point).collect()
    }

    /// Does what `the_move` does before its updates.
    pub fn prepare(&mut self, the_move: &Move) {
        if let Some(seed) = the_move.seed {
            self.instance.reseed(seed);
        }
        self.give(&the_move.inputs);
    }

    pub fn give(&mut self, inputs: &[Input]) {
        let (stage, instance) = (self.stage, &mut self.instance);
        for &input in inputs {
            let param = |slot: Slot| stage.params[slot.index()];
            let done = match input {
                Input::Set(slot, bits) => instance.set(param(slot), stage.value(slot, bits)),
                Input::Fire(slot) => instance.fire(param(slot)),
                Input::FireWith(slot, bits) => {
                    let carries = stage.survey.plan.param(slot).carries;
                    let value = stage.value(carries.map_or(slot, |it| it.0), bits);
                    instance.fire_with(param(slot), value)
                }
            };
            done.expect("inputs are made from the same plan");
        }
    }

    /// Makes one update, unless the game may not. Returns whether it did.
    #[must_use]
    pub fn update(&mut self, dt: f32) -> bool {
        let question = self.stage.survey.question;
        let scope = Scope::new(self.instance.agent(), &LIBRARY);
        if dt > question.max_dt || question.assume.is_some_and(|it| !scope.holds(it)) {
            return false;
        }
        let mut fired = Fired {
            stage: self.stage,
            slots: Vec::new(),
        };
        match question.claim {
            Claim::LeadsTo { .. } => self.instance.update(dt, &mut fired),
            _ => self.instance.update(dt, &mut ()),
        };
        self.waited = match self.mark {
            Mark::Waiting => self.waited + wide_ticks(dt),
            _ => 0,
        };
        let end = End {
            player: self,
            fired: &fired.slots,
        };
        self.mark = question.claim.mark(self.mark, &end);
        true
    }
}

/// Notes the triggers that an update sees.
struct Fired<'a> {
    stage: &'a Stage<'a>,
    slots: Vec<Slot>,
}

impl Fired<'_> {
    fn note(&mut self, registers: &[u64]) {
        let triggers = self.stage.survey.triggers.iter().map(|it| it.0);
        self.slots = triggers.filter(|it| registers[it.index()] != 0).collect();
    }
}

impl Behavior for Fired<'_> {
    fn before_update(&mut self, cx: &mut Context, _: f32) {
        self.note(cx.registers());
    }

    fn audience(&self) -> Audience {
        Audience::Itself
    }

    /// A reaction may have fired more.
    fn see(&mut self, sight: Sight, scope: &Scope) {
        if let Sight::Arbitrated { .. } = sight {
            self.note(scope.agent.registers);
        }
    }
}

struct End<'a> {
    player: &'a Player<'a>,
    fired: &'a [Slot],
}

impl Ending for End<'_> {
    fn holds(&self, condition: ExprId) -> bool {
        Scope::new(self.player.instance.agent(), &LIBRARY).holds(condition)
    }

    fn holds_as_fired(&self, condition: ExprId) -> bool {
        let (survey, registers) = (
            self.player.stage.survey,
            &mut self.player.registers().to_vec(),
        );
        for (slot, _) in &survey.triggers {
            registers[slot.index()] = self.fired.contains(slot).into();
        }
        let plan = survey.plan;
        Scope::new(Agent { plan, registers }, &LIBRARY).holds(condition)
    }

    fn has_waited_over(&self, ticks: u64) -> bool {
        self.player.waited > ticks
    }
}
