//! Tests of the program as a user runs it, in one binary to keep the build short.
#![allow(clippy::unwrap_used)]

mod find;
mod fit;
mod lattice;
mod predict;
mod queries;
mod report;
mod support;
