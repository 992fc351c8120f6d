//! A source, split into its core and its free features.

use std::collections::BTreeMap;

use boolearn_core::Probability;
use boolearn_core::boolean::{ClauseSpace, Literal};
use boolearn_core::examples::{Independent, Noise, Rows, Source};
use dashu_int::UBig;
use dashu_ratio::RBig;

use super::points::WeightedPoints;
use super::region::Region;
use super::table::RowSet;
use super::training::Training;
use crate::fraction::{after_flip, bits, chances, magnitude, ratio};
use crate::model::ByClass;

/// Free features with equal chances of being true, which are neither 0 nor 1. With negations a
/// feature is as good as its opposite, and the rarer is kept.
#[derive(Clone, Debug)]
pub(crate) struct FreeGroup {
    /// The chance in a test example.
    pub tested: Probability,
    /// The chance in a training example.
    pub trained: Probability,
    pub size: usize,
}

impl FreeGroup {
    /// Groups the features whose chances are `probabilities`, by rising chance.
    pub fn all(probabilities: impl Iterator<Item = Probability>, noise: &Noise) -> Vec<Self> {
        let mut sizes = BTreeMap::<_, usize>::new();
        probabilities.for_each(|p| *sizes.entry(p).or_default() += 1);
        let group = |(tested, size): (Probability, usize)| {
            let trained = Probability::new(after_flip(tested.exact(), noise.attribute()));
            Self { tested, trained: trained.expect("it lies between p and 1 − p"), size }
        };
        sizes.into_iter().map(group).collect()
    }
}

/// A source without its pinned features.
#[derive(Clone, Debug)]
pub(crate) struct Reduced {
    /// The clauses on the core features.
    pub space: ClauseSpace,
    /// The examples whose pinned features have their pinned values, on the core features.
    pub core: ByClass<WeightedPoints>,
    pub free: Vec<FreeGroup>,
    /// Whether every example falsifies some clause of pinned features alone. Such clauses act as
    /// the empty clause: they reject everything until the first positive example.
    pub empty_clause: bool,
    /// The chance of each pinned value, for independent features.
    pinned: Vec<Probability>,
    /// The number of rows, with those that a pinned feature rejects. It is 1 for a region, whose
    /// masses as floats are chances already.
    rows: usize,
    pub noise: Noise,
}

impl Reduced {
    pub fn new(source: &Source, space: ClauseSpace, noise: &Noise) -> Self {
        match source {
            Source::Independent(source) => Self::of_independent(source, space, noise),
            Source::Rows(rows) => Self::of_rows(rows, space, noise),
        }
    }

    fn of_independent(source: &Independent, space: ClauseSpace, noise: &Noise) -> Self {
        let probabilities = source.probabilities();
        let order = source.diagram().order();
        let certain = |p: &Probability| (p.is_zero() || p.is_one()).then(|| p.is_one());
        let mut pinned: Vec<Option<bool>> = probabilities.iter().map(certain).collect();
        let by_level = |pinned: &[Option<bool>]| Vec::from_iter(order.iter().map(|&j| pinned[j]));

        let possible = Region::positives(source).section(&by_level(&pinned));
        if noise.is_zero() {
            for (&j, value) in order.iter().zip(possible.constants()) {
                pinned[j] = pinned[j].or(value.filter(|&value| value || space.negations));
            }
        }
        let (mut positive, levels) = possible.section(&by_level(&pinned)).narrowed();
        let mut is_free: Vec<bool> = pinned.iter().map(Option::is_none).collect();
        levels.iter().for_each(|&level| is_free[order[level]] = false);
        if !noise.is_zero() {
            // A feature that is certain cannot be free, so it joins the core.
            let certain = probabilities.iter().filter(|p| certain(p).is_some());
            positive.probabilities.extend(certain.cloned());
            pinned.fill(None);
        }

        let chance = |(p, value): (&Probability, &Option<bool>)| {
            value.map(|value| if value { p.clone() } else { p.complement() })
        };
        let free = probabilities.iter().zip(is_free).filter(|(_, is_free)| *is_free);
        let free = free
            .map(|(p, _)| if space.negations { p.complement().min(p.clone()) } else { p.clone() });
        Self {
            space: ClauseSpace { features: positive.probabilities.len(), ..space },
            core: ByClass {
                negative: WeightedPoints::Region(positive.complement()),
                positive: WeightedPoints::Region(positive),
            },
            free: FreeGroup::all(free, noise),
            empty_clause: pinned.iter().flatten().any(|&value| !value || space.negations),
            pinned: probabilities.iter().zip(&pinned).filter_map(chance).collect(),
            rows: 1,
            noise: noise.clone(),
        }
    }

