//! The kinds of experiment, one module each, and the trait [`Experiment`] that they implement.

pub(crate) mod curve;
mod draws;
mod guard;
mod kind;
mod named;
pub(crate) mod queries;
pub(crate) mod reduce;
mod row;

pub(crate) use guard::guarded;
pub(crate) use kind::{Experiment, Lines};
use kind::{seed, trials};
pub(crate) use named::{ByName, Named};
pub(crate) use row::Row;
