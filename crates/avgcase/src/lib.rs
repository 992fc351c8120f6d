//! Average-case predictions and bounds for learners of Boolean formulas.
//!
//! This crate never runs a learner or an oracle, so agreement between its numbers and a
//! simulation is evidence for both.

pub mod queries;
