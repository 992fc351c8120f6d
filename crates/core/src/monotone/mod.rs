//! Monotone DNF, with each term held as the least vector that satisfies it (Angluin and
//! Slonim, §2).

mod block;
mod descendants;
mod dnf;
mod error;
mod expand;
mod random;
#[cfg(test)]
mod tests;

pub use descendants::{proper_descendants, shuffled_descendants};
pub(crate) use dnf::Snapshot;
pub use dnf::{MonotoneDnf, TooManyTerms};
pub use error::{MAX_TARGET_TERMS, TargetError};
pub use random::RandomTarget;
