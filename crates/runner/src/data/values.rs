//! What the text of a cell means: missing, yes, no, or a value that may have several spellings.

use std::collections::BTreeMap;

use unicode_normalization::UnicodeNormalization;

use super::options::Options;
use super::sheet::{Column, Place};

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

/// The truth value that `text` spells, and the family of words that it belongs to.
fn truth_word(text: &str) -> Option<(bool, char)> {
    match loose(text).as_str() {
        "y" | "yes" => Some((true, 'y')),
        "n" | "no" => Some((false, 'y')),
        "t" | "true" => Some((true, 't')),
        "f" | "false" => Some((false, 't')),
        "1" | "1.0" | "1,0" => Some((true, '1')),
        "0" | "0.0" | "0,0" => Some((false, '1')),
        _ => None,
    }
}

pub(super) fn truth(text: &str) -> Option<bool> {
    truth_word(text).map(|(truth, _)| truth)
}

/// Whether `texts` make a yes/no column. Whole words may mix, but single letters are often
/// codes: `n` and `t` may be "narrow" and "tapering".
fn are_yes_no(texts: &[&str]) -> bool {
    let words: Option<Vec<_>> = texts.iter().map(|text| truth_word(text)).collect();
    let has_letter = || texts.iter().any(|t| matches!(&*loose(t), "y" | "n" | "t" | "f"));
    words.is_some_and(|words| words.windows(2).all(|w| w[0].1 == w[1].1) || !has_letter())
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
    pub yes_no: bool,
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
        let yes_no = are_yes_no(&used.iter().map(|&i| text(i)).collect::<Vec<_>>());

        used.sort_by_key(|&i| std::cmp::Reverse(counts[i]));
        let mut values = BTreeMap::new();
        for index in used {
            let (text, place) = &column.texts[index];
            let key = match (yes_no, exact) {
                (true, _) => (truth(text) == Some(true)).to_string(),
                (false, true) => text.nfc().collect(),
                (false, false) => loose(text),
            };
            let value =
                values.entry(key).or_insert(Value { text, place, count: 0, spellings: Vec::new() });
            value.count += counts[index];
            value.spellings.push(index);
        }
        Self { column, yes_no, present: values.into_values().collect(), missing }
    }

    /// Says which spellings were taken for one value, unless that goes without saying.
    pub fn merge_note(&self, options: &Options) -> Option<String> {
        let (value, (other, place)) =
            self.present.iter().filter(|_| !self.yes_no).find_map(|value| {
                let mut spellings = value.spellings.iter().map(|&index| &self.column.texts[index]);
                Some((value, spellings.find(|(text, _)| !text.nfc().eq(value.text.nfc()))?))
            })?;
        Some(format!(
            "line {}: took {} in the column {} for {}; {} keeps such values apart",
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
        let words: Vec<&str> = words.iter().map(|value| value.text).collect();
        match others[..] {
            [stray] if stray.count == 1 && words.len() >= 2 && are_yes_no(&words) => Some(stray),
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
