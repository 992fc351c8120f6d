//! Sums of samples, and the intervals that they give.

use std::ops::Range;

use crate::model::{Prediction, SURE_EXPONENT, Spread};

/// The samples at one n, each in [0, 1].
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct SampleMoments {
    count: f64,
    sum: f64,
    squares: f64,
}

impl SampleMoments {
    fn add(&mut self, other: Self, sign: f64) {
        self.count += sign * other.count;
        self.sum += sign * other.sum;
        self.squares += sign * other.squares;
    }

    pub fn count(&self) -> f64 {
        self.count.max(1.0)
    }

    pub fn mean(&self) -> f64 {
        (self.sum / self.count.max(1.0)).clamp(0.0, 1.0)
    }

    /// The variance of one sample.
    pub fn variance(&self) -> f64 {
        (self.squares - self.sum * self.mean()).max(0.0) / (self.count - 1.0).max(1.0)
    }

    /// The estimate of `scale` times the mean.
    pub fn estimate(&self, scale: f64) -> Prediction {
        let (mean, count) = (self.mean(), self.count.max(1e-9));
        // Bernstein's inequality, with a variance of at most μ(1 − μ), solved for the true mean μ.
        let c = 2.0 * SURE_EXPONENT / count;
        let end = |side: f64| {
            let x = (mean + side * c / 3.0).clamp(0.0, 1.0);
            let root = (c * x * (1.0 - x) + c * c / 4.0).sqrt();
            scale * ((x + c / 2.0 + side * root) / (1.0 + c)).clamp(0.0, 1.0)
        };
        let spread =
            Spread { deviation: scale * (self.variance() / count).sqrt(), step: scale / count };
        Prediction::sampled(scale * mean, spread, (end(-1.0), end(1.0)))
    }
}

/// The moments at each n, kept as differences so that a run of equal values costs one step.
pub(super) struct MomentsByN(Vec<SampleMoments>);

impl MomentsByN {
    pub fn new(points: usize) -> Self {
        Self(vec![SampleMoments::default(); points + 1])
    }

    pub fn add(&mut self, places: Range<usize>, value: f64) {
        if !places.is_empty() {
            let sample = SampleMoments { count: 1.0, sum: value, squares: value * value };
            self.0[places.start].add(sample, 1.0);
            self.0[places.end].add(sample, -1.0);
        }
    }

    pub fn merge(&mut self, other: &Self) {
        self.0.iter_mut().zip(&other.0).for_each(|(mine, &theirs)| mine.add(theirs, 1.0));
    }

    pub fn finish(mut self) -> Vec<SampleMoments> {
        self.0.pop();
        let mut so_far = SampleMoments::default();
        for moments in &mut self.0 {
            so_far.add(*moments, 1.0);
            *moments = so_far;
        }
        self.0
    }
}
