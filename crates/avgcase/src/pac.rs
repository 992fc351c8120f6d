//! The PAC bound of Blumer, Ehrenfeucht, Haussler and Warmuth, as in Hirschberg and Pazzani's §1.

use std::f64::consts::LN_2;

use boolearn_core::boolean::ClauseSpace;

use crate::count::clauses;

/// ln(1/δ) + ln|H|. The paper gives no |H|; a hypothesis is a subset of D₀, so it is 2^|D₀|.
fn complexity(space: &ClauseSpace, delta: f64) -> f64 {
    clauses(space) * LN_2 - libm::log(delta)
}

/// The error that a consistent hypothesis exceeds with a chance of at most `delta` after `n`
/// examples. It may be far above 1, and is `None` where it is not finite, as at n = 0.
pub fn pac_error(space: &ClauseSpace, delta: f64, n: u64) -> Option<f64> {
    Some(complexity(space, delta) / n as f64).filter(|bound| bound.is_finite())
}

/// The least n at which [`pac_error`] is at most `error`, if a `u64` holds it.
pub fn pac_examples(space: &ClauseSpace, delta: f64, error: f64) -> Option<u64> {
    let examples = (complexity(space, delta) / error).ceil();
    (0.0..u64::MAX as f64).contains(&examples).then_some((examples as u64).max(1))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn figure_1_has_31_clauses() {
        let space = ClauseSpace { features: 5, k: 5, negations: false };
        let bound = pac_error(&space, 0.05, 100).unwrap();
        assert!((bound - (20.0 * 2f64.powi(31)).ln() / 100.0).abs() < 1e-15);
        assert_eq!(pac_error(&space, 0.05, 0), None);
        assert_eq!(pac_examples(&space, 0.05, 0.1), Some(245));
        assert_eq!(pac_examples(&space, 0.05, 0.0), None);
    }
}
