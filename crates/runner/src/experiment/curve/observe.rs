//! The trials of a curve. Nothing here knows of the prediction.

use boolearn_core::examples::Class;
use boolearn_core::learner::example::Theory;
use serde::{Deserialize, Serialize};

use super::cell::{Cell, Question};
use super::learners::Learner;
use super::population::Origin;
use super::supply::Supply;
use crate::tally::{Histogram, Kept, Mean, Steps, Tally};
use crate::{Error, Result};

/// Scores of trials. A score is the number of mistakes on a sample, or else the true error.
#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Observations {
    /// For each value of an axis `n`.
    pub(super) points: Vec<(Mean, Histogram)>,
    /// For each value of an axis `n`: the score less the baseline's.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(super) differences: Vec<Mean>,
    /// For an axis `error`: the sum of the scores after any number of examples.
    pub(super) total: Steps,
    /// For each value of an axis `error`: how many trials are above it.
    pub(super) above: Vec<Steps>,
    /// The fewest training examples of any trial that ran out of them.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    ran_out_at: Option<u64>,
}

impl Observations {
    /// Whether every trial had `n` examples. A mean over the others alone would be biased.
    pub(super) fn reach(&self, n: u64) -> bool {
        self.ran_out_at.is_none_or(|most| n <= most)
    }

    fn run_out_at(&mut self, examples: Option<u64>) {
        self.ran_out_at = self.ran_out_at.into_iter().chain(examples).min();
    }
}

impl Tally for Observations {
    fn merge(&mut self, other: &Self) {
        self.points.merge(&other.points);
        self.differences.merge(&other.differences);
        self.total.merge(&other.total);
        self.above.merge(&other.above);
        self.run_out_at(other.ran_out_at);
    }
}

pub(super) fn simulate(
    cell: &Cell,
    mut trials: impl Iterator<Item = u64>,
    tally: &mut Observations,
    kept: &mut Kept,
) -> Result<()> {
    let checkpoints = &checkpoints(cell);
    let mut observe = |supply: &Supply, number| {
        let trial = Trial { cell, supply, number };
        match &cell.question {
            Question::Errors(_) => trial.errors(checkpoints, tally, kept),
            Question::Examples { goals, .. } => {
                trial.examples_needed(checkpoints, goals, tally, kept)
            }
        }
    };
    if let Origin::Fixed(source) = &cell.population.origin {
        let supply = Supply::new(cell, source).map_err(Error::failed)?;
        return trials.try_for_each(|trial| observe(&supply, trial));
    }
    trials.try_for_each(|trial| {
        let source = cell.source(trial).map_err(Error::failed)?;
        observe(&Supply::new(cell, &source).map_err(Error::failed)?, trial)
    })
}

/// The numbers of examples after which a trial is scored.
fn checkpoints(cell: &Cell) -> Vec<usize> {
    match cell.question {
        Question::Errors(ref ns) => ns.iter().map(|&n| n as usize).collect(),
        Question::Examples { most, .. } if cell.learner.algorithm.is_incremental() => {
            (0..=most as usize).collect()
        }
        // This learner starts afresh at each n, so past 100 examples n grows in steps of 1%.
        Question::Examples { most, .. } => {
            let most = most as usize;
            let next = |&n: &usize| (n < most).then(|| most.min(n + (n / 100).max(1)));
            std::iter::successors(Some(0), next).collect()
        }
    }
}

struct Trial<'a> {
    cell: &'a Cell,
    supply: &'a Supply<'a>,
    number: u64,
}

impl Trial<'_> {
    /// The scores of the cell's learner and of any rival, at those `checkpoints` that there are
    /// examples for.
    fn scores(
        &self,
        checkpoints: &[usize],
        tally: &mut Observations,
    ) -> Result<(Vec<f64>, Vec<f64>)> {
        let wanted = checkpoints.last().copied().unwrap_or(0);
        let training = self.supply.training(self.number, wanted).map_err(Error::failed)?;
        tally.run_out_at((training.len() < wanted).then_some(training.len() as u64));
        let ns = &checkpoints[..checkpoints.partition_point(|&n| n <= training.len())];
        let (test, weight) = self.supply.test(self.number).map_err(Error::failed)?;
        let stream = self.supply.stream(self.number);
        let scores = |learner: &Learner| {
            let mistakes = learner.curve(&self.cell.task.space, &training, ns, &test, &stream);
            mistakes.map(|all| Vec::from_iter(all.into_iter().map(|mistakes| mistakes / weight)))
        };
        Ok((scores(&self.cell.learner)?, self.cell.rival().map_or(Ok(Vec::new()), scores)?))
    }

    fn errors(&self, ns: &[usize], tally: &mut Observations, kept: &mut Kept) -> Result<()> {
        let (scores, rivals) = self.scores(ns, tally)?;
        tally.points.resize_with(ns.len(), Default::default);
        for ((mean, histogram), &score) in tally.points.iter_mut().zip(&scores) {
            mean.add(score);
            histogram.add(score);
        }
        tally.differences.resize_with(rivals.len().max(tally.differences.len()), Mean::default);
        for (difference, (score, rival)) in
            tally.differences.iter_mut().zip(scores.iter().zip(rivals))
        {
            difference.add(score - rival);
        }
        let error =
            |at| scores.get(at).map(|score: &f64| (score / self.cell.worst_score()).min(1.0));
        kept.add(self.number, (0..ns.len()).map(error));
        Ok(())
    }

    fn examples_needed(
        &self,
        checkpoints: &[usize],
        goals: &[f64],
        tally: &mut Observations,
        kept: &mut Kept,
    ) -> Result<()> {
        // Elimination only ever accepts more. So on its own class it can stop once it is right.
        let can_stop = matches!(
            (self.cell.learner.algorithm.theory(), self.cell.task.test),
            (Some(Theory::KCnf), Class::Positive) | (Some(Theory::KDnf), Class::Negative)
        );
        let mut length = if can_stop { 256 } else { usize::MAX };
        let scores = loop {
            let (scores, _) = self.scores(&checkpoints[..length.min(checkpoints.len())], tally)?;
            if length >= checkpoints.len() || scores.len() < length || scores.last() == Some(&0.0) {
                break scores;
            }
            length *= 4;
        };
        let curve = || checkpoints.iter().map(|&n| n as u64).zip(scores.iter().copied());
        let worst = self.cell.worst_score();
        tally.total.add(curve());
        tally.above.resize_with(goals.len(), Default::default);
        for (above, &goal) in tally.above.iter_mut().zip(goals) {
            above.add(curve().map(|(n, score)| (n, f64::from(score / worst > goal))));
        }
        let first_within = |&goal| Some(curve().find(|(_, score)| score / worst <= goal)?.0 as f64);
        kept.add(self.number, goals.iter().map(first_within));
        Ok(())
    }
}
