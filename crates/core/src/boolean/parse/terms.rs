//! Monotone DNF as a list of terms, the usual form of a fault tree's minimal cut sets.

use std::ops::Range;

use super::token::{Token, continues_name, keyword_or_name, refuse_product};
use super::{ParseError, ParseErrorKind, assign_features, lines_of_words};
use crate::boolean::{Formula, NamedFormula};

const NAMES: &str = "one term a line, with names separated by blanks";

impl NamedFormula {
    /// Reads a monotone DNF: one term a line, with names separated by blanks.
    /// Blank lines are skipped, and a word that starts with `#` opens a comment.
    pub fn from_terms(text: &str) -> Result<Self, ParseError> {
        let mut lengths = Vec::new();
        let mut occurrences = Vec::new();
        for line in lines_of_words(text) {
            let before = occurrences.len();
            occurrences.extend(line.into_iter().take_while(|(word, _)| !word.starts_with('#')));
            lengths.push(occurrences.len() - before);
        }
        if occurrences.is_empty() {
            return Err(ParseErrorKind::Expected("at least one term").at(0..0));
        }
        occurrences.iter().try_for_each(|(word, span)| check_name(word, span))?;
        let (features, names) = assign_features(&occurrences)?;
        let mut features = features.into_iter().map(Formula::Feature);
        let terms = lengths
            .into_iter()
            .filter(|&length| length > 0)
            .map(|length| Formula::all(features.by_ref().take(length)));
        Ok(Self { formula: Formula::any(terms), names })
    }
}

/// Refuses what would silently become a new feature, such as `!a`, `a,b` or `and`.
fn check_name(word: &str, span: &Range<usize>) -> Result<(), ParseError> {
    let token = keyword_or_name(word);
    if token == Token::Not || word.starts_with(['!', '~', '¬', '-', '/']) {
        return Err(ParseErrorKind::Negation.at(span.clone()));
    }
    let belongs = |c: char| continues_name(c) || "-.:/=@[]".contains(c);
    if !matches!(token, Token::Name(_)) || !word.chars().all(belongs) {
        return Err(ParseErrorKind::Expected(NAMES).at(span.clone()));
    }
    refuse_product(word, span).map_err(|_| ParseErrorKind::Expected(NAMES).at(span.clone()))
}
