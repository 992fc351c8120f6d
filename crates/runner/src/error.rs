//! Errors, and how they are shown.

use std::fmt;
use std::ops::Range;
use std::path::{Path, PathBuf};

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};

/// The result of anything that the runner does.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a command could not do its job. The program exits with status 2 on any of these.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A file, a flag or a setting is wrong.
    #[error(transparent)]
    Input(Box<Diagnostic>),
    /// The system refused to read or write.
    #[error("cannot {action} {}: {source}", path.display())]
    Io {
        /// What was tried, as a verb.
        action: &'static str,
        /// What it was tried on.
        path: PathBuf,
        /// The system's reason.
        source: std::io::Error,
    },
    /// A part of the program failed with an error of its own type.
    #[error(transparent)]
    Failed(Box<dyn std::error::Error + Send + Sync>),
}

impl Error {
    /// Bad input that has no place in a file.
    pub(crate) fn input(message: impl fmt::Display) -> Self {
        Diagnostic::new(message).into()
    }

    /// For `map_err` on an operation that does `action` to `path`.
    pub(crate) fn io(action: &'static str, path: &Path) -> impl FnOnce(std::io::Error) -> Self {
        move |source| Self::Io { action, path: path.to_owned(), source }
    }

    /// For `map_err` on an operation with a typed error of its own.
    pub(crate) fn failed(error: impl std::error::Error + Send + Sync + 'static) -> Self {
        Self::Failed(Box::new(error))
    }

    /// Adds which cell of a sweep is at fault, if there are several.
    pub(crate) fn within(mut self, cell: &str) -> Self {
        if let (Self::Input(diagnostic), false) = (&mut self, cell.is_empty()) {
            diagnostic.message += &format!("\nin the cell with {cell}");
        }
        self
    }

    /// The error as rustc would print it, quoting the line at fault where there is one.
    pub fn render(&self) -> String {
        match self {
            Self::Input(diagnostic) => diagnostic.render(),
            _ => Diagnostic::new(self).render(),
        }
    }
}

impl From<Diagnostic> for Error {
    fn from(diagnostic: Diagnostic) -> Self {
        Self::Input(Box::new(diagnostic))
    }
}

/// Bad input: the cause, the place, and what to do about it.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{}{message}", place.as_ref().map_or(String::new(), |p| format!("{}:{}: ", p.origin, p.line)))]
pub struct Diagnostic {
    message: String,
    place: Option<Place>,
    help: Option<String>,
}

/// A line of input, and the bytes at fault within it.
#[derive(Clone, Debug)]
struct Place {
    origin: String,
    line: usize,
    text: String,
    span: Range<usize>,
}

/// How many bytes of a line are quoted on each side of the start of the fault.
const CONTEXT: usize = 2000;

impl Diagnostic {
    pub(crate) fn new(message: impl fmt::Display) -> Self {
        Self { message: message.to_string(), place: None, help: None }
    }

    /// Points at the bytes `span` of `text`, which came from the file or flag `origin`.
    pub(crate) fn at(mut self, origin: &str, text: &str, span: Range<usize>) -> Self {
        let fault = text.floor_char_boundary(span.start);
        let line_start = text[..fault].rfind(['\n', '\r']).map_or(0, |end| end + 1);
        let line_end = text[fault..].find(['\n', '\r']).map_or(text.len(), |end| fault + end);
        let start = text.floor_char_boundary(line_start.max(fault.saturating_sub(CONTEXT)));
        let end = text.floor_char_boundary(line_end.min(fault + CONTEXT));
        self.place = Some(Place {
            origin: origin.to_owned(),
            line: 1 + text[..fault].matches('\n').count(),
            text: text[start..end].to_owned(),
            span: fault - start..text.floor_char_boundary(span.end.clamp(fault, end)) - start,
        });
        self
    }

    /// Adds advice on how to mend the input.
    pub(crate) fn help(mut self, help: impl fmt::Display) -> Self {
        self.help = Some(help.to_string());
        self
    }

    fn render(&self) -> String {
        let snippet = self.place.as_ref().map(|place| {
            Snippet::source(&place.text)
                .path(&place.origin)
                .line_start(place.line)
                .annotation(AnnotationKind::Primary.span(place.span.clone()))
        });
        let mut lines = self.message.lines();
        let title = Level::ERROR.primary_title(lines.next().unwrap_or_default());
        let notes = lines.map(|line| Level::NOTE.message(line));
        let help = self.help.iter().map(|help| Level::HELP.message(help));
        Renderer::plain().render(&[title.elements(snippet).elements(notes).elements(help)])
    }
}

/// The one of `known` that `typed` most likely misspells.
pub(crate) fn nearest<'a>(
    typed: &str,
    known: impl IntoIterator<Item = &'a str>,
) -> Option<&'a str> {
    let typed: String = typed.chars().take(100).flat_map(char::to_lowercase).collect();
    known
        .into_iter()
        .map(|name| (strsim::jaro_winkler(&typed, &name.to_lowercase()), name))
        .filter(|(likeness, _)| *likeness > 0.7)
        .max_by(|a, b| a.0.total_cmp(&b.0))
        .map(|(_, name)| name)
}
