//! Tests of the program as a user runs it, in one binary to keep the build short.
#![allow(clippy::unwrap_used)]

mod config;
mod curve;
mod files;
mod find;
mod fit;
mod lattice;
mod long_runs;
mod predict;
mod queries;
mod report;
#[cfg(unix)]
mod slurm;
mod stored;
mod support;
