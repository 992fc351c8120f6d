//! A problem with its features sorted into three kinds.
//!
//! - A *pinned* feature has one value in all positive examples, and any example with the other
//!   value is impossible or is rejected by a unit clause that never dies. It is dropped.
//! - A *free* feature is independent of the label and of all others.
//! - The rest are the *core*.
//!
//! From here on a clause is written as the literals that hold when it is falsified.

mod class;
mod population;
mod region;
mod table;

use boolearn_core::Probability;
use boolearn_core::boolean::{ClauseSpace, Literal};
use boolearn_core::examples::{Independent, Rows, Source};

pub(crate) use self::population::Population;
pub(crate) use self::region::Region;
pub(crate) use self::table::Table;
use crate::model::ByClass;

/// A source that has positive examples, without its pinned features.
#[derive(Clone, Debug)]
pub(crate) struct Reduced {
    /// The clauses on the core features.
    pub space: ClauseSpace,
    /// The examples whose pinned features have their pinned values, on the core features.
    pub core: ByClass<Population>,
    /// The chance that each free feature is true, which is neither 0 nor 1.
    pub free: Vec<Probability>,
    /// Whether every example falsifies some clause of pinned features alone. Such clauses act as
    /// the empty clause: they reject everything until the first positive example.
    pub empty_clause: bool,
    /// The chance of each pinned value, for independent features.
    pub pinned: Vec<Probability>,
}

impl Reduced {
    pub fn new(source: &Source, space: ClauseSpace) -> Self {
        match source {
            Source::Independent(source) => Self::of_independent(source, space),
            Source::Rows(rows) => Self::of_rows(rows, space),
        }
    }

    fn of_independent(source: &Independent, space: ClauseSpace) -> Self {
        let probabilities = source.probabilities();
        let order = source.diagram().order();
        let certain = |p: &Probability| (p.is_zero() || p.is_one()).then(|| p.is_one());
        let mut pinned: Vec<Option<bool>> = probabilities.iter().map(certain).collect();
        let by_level = |pinned: &[Option<bool>]| Vec::from_iter(order.iter().map(|&j| pinned[j]));

        let possible = Region::positives(source).section(&by_level(&pinned));
        for (&feature, value) in order.iter().zip(possible.constants()) {
            pinned[feature] = pinned[feature].or(value.filter(|&value| value || space.negations));
        }
        let (positive, levels) = possible.section(&by_level(&pinned)).narrowed();
        let mut is_free: Vec<bool> = pinned.iter().map(Option::is_none).collect();
        levels.iter().for_each(|&level| is_free[order[level]] = false);

        let chance = |(p, value): (&Probability, &Option<bool>)| {
            value.map(|value| if value { p.clone() } else { p.complement() })
        };
        let free = probabilities.iter().zip(is_free).filter(|(_, is_free)| *is_free);
        Self {
            space: ClauseSpace { features: levels.len(), ..space },
            core: ByClass {
                negative: Population::Region(positive.complement()),
                positive: Population::Region(positive),
            },
            free: free.map(|(p, _)| p.clone()).collect(),
            empty_clause: pinned.iter().flatten().any(|&value| !value || space.negations),
            pinned: probabilities.iter().zip(&pinned).filter_map(chance).collect(),
        }
    }

    fn of_rows(rows: &Rows, space: ClauseSpace) -> Self {
        let labelled = |label| rows.iter().filter(move |row| row.1 == label).map(|row| row.0);
        let holds_always = |literal: &Literal| labelled(true).all(|point| literal.accepts(point));
        let pinned: Vec<Literal> = space.literals().filter(holds_always).collect();
        let is_core = |j: &usize| pinned.binary_search_by_key(j, |l| l.feature).is_err();
        let features: Vec<usize> = (0..space.features).filter(is_core).collect();
        let core = ByClass::new(|label| {
            let kept = labelled(label).filter(|point| pinned.iter().all(|l| l.accepts(point)));
            let narrowed = kept.map(|point| features.iter().map(|&j| point.get(j)).collect());
            Population::Table(Table::new(narrowed.collect(), features.len()))
        });
        Self {
            space: ClauseSpace { features: features.len(), ..space },
            core,
            free: Vec::new(),
            empty_clause: space.negations && !pinned.is_empty(),
            pinned: Vec::new(),
        }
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
