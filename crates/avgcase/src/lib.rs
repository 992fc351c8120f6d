//! Average-case predictions and bounds for learners of Boolean formulas.
//!
//! This crate never runs a learner or an oracle, so agreement between its numbers and a
//! simulation is evidence for both.
//!
//! A [`Problem`] is Valiant's k-CNF learner on a source of examples. This is the lowest curve
//! but one of Hirschberg and Pazzani's Figure 2:
//!
//! ```
//! use avgcase::{Model, Problem};
//! use boolearn_core::boolean::NamedFormula;
//! use boolearn_core::examples::{Class, Independent, Source};
//! use boolearn_core::{Probability, Stream};
//! use rand::SeedableRng;
//!
//! let target: NamedFormula = "x1 & x2".parse()?;
//! let source = Independent::new(target.formula, vec![Probability::half(); 4])?;
//! let problem =
//!     Problem::new(Source::Independent(source), 2, false, Class::Positive, Class::Positive)?;
//! let curve = problem.errors(&Model::Auto, &[0, 1], &mut Stream::seed_from_u64(1))?;
//! assert_eq!(curve.points[1].value, 0.4375);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod average;
mod closed_form;
mod count;
mod disjoint;
mod error;
mod estimate;
mod exact;
mod fraction;
mod model;
mod nearest;
mod pac;
mod paper;
mod plan;
mod predictor;
mod problem;
pub mod queries;
mod reduced;
mod search;
mod setting;

pub use average::{Average, PROBLEMS_ASKED};
pub use closed_form::ClosedForm;
pub use disjoint::{Expansion, probability, set_probability};
pub use error::Error;
pub use model::{Curve, Method, Model, Prediction};
pub use nearest::NearestNeighbour;
pub use pac::{pac_error, pac_examples};
pub use predictor::Predictor;
pub use problem::Problem;
