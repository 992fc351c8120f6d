//! Runs learning-theory experiments and draws observed against predicted.
//!
//! This is the program `boolearn` as a library: add a learner of your own to [`Learners`] and
//! call [`run`], and every config and figure works with it.

mod check;
mod command;
mod config;
mod console;
mod data;
mod error;
mod experiment;
mod find;
mod input;
mod lattice;
mod output;
mod plot;
mod report;
mod results;
mod sweep;
mod table;
mod tally;

pub use boolearn_core;
pub use command::run;
pub use error::{Diagnostic, Error, Result};
pub use experiment::Learners;
