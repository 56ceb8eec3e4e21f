//! Values as Lua spells them.

use std::fmt::Write;

pub(super) fn string(text: &str) -> String {
    let mut quoted = String::from('"');
    for character in text.chars() {
        match character {
            '"' | '\\' => quoted.extend(['\\', character]),
            _ if character.is_control() => _ = write!(quoted, "\\u{{{:x}}}", u32::from(character)),
            _ => quoted.push(character),
        }
    }
    quoted + "\""
}

/// A string without escapes, for JSON that is to stay legible.
pub(super) fn long_string(text: &str) -> String {
    let mut level = String::from("=");
    while text.contains(&format!("]{level}]")) {
        level.push('=');
    }
    format!("[{level}[{text}]{level}]")
}

/// Lua reads a number as an `f64`, and a scenario then rounds it to exactly `value`.
pub(super) fn float(value: f32) -> String {
    match value {
        f32::INFINITY => "math.huge".to_owned(),
        f32::NEG_INFINITY => "-math.huge".to_owned(),
        _ if value.is_nan() => "0/0".to_owned(),
        _ => {
            let short = format!("{value:?}");
            let is_exact = short.parse().is_ok_and(|read: f64| read as f32 == value);
            if is_exact {
                short
            } else {
                format!("{:?}", f64::from(value))
            }
        }
    }
}

/// The same, with a frame's time as `1/60`.
pub(super) fn seconds(dt: f32) -> String {
    let rate = (1.0 / f64::from(dt)).round();
    match (11.0..=1000.0).contains(&rate) && (1.0 / rate) as f32 == dt {
        true => format!("1/{rate}"),
        false => float(dt),
    }
}
