//! Rivest's decision lists.
