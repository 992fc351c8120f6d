//! Points, literals, clauses and formulas over any number of features.
//!
//! Features are numbered from 0 in code and from 1 in text: feature 0 is `x1`.

mod clause;
mod diagram;
mod formula;
mod names;
mod parse;
mod point;
mod space;
#[cfg(test)]
mod tests;

pub use clause::{Clause, Cnf, Literal};
pub use diagram::{Diagram, DiagramTooLarge, Node};
pub use formula::{Formula, NamedFormula};
pub use names::Names;
pub use parse::{ParseError, ParseErrorKind};
pub use point::Point;
pub use space::ClauseSpace;

/// The most features that a formula or an experiment may have.
pub const MAX_FEATURES: usize = 50_000;
