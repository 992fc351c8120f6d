//! The learners from examples that a config may name.

use std::sync::Arc;

use boolearn_core::Stream;
use boolearn_core::boolean::ClauseSpace;
use boolearn_core::examples::{Class, Examples, TestSet};
use boolearn_core::learner::example::{
    DecisionListLearner, Dual, Elimination, ExampleLearner, GreedyCover, NearestNeighbour,
    TolerantCnf, Winnow,
};

use crate::config::Item;
use crate::experiment::guard::guarded;
use crate::{Failure, Result};

pub(crate) struct Learner {
    pub name: String,
    pub algorithm: Box<dyn ExampleLearner>,
    /// What it trains and tests on, unless the settings say otherwise or the examples are data.
    pub usual_class: Class,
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

    pub(super) fn culprit(&self) -> String {
        format!("the learner `{}`", self.name)
    }
}

#[derive(Clone)]
pub(crate) struct Learners(Vec<Arc<Learner>>);

impl Default for Learners {
    fn default() -> Self {
        // Elimination learns from one class only, and the paper tests it on that class (§3).
        (Self(Vec::new()).with("k-cnf", Elimination, Class::Positive))
            .with("k-dnf", Dual(Elimination), Class::Negative)
            .with("decision-list", DecisionListLearner, Class::All)
            .with("nearest-neighbour", NearestNeighbour, Class::All)
            .with("winnow", Winnow, Class::All)
            .with("tolerant-k-cnf", TolerantCnf, Class::All)
            .with("greedy-cover", GreedyCover, Class::All)
    }
}

impl Learners {
    pub fn with(
        mut self,
        name: &str,
        algorithm: impl ExampleLearner + 'static,
        usual_class: Class,
    ) -> Self {
        self.0.retain(|learner| learner.name != name);
        let (name, algorithm) = (name.to_owned(), Box::new(algorithm));
        self.0.push(Arc::new(Learner { name, algorithm, usual_class }));
        self
    }

    pub fn iter(&self) -> impl Iterator<Item = &Arc<Learner>> {
        self.0.iter()
    }

    pub(super) fn choose(&self, item: &Item) -> Result<Arc<Learner>> {
        item.choice(&Vec::from_iter(self.iter().map(|it| (it.name.as_str(), it)))).cloned()
    }
}
