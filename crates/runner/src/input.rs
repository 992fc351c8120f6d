//! Text that the user supplies, kept with its origin so that errors can quote it.

use std::fmt;
use std::fs::File;
use std::io::Read;
use std::ops::Range;
use std::path::Path;

use boolearn_core::boolean::{NamedFormula, ParseError};

use crate::{Diagnostic, Error, Result};

/// The largest file that is read, in MiB.
const MAX_FILE_MIB: u64 = 512;

/// The content of a file or a flag.
#[derive(Clone, Debug)]
pub(crate) struct Input {
    /// The path or the flag, for messages.
    pub origin: String,
    pub text: String,
}

impl Input {
    pub fn new(origin: impl Into<String>, text: impl Into<String>) -> Self {
        Self { origin: origin.into(), text: text.into() }
    }

    /// Reads a text file. A byte order mark is honoured and dropped.
    pub fn read(path: &Path) -> Result<Self> {
        let limit = MAX_FILE_MIB << 20;
        let mut bytes = Vec::new();
        File::open(path)
            .and_then(|file| file.take(limit + 1).read_to_end(&mut bytes))
            .map_err(Error::io("read", path))?;
        let origin = path.display().to_string();
        if bytes.len() as u64 > limit {
            return Err(Error::input(format!("{origin} is past the limit of {MAX_FILE_MIB} MiB")));
        }
        let (text, _, malformed) = encoding_rs::UTF_8.decode(&bytes);
        let input = Self::new(origin, text);
        if malformed {
            let at = input.text.find(char::REPLACEMENT_CHARACTER).unwrap_or_default();
            return Err(input
                .error(at..at, "this is not UTF-8 text")
                .help("save the file as UTF-8")
                .into());
        }
        Ok(input)
    }

    /// An error that points at the bytes `span`.
    pub fn error(&self, span: Range<usize>, message: impl fmt::Display) -> Diagnostic {
        Diagnostic::new(message).at(&self.origin, &self.text, span)
    }

    /// The text as a formula.
    pub fn formula(&self) -> Result<NamedFormula> {
        self.located(self.text.parse())
    }

    /// The text as a target file: DIMACS if the name ends in `.cnf`, and else a list of terms.
    pub fn target_file(&self) -> Result<NamedFormula> {
        if self.origin.to_lowercase().ends_with(".cnf") {
            self.located(NamedFormula::from_dimacs(&self.text))
        } else {
            self.located(NamedFormula::from_terms(&self.text))
        }
    }

    fn located(&self, parsed: Result<NamedFormula, ParseError>) -> Result<NamedFormula> {
        parsed.map_err(|error| self.error(error.span.clone(), error).into())
    }
}
