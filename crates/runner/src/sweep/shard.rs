//! How the work is dealt among shards.

use std::fmt;
use std::ops::Range;
use std::str::FromStr;

use crate::experiment::Experiment;

/// One of `count` parts of a sweep, numbered from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub(crate) struct Shard {
    pub index: u64,
    pub count: u64,
}

impl Shard {
    pub const MAX_COUNT: u64 = 100_000;

    /// The stem of the shard's files.
    pub fn name(&self) -> String {
        format!("shard-{}-of-{}", self.index, self.count)
    }
}

impl FromStr for Shard {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        match text.split_once('/').map(|(index, count)| (index.parse(), count.parse())) {
            Some((Ok(index), Ok(count))) if index < count && count <= Self::MAX_COUNT => {
                Ok(Self { index, count })
            }
            _ => Err(format!(
                "expected I/N, with I from 0 to N - 1 and N at most {}",
                Self::MAX_COUNT
            )),
        }
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.index, self.count)
    }
}

/// One shard's part of one cell.
pub(super) struct Share {
    pub cell: usize,
    pub trials: Range<u64>,
    pub predicts: bool,
}

impl Share {
    /// How many trials and predictions it has.
    pub fn size(&self) -> u64 {
        self.trials.end - self.trials.start + u64::from(self.predicts)
    }
}

/// The part of every cell that falls to `shard`, costly cells first.
///
/// Each shard takes an equal slice of each cell's trials, so a wrong guess at costs does little
/// harm. Odd trials and predictions go round in turn.
pub(super) fn deal<E: Experiment>(cells: &[E::Cell], shard: Option<Shard>) -> Vec<Share> {
    let Shard { index, count } = shard.unwrap_or(Shard { index: 0, count: 1 });
    let mut order: Vec<_> = cells.iter().map(E::cost).enumerate().collect();
    order.sort_by(|a, b| b.1.total_cmp(&a.1));
    let mut next_in_turn = 0;
    let share = |(rank, (cell, _)): (usize, (usize, f64))| {
        let (even, odd) = (E::trials(&cells[cell]) / count, E::trials(&cells[cell]) % count);
        let place = (index + count - next_in_turn) % count;
        next_in_turn = (next_in_turn + odd) % count;
        let start = |place: u64| place * even + place.min(odd);
        let predicts = rank as u64 % count == count - 1 - index;
        Share { cell, trials: start(place)..start(place + 1), predicts }
    };
    order.into_iter().enumerate().map(share).collect()
}
