//! Sets of trials.

use std::ops::Range;

use serde::{Deserialize, Serialize};

/// A set of trial numbers, as ascending ranges `(start, end)` that do not touch.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Trials(Vec<(u64, u64)>);

impl Trials {
    pub fn count(&self) -> u64 {
        self.ranges().map(|range| range.end - range.start).sum()
    }

    /// One more than the last trial.
    pub fn end(&self) -> u64 {
        self.0.last().map_or(0, |&(_, end)| end)
    }

    pub fn ranges(&self) -> impl Iterator<Item = Range<u64>> {
        self.0.iter().map(|&(start, end)| start..end).filter(|range| !range.is_empty())
    }

    pub fn overlaps(&self, other: &Self) -> bool {
        other.ranges().any(|range| {
            let next = self.0.partition_point(|&(_, end)| end <= range.start);
            self.0.get(next).is_some_and(|&(start, _)| start < range.end)
        })
    }

    pub fn insert(&mut self, range: Range<u64>) {
        let first = self.0.partition_point(|&(_, end)| end < range.start);
        let last = self.0.partition_point(|&(start, _)| start <= range.end);
        let joined = self.0[first..last]
            .iter()
            .fold((range.start, range.end), |all, one| (all.0.min(one.0), all.1.max(one.1)));
        self.0.splice(first..last, [joined]);
    }

    /// The parts of `range` that are not in the set.
    pub fn gaps(&self, range: Range<u64>) -> impl Iterator<Item = Range<u64>> {
        let starts = [0].into_iter().chain(self.0.iter().map(|&(_, end)| end));
        let ends = self.0.iter().map(|&(start, _)| start).chain([u64::MAX]);
        let gaps =
            starts.zip(ends).map(move |(start, end)| start.max(range.start)..end.min(range.end));
        gaps.filter(|gap| !gap.is_empty())
    }
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};

    use super::*;

    #[test]
    fn it_agrees_with_a_list_of_flags() {
        let mut stream = boolearn_core::Stream::seed_from_u64(1);
        for _ in 0..200 {
            let (mut set, mut flags) = (Trials::default(), [false; 40]);
            for _ in 0..10 {
                let start = stream.random_range(0..35);
                let range = start..start + stream.random_range(1..5);
                let flagged = &mut flags[range.start as usize..range.end as usize];
                assert_eq!(
                    set.overlaps(&Trials(vec![(range.start, range.end)])),
                    flagged.contains(&true)
                );
                flagged.fill(true);
                set.insert(range);
                let absent: Vec<u64> = (3..38).filter(|&trial| !flags[trial as usize]).collect();
                assert_eq!(set.gaps(3..38).flatten().collect::<Vec<_>>(), absent);
                assert_eq!(set.count(), flags.iter().filter(|&&flag| flag).count() as u64);
            }
        }
    }
}
