//! Users' text in messages.

use core::fmt::{self, Display, Formatter, Write};

/// A user's text, kept on one line.
pub struct Text<'a>(pub &'a str);

impl Display for Text<'_> {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        self.0.chars().try_for_each(|character| {
            if character.is_control() {
                character.escape_default().fmt(f)
            } else {
                f.write_char(character)
            }
        })
    }
}
