//! Finished work, in memory and as lines of text. Journals and shards both hold these lines.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use super::trials::Trials;
use crate::experiment::Experiment;
use crate::tally::Tally;
use crate::{Error, Result};

/// Work on one cell: some trials, its prediction, or both.
#[derive(Serialize, Deserialize)]
#[serde(bound = "")]
pub(super) struct Entry<E: Experiment> {
    pub cell: usize,
    pub trials: Trials,
    pub tally: E::Tally,
    /// A list of one, since JSON cannot tell a missing prediction from an empty one.
    pub prediction: Option<[E::Prediction; 1]>,
}

impl<E: Experiment> Entry<E> {
    pub fn new(cell: usize) -> Self {
        Self { cell, trials: Trials::default(), tally: E::Tally::default(), prediction: None }
    }

    pub fn is_empty(&self) -> bool {
        self.prediction.is_none() && self.trials.ranges().next().is_none()
    }
}

/// All the work on each cell.
pub(super) struct Ledger<E: Experiment>(Vec<Entry<E>>);

impl<E: Experiment> Ledger<E> {
    pub fn new(cells: usize) -> Self {
        Self((0..cells).map(Entry::new).collect())
    }

    pub fn entries(&self) -> &[Entry<E>] {
        &self.0
    }

    /// Takes in `entry`, unless it is of no cell here or repeats a trial.
    pub fn add(&mut self, entry: Entry<E>) -> bool {
        match self.0.get_mut(entry.cell) {
            Some(known) if known.is_empty() => *known = entry,
            Some(known) if !known.trials.overlaps(&entry.trials) => {
                entry.trials.ranges().for_each(|range| known.trials.insert(range));
                known.tally.merge(&entry.tally);
                known.prediction = known.prediction.take().or(entry.prediction);
            }
            _ => return false,
        }
        true
    }

    /// A line for each cell that has any work.
    pub fn lines(&self) -> Result<Vec<Vec<u8>>> {
        self.0.iter().filter(|entry| !entry.is_empty()).map(seal).collect()
    }
}

/// `value` as one line: its JSON, a blank, and a checksum of the JSON.
pub(super) fn seal(value: &impl Serialize) -> Result<Vec<u8>> {
    let mut line = serde_json::to_vec(value).map_err(Error::failed)?;
    line.extend(checksum(&line).bytes());
    Ok(line)
}

/// The value of a line that [`seal`] made, or `None` if the line is torn or damaged.
pub(super) fn unseal<T: DeserializeOwned>(line: &[u8]) -> Option<T> {
    let (json, ending) = line.split_at(line.iter().rposition(|&byte| byte == b' ')?);
    let is_sound = ending.trim_ascii() == checksum(json).trim().as_bytes();
    serde_json::from_slice(json).ok().filter(|_| is_sound)
}

fn checksum(json: &[u8]) -> String {
    format!(" {}\n", hex::encode(&Sha256::digest(json)[..8]))
}

pub(super) fn lines(bytes: &[u8]) -> impl Iterator<Item = &[u8]> {
    bytes.split_inclusive(|&byte| byte == b'\n')
}
