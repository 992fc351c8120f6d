//! Which estimator serves each n, and how many samples it takes.
//!
//! A small pilot run settles both, and is then thrown away. So the number of samples behind a
//! value does not depend on those samples, as its intervals assume.

use boolearn_core::Stream;
use rand::SeedableRng;
use rayon::prelude::*;

use super::census::Census;
use super::core::Given;
use super::history::{History, World};
use super::samplers::{KarpLuby, Plain, Sampler};
use super::tally::{Tallies, Tally};
use crate::model::{Prediction, Spread, Z_95};

/// Half the width of the 95% interval that is aimed at, as a share of the value.
const PRECISION: f64 = 0.008;
/// The samples of a pilot, and the fewest of a run proper.
const PILOT: f64 = 1024.0;
/// The fewest samples of any run, however slow they are and however small the effort.
const FEWEST: f64 = 32.0;
/// The most samples, and the most steps, of one estimator's run.
const MAX_SAMPLES: f64 = (1 << 19) as f64;
const MAX_STEPS: f64 = (1u64 << 31) as f64;
/// Above this union bound, Karp–Luby has too many events to count.
const MAX_BOUND: f64 = 1e4;
/// Below this union bound, floats have too few digits to sample with.
const MIN_BOUND: f64 = 1e-300;
/// A long run is cut into this many tasks, whatever the number of threads.
const TASKS: usize = 32;

/// The making of one curve.
pub(super) struct Run<'a> {
    pub world: &'a World<'a>,
    pub ns: &'a [u64],
    /// The share of the usual samples to take.
    pub effort: f64,
    /// A bound on the steps of a sample, before any is measured.
    pub sample_steps: f64,
}

/// A tally for each of some places in `ns`, and the mean steps of a sample.
struct Outcome {
    places: Vec<usize>,
    tallies: Vec<Tally>,
    sample_steps: f64,
    thinning: f64,
}

impl Outcome {
    const NONE: Self =
        Self { places: Vec::new(), tallies: Vec::new(), sample_steps: 0.0, thinning: 1.0 };

    fn at(&self, place: usize) -> Option<&Tally> {
        self.places.binary_search(&place).ok().map(|found| &self.tallies[found])
    }

    /// The steps that it takes for so many `samples` to count at one n.
    fn steps(&self, samples: f64) -> f64 {
        samples * self.thinning * self.sample_steps
    }

    fn mean(&self, place: usize) -> f64 {
        self.at(place).map_or(0.0, Tally::mean)
    }
}

/// The places that an estimator is to serve, and the most samples that any of them needs.
#[derive(Default)]
struct Order {
    places: Vec<usize>,
    samples: f64,
}

impl Order {
    fn add(&mut self, place: usize, samples: f64) {
        self.places.push(place);
        self.samples = self.samples.max(samples);
    }
}

