//! The search for every minimal set of items that makes a command fail.
