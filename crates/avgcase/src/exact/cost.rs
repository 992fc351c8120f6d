//! What the exact method costs, counted before any work.

use crate::error::Refusal;

/// A search for the examples needed evaluates the error about this often.
pub(super) const SEARCH_POINTS: f64 = 25.0;

/// What it takes to list a closed form. A step is about one machine instruction or a few.
#[derive(Clone, Copy)]
pub(super) struct Cost {
    pub steps: f64,
    pub terms: f64,
    /// The length of a rate's denominator.
    pub bits: f64,
}

impl Cost {
    /// The steps of listing the form and evaluating it at `ns`, or in a search if there are none.
    pub fn with_values(self, ns: &[u64]) -> f64 {
        let (passes, points) =
            if ns.is_empty() { (SEARCH_POINTS, 8.0) } else { (1.0, ns.len() as f64) };
        self.steps + self.terms * passes * (300.0 + self.bits + 10.0 * points)
    }
}

/// The steps of adding numbers of so many `bits`, beside short ones.
pub(super) fn word_steps(bits: f64) -> f64 {
    1.0 + bits / 256.0
}

/// The steps of making one term from such numbers.
pub(super) fn term_steps(bits: f64) -> f64 {
    300.0 * word_steps(bits) * word_steps(bits)
}

pub(super) fn too_long(limit: f64) -> Refusal {
    Refusal(format!("its sums would take more than {limit:.0e} steps"))
}
