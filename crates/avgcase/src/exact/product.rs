//! At k = 1 each free feature is a learning problem of its own.
//!
//! After n positive examples it rejects a test example with chance (1 − p)·rⁿ, plus p·(1 − r)ⁿ
//! with negations, whatever the other features do. Here it is true with the chance p in a test
//! example and r in a training example. So the chance of acceptance is a product. Multiplied out
//! it may have 2^m terms, but as it stands nothing in it cancels, and floats will do.

use std::cell::RefCell;

use dashu_ratio::RBig;
use rustc_hash::FxHashMap;

use super::cost::{Cost, SEARCH_POINTS};
use crate::closed_form::ClosedForm;
use crate::count::binomials;
use crate::fraction::chances;
use crate::model::ByClass;
use crate::reduced::{FreeGroup, Reduced};
use crate::search::ErrorParts;

/// e to the minus this is 0 as a float, even times the number of features.
const UNDERFLOW: f64 = 760.0;

/// The error at k = 1, with the free features as factors.
pub(super) struct Product {
    /// The errors if there were no free features.
    core: ByClass<ClosedForm>,
    factors: Vec<Factor>,
    /// The share of the test examples that are positive.
    positives: f64,
    /// The chance that a training example is positive.
    trained: f64,
    known: RefCell<FxHashMap<u64, ByClass<f64>>>,
}

/// Some free features with equal p.
struct Factor {
    size: f64,
    /// For each unit clause of one feature: the chance that it is falsified, and ln r.
    clauses: Vec<(f64, f64)>,
}

impl Product {
    pub fn new(reduced: &Reduced, core: ByClass<ClosedForm>, positives: f64, trained: f64) -> Self {
        Self { core, factors: factors(reduced), positives, trained, known: RefCell::default() }
    }

    /// The steps of finding the values at `ns`, or of a search if there are none.
    pub fn steps(reduced: &Reduced, core: Cost, trained: f64, ns: &[u64]) -> f64 {
        let factors = factors(reduced);
        let rates = factors.iter().flat_map(|factor| &factor.clauses).map(|clause| -clause.1);
        let settled = UNDERFLOW / rates.fold(reduced.training().least_share(), f64::min);
        let counts = match (trained == 1.0, ns.len()) {
            (true, 0) => SEARCH_POINTS,
            (true, points) => points as f64,
            (false, 0) => settled.min(SEARCH_POINTS * 4.0 * settled.sqrt()),
            (false, _) => {
                let windows = ns.iter().map(|&n| window(n, trained));
                let open = windows.filter(|&(first, _)| (first as f64) < settled);
                open.map(|(first, last)| (last - first) as f64 + 1.0).sum()
            }
        };
        let each = 60.0 * factors.len() as f64 + (core.terms + 2.0) * (400.0 + core.bits);
        core.steps + 20.0 * counts + counts.min(2.0 * settled) * each
    }

    /// The errors after exactly `n` positive examples.
    fn after_positives(&self, n: u64) -> ByClass<f64> {
        *self.known.borrow_mut().entry(n).or_insert_with(|| {
            let ln_accepted = self.factors.iter().map(|Factor { size, clauses }| {
                let alive = |ln_rate: f64| if n == 0 { 1.0 } else { libm::exp(n as f64 * ln_rate) };
                let rejected: f64 = clauses.iter().map(|&(q, ln_rate)| q * alive(ln_rate)).sum();
                size * libm::log1p(-rejected.min(1.0))
            });
            let (ln_accepted, core) = (ln_accepted.sum(), self.core.positive.at(n));
            ByClass {
                positive: core - (self.positives - core) * libm::expm1(ln_accepted),
                negative: self.core.negative.at(n) * libm::exp(ln_accepted),
            }
        })
    }
}

