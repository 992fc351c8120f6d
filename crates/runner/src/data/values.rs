//! What the text of a cell means: missing, yes, no, or a value that may have several spellings.

use std::collections::BTreeMap;

use unicode_normalization::UnicodeNormalization;

use super::options::Options;
use super::sheet::{Column, Place};
use super::truth::{Reading, truth};

/// How a missing value is spelt in a feature's name.
pub(super) const MISSING: &str = "?";

/// `text` without blanks, and the invisible characters that exports and joined files leave, around it.
pub(crate) fn trim(text: &str) -> &str {
    text.trim_matches(|c: char| {
        c.is_whitespace() || matches!(c, '\0' | '\u{1a}' | '\u{200b}' | '\u{feff}')
    })
}

pub(super) fn is_missing(text: &str) -> bool {
    // `NA` only in capitals, because `Na` is sodium.
    matches!(text, "" | MISSING | "NA")
        || ["n/a", "#n/a", "nan", "null"].iter().any(|word| text.eq_ignore_ascii_case(word))
}

/// `text` without what seldom tells two values apart: letter case, the width of letters, the way
/// an accent is stored, and a final full stop.
pub(super) fn loose(text: &str) -> String {
    let folded = text.nfkc().collect::<String>().to_lowercase();
    folded.strip_suffix('.').filter(|rest| !rest.is_empty()).unwrap_or(&folded).to_owned()
}

/// One value of a column.
pub(super) struct Value<'a> {
    /// Its most frequent spelling.
    pub text: &'a str,
    /// Where that spelling first stands.
    pub place: &'a Place,
    /// The rows that have it.
    pub count: usize,
    /// Its spellings, as indices into the column's texts.
    pub spellings: Vec<usize>,
}

/// The values that a column has in the rows that are used.
pub(super) struct Values<'a> {
    pub column: &'a Column,
    pub reading: Reading,
    /// In alphabetical order, so that the order of the rows does not matter.
    pub present: Vec<Value<'a>>,
    /// The spellings of "missing" that occur.
    pub missing: Vec<usize>,
}

impl<'a> Values<'a> {
    pub fn of(column: &'a Column, rows: &[usize], exact: bool) -> Self {
        let mut counts = vec![0; column.texts.len()];
        rows.iter().for_each(|&row| counts[column.cells[row] as usize] += 1);
        let text = |index: usize| column.texts[index].0.as_str();
        let (missing, mut used): (Vec<usize>, Vec<usize>) =
            (0..counts.len()).filter(|&i| counts[i] > 0).partition(|&i| is_missing(text(i)));
        let reading = match Reading::of(used.iter().map(|&i| text(i))) {
            Reading::Mixed | Reading::Ambiguous if exact => Reading::Values,
            reading => reading,
        };

        used.sort_by_key(|&i| std::cmp::Reverse(counts[i]));
        let mut values = BTreeMap::new();
        for index in used {
            let (text, place) = &column.texts[index];
            let key = match (reading.is_yes_no(), exact) {
                (true, _) => (truth(text) == Some(true)).to_string(),
                (false, true) => text.nfc().collect(),
                (false, false) => loose(text),
            };
            let value =
                values.entry(key).or_insert(Value { text, place, count: 0, spellings: Vec::new() });
            value.count += counts[index];
            value.spellings.push(index);
        }
        Self { column, reading, present: values.into_values().collect(), missing }
    }

    /// Says which spellings were taken for one value, unless that goes without saying.
    pub fn merge_note(&self, options: &Options) -> Option<String> {
        let differ = |a: &str, b: &str| match self.reading.is_yes_no() {
            true => loose(a) != loose(b),
            false => !a.nfc().eq(b.nfc()),
        };
        let (value, (other, place)) = self.present.iter().find_map(|value| {
            let mut spellings = value.spellings.iter().map(|&index| &self.column.texts[index]);
            Some((value, spellings.find(|(text, _)| differ(text, value.text))?))
        })?;
        let mixed =
            if self.reading == Reading::Mixed { ", and the whole column for yes/no" } else { "" };
        Some(format!(
            "line {}: took {} in the column {} for {}{mixed}; {} keeps such values apart",
            place.line,
            shown(other),
            shown(&self.column.name()),
            shown(value.text),
            options.setting("exact_values", true),
        ))
    }

    /// The one cell that keeps this from being a yes/no column, which is likely a slip.
    pub fn stray(&self) -> Option<&Value<'a>> {
        let (words, others): (Vec<_>, Vec<_>) =
            self.present.iter().partition(|value| truth(value.text).is_some());
        let is_yes_no = Reading::of(words.iter().map(|value| value.text)).is_yes_no();
        match others[..] {
            [stray] if stray.count == 1 && words.len() >= 2 && is_yes_no => Some(stray),
            _ => None,
        }
    }
}

/// `text` with its control characters escaped, so that it cannot steer a terminal.
pub(crate) fn printable(text: &str) -> String {
    let escape = |c: char| if c.is_control() { c.escape_default().to_string() } else { c.into() };
    text.nfc().map(escape).collect()
}

/// A user's text within a message.
pub(crate) fn shown(text: &str) -> String {
    let end = text.floor_char_boundary(60);
    format!("`{}{}`", printable(&text[..end]), if end < text.len() { "…" } else { "" })
}

/// The first few of `texts`, for a message.
pub(super) fn listing<'a>(texts: impl ExactSizeIterator<Item = &'a str>) -> String {
    const LISTED: usize = 25;
    let more = texts.len().saturating_sub(LISTED);
    let listed = texts.take(LISTED).map(shown).collect::<Vec<_>>().join(", ");
    if more > 0 { format!("{listed} and {more} more") } else { listed }
}
