//! Errors and warnings about the rules, each with its place in the source file.

use std::{fmt, ops::Range, path::Path, sync::Arc};

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use serde::{Serialize, Serializer};

use super::text::{printable, shown, suggest};

/// The path and text of one rules file, kept so that an error can quote it.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct SourceFile {
    pub path: String,
    pub text: String,
    /// The position of the file's pack in the load order. The base rules are 0.
    pub layer: usize,
    /// The place of each line break, so that a line's number is quick to find.
    line_ends: Vec<usize>,
}

impl SourceFile {
    pub(crate) fn new(path: String, text: String, layer: usize) -> Self {
        Self { line_ends: text.match_indices('\n').map(|(at, _)| at).collect(), path, text, layer }
    }
}

/// A range of bytes in a rules file.
#[derive(Debug, Clone, Eq)]
pub(crate) struct Span {
    pub file: Arc<SourceFile>,
    pub range: Range<usize>,
}

/// Compares the files by path, since comparing their whole text would be slow.
impl PartialEq for Span {
    fn eq(&self, other: &Self) -> bool {
        self.range == other.range && self.contains(other)
    }
}

impl Span {
    pub(crate) fn contains(&self, inner: &Self) -> bool {
        self.range.start <= inner.range.start
            && inner.range.end <= self.range.end
            && self.file.path == inner.file.path
    }

    fn line_number(&self) -> usize {
        self.file.line_ends.partition_point(|&end| end < self.range.start) + 1
    }

    fn line_and_column(&self) -> (usize, usize) {
        let before = &self.file.text[..self.range.start];
        let line_start = before.rfind('\n').map_or(0, |end| end + 1);
        (self.line_number(), before[line_start..].chars().count() + 1)
    }

    /// `file:line`.
    pub(crate) fn line(&self) -> String {
        format!("{}:{}", self.file.path, self.line_number())
    }

    pub(crate) fn text(&self) -> &str {
        &self.file.text[self.range.clone()]
    }

    /// Narrows the span of a quoted string to the bytes `inner` of its contents, unless escapes have shifted them.
    pub(crate) fn within_quotes(&self, inner: Range<usize>) -> Self {
        let text = self.text();
        let narrowed = inner.start + 1..(inner.end + 1).max(inner.start + 2);
        if !text.starts_with('"') || text.contains('\\') || text.get(narrowed.clone()).is_none() {
            return self.clone();
        }
        let range = self.range.start + narrowed.start..self.range.start + narrowed.end;
        Self { file: self.file.clone(), range }
    }
}

/// `file:line:column`.
impl fmt::Display for Span {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (line, column) = self.line_and_column();
        write!(f, "{}:{line}:{column}", self.file.path)
    }
}

/// One error or warning about the rules. Displays as a compiler would show it, with the source line.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Fault {
    message: String,
    help: Option<String>,
    span: Option<Span>,
    is_warning: bool,
    /// Whether the rule is valid, and the only trouble is that its odds cannot be calculated.
    is_about_odds: bool,
    /// The name that was not found, if that is the trouble.
    missing: Option<Box<str>>,
}

impl Fault {
    /// Loading gives up after this many faults, as a compiler would.
    pub(crate) const MAX_REPORTED: usize = 100;

    pub(crate) fn new(message: impl Into<String>) -> Self {
        Self {
            message: message.into(),
            help: None,
            span: None,
            is_warning: false,
            is_about_odds: false,
            missing: None,
        }
    }

    pub(crate) fn warning(message: impl Into<String>) -> Self {
        Self::new(message).into_warning()
    }

    pub(crate) fn into_warning(self) -> Self {
        Self { is_warning: true, ..self }
    }

    pub(crate) fn about_odds(message: impl Into<String>) -> Self {
        Self { is_about_odds: true, ..Self::new(message) }
    }

    pub(crate) fn is_warning(&self) -> bool {
        self.is_warning
    }

    pub(crate) fn is_about_odds(&self) -> bool {
        self.is_about_odds
    }

    /// The one-line message, without the source line or the help.
    pub fn message(&self) -> &str {
        &self.message
    }

    pub(crate) fn span(&self) -> Option<&Span> {
        self.span.as_ref()
    }

