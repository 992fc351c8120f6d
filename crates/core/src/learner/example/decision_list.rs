//! The learner of decision lists.

use super::contract::ExampleLearner;
use super::hypothesis::{Hypothesis, score_each};
use crate::Stream;
use crate::boolean::{ClauseSpace, Names};
use crate::examples::{Examples, TestSet};
use crate::learner::decision_list::DecisionList;

/// Rivest's greedy learner of decision lists with terms of up to k literals: [`DecisionList::learn`].
#[derive(Clone, Copy, Debug, Default)]
pub struct DecisionListLearner;

impl ExampleLearner for DecisionListLearner {
    fn learn(
        &self,
        space: &ClauseSpace,
        examples: &Examples,
        _: &mut Stream,
    ) -> Box<dyn Hypothesis> {
        Box::new(DecisionList::learn(space, examples, examples.len()))
    }

    fn curve(
        &self,
        space: &ClauseSpace,
        training: &Examples,
        ns: &[usize],
        tests: &TestSet,
        _: &Stream,
    ) -> Vec<f64> {
        score_each(ns.iter().map(|&n| DecisionList::learn(space, training, n)), tests)
    }

    fn uses_k(&self) -> bool {
        true
    }
}

impl Hypothesis for DecisionList {
    fn accepted(&self, examples: &Examples) -> Vec<u64> {
        DecisionList::accepted(self, examples)
    }

    fn parts(&self, names: &Names) -> Vec<String> {
        let word = |class| if class { "positive" } else { "negative" };
        let decisions = self.decisions().iter().map(|decision| {
            format!("if {} then {}", decision.condition().display(names), word(decision.class))
        });
        decisions.chain([format!("otherwise {}", word(self.otherwise()))]).collect()
    }
}
