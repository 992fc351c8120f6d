//! The examples on which a hypothesis is scored.

use std::sync::Arc;

use super::batch::evaluate;
use super::source::MAX_LISTED_FEATURES;
use super::{Class, Examples, Independent, Rows, Source, SourceError};

/// Test examples, each with a weight: a sample, or a whole distribution.
///
/// A clone shares the features and weights, and copies only the labels.
#[derive(Clone, Debug)]
pub struct TestSet {
    examples: Examples,
    /// `None` when every example weighs 1.
    weights: Option<Arc<Vec<f64>>>,
}

impl TestSet {
    /// The most independent features whose points [`TestSet::whole`] lists.
    pub const MAX_LISTED_FEATURES: usize = MAX_LISTED_FEATURES;

    /// Every example of `class`, weighted by its chance, so that a score is the true error.
    pub fn whole(source: &Source, class: Class) -> Result<Self, SourceError> {
        source.require(class)?;
        match source {
            Source::Independent(source) => Self::cube(source, class),
            Source::Rows(rows) => {
                let kept = rows.iter().filter(|(_, label)| class.admits(*label));
                let kept = Rows::new(kept.map(|(point, label)| (point.clone(), label)).collect())?;
                Ok(Examples::from(&kept).into())
            }
        }
    }

    fn cube(source: &Independent, class: Class) -> Result<Self, SourceError> {
        let features = source.probabilities().len();
        if features > Self::MAX_LISTED_FEATURES {
            return Err(SourceError::TooManyToList);
        }
        // Example i is the point whose features are the bits of i.
        let within_word: [u64; 6] =
            std::array::from_fn(|j| (0..64).map(|lane| (lane >> j & 1) << lane).sum());
        let examples = Examples::by_words(features, 1 << features, |word, values| {
            for (j, value) in values.iter_mut().enumerate() {
                let across_words = || u64::MAX * (word as u64 >> (j - 6) & 1);
                *value = within_word.get(j).copied().unwrap_or_else(across_words);
            }
            evaluate(source.target(), values)
        });
        let mut weights = vec![1.0];
        for p in source.probabilities() {
            let half = weights.len();
            weights.extend_from_within(..);
            let (when_false, when_true) = weights.split_at_mut(half);
            for (weights, chance) in
                [(when_false, p.complement().to_f64()), (when_true, p.to_f64())]
            {
                weights.iter_mut().for_each(|weight| *weight *= chance);
            }
        }
        for (i, weight) in weights.iter_mut().enumerate() {
            if !class.admits(examples.labels()[i / 64] >> (i % 64) & 1 == 1) {
                *weight = 0.0;
            }
        }
        if !weights.iter().any(|weight| weight.is_normal()) {
            return Err(SourceError::TooRareToList);
        }
        Ok(Self { examples, weights: Some(Arc::new(weights)) })
    }

    /// The examples.
    pub fn examples(&self) -> &Examples {
        &self.examples
    }

    /// The weight of all examples. An error is the weight of the mistakes over this.
    pub fn total(&self) -> f64 {
        self.weights.as_ref().map_or(self.examples.len() as f64, |weights| weights.iter().sum())
    }

    /// The weight of the mistakes of a hypothesis that accepts the examples in `accepted`.
    pub fn mistakes(&self, accepted: &[u64]) -> f64 {
        let labels = self.examples.labels().iter().zip(accepted).enumerate();
        let wrong =
            labels.map(|(word, (label, said))| (label ^ said) & self.examples.present(word));
        self.weigh(0, wrong)
    }

    /// The same examples with every feature and every label flipped.
    pub fn dual(self) -> Self {
        Self { examples: self.examples.dual(), ..self }
    }

    /// The weight of the examples in `masks`, which start at word `first`.
    #[inline(always)]
    pub(crate) fn weigh(&self, first: usize, masks: impl Iterator<Item = u64>) -> f64 {
        let Some(weights) = &self.weights else {
            return masks.map(u64::count_ones).fold(0, u32::wrapping_add).into();
        };
        let mut total = 0.0;
        for (word, mut mask) in (first..).zip(masks) {
            while mask != 0 {
                total += weights[64 * word + mask.trailing_zeros() as usize];
                mask &= mask - 1;
            }
        }
        total
    }
}

impl From<Examples> for TestSet {
    fn from(examples: Examples) -> Self {
        Self { examples, weights: None }
    }
}