    pub(crate) fn missing_id(&self) -> Option<&str> {
        self.missing.as_deref()
    }

    /// Records that the name `found` is not among `known`, and suggests the nearest.
    pub(crate) fn missing<S: AsRef<str>>(
        self,
        found: &str,
        known: impl IntoIterator<Item = S>,
    ) -> Self {
        Self { missing: Some(found.into()), ..self.help(suggest(found, known)) }
    }

    pub(crate) fn or_help(self, help: Option<String>) -> Self {
        Self { help: self.help.or(help), ..self }
    }

    /// Adds another way out, after any help that there is.
    pub(crate) fn or_more_help(self, more: &str) -> Self {
        let help = self.help.iter().map(|it| format!("{it}\nor ")).collect::<String>() + more;
        self.help(help)
    }

    pub(crate) fn unknown<S: AsRef<str>>(
        what: &str,
        found: &str,
        known: impl IntoIterator<Item = S>,
    ) -> Self {
        Self::new(format!("unknown {what} `{found}`")).missing(found, known)
    }

    pub(crate) fn help(mut self, help: impl Into<Option<String>>) -> Self {
        self.help = help.into();
        self
    }

    /// Points the fault at a file that is not part of the rules, such as the player's settings.
    pub(crate) fn in_text(self, path: &Path, text: &str, range: Range<usize>) -> Self {
        let file = SourceFile::new(shown(path), text.to_owned(), 0);
        self.at(&Span { file: Arc::new(file), range })
    }

    /// Points the fault at `span`, unless it already has a more exact place.
    pub(crate) fn at(mut self, span: &Span) -> Self {
        self.span.get_or_insert_with(|| span.clone());
        self
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let level = if self.is_warning { Level::WARNING } else { Level::ERROR };
        let mut report = Group::with_title(level.primary_title(&self.message));
        if let Some(Span { file, range }) = &self.span {
            // Underlining a whole definition would bury the cause.
            let first_line = file.text[range.clone()].find('\n');
            let range = range.start..first_line.map_or(range.end, |end| range.start + end);
            let source = Snippet::source(&file.text).path(&file.path);
            report = report.element(source.annotation(AnnotationKind::Primary.span(range)));
        }
        if let Some(help) = &self.help {
            report = report.element(Level::HELP.message(help));
        }
        f.write_str(&printable(&Renderer::plain().term_width(100).render(&[report])))
    }
}

impl std::error::Error for Fault {}

impl Serialize for Fault {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let place = self.span.as_ref().map(Span::line_and_column);
        let fields = serde_json::json!({
            "message": self.message,
            "help": self.help,
            "file": self.span.as_ref().map(|span| &span.file.path),
            "line": place.map(|(line, _)| line),
            "column": place.map(|(_, column)| column),
            "rendered": self.to_string(),
        });
        fields.serialize(serializer)
    }
}

/// Everything found wrong in one attempt to load the rules.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Faults(pub(crate) Vec<Fault>);

impl Faults {
    /// Sorts the faults by file and drops repeats: a template's fault recurs in every definition that is `like` it.
    pub(crate) fn of(found: Vec<Fault>) -> Option<Self> {
        let mut distinct: Vec<Fault> = Vec::new();
        for fault in found {
            let place = |fault: &Fault| {
                fault.span.as_ref().map(|it| (it.file.path.clone(), it.range.clone()))
            };
            let is_new = || {
                !distinct.iter().any(|it| it.message == fault.message && place(it) == place(&fault))
            };
            if distinct.len() < Fault::MAX_REPORTED && is_new() {
                distinct.push(fault);
            }
        }
        distinct.sort_by_key(|it| {
            it.span.as_ref().map(|at| (at.file.layer, at.file.path.clone(), at.range.start))
        });
        (!distinct.is_empty()).then_some(Self(distinct))
    }

    /// Each fault, in the order of the files.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = &Fault> {
        self.0.iter()
    }
}

impl From<Fault> for Faults {
    fn from(fault: Fault) -> Self {
        Self(vec![fault])
    }
}

impl fmt::Display for Faults {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let reports: Vec<String> = self.iter().map(Fault::to_string).collect();
        f.write_str(&reports.join("\n\n"))
    }
}

impl std::error::Error for Faults {}
