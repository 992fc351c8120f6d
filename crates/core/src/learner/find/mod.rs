//! The search for the minimal sets of items that make a test fail.
//!
//! That is learning a monotone DNF from a teacher who may say "I don't know" (Angluin and
//! Slonim), but with no equivalence oracle. In its place, [`search`] tests each largest subset
//! that contains no known set: if all of those pass, no set is missing.
//!
//! A subset is a [`Point`](crate::boolean::Point) with one feature for each item. The search meets
//! the test only as a [`Tester`], so it knows nothing of processes or files.

mod explore;
mod findings;
mod knowledge;
mod largest;
mod narrow;
mod runs;
mod sample;
mod search;
mod shrink;
mod subset;
mod tester;
#[cfg(test)]
mod tests;

pub use findings::{FailingSet, Findings, Open};
pub use search::search;
pub use tester::{Event, Options, Outcome, Stop, Tester};
