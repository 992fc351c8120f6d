//! A coin for every vector of the cube.

use rand::Rng;

use crate::boolean::Point;
use crate::{Probability, Stream};

/// An independent coin for each vector, tossed once and for all.
///
/// A coin is a keyed hash, so it persists without memory and does not depend on the order of
/// asking. With the same stream, a vector that is heads at one p is heads at any larger.
#[derive(Clone, Copy, Debug)]
pub struct Coins {
    key: u64,
    /// A coin is heads when its hash is below this, which is p · 2⁶⁴.
    threshold: u128,
}

impl Coins {
    /// Coins drawn from `stream`, each of which is heads with chance `p`.
    pub fn new(p: &Probability, stream: &mut Stream) -> Self {
        Self { key: stream.next_u64(), threshold: (p.to_f64() * (1u128 << 64) as f64) as u128 }
    }

    /// Whether the coin of `vector` is heads.
    pub fn is_heads(&self, vector: &Point) -> bool {
        u128::from(vector.keyed_hash(self.key)) < self.threshold
    }

    /// A second coin for each vector, which is fair.
    pub(super) fn is_even(&self, vector: &Point) -> bool {
        vector.keyed_hash(!self.key) & 1 == 0
    }
}
