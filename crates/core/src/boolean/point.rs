//! A vector of truth values.

use std::fmt;

use fixedbitset::FixedBitSet;

/// An assignment of a truth value to each feature: an example, or a vector of the lattice.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Point(FixedBitSet);

impl Point {
    /// The point at which all of `features` features are false.
    pub fn zeros(features: usize) -> Self {
        Self(FixedBitSet::with_capacity(features))
    }

    /// The point at which exactly the features in `ones` are true.
    ///
    /// # Panics
    /// If one of `ones` is not below `features`.
    pub fn with_ones(features: usize, ones: impl IntoIterator<Item = usize>) -> Self {
        let mut point = Self::zeros(features);
        ones.into_iter().for_each(|feature| point.set(feature, true));
        point
    }

    /// All 2^`features` points, counting in binary with feature 0 as the lowest bit.
    ///
    /// # Panics
    /// If there are 64 features or more.
    pub fn cube(features: usize) -> impl Iterator<Item = Self> {
        assert!(features < 64, "a cube of {features} features cannot be listed");
        (0..1u64 << features).map(move |bits| (0..features).map(|i| bits >> i & 1 == 1).collect())
    }

    /// The number of features.
    pub fn features(&self) -> usize {
        self.0.len()
    }

    /// The value of `feature`. Features past the end are false.
    pub fn get(&self, feature: usize) -> bool {
        self.0.contains(feature)
    }

    /// Gives `feature` the value `value`.
    ///
    /// # Panics
    /// If the point has no such feature.
    pub fn set(&mut self, feature: usize, value: bool) {
        self.0.set(feature, value);
    }

    /// The true features, in increasing order.
    pub fn ones(&self) -> impl Iterator<Item = usize> + '_ {
        self.0.ones()
    }

    /// The point with every feature flipped.
    pub fn complement(&self) -> Self {
        let mut bits = self.0.clone();
        bits.toggle_range(..);
        Self(bits)
    }
}

impl FromIterator<bool> for Point {
    fn from_iter<I: IntoIterator<Item = bool>>(values: I) -> Self {
        let values: Vec<bool> = values.into_iter().collect();
        Self::with_ones(values.len(), (0..values.len()).filter(|&i| values[i]))
    }
}

/// Prints the bits with `x1` first, as Angluin and Slonim do (§2).
impl fmt::Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (0..self.features()).try_for_each(|i| f.write_str(if self.get(i) { "1" } else { "0" }))
    }
}

impl fmt::Debug for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
