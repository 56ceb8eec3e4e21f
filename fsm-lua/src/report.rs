//! From diagnostics to what the user reads.

use std::iter;
use std::ops::Range;
use std::path::Path;

use annotate_snippets::{AnnotationKind, Element, Group, Origin, Renderer, Snippet};
use fsm_compiler::diagnostic::{Diagnostic, Severity, quoted};
use fsm_compiler::lint::Lint;

use crate::finding::{Finding, merge};
use crate::limits;
use crate::source::{Extent, Pinpoint, Place, SourceMap, shown};

/// Whether a report stops the build.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Level {
    /// It does. A denied warning is an error.
    Error,
    /// It does not.
    Warning,
}

/// One message to the user.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Report {
    /// Error or warning.
    pub level: Level,
    /// The kind of warning, whether or not it was denied.
    pub lint: Option<Lint>,
    /// What is wrong, in one line.
    pub message: String,
    /// How to mend it.
    pub help: Option<String>,
    /// Where.
    pub place: Place,
    /// Other places that matter, each with a label.
    pub related: Vec<(Place, String)>,
    /// All of the above with the source lines, as plain text with no final line break.
    pub rendered: String,
}

impl Report {
    /// An error that no line of the file is to blame for.
    pub(crate) fn about_file(path: &Path, message: String, help: Option<&str>) -> Self {
        let place = Place::start_of(path);
        let excerpt = origin(&place);
        Self::new(Level::Error, None, message, help.map(str::to_owned), place).render(vec![excerpt])
    }

    fn new(
        level: Level,
        lint: Option<Lint>,
        message: String,
        help: Option<String>,
        place: Place,
    ) -> Self {
        Self {
            level,
            lint,
            message,
            help,
            place,
            related: Vec::new(),
            rendered: String::new(),
        }
    }

    fn render(mut self, excerpts: Vec<Element<'_>>) -> Self {
        use annotate_snippets::Level as Heading;
        let title = match (self.level, self.lint) {
            (Level::Error, _) => Heading::ERROR.primary_title(&self.message),
            (Level::Warning, None) => Heading::WARNING.primary_title(&self.message),
            (Level::Warning, Some(lint)) => Heading::WARNING
                .primary_title(&self.message)
                .id(lint.name()),
        };
        let note = self.lint.map(|lint| {
            let denied = match self.level {
                Level::Error => "this warning is denied; ",
                Level::Warning => "",
            };
            let holder = lint.holder();
            format!(
                "{denied}if it is intended, add `allow = {{ \"{}\" }}` to the {holder}",
                lint.name()
            )
        });
        let group = Group::with_title(title)
            .elements(excerpts)
            .elements(self.help.as_ref().map(|help| Heading::HELP.message(help)))
            .elements(note.map(|note| Heading::NOTE.message(note)));
        self.rendered = Renderer::plain().render(&[group]);
        self
    }
}

/// Renders `diagnostics` in source order. A table that is used twice reports each mistake once.
pub(crate) fn reports(
    diagnostics: Vec<Diagnostic>,
    sources: &SourceMap,
    denied: &[Lint],
) -> Vec<Report> {
    let level = |finding: &Finding| match finding.diagnostic.severity {
        Severity::Warning(lint) if !denied.contains(&lint) => Level::Warning,
        _ => Level::Error,
    };
    let mut findings = merge(diagnostics, sources);
    // If some must go, let it be the warnings.
    findings.sort_by_key(|finding| (level(finding) == Level::Warning, finding.extent));
    let rest = findings.split_off(limits::REPORTS.min(findings.len()));
    findings.sort_by_key(|finding| finding.extent);
    let summary = rest.first().map(|next| {
        let place = sources.place(next.extent);
        let message = format!(
            "only {} problems are shown; the rest start here",
            limits::REPORTS
        );
        let excerpt = origin(&place);
        Report::new(level(next), None, message, None, place).render(vec![excerpt])
    });
    let listed = findings
        .into_iter()
        .map(|finding| report(level(&finding), finding, sources));
    listed.chain(summary).collect()
}

