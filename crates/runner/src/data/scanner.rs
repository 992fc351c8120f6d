//! Cuts text into cells that remember their place.
//!
//! The `csv` crate would serve for clean files. But it takes a quote after a blank for text,
//! lets an unclosed quote swallow the rest of the file, and knows only one of ARFF's two quotes.

use std::borrow::Cow;
use std::ops::Range;

use crate::Result;
use crate::input::Input;

/// Where something stands in the file.
#[derive(Clone, Debug, Default)]
pub(crate) struct Place {
    pub line: usize,
    pub span: Range<usize>,
}

/// A cell, without its quotes and the blanks around it.
#[derive(Clone, Debug, Default)]
pub(crate) struct Cell<'a> {
    pub text: Cow<'a, str>,
    pub place: Place,
}

/// The cells of one row: at least one.
#[derive(Clone, Debug)]
pub(crate) struct Record<'a> {
    pub cells: Vec<Cell<'a>>,
    pub place: Place,
}

impl Record<'_> {
    /// The number of cells that are not empty.
    pub fn filled(&self) -> usize {
        self.cells.iter().filter(|cell| !cell.text.is_empty()).count()
    }

    /// The number of cells without the empty ones at the end.
    pub fn extent(&self) -> usize {
        self.cells.iter().rposition(|cell| !cell.text.is_empty()).map_or(0, |last| last + 1)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Dialect {
    /// RFC 4180: a quote inside quotes is doubled, and quotes may hold line ends.
    Csv,
    /// Either kind of quote, with backslash escapes, and comments from `%`.
    Arff,
}

/// The separator that stands for any run of blanks.
pub(super) const BLANK: char = ' ';

/// Refusing a longer row early keeps a file of nothing but commas from filling the memory.
const MAX_COLUMNS: usize = boolearn_core::boolean::MAX_FEATURES;

#[derive(Clone)]
pub(crate) struct Scanner<'a> {
    input: &'a Input,
    dialect: Dialect,
    pub separator: char,
    at: usize,
    line: usize,
}

impl<'a> Scanner<'a> {
    pub fn new(input: &'a Input, dialect: Dialect) -> Self {
        Self { input, dialect, separator: ',', at: 0, line: 1 }
    }

    pub fn is_done(&self) -> bool {
        self.rest().is_empty()
    }

    /// What is left of the current line.
    pub fn rest_of_line(&self) -> &'a str {
        self.rest().split(['\n', '\r']).next().unwrap_or_default()
    }

    /// Moves to the start of the next line, whichever way this one ends.
    pub fn next_line(&mut self) {
        self.at += self.rest_of_line().len();
        self.at += if self.rest().starts_with("\r\n") { 2 } else { self.rest().len().min(1) };
        self.line += 1;
    }

    /// Whether only blanks, or a comment, are left on the line.
    pub fn at_line_end(&mut self) -> bool {
        self.skip_blanks();
        self.rest().chars().next().is_none_or(|next| self.ends_line(next))
    }

    /// Passes `mark`, if it comes next.
    pub fn eat(&mut self, mark: char) -> bool {
        self.skip_blanks();
        let found = self.rest().starts_with(mark);
        self.at += if found { mark.len_utf8() } else { 0 };
        found
    }

    /// An error that points at what comes next.
    pub fn error(&self, message: impl std::fmt::Display) -> crate::Diagnostic {
        self.input.error(self.at..self.at + 1, message)
    }

    /// The next row that is not empty.
    pub fn record(&mut self) -> Result<Option<Record<'a>>> {
        while !self.is_done() {
            let (line, start) = (self.line, self.at);
            let separator = self.separator;
            let separates = |c: char| c == separator || (separator == BLANK && c == '\t');
            let mut cells = vec![self.cell(separates)?];
            while !self.at_line_end() {
                if separator != BLANK && !self.eat(separator) {
                    let error = self.error("text follows a closing quote");
                    return Err(error.help("double each quote that is part of a cell").into());
                }
                if cells.len() > MAX_COLUMNS {
                    let message = format!("this row is past the limit of {MAX_COLUMNS} columns");
                    return Err(self.error(message).into());
                }
                cells.push(self.cell(separates)?);
            }
            let record = Record { cells, place: Place { line, span: start..self.at } };
            self.next_line();
            if record.extent() > 0 {
                return Ok(Some(record));
            }
        }
        Ok(None)
    }

    /// The next cell. Unless it is quoted, it ends with the line or at a character that `stops`.
    pub fn cell(&mut self, stops: impl Fn(char) -> bool) -> Result<Cell<'a>> {
        self.skip_blanks();
        let (line, start, rest) = (self.line, self.at, self.rest());
        let text = match rest.chars().next() {
            Some('"') => self.quoted('"')?,
            Some('\'') if self.dialect == Dialect::Arff => self.quoted('\'')?,
            _ => {
                let end = rest.find(|c| stops(c) || self.ends_line(c)).unwrap_or(rest.len());
                self.at += end;
                let bare = rest[..end].trim_matches(is_padding);
                // Weka and Python write single quotes into CSV too.
                let inner = bare.strip_prefix('\'').and_then(|text| text.strip_suffix('\''));
                Cow::Borrowed(inner.unwrap_or(bare))
            }
        };
        Ok(Cell { text, place: Place { line, span: start..self.at } })
    }

    fn quoted(&mut self, quote: char) -> Result<Cow<'a, str>> {
        let mut text = String::new();
        let mut chars = self.rest().char_indices().skip(1).peekable();
        while let Some((offset, c)) = chars.next() {
            let next = chars.peek().map(|&(_, next)| next);
            match (self.dialect, c) {
                (Dialect::Arff, '\n' | '\r') => break,
                (Dialect::Arff, '\\') => text.extend(chars.next().map(|(_, c)| unescape(c))),
                (Dialect::Csv, '"') if next == Some('"') => text.extend(chars.next().map(|c| c.1)),
                (Dialect::Csv, '\r') if next == Some('\n') => {}
                (Dialect::Csv, '\n' | '\r') => {
                    self.line += 1;
                    text.push('\n');
                }
                _ if c == quote => {
                    self.at += offset + 1;
                    return Ok(text.trim_matches(is_padding).to_owned().into());
                }
                _ => text.push(c),
            }
        }
        Err(self.error("this quote is never closed").into())
    }

    fn rest(&self) -> &'a str {
        &self.input.text[self.at..]
    }

    fn ends_line(&self, c: char) -> bool {
        matches!(c, '\n' | '\r') || (c == '%' && self.dialect == Dialect::Arff)
    }

    fn skip_blanks(&mut self) {
        let separates = |c| c == self.separator && c != BLANK;
        let rest = self.rest();
        self.at += rest
            .find(|c| !is_padding(c) || self.ends_line(c) || separates(c))
            .unwrap_or(rest.len());
    }
}

/// Blanks, and the invisible characters that exports and joined files leave around a cell.
fn is_padding(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\0' | '\u{1a}' | '\u{200b}' | '\u{feff}')
}

fn unescape(c: char) -> char {
    match c {
        'n' => '\n',
        'r' => '\r',
        't' => '\t',
        _ => c,
    }
}
