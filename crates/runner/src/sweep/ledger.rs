//! The work on cells that are not finished.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::trials::Trials;
use crate::experiment::Experiment;
use crate::tally::{Kept, Tally};

/// Work on one cell: some trials, its prediction, or both.
#[derive(Serialize, Deserialize)]
#[serde(bound = "")]
pub(super) struct Entry<E: Experiment> {
    pub cell: usize,
    pub trials: Trials,
    pub tally: E::Tally,
    /// A list of one, since JSON cannot tell a missing prediction from an empty one.
    pub prediction: Option<[E::Prediction; 1]>,
    #[serde(default, skip_serializing_if = "Kept::keeps_none")]
    pub kept: Kept,
}

impl<E: Experiment> Entry<E> {
    pub fn new(cell: usize) -> Self {
        let (trials, tally, kept) = Default::default();
        Self { cell, trials, tally, prediction: None, kept }
    }
}

/// All the work on each open cell. A cell that is closed takes no memory here.
pub(super) struct Ledger<E: Experiment> {
    open: BTreeMap<usize, Entry<E>>,
    is_closed: Vec<bool>,
}

impl<E: Experiment> Ledger<E> {
    pub fn new(cells: usize) -> Self {
        Self { open: BTreeMap::new(), is_closed: vec![false; cells] }
    }

    pub fn get(&self, cell: usize) -> Option<&Entry<E>> {
        self.open.get(&cell)
    }

    pub fn open_entries(&self) -> impl Iterator<Item = &Entry<E>> {
        self.open.values()
    }

    pub fn is_closed(&self, cell: usize) -> bool {
        self.is_closed.get(cell) != Some(&false)
    }

    /// Takes in `entry`, unless it is of no open cell or repeats a trial.
    pub fn add(&mut self, mut entry: Entry<E>) -> bool {
        let overlaps = |known: &Entry<E>| known.trials.overlaps(&entry.trials);
        if self.is_closed(entry.cell) || self.get(entry.cell).is_some_and(overlaps) {
            return false;
        }
        if let Some(mut other) = self.open.remove(&entry.cell) {
            // Merging copies, so the lesser goes into the greater.
            if other.trials.count() > entry.trials.count() {
                std::mem::swap(&mut entry, &mut other);
            }
            other.trials.ranges().for_each(|range| entry.trials.insert(range));
            entry.tally.merge(&other.tally);
            entry.kept.merge(&other.kept);
            entry.prediction = entry.prediction.or(other.prediction);
        }
        self.open.insert(entry.cell, entry);
        true
    }

    /// Gives up all the work on `cell`, and takes no more.
    pub fn close(&mut self, cell: usize) -> Entry<E> {
        self.is_closed[cell] = true;
        self.open.remove(&cell).unwrap_or_else(|| Entry::new(cell))
    }
}
