//! Errors and warnings, before a front end renders them.

use crate::syntax::Span;
use crate::warning::Lint;

/// Whether a diagnostic stops the build.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Severity {
    /// It does.
    Error,
    /// It does not, unless the user denies this lint.
    Warning(Lint),
}

/// One message to the user.
#[derive(Clone, Debug, PartialEq)]
pub struct Diagnostic {
    /// Error or warning.
    pub severity: Severity,
    /// What is wrong, in one line.
    pub message: String,
    /// Where.
    pub span: Span,
    /// Other places that matter, each with a label.
    pub related: Vec<(Span, String)>,
    /// How to mend it.
    pub help: Option<String>,
}

impl Diagnostic {
    /// An error at `span`.
    pub fn error(span: Span, message: impl Into<String>) -> Self {
        Self {
            severity: Severity::Error,
            message: message.into(),
            span,
            related: Vec::new(),
            help: None,
        }
    }

    /// A warning at `span`.
    pub fn warning(lint: Lint, span: Span, message: impl Into<String>) -> Self {
        Self {
            severity: Severity::Warning(lint),
            ..Self::error(span, message)
        }
    }

    /// Points at a second place.
    #[must_use]
    pub fn related(mut self, span: Span, label: impl Into<String>) -> Self {
        self.related.push((span, label.into()));
        self
    }

    /// Says how to mend it.
    #[must_use]
    pub fn help(mut self, help: impl Into<String>) -> Self {
        self.help = Some(help.into());
        self
    }
}

/// A user's text in backticks, on one line and of a readable length.
pub fn quoted(text: &str) -> String {
    const LONGEST: usize = 80;
    let shown: String = text.chars().take(LONGEST).collect();
    let ellipsis = if shown.len() < text.len() { "..." } else { "" };
    format!("`{}{ellipsis}`", printable(&shown))
}

/// A user's text with line breaks and other invisible characters written as escapes.
pub fn printable(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for character in text.chars() {
        match character {
            '"' | '\'' | '\\' => shown.push(character),
            _ if character.is_alphanumeric() => shown.push(character),
            _ => shown.extend(character.escape_debug()),
        }
    }
    shown
}

/// The candidate that `written` is most likely a slip for, if any is close.
pub fn closest<'a>(
    written: &str,
    candidates: impl IntoIterator<Item = &'a str>,
) -> Option<&'a str> {
    // Comparing takes quadratic time, and nobody misspells a name this long by hand.
    const LONGEST: usize = 100;
    if written.len() > LONGEST {
        return None;
    }
    let fold = |name: &str| name.to_lowercase().replace(['_', '-', ' '], "");
    let written = fold(written);
    let tolerance = written.chars().count().div_ceil(3);
    candidates
        .into_iter()
        .filter(|candidate| candidate.len() <= LONGEST)
        .map(|candidate| (fold(candidate), candidate))
        .filter(|(folded, _)| !are_opposites(&written, folded))
        .map(|(folded, candidate)| (strsim::osa_distance(&written, &folded), candidate))
        .filter(|&(distance, _)| distance <= tolerance && distance < written.chars().count())
        .min_by_key(|&(distance, _)| distance)
        .map(|(_, candidate)| candidate)
}

/// `maxSpeed` is close to `minSpeed` in spelling, and no slip for it.
fn are_opposites(one: &str, other: &str) -> bool {
    [("min", "max"), ("enter", "exit")]
        .iter()
        .any(|(this, that)| {
            let sides = |name: &str| (name.contains(this), name.contains(that));
            let (has_this, has_that) = sides(one);
            has_this != has_that && sides(other) == (has_that, has_this)
        })
}

/// "did you mean ...?" if a candidate is close, and otherwise the first few `things` that exist.
pub fn suggest<'a>(
    written: &str,
    things: &str,
    candidates: impl IntoIterator<Item = &'a str, IntoIter: Clone>,
) -> String {
    const LISTED: usize = 12;
    let mut candidates = candidates.into_iter();
    if let Some(candidate) = closest(written, candidates.clone()) {
        return format!("did you mean {}?", quoted(candidate));
    }
    let listed: Vec<String> = candidates.by_ref().take(LISTED).map(quoted).collect();
    match candidates.count() {
        0 if listed.is_empty() => format!("no {things} are declared"),
        0 => format!("the {things} are {}", listed.join(", ")),
        more => format!("the {things} are {} and {more} more", listed.join(", ")),
    }
}
