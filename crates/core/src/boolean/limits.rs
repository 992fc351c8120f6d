//! The limits on the size of a formula.

/// The most features that a formula or an experiment may have.
pub const MAX_FEATURES: usize = 50_000;

/// The deepest nesting of brackets and negations.
pub(super) const MAX_NESTING: usize = 200;