fn report(
    level: Level,
    Finding {
        diagnostic,
        extent,
        mut labels,
        others,
    }: Finding,
    sources: &SourceMap,
) -> Report {
    let Diagnostic {
        severity,
        message,
        span,
        related,
        help,
    } = diagnostic;
    let lint = match severity {
        Severity::Error => None,
        Severity::Warning(lint) => Some(lint),
    };
    let own = labels.len();
    if let Pinpoint::Maker(_, text) = sources.pinpoint(span) {
        labels.push((extent, format!("this gives {}", quoted(text))));
    }
    for (span, label) in related {
        let call = lint.and(sources.calls.get(&span));
        let other = call.map_or_else(|| sources.pinpoint(span).extent(), |call| *call);
        // One helper may have made both, and then only their uses tell them apart.
        let used = sources.origin(span).used.filter(|_| other == extent);
        labels.push((
            used.map_or(other, |used| sources.origin(used).extent),
            label,
        ));
    }
    labels.rotate_left(own);
    let message = message + &others.to_string();
    let mut report = Report::new(level, lint, message, help, sources.place(extent));
    report.related = labels
        .iter()
        .map(|(extent, label)| (sources.place(*extent), label.clone()))
        .collect();
    report.render(excerpts(extent, &labels, sources))
}

/// The source lines of a report, with places that are close together in one excerpt.
fn excerpts<'a>(
    primary: Extent,
    labels: &'a [(Extent, String)],
    sources: &'a SourceMap,
) -> Vec<Element<'a>> {
    /// Drawing takes time for every byte of an excerpt, and a generated file may be one line.
    const LONGEST: usize = 8_192;
    let labels = labels
        .iter()
        .map(|(extent, label)| (*extent, Some(label.as_str())));
    let mut groups: Vec<(Extent, Vec<Mark<'_>>)> = Vec::new();
    for (mut extent, label) in iter::once((primary, None)).chain(labels) {
        let source = &sources[extent.file];
        let line = source.line(source.line_of(extent.start));
        extent.end = extent.end.min(line.end);
        let widened = |lines: Extent| -> Range<usize> {
            lines.start.min(line.start)..lines.end.max(line.end)
        };
        let nearby = |lines: Extent| lines.file == extent.file && widened(lines).len() <= LONGEST;
        match groups.iter_mut().find(|(lines, _)| nearby(*lines)) {
            Some((lines, marks)) => {
                *lines = Extent::new(extent.file, widened(*lines));
                marks.push((extent, label));
            }
            None => groups.push((Extent::new(extent.file, line), vec![(extent, label)])),
        }
    }
    let excerpt = |(lines, marks): (Extent, Vec<Mark<'a>>)| match sources.text(lines).len() {
        ..=LONGEST => snippet(lines, &marks, sources),
        _ => origin(&sources.place(marks[0].0)),
    };
    groups.into_iter().map(excerpt).collect()
}

/// Something to underline. The primary place has no label.
type Mark<'a> = (Extent, Option<&'a str>);

fn snippet<'a>(lines: Extent, marks: &[Mark<'a>], sources: &'a SourceMap) -> Element<'a> {
    let source = &sources[lines.file];
    let annotations = marks.iter().map(|&(extent, label)| {
        let kind = label.map_or(AnnotationKind::Primary, |_| AnnotationKind::Context);
        kind.span(extent.start - lines.start..extent.end - lines.start)
            .label(label)
    });
    Snippet::source(sources.text(lines))
        .path(shown(&source.path))
        .line_start(source.line_of(lines.start))
        .annotations(annotations)
        .into()
}

fn origin(place: &Place) -> Element<'static> {
    Origin::path(shown(&place.file))
        .line(place.line)
        .char_column(place.column)
        .into()
}
