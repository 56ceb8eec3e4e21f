//! The table of changes that `simulate` and `replay` print.

use std::io::{self, Write};

use fsm_chart::Text;

#[derive(Default)]
pub struct Rows {
    has_heading: bool,
}

impl Rows {
    pub fn write(
        &mut self,
        out: &mut impl Write,
        update: u64,
        seconds: f64,
        headline: &str,
        details: &[String],
    ) -> io::Result<()> {
        if !std::mem::replace(&mut self.has_heading, true) {
            row(out, "update", "time", "change")?;
        }
        row(
            out,
            &update.to_string(),
            &format!("{seconds:.2} s"),
            headline,
        )?;
        if !details.is_empty() {
            row(out, "", "", &format!("  {}", details.join("; ")))?;
        }
        Ok(())
    }
}

fn row(out: &mut impl Write, update: &str, time: &str, text: &str) -> io::Result<()> {
    writeln!(out, "{update:>6} {time:>9}  {}", Text(text))
}
