//! Snapshots through serde, in every version.
//!
//! A positional format gives the version first. A map may give it last, so no two versions share
//! the name of a field: each field can then be read before the version is known.

pub(super) mod text;
mod version1;

use alloc::collections::BTreeMap;
use alloc::string::String;
use alloc::vec::Vec;
use core::fmt::{self, Formatter};

use serde::de::value::MapAccessDeserializer;
use serde::de::{Error, MapAccess, SeqAccess, Unexpected, Visitor};
use serde::ser::SerializeStruct;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{Memories, SavedParam, SavedRule, SavedState, Snapshot};

const VERSION: u32 = 2;

/// The fields of [`Fields`], in its order.
const FIELDS: &[&str] = &[
    "version",
    "params",
    "states",
    "history",
    "transitions",
    "random",
    "parameters",
    "entered",
    "remembered",
    "rules",
    "memories",
];

impl Serialize for Snapshot {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut fields = serializer.serialize_struct("Snapshot", 6)?;
        fields.serialize_field("version", &VERSION)?;
        // Some formats write the number of a field in place of its name.
        for of_version_1 in &FIELDS[1..6] {
            fields.skip_field(of_version_1)?;
        }
        fields.serialize_field("parameters", &self.parameters)?;
        fields.serialize_field("entered", &self.entered)?;
        fields.serialize_field("remembered", &self.remembered)?;
        fields.serialize_field("rules", &self.rules)?;
        fields.serialize_field("memories", &self.memories)?;
        fields.end()
    }
}

impl<'de> Deserialize<'de> for Snapshot {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_struct("Snapshot", FIELDS, SnapshotVisitor)
    }
}

struct SnapshotVisitor;

impl<'de> Visitor<'de> for SnapshotVisitor {
    type Value = Snapshot;

    fn expecting(&self, f: &mut Formatter) -> fmt::Result {
        f.write_str("a snapshot")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut fields: A) -> Result<Snapshot, A::Error> {
        let fields = &mut fields;
        Ok(match next(fields)? {
            Version::One => version1::upgrade(
                next(fields)?,
                next(fields)?,
                next(fields)?,
                next(fields)?,
                next(fields)?,
            ),
            Version::Two => Snapshot {
                parameters: next(fields)?,
                entered: next(fields)?,
                remembered: next(fields)?,
                rules: next(fields)?,
                memories: next(fields)?,
            },
        })
    }

    fn visit_map<A: MapAccess<'de>>(self, fields: A) -> Result<Snapshot, A::Error> {
        let fields = Fields::deserialize(MapAccessDeserializer::new(fields))?;
        Ok(match fields.version {
            Version::One => version1::upgrade(
                required(fields.params, "params")?,
                required(fields.states, "states")?,
                required(fields.history, "history")?,
                required(fields.transitions, "transitions")?,
                fields.random,
            ),
            Version::Two => Snapshot {
                parameters: required(fields.parameters, "parameters")?,
                entered: required(fields.entered, "entered")?,
                remembered: required(fields.remembered, "remembered")?,
                rules: required(fields.rules, "rules")?,
                memories: required(fields.memories, "memories")?,
            },
        })
    }
}

fn next<'de, T: Deserialize<'de>, A: SeqAccess<'de>>(fields: &mut A) -> Result<T, A::Error> {
    let field = fields.next_element()?;
    field.ok_or_else(|| Error::custom("the snapshot is cut short"))
}

fn required<T, E: Error>(field: Option<T>, name: &'static str) -> Result<T, E> {
    field.ok_or_else(|| E::missing_field(name))
}

/// The fields of all versions.
#[derive(Deserialize)]
struct Fields {
    version: Version,

    #[serde(default, deserialize_with = "present")]
    params: Option<Vec<(String, version1::SavedValue)>>,
    #[serde(default, deserialize_with = "present")]
    states: Option<Vec<version1::SavedState>>,
    #[serde(default, deserialize_with = "present")]
    history: Option<Vec<String>>,
    #[serde(default, deserialize_with = "present")]
    transitions: Option<Vec<version1::SavedRule>>,
    random: Option<u64>,

    #[serde(default, deserialize_with = "present")]
    parameters: Option<BTreeMap<String, SavedParam>>,
    #[serde(default, deserialize_with = "present")]
    entered: Option<Vec<SavedState>>,
    #[serde(default, deserialize_with = "present")]
    remembered: Option<Vec<String>>,
    #[serde(default, deserialize_with = "present")]
    rules: Option<Vec<SavedRule>>,
    #[serde(default, deserialize_with = "present")]
    memories: Option<Memories>,
}

/// Reads a field that was not written as an `Option`.
fn present<'de, T: Deserialize<'de>, D: Deserializer<'de>>(from: D) -> Result<Option<T>, D::Error> {
    T::deserialize(from).map(Some)
}

enum Version {
    One,
    Two,
}

impl<'de> Deserialize<'de> for Version {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_u32(VersionVisitor)
    }
}

struct VersionVisitor;

impl Visitor<'_> for VersionVisitor {
    type Value = Version;

    fn expecting(&self, f: &mut Formatter) -> fmt::Result {
        f.write_str("the number of a format version")
    }

    fn visit_u64<E: Error>(self, found: u64) -> Result<Version, E> {
        self.visit_f64(found as f64)
    }

    fn visit_i64<E: Error>(self, found: i64) -> Result<Version, E> {
        self.visit_f64(found as f64)
    }

    /// In JavaScript, every number is a float.
    fn visit_f64<E: Error>(self, found: f64) -> Result<Version, E> {
        match found {
            1.0 => Ok(Version::One),
            2.0 => Ok(Version::Two),
            3.0.. => Err(E::custom(format_args!(
                "the snapshot has format version {found}, but this build reads versions up to {VERSION}"
            ))),
            _ => Err(E::invalid_value(Unexpected::Float(found), &self)),
        }
    }
}
