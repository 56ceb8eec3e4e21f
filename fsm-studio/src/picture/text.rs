//! How much room words take. No font is at hand, so these are the widths of Helvetica, which Arial
//! and Liberation Sans share.

use fsm_compiler::diagnostic::printable;
use unicode_width::UnicodeWidthChar;

/// The size of a state's title.
pub const TITLE: f64 = 13.0;
/// The size of all other text.
pub const SMALL: f64 = 11.0;
/// From one small line to the next.
pub const LEADING: f64 = 14.0;
/// A longer line is broken at a space.
const LONGEST_LINE: usize = 44;
/// Bold letters are wider by at most about this much.
const BOLD: f64 = 1.1;

/// In hundredths of the size, from the space to the tilde.
#[rustfmt::skip]
const ASCII: [u8; 95] = [
    28, 28, 36, 56, 56, 89, 67, 19, 33, 33, 39, 58, 28, 33, 28, 28,
    56, 56, 56, 56, 56, 56, 56, 56, 56, 56, 28, 28, 58, 58, 58, 56,
    102, 67, 67, 72, 72, 67, 61, 78, 72, 28, 50, 67, 56, 83, 72, 78,
    67, 78, 72, 67, 61, 72, 67, 94, 67, 67, 61, 28, 28, 28, 47, 56,
    33, 56, 56, 50, 56, 56, 28, 56, 56, 22, 22, 50, 22, 83, 56, 56,
    56, 56, 33, 50, 28, 56, 50, 72, 50, 50, 50, 33, 26, 33, 58,
];

fn ems(line: &str) -> f64 {
    let width = |character: char| match (character, character.width()) {
        (' '..='~', _) => f64::from(ASCII[character as usize - ' ' as usize]) / 100.0,
        (_, Some(0)) => 0.0,
        (_, Some(2)) => 1.05,
        _ => 0.72,
    };
    line.chars().map(width).sum()
}

pub fn line_width(line: &str) -> f64 {
    ems(line) * SMALL
}

pub fn title_width(title: &str) -> f64 {
    (ems(&printable(title)) * TITLE * BOLD).ceil()
}

/// Small lines of text, as they are drawn.
pub struct Paragraph(pub Vec<String>);

impl Paragraph {
    pub fn of(lines: &[String]) -> Self {
        let mut broken = Vec::new();
        for line in lines {
            let mut current = String::new();
            for word in printable(line).split_inclusive(' ') {
                let length = current.chars().count() + word.trim_end().chars().count();
                if !current.is_empty() && length > LONGEST_LINE {
                    broken.push(std::mem::take(&mut current).trim_end().to_owned());
                }
                current += word;
            }
            broken.push(current);
        }
        Self(broken)
    }

    pub fn width(&self) -> f64 {
        let widths = self.0.iter().map(|line| line_width(line));
        widths.fold(0.0, f64::max).ceil()
    }

    pub fn height(&self) -> f64 {
        self.0.len() as f64 * LEADING
    }
}
