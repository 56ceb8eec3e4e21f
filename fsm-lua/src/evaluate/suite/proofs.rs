//! The keys of a `prove`.

use fsm_compiler::diagnostic::quoted;
use fsm_compiler::model::{Kind, ParameterId};
use mlua::{Table, Value};

use super::options::{Options, number};
use super::{Call, Mistake, mistake};
use crate::evaluate::verbs::{mismatch, text};
use crate::keys;
use crate::suite::{Claim, ConditionId, Proof};

const USUAL_MAX_DT: f64 = 0.1;

impl Call<'_> {
    pub(super) fn proof(&mut self, table: &Table) -> Result<Proof, Mistake> {
        let options = &mut Options::new(table, keys::PROOF)?;
        let (key, claim) = self.claim(options)?;
        let rule = "`maxDt` is from 0.0001 to 3600 seconds";
        let max_dt = (options.take("maxDt")).map(|it| number(&it, 1e-4, 3600.0, rule));
        let inputs = options.take("inputs").map(|it| self.inputs(&it));
        let proof = Proof {
            claim,
            assume: self.optional(options, "assume")?,
            inputs: inputs.transpose()?.unwrap_or_default(),
            max_dt: max_dt.transpose()?.unwrap_or(USUAL_MAX_DT) as f32,
        };
        match options.unread() {
            Some(other) => Err(mistake(
                format!("`{other}` does not go with `{key}`"),
                "a proof makes one claim; remove it, or give it a `prove` of its own",
            )),
            None => Ok(proof),
        }
    }

    fn claim(&mut self, options: &mut Options) -> Result<(&'static str, Claim), Mistake> {
        if let Some(condition) = self.lasting(options, "never")? {
            return Ok(("never", Claim::Never(condition)));
        }
        if let Some(goal) = self.lasting(options, "canReach")? {
            return Ok(("canReach", Claim::CanReach(goal)));
        }
        if let Some(goal) = self.lasting(options, "canAlwaysReach")? {
            let unless = self.lasting(options, "unless")?;
            return Ok(("canAlwaysReach", Claim::CanAlwaysReach { goal, unless }));
        }
        let whenever = self.optional(options, "whenever")?;
        let goal = self.lasting(options, "leadsTo")?;
        match (whenever, goal, options.take("within")) {
            (Some(whenever), Some(goal), Some(within)) => {
                let rule = "`within` is from 0 to 3600 seconds";
                let claim = Claim::LeadsTo {
                    whenever,
                    goal,
                    unless: self.optional(options, "unless")?,
                    within: number(&within, 0.0, 3600.0, rule)?,
                };
                Ok(("whenever", claim))
            }
            (None, None, None) => Err(mistake(
                "this proof claims nothing",
                "give it `never`, `canReach`, `canAlwaysReach`, or `whenever` with `leadsTo` and `within`",
            )),
            _ => Err(mistake(
                "`whenever`, `leadsTo` and `within` go together",
                "write all three, as in `whenever = \"hit\", leadsTo = \"inState(Hurt)\", within = 0.5`",
            )),
        }
    }

    fn optional(&mut self, all: &mut Options, key: &str) -> Result<Option<ConditionId>, Mistake> {
        all.take(key).map(|it| self.condition(&it)).transpose()
    }

    /// A condition that is judged once the triggers are cleared. With one in it, a proof could
    /// succeed for that reason alone.
    fn lasting(&mut self, all: &mut Options, key: &str) -> Result<Option<ConditionId>, Mistake> {
        let condition = self.optional(all, key)?;
        let machine = self.notes.vocabulary.machine();
        let read = condition.map(|it| machine.parameters_in(&self.notes.conditions[it.0].expr));
        let mut read = read.into_iter().flatten().map(|id| &machine[id]);
        match read.find(|it| it.kind == Kind::Trigger) {
            Some(trigger) => Err(mistake(
                format!(
                    "the trigger {} is cleared before `{key}` is judged",
                    quoted(&trigger.name.value)
                ),
                "to say what follows a trigger, use `whenever`, `leadsTo` and `within`",
            )),
            None => Ok(condition),
        }
    }

    fn inputs(&self, written: &Value) -> Result<Vec<ParameterId>, Mistake> {
        let is_list = |it: &&Table| it.pairs::<Value, Value>().count() == it.raw_len();
        let Some(list) = written.as_table().filter(is_list) else {
            return Err(mismatch("`inputs` is a list of names in braces", written).into());
        };
        let parameter = |name: Value| Ok(self.notes.vocabulary.parameter(&text(&name)?)?);
        list.sequence_values().flatten().map(parameter).collect()
    }
}
