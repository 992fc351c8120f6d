//! The examples of each trial.
//!
//! No stream depends on the learner or on the level of noise. So all learners meet the same
//! examples, and more noise adds flips to those of less.

use std::sync::{Arc, PoisonError};

use boolearn_core::Stream;
use boolearn_core::examples::{
    Class, Examples, NoisySampler, Sampler, Source, SourceError, TestSet,
};

use super::cell::{Cell, Testing};
use super::holdout::Holdout;
use super::population::Origin;
use crate::experiment::draws::Draws;

/// All that the trials on one source share.
pub(super) struct Supply<'a> {
    cell: &'a Cell,
    method: Method<'a>,
    training: Draws,
    testing: Draws,
    label_noise: Draws,
    attribute_noise: Draws,
    learning: Draws,
}

enum Method<'a> {
    Sample(NoisySampler<'a>, Sampler<'a>, usize),
    /// The test examples come with their total weight.
    Whole(NoisySampler<'a>, Arc<TestSet>, f64),
    Holdout(Holdout<'a>),
}

impl<'a> Supply<'a> {
    pub fn new(cell: &'a Cell, source: &'a Source) -> Result<Self, SourceError> {
        let (task, shape) = (&cell.task, &cell.population.shape);
        let draws = |purpose, class: Class| Draws::new(cell.seed, purpose, &[shape, &class]);
        let training = || NoisySampler::new(source, task.train, &task.noise);
        let method = match (cell.testing, source) {
            (Testing::Holdout(size), Source::Rows(rows)) => {
                Method::Holdout(Holdout::new(rows, task.test, size))
            }
            (Testing::Sample(size), _) => {
                Method::Sample(training()?, Sampler::new(source, task.test)?, size)
            }
            _ => {
                let whole = whole_test(cell, source)?;
                Method::Whole(training()?, Arc::clone(&whole), whole.total())
            }
        };
        Ok(Self {
            cell,
            method,
            training: draws("training", task.train),
            testing: draws("test", task.test),
            label_noise: draws("label noise", task.train),
            attribute_noise: draws("attribute noise", task.train),
            learning: draws("learner", task.train),
        })
    }

    /// The test examples of `trial`, and the weight of mistakes that scores 1.
    pub fn test(&self, trial: u64) -> Result<(Arc<TestSet>, f64), SourceError> {
        let sample = match &self.method {
            Method::Whole(_, whole, weight) => return Ok((Arc::clone(whole), *weight)),
            Method::Sample(_, sampler, size) => sampler.draw(*size, &mut self.testing.trial(trial)),
            Method::Holdout(holdout) => Examples::new(
                self.cell.task.space.features,
                holdout.split(self.testing.trial(trial)).0,
            )?,
        };
        Ok((Arc::new(sample.into()), 1.0))
    }

    /// The first `count` training examples of `trial`. Only a holdout may run out of them.
    pub fn training(&self, trial: u64, count: usize) -> Result<Examples, SourceError> {
        // Seeding takes a tenth of a quick trial, so streams that no one reads are left blank.
        let is_noisy = !self.cell.task.noise.is_zero();
        let seed = |draws: Draws| if is_noisy { draws.trial(trial) } else { Stream::new(0, 0) };
        let (labels, attributes) = (&mut seed(self.label_noise), &mut seed(self.attribute_noise));
        let holdout = match &self.method {
            Method::Sample(sampler, ..) | Method::Whole(sampler, ..) => {
                return Ok(sampler.draw(
                    count,
                    &mut self.training.trial(trial),
                    labels,
                    attributes,
                ));
            }
            Method::Holdout(holdout) => holdout,
        };
        let (task, (_, rows)) = (&self.cell.task, holdout.split(self.testing.trial(trial)));
        // Which rows are of the class to train on is known only after the noise.
        let rows = rows.take(if task.train == Class::All { count } else { usize::MAX });
        let noisy =
            task.noise.corrupt(&Examples::new(task.space.features, rows)?, labels, attributes);
        if task.train == Class::All {
            return Ok(noisy);
        }
        let chosen = noisy.iter().filter(|(_, label)| task.train.admits(*label));
        Examples::new(task.space.features, chosen.take(count))
    }

    /// The learner's own stream in `trial`.
    pub fn stream(&self, trial: u64) -> Stream {
        self.learning.trial(trial)
    }
}

/// Every test example. They may be many, so the threads share those of a fixed source.
fn whole_test(cell: &Cell, source: &Source) -> Result<Arc<TestSet>, SourceError> {
    let list = || TestSet::whole(source, cell.task.test).map(Arc::new);
    if let Origin::Random(_) = cell.population.origin {
        return list();
    }
    let mut shared = cell.whole_test.lock().unwrap_or_else(PoisonError::into_inner);
    let whole = shared.upgrade().map_or_else(list, Ok)?;
    *shared = Arc::downgrade(&whole);
    Ok(whole)
}
