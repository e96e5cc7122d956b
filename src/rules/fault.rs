//! What is wrong with the rules, and where.

use std::{fmt, ops::Range, sync::Arc};

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};

#[derive(Debug, PartialEq, Eq)]
pub(crate) struct SourceFile {
    pub path: String,
    pub text: String,
}

/// A stretch of a rules file, in bytes.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Span {
    pub file: Arc<SourceFile>,
    pub range: Range<usize>,
}

impl Span {
    pub fn text(&self) -> &str {
        &self.file.text[self.range.clone()]
    }

    /// Narrows a quoted string to the bytes `inner` of its contents, unless escapes displace them.
    pub fn within_quotes(&self, inner: Range<usize>) -> Self {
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
        let before = &self.file.text[..self.range.start];
        let line = before.matches('\n').count() + 1;
        let column = before.chars().rev().take_while(|&c| c != '\n').count() + 1;
        write!(f, "{}:{line}:{column}", self.file.path)
    }
}

/// One mistake in the rules. Displays as a compiler would show it, with the source line.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Fault {
    message: String,
    help: Option<String>,
    span: Option<Span>,
}

impl Fault {
    pub(crate) fn new(message: impl Into<String>) -> Self {
        Self { message: message.into(), help: None, span: None }
    }

    pub(crate) fn unknown<S: AsRef<str>>(
        what: &str,
        found: &str,
        known: impl IntoIterator<Item = S>,
    ) -> Self {
        Self::new(format!("unknown {what} `{found}`")).help(super::words::suggest(found, known))
    }

    pub(crate) fn help(mut self, help: impl Into<Option<String>>) -> Self {
        self.help = help.into();
        self
    }

    /// Places the fault, unless it already has a more exact place.
    pub(crate) fn at(mut self, span: &Span) -> Self {
        self.span.get_or_insert_with(|| span.clone());
        self
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let mut report = Group::with_title(Level::ERROR.primary_title(&self.message));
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
        f.write_str(&Renderer::plain().term_width(100).render(&[report]))
    }
}

impl std::error::Error for Fault {}

/// Everything found wrong in one attempt to load the rules.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Faults(pub(crate) Vec<Fault>);

impl Faults {
    /// Each fault, in the order found.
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
