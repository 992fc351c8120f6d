//! Random streams, one for each purpose and trial.

use std::fmt::Display;

use boolearn_core::Stream;
use rand::SeedableRng;
use sha2::{Digest, Sha256};

/// The streams of one purpose, such as a cell's training examples.
///
/// They depend only on the settings that shape the draw. So a wider sweep or more trials keep the
/// old draws, and two learners meet the same targets, examples and coins.
#[derive(Clone, Copy, Debug)]
pub(super) struct Draws([u8; 32]);

impl Draws {
    pub fn new(seed: u64, purpose: &str, shape: &[&dyn Display]) -> Self {
        let mut hash = Sha256::new_with_prefix(seed.to_le_bytes());
        for part in [&purpose as &dyn Display].iter().chain(shape) {
            let text = part.to_string();
            hash.update((text.len() as u64).to_le_bytes());
            hash.update(text);
        }
        Self(hash.finalize().into())
    }

    pub fn trial(&self, trial: u64) -> Stream {
        let hash = Sha256::new_with_prefix(self.0).chain_update(trial.to_le_bytes());
        Stream::from_seed(hash.finalize().into())
    }
}

/// The hash, so that one shape can be part of another.
impl Display for Draws {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&hex::encode(self.0))
    }
}
