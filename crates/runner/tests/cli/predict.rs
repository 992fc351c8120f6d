//! `predict` and `expand`.
