//! Runs learning-theory experiments and draws observed against predicted.

pub mod command;
mod console;
mod data;
mod error;
mod find;
mod input;
mod lattice;
mod output;
mod plot;
mod report;
mod table;

pub use error::{Diagnostic, Error, Result};
