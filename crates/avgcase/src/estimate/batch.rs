//! Taking one estimator's samples, on any number of threads.

use boolearn_core::Stream;
use rand::SeedableRng;
use rayon::prelude::*;

use super::estimators::Estimator;
use super::history::History;
use super::moments::{MomentsByN, SampleMoments};
use super::space::SampleSpace;

/// The samples of a pilot, and the fewest of a batch proper.
const PILOT: f64 = 1024.0;
/// The fewest samples of any batch, however slow they are and however small the effort.
const FEWEST: f64 = 32.0;
/// The most samples of a batch.
const MAX_SAMPLES: f64 = (1 << 19) as f64;
/// A batch of more steps than this is cut into [`TASKS`], whatever the number of threads.
const SERIAL_STEPS: f64 = 4e6;
const TASKS: usize = 32;

/// The places in a curve's `ns` that an estimator is to serve, and the most samples that any of
/// them needs.
#[derive(Default)]
pub(super) struct Quota {
    pub places: Vec<usize>,
    samples: f64,
}

impl Quota {
    /// The fewest samples, at each of `places`.
    pub fn pilot(places: impl Iterator<Item = usize>) -> Self {
        Self { places: places.collect(), samples: 0.0 }
    }

    pub fn add(&mut self, place: usize, samples: f64) {
        self.places.push(place);
        self.samples = self.samples.max(samples);
    }
}

/// The work that one batch may take.
#[derive(Clone, Copy)]
pub(super) struct Allowance {
    /// The most steps at the full effort.
    pub steps: f64,
    /// The share of the usual samples and steps to take.
    pub effort: f64,
    /// A bound on the steps of a sample, before any is measured.
    pub sample_steps: f64,
}

/// The samples of one estimator, at the places of its [`Quota`].
pub(super) struct Batch {
    places: Vec<usize>,
    moments: Vec<SampleMoments>,
    /// The mean steps of a sample.
    pub sample_steps: f64,
    thinning: f64,
}

impl Batch {
    pub const EMPTY: Self =
        Self { places: Vec::new(), moments: Vec::new(), sample_steps: 0.0, thinning: 1.0 };

    /// Takes the samples of `quota`, as far as `allowance` lasts if each takes `steps`.
    ///
    /// Each task has its own stream, and their floats are added in a fixed order, so the threads
    /// change no bit.
    pub fn take(
        estimator: &dyn Estimator,
        space: &SampleSpace<'_>,
        quota: Quota,
        (allowance, steps): (Allowance, f64),
        stream: &mut Stream,
    ) -> Self {
        if quota.places.is_empty() {
            return Self::EMPTY;
        }
        let (effort, thinning) = (allowance.effort, estimator.thinning());
        let wanted = (quota.samples.min(MAX_SAMPLES) * effort).max(PILOT * effort.sqrt());
        let affordable = allowance.steps * effort / steps / thinning;
        let samples = (wanted.min(affordable).max(FEWEST) * thinning).ceil();
        let is_short = samples * steps.min(allowance.sample_steps + 1e3) < SERIAL_STEPS;
        let tasks = if is_short { 1 } else { TASKS };
        let each = (samples as usize).div_ceil(tasks);

        let streams: Vec<Stream> = (0..tasks).map(|_| Stream::from_rng(stream)).collect();
        let results = streams.into_par_iter().map(|stream| {
            let mut history = History::new(space, stream);
            let mut moments = MomentsByN::new(quota.places.len());
            (0..each).for_each(|_| estimator.sample(&mut history, &mut moments));
            (moments, history.steps)
        });
        let (mut moments, mut steps) = (MomentsByN::new(quota.places.len()), 0);
        for (more, more_steps) in results.collect::<Vec<_>>() {
            moments.merge(&more);
            steps += more_steps;
        }
        let sample_steps = steps as f64 / (each * tasks) as f64;
        Self { places: quota.places, moments: moments.finish(), sample_steps, thinning }
    }

    /// The samples at `place`, if this batch serves it.
    pub fn at(&self, place: usize) -> Option<&SampleMoments> {
        self.places.binary_search(&place).ok().map(|found| &self.moments[found])
    }

    /// Their mean, or 0.
    pub fn mean(&self, place: usize) -> f64 {
        self.at(place).map_or(0.0, SampleMoments::mean)
    }

    /// The steps that it takes for so many `samples` to count at one n.
    pub fn steps(&self, samples: f64) -> f64 {
        samples * self.thinning * self.sample_steps
    }
}
