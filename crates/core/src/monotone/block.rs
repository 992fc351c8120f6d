//! Up to 64 terms stored by variable, so that one word operation serves them all.

use crate::boolean::Point;

/// The terms in a block.
pub(super) const BLOCK: usize = u64::BITS as usize;

/// A set of a block's terms is a word with one bit for each.
#[derive(Clone, Debug)]
pub(super) struct Block {
    /// The terms that are in the formula now.
    pub live: u64,
    /// For each variable, the terms that have it. Bits past the last term are arbitrary.
    pub columns: Box<[u64]>,
    /// The variables that some term has.
    support: Point,
}

impl Block {
    /// A block with `term` in its first place.
    pub fn starting_with(term: &Point) -> Self {
        let mut columns = vec![0; term.features()].into_boxed_slice();
        term.ones().for_each(|variable| columns[variable] = u64::MAX);
        Self { live: 0, columns, support: term.clone() }
    }

    /// Stores `term` in `place`, just after `previous`. Each column repeats its last bit up to
    /// the top, so only the variables in which the two differ are touched, and a learner's
    /// successive terms differ in few.
    pub fn append(&mut self, place: usize, term: &Point, previous: &Point) {
        let rest = u64::MAX << place;
        term.ones_outside(previous).for_each(|variable| self.columns[variable] |= rest);
        previous.ones_outside(term).for_each(|variable| self.columns[variable] &= !rest);
        self.support.include(term);
    }

    /// The live terms w with w ≤ `vector`.
    pub fn below(&self, vector: &Point) -> u64 {
        let missing = self.support.ones_outside(vector);
        self.narrow(missing.map(|variable| !self.columns[variable]))
    }

    /// The live terms w with w ≥ `vector`.
    pub fn above(&self, vector: &Point) -> u64 {
        self.narrow(vector.ones().map(|variable| self.columns[variable]))
    }

    /// The live terms that are in every one of `sets`.
    fn narrow(&self, mut sets: impl Iterator<Item = u64>) -> u64 {
        let unless_empty = |terms: u64| Some(terms).filter(|&terms| terms != 0);
        unless_empty(self.live)
            .and_then(|live| sets.try_fold(live, |terms, set| unless_empty(terms & set)))
            .unwrap_or(0)
    }

    /// Sets in `pivots` each variable that is the only one of some live term outside `vector`.
    pub fn mark_pivots(&self, vector: &Point, pivots: &mut Point) {
        let (mut lack_one, mut lack_two) = (0, !self.live);
        for variable in self.support.ones_outside(vector) {
            lack_two |= lack_one & self.columns[variable];
            lack_one |= self.columns[variable];
            if lack_two == u64::MAX {
                return;
            }
        }
        (self.support.ones_outside(vector))
            .filter(|&variable| self.columns[variable] & !lack_two != 0)
            .for_each(|variable| pivots.set(variable, true));
    }
}

/// The numbers of the terms in `set`, which belongs to the block numbered `block`.
pub(super) fn slots(block: usize, mut set: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let place = (set != 0).then(|| set.trailing_zeros() as usize)?;
        set &= set - 1;
        Some(block * BLOCK + place)
    })
}
