//! Reading formulas from text: expressions, lists of terms and DIMACS.

mod dimacs;
mod expression;
mod terms;
mod token;

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use unicode_normalization::UnicodeNormalization;

use super::{MAX_FEATURES, Names};
pub(super) use token::is_bare_name;

/// The deepest nesting of brackets and negations.
const MAX_NESTING: usize = 200;

/// Why a text is not a formula, and where.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{kind}")]
pub struct ParseError {
    /// The bytes at fault.
    pub span: Range<usize>,
    /// The cause.
    pub kind: ParseErrorKind,
}

/// The cause of a [`ParseError`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ParseErrorKind {
    /// Something else had to come here.
    #[error("expected {0}")]
    Expected(&'static str),
    /// A character that no formula has outside quotes.
    #[error("unexpected character {0:?}; a name with such characters goes in double quotes")]
    Character(char),
    /// A bracket or quote with no partner.
    #[error("this `{0}` has no partner")]
    Unmatched(char),
    /// A product written without operators, as in `x1x4`. Holds the spelling that works.
    #[error("features need an operator between them: write `{0}`")]
    Juxtaposed(String),
    /// Past the limit on nesting.
    #[error("the formula is nested more than {MAX_NESTING} levels deep")]
    TooDeep,
    /// `x0`, or a feature past the limit.
    #[error("features are numbered from 1 to the limit of {MAX_FEATURES}")]
    FeatureNumber,
    /// A negation in a list of terms.
    #[error("a list of terms is a monotone DNF, so it cannot hold a negation")]
    Negation,
    /// A DIMACS body that disagrees with its header.
    #[error("the header declares {declared} {what}, but the file has {found}")]
    Miscounted {
        /// What was counted.
        what: &'static str,
        /// The header's number.
        declared: usize,
        /// The body's number.
        found: usize,
    },
}

impl ParseErrorKind {
    fn at(self, span: Range<usize>) -> ParseError {
        ParseError { span, kind: self }
    }
}

/// The 7 of `x7`. A number too long to hold counts as the largest one.
pub(super) fn feature_number(name: &str) -> Option<usize> {
    let digits = name.strip_prefix('x')?;
    let is_number = !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit());
    is_number.then(|| digits.parse().unwrap_or(usize::MAX))
}

/// Gives a feature to each occurrence of a name: `x7` is the seventh, and other names take
/// the free places in order of appearance.
fn assign_features(
    occurrences: &[(&str, Range<usize>)],
) -> Result<(Vec<usize>, Names), ParseError> {
    let taken: BTreeSet<usize> =
        occurrences.iter().filter_map(|(name, _)| feature_number(name)).collect();
    let mut free = (1..).filter(|number| !taken.contains(number));
    let mut numbers = BTreeMap::new();
    let mut features = Vec::with_capacity(occurrences.len());
    for (name, span) in occurrences {
        let number = feature_number(name)
            .or_else(|| {
                *numbers.entry(name.nfc().collect::<String>()).or_insert_with(|| free.next())
            })
            .filter(|number| (1..=MAX_FEATURES).contains(number))
            .ok_or_else(|| ParseErrorKind::FeatureNumber.at(span.clone()))?;
        features.push(number - 1);
    }
    let named = numbers.into_iter().filter_map(|(name, number)| Some((number? - 1, name)));
    Ok((features, Names(named.collect())))
}

/// The lines of `text`, however they end, each as its blank-separated words with their spans.
fn lines_of_words(text: &str) -> impl Iterator<Item = Vec<(&str, Range<usize>)>> {
    let span = move |word: &str| {
        let start = word.as_ptr().addr() - text.as_ptr().addr();
        start..start + word.len()
    };
    text.split(['\n', '\r'])
        .map(move |line| line.split_whitespace().map(|word| (word, span(word))).collect())
}
