//! From a failing subset down to a minimal one, past subsets that cannot be tested.

use std::collections::VecDeque;

use rand::seq::SliceRandom;

use super::runs::Halt;
use super::search::Search;
use super::{Outcome, Subset, size, with, without};

/// The fewest failing supersets on which a subset that cannot be tested is taken to fail.
pub(super) const SEVERAL: usize = 2;
/// How many are sought before the search goes on.
const ENOUGH: usize = 4;
/// How many items are tried, one at a time, to make a subset testable.
const MAX_PADS: usize = 14;
/// After this many groups in a row without an answer, groups are halved: a subset close to one
/// that could be tested is the likelier to be testable too.
const PATIENCE: u32 = 3;

/// A subset whose fate [`Search::narrow`] wants to know.
pub(super) struct Question<'a> {
    pub subset: &'a Subset,
    /// Whether one item hangs on the answer, so that no other question could replace this one.
    pub is_decisive: bool,
    /// The likely next questions.
    pub next: &'a mut dyn Iterator<Item = Subset>,
}

impl Search<'_> {
    /// A part of `failure` that fails, or is taken to, and that no item could be taken from.
    pub(super) fn shrink(&mut self, failure: Subset) -> Result<Subset, Halt> {
        self.narrow(failure, usize::MAX, |search, Question { subset, is_decisive, next }| {
            let fails = search.runs.infer(subset, next)?;
            if fails.is_some() || !is_decisive {
                return Ok(fails);
            }
            let witnesses = search.seek_witnesses(subset, ENOUGH)?;
            let is_likely = witnesses >= SEVERAL && !search.withdrawn.contains(subset);
            Ok(if search.runs.is_cleared(subset) { Some(false) } else { is_likely.then_some(true) })
        })
    }

    /// Drops items from `whole` for as long as `holds` says that some property still holds. Gives
    /// up, with a larger result, once more than `most` items have to stay.
    ///
    /// Each item that has to stay is found by halving, so s of n items take about s log n answers.
    pub(super) fn narrow<E>(
        &mut self,
        mut whole: Subset,
        most: usize,
        holds: impl Fn(&mut Self, Question) -> Result<Option<bool>, E>,
    ) -> Result<Subset, E> {
        let mut kept = Subset::with_capacity(self.items);
        let mut misses = 0;
        while kept != whole {
            if size(&kept) > most {
                return Ok(whole);
            }
            let mut suspects: Vec<usize> = whole.difference(&kept).collect();
            suspects.shuffle(&mut self.stream);
            let mut group = suspects.len();
            while !suspects.is_empty() {
                let subset = without(&whole, &suspects[..group]);
                let answer = {
                    let next = &mut cuts(suspects.len()).map(|n| without(&whole, &suspects[..n]));
                    holds(self, Question { subset: &subset, is_decisive: group == 1, next })?
                };
                match answer {
                    Some(true) => {
                        whole = subset;
                        suspects.drain(..group);
                    }
                    _ if group == 1 => {
                        kept.insert(suspects[0]);
                        suspects.clear();
                    }
                    Some(false) => suspects.truncate(group),
                    None => suspects.shuffle(&mut self.stream),
                }
                misses = if answer.is_none() { misses + 1 } else { misses - misses.min(PATIENCE) };
                group = (suspects.len() / 2).unbounded_shr(misses / PATIENCE).max(1);
            }
        }
        // An item that stayed for want of an answer gets another chance beside fewer others.
        loop {
            let before = size(&whole);
            for item in Vec::from_iter(whole.ones()) {
                let (subset, next) = (without(&whole, &[item]), &mut std::iter::empty());
                if holds(self, Question { subset: &subset, is_decisive: true, next })? == Some(true)
                {
                    whole = subset;
                }
            }
            if size(&whole) == before {
                return Ok(whole);
            }
        }
    }

    /// Runs supersets of `subset` that are one larger, until `wanted` have failed or one passes.
    /// Returns the number of [`witnesses`](Self::witnesses).
    pub(super) fn seek_witnesses(&mut self, subset: &Subset, wanted: usize) -> Result<usize, Halt> {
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

/// The places at which halving may cut `length` suspects, from the first cut to the last.
fn cuts(length: usize) -> impl Iterator<Item = usize> {
    let mut stretches = VecDeque::from([(0, length)]);
    std::iter::from_fn(move || {
        let (start, end) = stretches.pop_front()?;
        let cut = start + (end - start) / 2;
        stretches.extend([(start, cut), (cut, end)].into_iter().filter(|(a, b)| b - a > 1));
        Some(cut)
    })
}
