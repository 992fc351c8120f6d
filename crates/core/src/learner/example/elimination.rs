//! The k-CNF learner.

use super::contract::{ExampleLearner, Theory};
use super::hypothesis::Hypothesis;
use crate::Stream;
use crate::boolean::ClauseSpace;
use crate::examples::{Examples, TestSet};
use crate::learner::elimination::{learn, mistake_curve};

/// Valiant's learner of k-CNF, which deletes each clause that a positive example falsifies.
///
/// `learn` lists the clauses, as the paper does. `curve` needs no memory for them.
#[derive(Clone, Copy, Debug, Default)]
pub struct Elimination;

impl ExampleLearner for Elimination {
    fn learn(
        &self,
        space: &ClauseSpace,
        examples: &Examples,
        _: &mut Stream,
    ) -> Box<dyn Hypothesis> {
        Box::new(learn(space, examples.iter()))
    }

    fn curve(
        &self,
        space: &ClauseSpace,
        training: &Examples,
        ns: &[usize],
        tests: &TestSet,
        _: &Stream,
    ) -> Vec<f64> {
        mistake_curve(space, training, ns, tests)
    }

    fn is_incremental(&self) -> bool {
        true
    }

    fn uses_k(&self) -> bool {
        true
    }

    fn theory(&self) -> Option<Theory> {
        Some(Theory::KCnf)
    }
}
