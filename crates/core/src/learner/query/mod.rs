//! Learners of monotone DNF from membership and equivalence queries.
//!
//! ```
//! use boolearn_core::learner::query::learn_mdnf;
//! use boolearn_core::monotone::MonotoneDnf;
//! use boolearn_core::oracle::{Exact, Fault, Pair, Policy, Teacher};
//! use boolearn_core::{Probability, Stream, boolean::NamedFormula};
//! use rand::SeedableRng;
//!
//! let formula: NamedFormula = "x1 & x4 | x1 & x2 | x3".parse()?;
//! let target = MonotoneDnf::from_formula(&formula.formula, 4)?;
//! let mut coins = Stream::seed_from_u64(1);
//! let teacher = Teacher::new(&target, Fault::Incomplete, &Probability::half(), &mut coins);
//! let judge = Exact::new(&target, Policy::Random, Stream::seed_from_u64(2));
//!
//! let outcome = learn_mdnf(&mut Pair(teacher, judge), 1);
//! assert!(outcome.hypothesis.is_equivalent(&target));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod adaptive;
pub mod conformance;
mod mdnf;
mod reduce;
#[cfg(test)]
mod tests;

pub use adaptive::adaptive;
pub use mdnf::{angluin_1988, learn_mdnf, learn_mdnf_one_sided};
pub use reduce::{reduce, reduce1};

use crate::monotone::MonotoneDnf;
use crate::oracle::Stop;

/// How a run of a learner ended.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Outcome {
    /// The last hypothesis. It is minimised unless the run was cut short.
    pub hypothesis: MonotoneDnf,
    /// What cut the run short, if the oracle did not accept the hypothesis.
    pub stop: Option<Stop>,
}

impl Outcome {
    /// Lets `learn` work on `hypothesis`, and keeps the result even if a [`Stop`] ends the work.
    pub fn of(
        mut hypothesis: MonotoneDnf,
        learn: impl FnOnce(&mut MonotoneDnf) -> Result<(), Stop>,
    ) -> Self {
        let stop = learn(&mut hypothesis).err();
        // A hypothesis that was cut short can be huge, and minimising takes quadratic time.
        Self { hypothesis: if stop.is_none() { hypothesis.minimised() } else { hypothesis }, stop }
    }
}
