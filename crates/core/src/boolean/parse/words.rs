//! The words of a text, and the features that they name.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use unicode_normalization::UnicodeNormalization;

use crate::boolean::token::feature_number;
use crate::boolean::{MAX_FEATURES, Names, ParseError, ParseErrorKind};

/// Gives a feature to each occurrence of a name: `x7` is the seventh, and other names take
/// the free places in order of appearance.
pub(super) fn assign_features(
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
pub(super) fn lines_of_words(text: &str) -> impl Iterator<Item = Vec<(&str, Range<usize>)>> {
    let span = move |word: &str| {
        let start = word.as_ptr().addr() - text.as_ptr().addr();
        start..start + word.len()
    };
    // DOS ends a file with Ctrl-Z, and some archives pad it with NULs.
    text.trim_end_matches(|c: char| c.is_whitespace() || matches!(c, '\0' | '\u{1a}'))
        .split(['\n', '\r'])
        .map(move |line| line.split_whitespace().map(|word| (word, span(word))).collect())
}
