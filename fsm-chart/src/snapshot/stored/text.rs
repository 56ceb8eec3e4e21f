//! Numbers are stored as text. TOML and BSON have no `u64`, JavaScript rounds one and loses the sign
//! of a zero, and JSON has no infinity.

use alloc::string::{String, ToString};
use core::fmt::{self, Display, Formatter};
use core::str::FromStr;

use serde::de::{Error, Unexpected};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::snapshot::{Float, SavedMemory};

pub fn serialize<S: Serializer>(number: &impl Display, to: S) -> Result<S::Ok, S::Error> {
    to.serialize_str(&number.to_string())
}

pub fn deserialize<'de, T: FromStr, D: Deserializer<'de>>(from: D) -> Result<T, D::Error> {
    parse(&String::deserialize(from)?)
}

fn parse<T: FromStr, E: Error>(text: &str) -> Result<T, E> {
    let error = |_| E::invalid_value(Unexpected::Str(text), &"a number");
    text.parse().map_err(error)
}

/// Comes before the bits of a NaN, in hexadecimal.
const NAN: &str = "NaN ";

impl Display for Float {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        if self.0.is_nan() {
            write!(f, "{NAN}{:x}", self.0.to_bits())
        } else {
            write!(f, "{:?}", self.0)
        }
    }
}

impl FromStr for Float {
    type Err = ();

    fn from_str(text: &str) -> Result<Self, ()> {
        let float = match text.strip_prefix(NAN) {
            Some(bits) => u32::from_str_radix(bits, 16).ok().map(f32::from_bits),
            None => text.parse().ok(),
        };
        float.map(Self).ok_or(())
    }
}

impl Serialize for SavedMemory {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Number(number) => serialize(number, to),
            Self::State(path) => serialize(path, to),
        }
    }
}

impl<'de> Deserialize<'de> for SavedMemory {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let text = String::deserialize(from)?;
        // A path is in Rust's spelling, so it starts with no digit.
        if text.starts_with(|first: char| first.is_ascii_digit()) {
            parse(&text).map(Self::Number)
        } else {
            Ok(Self::State(text))
        }
    }
}
