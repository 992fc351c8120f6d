//! The vectors just below a vector (Angluin and Slonim, §2).

use rand::seq::IndexedRandom;
use rustc_hash::FxHashSet;

use super::random::saturating_binomial;
use crate::Stream;
use crate::boolean::Point;

/// The proper d-descendants of `vector`: those that lack from 1 to `depth` of its ones.
///
/// They come in breadth-first order. The paper leaves the order within a level open; here it is
/// the dictionary order of the dropped variables. They are made one at a time, since there can
/// be far more than any memory holds.
///
/// ```
/// use boolearn_core::boolean::Point;
/// use boolearn_core::monotone::proper_descendants;
/// let below = proper_descendants(&Point::with_ones(4, [1, 2, 3]), 2);
/// let below: Vec<String> = below.map(|vector| vector.to_string()).collect();
/// assert_eq!(below, ["0011", "0101", "0110", "0001", "0010", "0100"]);
/// ```
pub fn proper_descendants(vector: &Point, depth: usize) -> impl Iterator<Item = Point> + use<> {
    Descendants { current: vector.clone(), dropped: Vec::new(), level: 0, depth }
}

struct Descendants {
    current: Point,
    /// The variables that `current` lacks, in increasing order.
    dropped: Vec<usize>,
    level: usize,
    depth: usize,
}

impl Descendants {
    /// Drops the first ones at or after `from` until the level is reached, if there are enough.
    fn descend(&mut self, mut from: usize) -> bool {
        let before = self.dropped.len();
        while self.dropped.len() < self.level {
            let Some(variable) = self.current.next_one(from) else {
                self.dropped.drain(before..).for_each(|variable| self.current.set(variable, true));
                return false;
            };
            self.current.set(variable, false);
            self.dropped.push(variable);
            from = variable + 1;
        }
        true
    }
}

impl Iterator for Descendants {
    type Item = Point;

    fn next(&mut self) -> Option<Point> {
        while let Some(last) = self.dropped.pop() {
            self.current.set(last, true);
            if self.descend(last + 1) {
                return Some(self.current.clone());
            }
        }
        self.level += 1;
        (self.level <= self.depth && self.descend(0)).then(|| self.current.clone())
    }
}

/// [`proper_descendants`] with each level in uniformly random order.
pub fn shuffled_descendants<'a>(
    vector: &Point,
    depth: usize,
    stream: &'a mut Stream,
) -> impl Iterator<Item = Point> + use<'a> {
    let (vector, ones) = (vector.clone(), Vec::from_iter(vector.ones()));
    let (mut level, mut drawn) = (1, FxHashSet::default());
    // A level may be far too large to list, so it is drawn from until nothing new is left.
    std::iter::from_fn(move || {
        while level <= depth.min(ones.len()) {
            if drawn.len() == saturating_binomial(ones.len(), level) {
                level += 1;
                drawn.clear();
                continue;
            }
            let mut descendant = vector.clone();
            ones.sample(stream, level).for_each(|&variable| descendant.set(variable, false));
            if drawn.insert(descendant.clone()) {
                return Some(descendant);
            }
        }
        None
    })
}
