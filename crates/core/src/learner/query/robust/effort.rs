//! An account of the work done without help from the teacher, which keeps it in bounds.
//!
//! It is counted in steps and not by a clock, so a seed still gives one run. A step is about the
//! time to weigh one place of a search, or to look through 64 terms.

use crate::monotone::MonotoneDnf;

/// The steps that are free: a few seconds.
pub(super) const FREE_STEPS: u64 = 1 << 26;
/// From then on, these many steps call for one pair of vectors in the survey.
const STEPS_PER_PAIR: u64 = 16;
/// The steps of any query of a search, apart from its places and the hypothesis.
const OVERHEAD: usize = 32;
/// No more places are counted, so that a search among many variables has its time to get going.
const MOST_PLACES: usize = 256;

pub(super) struct Effort {
    steps: u64,
    covered: u64,
}

impl Effort {
    pub fn new(free_steps: u64) -> Self {
        Self { steps: 0, covered: free_steps }
    }

    pub fn note_search(&mut self, queries: u64, h: &MonotoneDnf) {
        self.steps += queries * (OVERHEAD + h.variables().min(MOST_PLACES) + h.len() / 64) as u64;
    }

    /// The oracle and the learner together go through the terms about four times.
    pub fn note_proposal(&mut self, h: &MonotoneDnf) {
        self.steps += (4 * h.len() / 64) as u64;
    }

    /// The pairs that the steps since the last call have made due.
    pub fn take_pairs_due(&mut self) -> u64 {
        let pairs = self.steps.saturating_sub(self.covered) / STEPS_PER_PAIR;
        self.covered += pairs * STEPS_PER_PAIR;
        pairs
    }
}
