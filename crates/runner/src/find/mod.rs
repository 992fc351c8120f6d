//! Finds every minimal set of items that makes a command fail.
//!
//! That is learning a monotone DNF from a teacher who may say "I don't know" (Angluin and
//! Slonim), but with no equivalence oracle. In its place, the [`search`] tests each [`largest`]
//! subset that contains no known set: if all of those pass, no set is missing.
//!
//! The search meets the command only as a [`Lab`], so it knows nothing of processes or files.

mod explore;
mod findings;
pub(crate) mod items;
mod largest;
pub(crate) mod process;
pub(crate) mod report;
mod runs;
mod sample;
mod search;
mod shrink;
pub(crate) mod state;
#[cfg(test)]
mod tests;

use std::fmt;

use serde::{Deserialize, Serialize};

pub(crate) use runs::Runs;
pub(crate) use search::search;

use crate::Result;

/// Some of the items, by their positions in the list.
pub(crate) type Subset = fixedbitset::FixedBitSet;

/// What a run of the command showed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Outcome {
    Pass,
    Fail,
    /// The command said that it cannot test the subset.
    Untestable,
    /// It took too long, which tells as little.
    Timeout,
}

impl Outcome {
    /// Whether the subset fails, if that is known.
    fn fails(self) -> Option<bool> {
        match self {
            Self::Pass => Some(false),
            Self::Fail => Some(true),
            Self::Untestable | Self::Timeout => None,
        }
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Pass => "pass",
            Self::Fail => "fail",
            Self::Untestable => "untestable",
            Self::Timeout => "timeout",
        })
    }
}

/// A change in the sets that the search believes in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum News {
    Found,
    Withdrawn,
}

/// Where subsets are tested.
pub(crate) trait Lab {
    /// Tests all of `batch` at once. A run that the user interrupts has no outcome.
    fn run(&mut self, batch: &[Subset]) -> Result<Vec<Option<Outcome>>>;

    /// Hears of a set as soon as the search does.
    fn announce(&mut self, news: News, set: &Subset) -> Result<()>;
}

/// Why a search ended before it had tried everything that it knows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Stop {
    MaxRuns,
    Interrupted,
    Contradictions,
}

fn everything(items: usize) -> Subset {
    let mut all = Subset::with_capacity(items);
    all.insert_range(..);
    all
}

fn with(subset: &Subset, items: &[usize]) -> Subset {
    let mut more = subset.clone();
    more.extend(items.iter().copied());
    more
}

fn without(subset: &Subset, items: &[usize]) -> Subset {
    let mut rest = subset.clone();
    items.iter().for_each(|&item| rest.remove(item));
    rest
}

fn size(subset: &Subset) -> usize {
    subset.count_ones(..)
}