impl Run<'_> {
    /// The errors, when the share `positives` of the test examples is positive, and false
    /// positives can only come from `negatives`, which come with their own share.
    pub fn errors(
        &self,
        census: Option<&Census>,
        positives: f64,
        negatives: Option<(&Given<'_>, f64)>,
        stream: &mut Stream,
    ) -> Vec<Prediction> {
        let all = 0..self.ns.len();
        let bounds = census.and_then(|census| census.bounds(self.ns));
        let unknown = if positives > 0.0 { f64::INFINITY } else { 0.0 };
        let bound = |place: usize| bounds.as_ref().map_or(unknown, |bounds| bounds[place]);
        let negative_share = negatives.map_or(0.0, |(_, share)| share);

        let plain = |tested, label, order: Order, steps, stream: &mut Stream| {
            let ns = order.places.iter().map(|&place| self.ns[place]).collect();
            self.run(&Plain { tested, label, ns }, order, steps, stream)
        };
        let on_positives = |order, steps, stream: &mut _| {
            plain(&self.world.any_positive, true, order, steps, stream)
        };
        let on_negatives = |order, steps, stream: &mut _| match negatives {
            Some((tested, _)) => plain(tested, false, order, steps, stream),
            None => Outcome::NONE,
        };
        let karp_luby = |order: Order, steps, stream: &mut _| match census {
            Some(census) => {
                let points = order.places.iter().map(|&place| (self.ns[place], bound(place)));
                self.run(&KarpLuby::new(census, points), order, steps, stream)
            }
            None => Outcome::NONE,
        };

        // A pilot may take a tenth of the steps.
        let steps = 10.0 * self.sample_steps;
        let pilot = |wanted: &dyn Fn(usize) -> bool| Order {
            places: all.clone().filter(|&place| wanted(place)).collect(),
            samples: 0.0,
        };
        let common = on_positives(pilot(&|place| bound(place) > 1.0), steps, stream);
        let is_rare = |at| (MIN_BOUND..MAX_BOUND).contains(&bound(at)) && common.mean(at) < 0.5;
        let rare = karp_luby(pilot(&is_rare), steps, stream);
        let accepted = on_negatives(pilot(&|_| true), steps, stream);

        let mut orders: [Order; 3] = Default::default();
        for place in all.clone() {
            let by_bound = rare.at(place).map(|tally| (tally, bound(place)));
            let rejected = by_bound.map_or(0.0, |(tally, bound)| tally.mean() * bound);
            let rejected = rejected.max(common.mean(place)).min(1.0);
            let error = positives * rejected + negative_share * accepted.mean(place);
            // Two parts share the width between them.
            let parts = if negatives.is_some() && positives > 0.0 { 2f64 } else { 1.0 };
            let needed = |scale: f64, variance: f64| {
                let steps = Z_95 * scale / (error * PRECISION) * parts.sqrt();
                steps * steps * variance + Z_95 * steps
            };
            let by_plain = common.at(place).map(|_| needed(positives, rejected * (1.0 - rejected)));
            match by_bound.map(|(tally, bound)| needed(positives * bound, tally.variance())) {
                Some(samples)
                    if by_plain.is_none_or(|plain| rare.steps(samples) < common.steps(plain)) =>
                {
                    orders[1].add(place, samples)
                }
                _ => by_plain.into_iter().for_each(|samples| orders[0].add(place, samples)),
            }
            if let Some(tally) = accepted.at(place) {
                orders[2].add(place, needed(negative_share, tally.variance()));
            }
        }

        let [for_common, for_rare, for_accepted] = orders;
        let common = on_positives(for_common, common.sample_steps, stream);
        let rare = karp_luby(for_rare, rare.sample_steps, stream);
        let accepted = on_negatives(for_accepted, accepted.sample_steps, stream);
        let error = |place| {
            let bound = positives * bound(place);
            let false_negatives = match (common.at(place), rare.at(place)) {
                (Some(tally), _) => tally.estimate(positives),
                (_, Some(tally)) => tally.estimate(bound),
                _ => Prediction::sampled(0.0, Spread::default(), (0.0, bound)),
            };
            let false_positives = accepted.at(place).map(|tally| tally.estimate(negative_share));
            false_negatives.plus(&false_positives.unwrap_or(Prediction::exact(0.0)))
        };
        all.map(error).collect()
    }

    /// Takes the samples of `order`, as far as the limits allow when each takes `steps`.
    fn run(&self, sampler: &dyn Sampler, order: Order, steps: f64, stream: &mut Stream) -> Outcome {
        if order.places.is_empty() {
            return Outcome::NONE;
        }
        let wanted = (order.samples.min(MAX_SAMPLES) * self.effort).max(PILOT * self.effort.sqrt());
        let affordable = MAX_STEPS * self.effort / steps / sampler.thinning();
        let samples = (wanted.min(affordable).max(FEWEST) * sampler.thinning()).ceil();
        let tasks = if samples * steps.min(self.sample_steps + 1e3) < 4e6 { 1 } else { TASKS };
        let each = (samples as usize).div_ceil(tasks);
        let streams: Vec<Stream> = (0..tasks).map(|_| Stream::from_rng(stream)).collect();
        let results = streams.into_par_iter().map(|stream| {
            let mut history = History::new(self.world, stream);
            let mut tallies = Tallies::new(sampler.ns().len());
            (0..each).for_each(|_| sampler.sample(&mut history, &mut tallies));
            (tallies, history.steps)
        });
        let (mut tallies, mut steps) = (Tallies::new(order.places.len()), 0);
        for (more, more_steps) in results.collect::<Vec<_>>() {
            tallies.merge(&more);
            steps += more_steps;
        }
        let sample_steps = steps as f64 / (each * tasks) as f64;
        Outcome {
            places: order.places,
            tallies: tallies.finish(),
            sample_steps,
            thinning: sampler.thinning(),
        }
    }
}
