//! The learners from examples that a config may name.

use std::sync::Arc;

use boolearn_core::Stream;
use boolearn_core::boolean::ClauseSpace;
use boolearn_core::examples::{Class, Examples, TestSet};
use boolearn_core::learner::example::{
    DecisionListLearner, Dual, Elimination, ExampleLearner, GreedyCover, NearestNeighbour,
    TolerantCnf, Winnow,
};

use crate::experiment::{ByName, Named, guarded};
use crate::{Failure, Result};

pub(super) type Learner = Named<Entry>;
pub(crate) type Learners = ByName<Entry>;

#[derive(Clone)]
pub(crate) struct Entry {
    pub algorithm: Arc<dyn ExampleLearner>,
    /// What it trains and tests on, unless the settings say otherwise or the examples are data.
    pub usual_class: Class,
}

impl Entry {
    pub fn new(algorithm: impl ExampleLearner + 'static, usual_class: Class) -> Self {
        Self { algorithm: Arc::new(algorithm), usual_class }
    }
}

impl Learner {
    /// [`ExampleLearner::curve`], which is trusted neither to return nor to return sense.
    pub(super) fn curve(
        &self,
        space: &ClauseSpace,
        training: &Examples,
        ns: &[usize],
        tests: &TestSet,
        stream: &Stream,
    ) -> Result<Vec<f64>> {
        let curve = || self.algorithm.curve(space, training, ns, tests, stream);
        let mistakes = guarded(|| self.culprit(), curve)?;
        if mistakes.len() != ns.len() || !mistakes.iter().all(|x| x.is_finite() && *x >= 0.0) {
            let cause = "its curve must have a weight of mistakes, from 0 up, for each n";
            return Err(Failure::new(self.culprit(), cause.into()).into());
        }
        Ok(mistakes)
    }
}

impl Default for Learners {
    fn default() -> Self {
        let shipped = [
            // Elimination learns from one class only, and the paper tests it on that class (§3).
            ("k-cnf", Entry::new(Elimination, Class::Positive)),
            ("k-dnf", Entry::new(Dual(Elimination), Class::Negative)),
            ("decision-list", Entry::new(DecisionListLearner, Class::All)),
            ("nearest-neighbour", Entry::new(NearestNeighbour, Class::All)),
            ("winnow", Entry::new(Winnow, Class::All)),
            ("tolerant-k-cnf", Entry::new(TolerantCnf, Class::All)),
            ("greedy-cover", Entry::new(GreedyCover, Class::All)),
        ];
        Self::new("learner", shipped)
    }
}
