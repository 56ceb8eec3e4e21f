//! Agents in a saved game.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::agent::{Agent, Origin, Steppable};
use crate::census::Number;

/// What is stored. Later releases must go on reading it.
#[derive(Serialize, Deserialize)]
#[serde(rename = "Agent")]
struct Saved<M> {
    machine: M,
    enrolment: Enrolment,
}

#[derive(Serialize, Deserialize)]
enum Enrolment {
    New,
    Seeded,
    Numbered(u64),
}

impl<M: Steppable + Serialize> Serialize for Agent<M> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let enrolment = match (self.particulars.origin, self.particulars.holder) {
            (Origin::New, None) => Enrolment::New,
            (Origin::Seeded, None) => Enrolment::Seeded,
            _ => Enrolment::Numbered(self.particulars.number.0),
        };
        let machine: &M = self;
        Saved { machine, enrolment }.serialize(serializer)
    }
}

impl<'de, M: Steppable + DeserializeOwned> Deserialize<'de> for Agent<M> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let Saved { machine, enrolment } = Saved::deserialize(deserializer)?;
        Ok(match enrolment {
            Enrolment::New => Self::new(machine),
            Enrolment::Seeded => Self::seeded(machine),
            Enrolment::Numbered(number) => {
                let mut agent = Self::with_origin(machine, Origin::Saved);
                agent.particulars.number = Number(number);
                agent
            }
        })
    }
}
