//! The kinds `queries` and `reduce`.
