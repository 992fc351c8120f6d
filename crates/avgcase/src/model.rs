//! What can be asked of a [`Problem`](crate::Problem), and what it answers.

use std::fmt;

use boolearn_core::Probability;

/// How to predict.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub enum Model {
    /// The exact method when its operation count allows, and the estimate otherwise.
    #[default]
    Auto,
    /// The paper's inclusion–exclusion sums.
    HirschbergPazzani {
        /// Stop after the first sum below this.
        threshold: Option<Probability>,
    },
    /// The closed form, found for one kind of test example at a time.
    Exact,
    /// Karp–Luby or plain sampling.
    Estimate,
}

/// The method behind a prediction.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Method {
    /// See [`Model::HirschbergPazzani`].
    HirschbergPazzani,
    /// See [`Model::Exact`].
    Exact,
    /// See [`Model::Estimate`].
    Estimate,
}

impl fmt::Display for Method {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::HirschbergPazzani => "hirschberg-pazzani",
            Self::Exact => "exact",
            Self::Estimate => "estimate",
        })
    }
}

/// The expected error after each number of training examples that was asked for.
#[derive(Clone, Debug, PartialEq)]
pub struct Curve {
    /// The method that was used.
    pub method: Method,
    /// One prediction for each n.
    pub points: Vec<Prediction>,
}

/// The expected error after some number of training examples.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Prediction {
    /// The best value.
    pub value: f64,
    /// The threshold's bracket, or the estimate's 95% interval. An exact value has none.
    pub interval: Option<(f64, f64)>,
    /// A range that misses the true value with a chance under 10⁻¹⁰.
    pub sure: (f64, f64),
}

impl Prediction {
    pub(crate) fn exact(value: f64) -> Self {
        Self { value, interval: None, sure: (value, value) }
    }
}

/// Something that exists once for each class of test example.
///
/// The error on positives falls with n, and the error on negatives rises.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct ByClass<T> {
    pub positive: T,
    pub negative: T,
}

impl<T> ByClass<T> {
    /// Calls `make` with each label.
    pub fn new(mut make: impl FnMut(bool) -> T) -> Self {
        Self { positive: make(true), negative: make(false) }
    }

    pub fn of(&self, label: bool) -> &T {
        if label { &self.positive } else { &self.negative }
    }

    pub fn map<U>(&self, mut change: impl FnMut(&T) -> U) -> ByClass<U> {
        ByClass::new(|label| change(self.of(label)))
    }
}
