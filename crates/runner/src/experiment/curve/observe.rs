//! The trials of a curve. Nothing here knows of the prediction.

use std::sync::{Arc, PoisonError};

use boolearn_core::examples::{Class, Examples, Sampler, Source, SourceError, TestSet};
use boolearn_core::learner::decision_list::DecisionList;
use boolearn_core::learner::elimination::mistake_curve;
use serde::{Deserialize, Serialize};

use super::cell::{Cell, Learner, Question};
use super::population::Origin;
use crate::experiment::draws::Draws;
use crate::tally::{Histogram, Mean, Steps, Tally};
use crate::{Error, Result};

/// Scores of trials. A score is the number of mistakes on a sample, or else the true error.
#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Observations {
    /// For each value of an axis `n`.
    pub(super) points: Vec<(Mean, Histogram)>,
    /// For an axis `error`: the sum of the scores after any number of examples.
    pub(super) total: Steps,
    /// For each value of an axis `error`: how many trials are above it.
    pub(super) above: Vec<Steps>,
}

impl Tally for Observations {
    fn merge(&mut self, other: &Self) {
        self.points.merge(&other.points);
        self.total.merge(&other.total);
        self.above.merge(&other.above);
    }
}

/// The score of a trial that gets every test example wrong.
pub(super) fn worst_score(cell: &Cell) -> f64 {
    cell.test_examples.unwrap_or(1) as f64
}

pub(super) fn simulate(
    cell: &Cell,
    trials: impl Iterator<Item = u64>,
    tally: &mut Observations,
) -> Result<()> {
    if let Origin::Fixed(source) = &cell.population.origin {
        let whole = cell.test_examples.is_none().then(|| shared_whole_test(cell, source));
        let bench = Bench::new(cell, source, whole.transpose()?)?;
        trials.for_each(|trial| bench.run(trial, tally));
        return Ok(());
    }
    for trial in trials {
        let source = cell.source(trial).map_err(Error::failed)?;
        let whole = cell.test_examples.is_none().then(|| whole_test(cell, &source));
        Bench::new(cell, &source, whole.transpose()?)?.run(trial, tally);
    }
    Ok(())
}

fn whole_test(cell: &Cell, source: &Source) -> Result<Arc<TestSet>> {
    let whole = TestSet::whole(source, cell.test).map_err(Error::failed)?;
    Ok(Arc::new(if cell.learner == Learner::Dnf { whole.dual() } else { whole }))
}

/// The whole test set may be large, so the threads share one.
fn shared_whole_test(cell: &Cell, source: &Source) -> Result<Arc<TestSet>> {
    let mut shared = cell.whole_test.lock().unwrap_or_else(PoisonError::into_inner);
    let whole = shared.upgrade().map_or_else(|| whole_test(cell, source), Ok)?;
    *shared = Arc::downgrade(&whole);
    Ok(whole)
}

/// Examples of one class, as the learner sees them.
struct Supply<'a> {
    sampler: Sampler<'a>,
    draws: Draws,
    /// A k-DNF is learned as the k-CNF of the dual examples.
    dual: bool,
}

impl<'a> Supply<'a> {
    fn new(
        cell: &Cell,
        source: &'a Source,
        purpose: &str,
        class: Class,
    ) -> Result<Self, SourceError> {
        let draws = Draws::new(cell.seed, purpose, &[&cell.population.shape, &class]);
        Ok(Self {
            sampler: Sampler::new(source, class)?,
            draws,
            dual: cell.learner == Learner::Dnf,
        })
    }

    fn draw(&self, trial: u64, count: usize) -> Examples {
        let examples = self.sampler.draw(count, &mut self.draws.trial(trial));
        if self.dual { examples.dual() } else { examples }
    }
}

/// All that the trials on one source share.
struct Bench<'a> {
    cell: &'a Cell,
    training: Supply<'a>,
    testing: Supply<'a>,
    /// All test examples and their weight, where the true error is measured.
    whole: Option<(Arc<TestSet>, f64)>,
    checkpoints: Vec<usize>,
}

impl<'a> Bench<'a> {
    fn new(cell: &'a Cell, source: &'a Source, whole: Option<Arc<TestSet>>) -> Result<Self> {
        let checkpoints = match cell.question {
            Question::Errors(ref ns) => ns.iter().map(|&n| n as usize).collect(),
            // A list is learned afresh at each n, so past 100 examples n grows in steps of 1%.
            Question::Examples { most, .. } if cell.learner == Learner::DecisionList => {
                let next = |&n: &usize| {
                    (n < most as usize).then(|| (n + (n / 100).max(1)).min(most as usize))
                };
                std::iter::successors(Some(0), next).collect()
            }
            Question::Examples { most, .. } => (0..=most as usize).collect(),
        };
        Ok(Self {
            cell,
            training: Supply::new(cell, source, "training", cell.train).map_err(Error::failed)?,
            testing: Supply::new(cell, source, "test", cell.test).map_err(Error::failed)?,
            whole: whole.map(|test| (Arc::clone(&test), test.total())),
            checkpoints,
        })
    }

    fn run(&self, trial: u64, tally: &mut Observations) {
        let (test, weight) = match &self.whole {
            Some((test, weight)) => (test.as_ref(), *weight),
            None => (&self.testing.draw(trial, worst_score(self.cell) as usize).into(), 1.0),
        };
        let scores_at = |checkpoints: &[usize]| {
            let training = self.training.draw(trial, checkpoints.last().copied().unwrap_or(0));
            let mut scores = self.mistakes(&training, checkpoints, test);
            scores.iter_mut().for_each(|score| *score /= weight);
            scores
        };
        let Question::Examples { goals, .. } = &self.cell.question else {
            tally.points.resize_with(self.checkpoints.len(), Default::default);
            for ((mean, histogram), score) in
                tally.points.iter_mut().zip(scores_at(&self.checkpoints))
            {
                mean.add(score);
                histogram.add(score);
            }
            return;
        };

        // With only positive test examples, elimination never gains a mistake, so it can stop at none.
        let positive =
            if self.cell.learner == Learner::Dnf { self.cell.test.dual() } else { self.cell.test };
        let can_stop = self.cell.learner != Learner::DecisionList && positive == Class::Positive;
        let mut length = if can_stop { 256 } else { usize::MAX };
        let scores = loop {
            let scores = scores_at(&self.checkpoints[..length.min(self.checkpoints.len())]);
            if length >= self.checkpoints.len() || scores.last() == Some(&0.0) {
                break scores;
            }
            length *= 4;
        };
        let curve = || self.checkpoints.iter().map(|&n| n as u64).zip(scores.iter().copied());
        tally.total.add(curve());
        tally.above.resize_with(goals.len(), Default::default);
        let worst = worst_score(self.cell);
        for (above, &goal) in tally.above.iter_mut().zip(goals) {
            above.add(curve().map(|(n, score)| (n, f64::from(score / worst > goal))));
        }
    }

    fn mistakes(&self, training: &Examples, checkpoints: &[usize], test: &TestSet) -> Vec<f64> {
        let space = &self.cell.space;
        if self.cell.learner != Learner::DecisionList {
            return mistake_curve(space, training, checkpoints, test);
        }
        let list = |&n: &usize| DecisionList::learn(space, training, n);
        checkpoints
            .iter()
            .map(list)
            .map(|list| test.mistakes(&list.accepted(test.examples())))
            .collect()
    }
}
