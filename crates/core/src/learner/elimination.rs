//! Valiant's elimination learner for k-CNF (Hirschberg and Pazzani, §2).
