//! What every step of the search shares.

use std::collections::HashSet;

use rand::SeedableRng;
use rand::seq::SliceRandom;

use super::runs::Runs;
use super::subset::Subset;
use crate::Stream;

pub(super) struct Knowledge<'a> {
    pub items: usize,
    pub runs: Runs<'a>,
    pub stream: Stream,
    /// The failing sets so far. None contains another.
    pub sets: Vec<Subset>,
    /// The sets that were given up. They are not taken again, so that the search cannot circle.
    pub withdrawn: HashSet<Subset>,
    /// The items, in the order in which they are added to a subset that cannot be tested.
    pub padding: Vec<usize>,
}

impl<'a> Knowledge<'a> {
    pub fn new(items: usize, runs: Runs<'a>) -> Self {
        // Any fixed seed serves. Being fixed is what lets earlier runs replay the search.
        let mut stream = Stream::seed_from_u64(0);
        let mut padding = Vec::from_iter(0..items);
        padding.shuffle(&mut stream);
        Self { items, runs, stream, sets: Vec::new(), withdrawn: HashSet::new(), padding }
    }

    pub fn shuffled(&mut self, subset: &Subset) -> Vec<usize> {
        let mut items = Vec::from_iter(subset.ones());
        items.shuffle(&mut self.stream);
        items
    }
}