    fn of_rows(rows: &Rows, space: ClauseSpace, noise: &Noise) -> Self {
        let labelled = |label| rows.iter().filter(move |row| row.1 == label).map(|row| row.0);
        let holds_always = |literal: &Literal| {
            noise.is_zero() && labelled(true).all(|point| literal.accepts(point))
        };
        let pinned: Vec<Literal> = space.literals().filter(holds_always).collect();
        let is_core = |j: &usize| pinned.binary_search_by_key(j, |l| l.feature).is_err();
        let features: Vec<usize> = (0..space.features).filter(is_core).collect();
        let core = ByClass::new(|label| {
            let kept = labelled(label).filter(|point| pinned.iter().all(|l| l.accepts(point)));
            let narrowed = kept.map(|point| features.iter().map(|&j| point.get(j)).collect());
            WeightedPoints::Table(RowSet::new(narrowed.collect(), features.len()))
        });
        Self {
            space: ClauseSpace { features: features.len(), ..space },
            core,
            free: Vec::new(),
            empty_clause: space.negations && !pinned.is_empty(),
            pinned: Vec::new(),
            rows: rows.iter().len(),
            noise: noise.clone(),
        }
    }

    /// The same problem without its free features.
    pub fn core_only(&self) -> Self {
        Self { free: Vec::new(), ..self.clone() }
    }

    /// The length of the longest clauses.
    pub fn longest(&self) -> usize {
        self.space.k.min(self.space.features + self.free_features())
    }

    pub fn free_features(&self) -> usize {
        self.free.iter().map(|group| group.size).sum()
    }

    /// The mean number of free features that a test example exposes.
    pub fn exposed_free(&self) -> f64 {
        let exposed = |p| if self.space.negations { 1.0 } else { chances(p)[0] };
        self.free.iter().map(|group| group.size as f64 * exposed(&group.tested)).sum()
    }

    /// The examples that the learner takes for positive, on the core features.
    pub fn training(&self) -> Training<'_> {
        Training { core: &self.core, noise: &self.noise, features: self.space.features }
    }

    /// What the exact masses of the core are out of.
    pub fn whole(&self) -> UBig {
        match &self.core.positive {
            WeightedPoints::Region(region) => region.whole().clone(),
            WeightedPoints::Table(_) => self.rows.into(),
        }
    }

    /// The length of the denominator of an example's chance, on the core and free features.
    pub fn bits(&self) -> f64 {
        let core = match &self.core.positive {
            WeightedPoints::Region(region) => region.probabilities.iter().map(bits).sum(),
            WeightedPoints::Table(_) => libm::log2(self.rows as f64),
        };
        let free =
            |group: &FreeGroup| group.size as f64 * bits(&group.tested).max(bits(&group.trained));
        core + self.training().noise_bits() + self.free.iter().map(free).sum::<f64>()
    }

    /// The same on the pinned features.
    pub fn pinned_bits(&self) -> f64 {
        self.pinned.iter().map(bits).sum()
    }

    /// The chance that all pinned features have their pinned values.
    pub fn pinned_chance(&self) -> RBig {
        let pinned = self.pinned.iter().map(Probability::exact);
        ratio(pinned.clone().map(magnitude).product(), pinned.map(RBig::denominator).product())
    }

    /// The chance in the source of a part of the core, from its mass as a float.
    pub fn chance(&self, mass: f64) -> f64 {
        self.pinned.iter().map(Probability::to_f64).product::<f64>() * mass / self.rows as f64
    }

    /// 1 − P, however near P is to 1.
    pub fn negative_chance(&self) -> f64 {
        if let WeightedPoints::Table(_) = self.core.positive {
            return 1.0 - self.chance(self.core.positive.float_mass());
        }
        let ln_pinned = self.pinned.iter().map(|p| libm::log1p(-chances(p)[0])).sum();
        self.chance(self.core.negative.float_mass()) - libm::expm1(ln_pinned)
    }

    /// The literals of `point` that falsify a unit clause. Every clause that `point` falsifies is
    /// a subset of these.
    pub fn exposed<'a>(&self, point: &'a [bool]) -> impl Iterator<Item = Literal> + use<'a> {
        let negations = self.space.negations;
        let literals = point.iter().enumerate();
        let literals = literals.map(|(feature, &value)| Literal { feature, negated: !value });
        literals.filter(move |literal| literal.negated || negations)
    }
}
