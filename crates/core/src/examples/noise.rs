//! Noise in training examples.

use crate::Probability;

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
}

impl Default for Noise {
    fn default() -> Self {
        Self::new(Probability::zero(), Probability::zero())
    }
}
