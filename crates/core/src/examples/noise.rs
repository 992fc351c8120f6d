//! Noise in training examples.

use super::batch::Examples;
use super::coin::Coin;
use crate::{Probability, Stream};

/// The chances that a training example's label, and each of its features, is flipped.
/// All flips are independent. The default is no noise.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Noise {
    label: Probability,
    attribute: Probability,
}

impl Noise {
    /// Noise that flips a label with the chance `label`, and a feature with the chance `attribute`.
    pub fn new(label: Probability, attribute: Probability) -> Self {
        Self { label, attribute }
    }

    /// η, the chance that a label is flipped.
    pub fn label(&self) -> &Probability {
        &self.label
    }

    /// ν, the chance that a feature is flipped.
    pub fn attribute(&self) -> &Probability {
        &self.attribute
    }

    /// Whether nothing is ever flipped.
    pub fn is_zero(&self) -> bool {
        self.label.is_zero() && self.attribute.is_zero()
    }

    /// `examples`, with labels flipped by the stream `labels` and features by `attributes`.
    ///
    /// On the same streams, more noise flips all that less noise does, and the flips of an example
    /// do not depend on how many come after it.
    pub fn corrupt(
        &self,
        examples: &Examples,
        labels: &mut Stream,
        attributes: &mut Stream,
    ) -> Examples {
        let coin = |chance: &Probability| (!chance.is_zero()).then(|| Coin::new(chance.to_f64()));
        let (label, attribute) = (coin(&self.label), coin(&self.attribute));
        Examples::by_words(examples.features(), examples.len(), |word, values| {
            for (feature, value) in values.iter_mut().enumerate() {
                let flips = attribute.map_or(0, |coin| coin.toss_nested(attributes));
                *value = examples.values(feature)[word] ^ flips;
            }
            examples.labels()[word] ^ label.map_or(0, |coin| coin.toss_nested(labels))
        })
    }
}

impl Default for Noise {
    fn default() -> Self {
        Self::new(Probability::zero(), Probability::zero())
    }
}