impl ErrorParts for Product {
    /// The binomial sum of §2.3, over the counts whose weight a float can see.
    fn at(&self, n: u64, label: bool) -> f64 {
        let error = |count| *self.after_positives(count).of(label);
        let (first, last) = window(n, self.trained);
        // Each error is monotone, so equal ends mean that it is constant in between.
        if error(first) == error(last) {
            return error(first);
        }
        let odds = self.trained / (1.0 - self.trained);
        let growth = |count: u64| odds * (n - count) as f64 / (count + 1) as f64;
        let middle = ((n as f64 * self.trained) as u64).clamp(first, last);
        let (mut sum, mut total) = (error(middle), 1.0);
        let up = (middle..last).map(|count| (count + 1, growth(count)));
        let down = (first..middle).rev().map(|count| (count, 1.0 / growth(count)));
        for side in [&mut { up } as &mut dyn Iterator<Item = _>, &mut { down }] {
            let mut weight = 1.0;
            for (count, step) in side {
                weight *= step;
                sum += weight * error(count);
                total += weight;
            }
        }
        sum / total
    }
}

/// The least and the most positives among `n` examples whose chance does not underflow, by
/// Bernstein's inequality.
fn window(n: u64, chance: f64) -> (u64, u64) {
    if chance == 0.0 || chance == 1.0 {
        let count = if chance == 0.0 { 0 } else { n };
        return (count, count);
    }
    let mean = n as f64 * chance;
    let reach = (2.0 * UNDERFLOW * mean * (1.0 - chance)).sqrt() + UNDERFLOW * 2.0 / 3.0;
    (((mean - reach) as u64).min(n), ((mean + reach) as u64).min(n))
}

fn factors(reduced: &Reduced) -> Vec<Factor> {
    let factors = reduced.free.iter().map(|group| {
        let (tested, trained) = (chances(&group.tested), chances(&group.trained));
        // One unit clause is falsified by the value 0, and with negations another by 1.
        let clauses = (0..=usize::from(reduced.space.negations)).map(|value| {
            let (killed, r) = (trained[value], trained[1 - value]);
            (tested[value], if killed < r { libm::log1p(-killed) } else { libm::log(r) })
        });
        Factor { size: group.size as f64, clauses: clauses.collect() }
    });
    factors.collect()
}

/// The product multiplied out: the chance that no free feature rejects.
pub(super) fn expansion(reduced: &Reduced) -> ClosedForm {
    let one = || ClosedForm::constant(&RBig::ONE);
    reduced.free.iter().fold(one(), |product, FreeGroup { tested, trained, size }| {
        let (p, r) = (tested.exact(), trained.exact());
        let negated = reduced.space.negations.then(|| ClosedForm::term(&-p, &(RBig::ONE - r)));
        let plain = ClosedForm::term(&(p - RBig::ONE), r);
        let loss = ClosedForm::sum(negated.into_iter().chain([plain]));
        let powers = std::iter::successors(Some(one()), |power| Some(power.times(&loss)));
        let terms = binomials(*size).into_iter().zip(powers);
        product.times(&ClosedForm::sum(terms.map(|(ways, power)| power.scaled(&ways.into()))))
    })
}

/// The cost of the closed form, given that of its core.
pub(super) fn expansion_cost(reduced: &Reduced, core: Cost) -> Cost {
    let terms_of = |FreeGroup { trained: p, size, .. }: &FreeGroup| {
        let two_rates = reduced.space.negations && *p != p.complement();
        (*size as f64 + 1.0) * if two_rates { (*size as f64 + 2.0) / 2.0 } else { 1.0 }
    };
    let terms = (core.terms + 1.0) * reduced.free.iter().map(terms_of).product::<f64>();
    let (words, features) = (reduced.bits() / 64.0, reduced.free_features() as f64);
    // The terms cancel by up to a bit for each feature, which evaluation pays for.
    let each = 500.0 + 20.0 * words * words + 100.0 * features;
    Cost { steps: core.steps + terms * each, terms, bits: reduced.bits() }
}
