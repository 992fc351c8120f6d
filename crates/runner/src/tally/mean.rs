//! Means and fractions, with 95% intervals.

use std::cell::Cell;

use serde::{Deserialize, Serialize};
use statrs::distribution::{ContinuousCDF, StudentsT};

use super::{Sum, Tally};

/// The normal distribution's 97.5% quantile.
const Z: f64 = 1.959_963_984_540_054;

/// A measured value. Without enough trials, its parts do not exist.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Estimate {
    pub value: Option<f64>,
    /// The 95% interval.
    pub interval: Option<(f64, f64)>,
}

/// The mean of numbers that are not negative.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Mean {
    count: u64,
    sum: Sum,
    squares: Sum,
}

impl Mean {
    pub fn add(&mut self, value: f64) {
        self.count += 1;
        self.sum.add(value);
        self.squares.add(value * value);
    }

    /// The mean, with Student's interval.
    pub fn estimate(&self) -> Estimate {
        self.in_units(1.0, f64::INFINITY)
    }

    /// The mean as a fraction of `whole`, which no number exceeds.
    pub fn fraction_of(&self, whole: f64) -> Estimate {
        self.in_units(whole, 1.0)
    }

    fn in_units(&self, unit: f64, ceiling: f64) -> Estimate {
        let (count, sum, squares) = (self.count as f64, self.sum.value(), self.squares.value());
        let mean = (sum / (count * unit)).min(ceiling);
        let interval = (self.count > 1).then(|| {
            // Equal values leave nothing but rounding here.
            let spread = Some(squares - sum * sum / count).filter(|s| *s > 1e-15 * squares);
            let error = (spread.unwrap_or(0.0) / (count - 1.0) / count).sqrt() / unit;
            let margin = student(self.count - 1) * error;
            ((mean - margin).max(0.0), (mean + margin).min(ceiling))
        });
        Estimate { value: (self.count > 0).then_some(mean), interval }
    }
}

/// The 97.5% quantile of Student's t.
fn student(freedom: u64) -> f64 {
    thread_local! {
        // The search is slow, and row after row asks for the same quantile.
        static LAST: Cell<(u64, f64)> = const { Cell::new((0, Z)) };
    }
    // statrs loses its way with very many degrees of freedom, where t is normal anyway.
    if freedom > 10_000 {
        return Z;
    }
    if LAST.get().0 != freedom {
        let t = StudentsT::new(0.0, 1.0, freedom as f64).map_or(Z, |t| t.inverse_cdf(0.975));
        LAST.set((freedom, t));
    }
    LAST.get().1
}

impl Tally for Mean {
    fn merge(&mut self, other: &Self) {
        self.count += other.count;
        self.sum.merge(&other.sum);
        self.squares.merge(&other.squares);
    }
}

/// The fraction of trials in which something happened.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Share {
    count: u64,
    hits: u64,
}

impl Share {
    pub fn add(&mut self, happened: bool) {
        self.count += 1;
        self.hits += u64::from(happened);
    }

    /// The fraction, with Wilson's interval, which does not collapse at 0 or 1.
    pub fn estimate(&self) -> Estimate {
        if self.count == 0 {
            return Estimate::default();
        }
        let (count, hits) = (self.count as f64, self.hits as f64);
        let centre = (hits + Z * Z / 2.0) / (count + Z * Z);
        let margin = Z * (hits * (count - hits) / count + Z * Z / 4.0).sqrt() / (count + Z * Z);
        let low = if self.hits == 0 { 0.0 } else { centre - margin };
        let high = if self.hits == self.count { 1.0 } else { centre + margin };
        Estimate { value: Some(hits / count), interval: Some((low, high)) }
    }
}

impl Tally for Share {
    fn merge(&mut self, other: &Self) {
        self.count += other.count;
        self.hits += other.hits;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn mean(values: &[f64]) -> Estimate {
        let mut mean = Mean::default();
        values.iter().for_each(|&value| mean.add(value));
        mean.estimate()
    }

    #[test]
    fn students_interval_matches_the_tables() {
        // The standard error is √½, and t is 2.776445 at 4 degrees of freedom.
        let (low, high) = mean(&[1.0, 2.0, 3.0, 4.0, 5.0]).interval.unwrap();
        assert!(
            (high - 3.0 - 2.776445 * 0.5f64.sqrt()).abs() < 1e-6
                && (low + high - 6.0).abs() < 1e-12
        );
        assert_eq!(mean(&[0.3]), Estimate { value: Some(0.3), interval: None });
        assert_eq!(mean(&[]), Estimate::default());
        let (low, high) = mean(&[0.3; 7]).interval.unwrap();
        assert_eq!(low, high);
    }

    #[test]
    fn wilsons_interval_matches_the_tables() {
        let (low, high) = Share { count: 10, hits: 0 }.estimate().interval.unwrap();
        assert!(low == 0.0 && (high - 0.2775).abs() < 1e-4);
        let (low, high) = Share { count: 100, hits: 50 }.estimate().interval.unwrap();
        assert!((low - 0.4038).abs() < 1e-4 && (high - 0.5962).abs() < 1e-4);
    }
}
