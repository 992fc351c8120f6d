//! From a failing subset down to a minimal one, past subsets that cannot be tested.

use super::knowledge::Knowledge;
use super::narrow::{Question, narrow};
use super::subset::{Subset, with};
use super::tester::{Outcome, Stop};

/// The fewest failing supersets on which a subset that cannot be tested is taken to fail.
pub(super) const SEVERAL: usize = 2;
/// How many are sought before the search goes on.
const ENOUGH: usize = 4;
/// How many items are tried, one at a time, to make a subset testable.
const MAX_PADS: usize = 14;

impl Knowledge<'_> {
    /// A part of `failure` that fails, or is taken to, and that no item could be taken from.
    pub(super) fn shrink(&mut self, failure: Subset) -> Result<Subset, Stop> {
        narrow(self, failure, usize::MAX, |known, Question { subset, is_decisive, next }| {
            let fails = known.runs.infer(subset, next)?;
            if fails.is_some() || !is_decisive {
                return Ok(fails);
            }
            // One item hangs on a subset that cannot be tested. Add an outside item: a pass clears the
            // subset, and several failures are unlikely to be each the added item's fault.
            let witnesses = known.seek_witnesses(subset, ENOUGH)?;
            let is_likely = witnesses >= SEVERAL && !known.withdrawn.contains(subset);
            Ok(if known.runs.is_cleared(subset) { Some(false) } else { is_likely.then_some(true) })
        })
    }

    /// Runs supersets of `subset` that are one larger, until `wanted` have failed or one passes.
    /// Returns the number of [`witnesses`](Self::witnesses).
    pub(super) fn seek_witnesses(&mut self, subset: &Subset, wanted: usize) -> Result<usize, Stop> {
        let padded: Vec<Subset> = self.padded(subset).take(MAX_PADS).collect();
        let mut witnesses = self.witnesses(subset);
        for (index, superset) in padded.iter().enumerate() {
            if witnesses >= wanted || self.runs.is_cleared(subset) {
                break;
            }
            if self.runs.outcome(superset).is_none() {
                let fails = self.runs.ask(superset, padded[index..].iter().cloned())?;
                witnesses += usize::from(fails == Some(true));
            }
        }
        Ok(witnesses)
    }

    /// How many supersets that are one larger have failed, with no other set to blame.
    pub(super) fn witnesses(&self, subset: &Subset) -> usize {
        self.padded(subset).filter(|s| self.runs.outcome(s) == Some(Outcome::Fail)).count()
    }

    /// `subset` with each further item in turn that completes no unrelated set.
    fn padded(&self, subset: &Subset) -> impl Iterator<Item = Subset> {
        let mut barred = subset.clone();
        for set in self.sets.iter().filter(|set| !subset.is_subset(set)) {
            if set.difference_count(subset) == 1 {
                barred.union_with(set);
            }
        }
        self.padding.iter().filter(move |&&item| !barred[item]).map(|&item| with(subset, &[item]))
    }
}
