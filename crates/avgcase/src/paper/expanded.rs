//! What the paper's sums start from: the disjoint sets of each class, and I₀.

use std::collections::{BTreeMap, BTreeSet};

use boolearn_core::Probability;
use boolearn_core::boolean::{ClauseSpace, Literal};
use boolearn_core::examples::Source;
use dashu_base::BitTest;
use dashu_int::UBig;
use dashu_ratio::RBig;

use super::sets::{Cube, Odds, Union};
use crate::disjoint::{self, Expansion, chance};
use crate::error::Refusal;
use crate::fraction::magnitude;

/// The most literals in the disjoint sets of one class.
const MAX_LITERALS: usize = 200_000;
/// The most bits in the common denominator of the weighted sizes.
const MAX_BITS: usize = 4096;
/// The most clauses that are tested for a place in I₀, times the sets that each is tested on.
const MAX_TESTS: usize = 2_000_000;

/// What the sums of §2 need, seen on the features of I₀ alone.
pub(super) struct ExpandedProblem {
    pub odds: Vec<Odds>,
    /// The denominator of every weighted size.
    pub whole: UBig,
    /// S, the positive examples.
    pub positives: Union,
    /// The negative examples that satisfy every clause outside I₀, if negatives are tested.
    /// The paper has none, as its target is a k-CNF.
    pub negatives: Union,
    /// The clauses of D₀ that the target does not imply.
    pub i0: Vec<Cube>,
}

impl ExpandedProblem {
    pub fn new(source: &Source, space: ClauseSpace, negatives: bool) -> Result<Self, Refusal> {
        let probabilities = match source {
            Source::Independent(source) => source.probabilities(),
            Source::Rows(_) => &[],
        };
        let whole = common_denominator(source)?;
        let positives = sets_of(source, true, &whole)?;
        // Where both literals of a feature are implied, no negative is ever accepted.
        let negatives =
            negatives && !(positives.is_empty() && space.negations && space.features > 0);
        let negatives = if negatives { sets_of(source, false, &whole)? } else { Vec::new() };

        // Every part of a clause of I₀ is in I₀, so its features show in the unit clauses.
        let mut features = BTreeSet::new();
        for literal in space.literals() {
            if positives.iter().any(|(set, _)| meets(set, !literal, probabilities)) {
                features.insert(literal.feature);
            }
            if features.len() > u64::BITS as usize {
                return Err(Refusal(format!("I₀ has more than {} clauses", u64::BITS)));
            }
        }
        let features = Vec::from_iter(features);
        let odds = features.iter().filter_map(|&j| probabilities.get(j)).map(Odds::from).collect();
        let mut expanded = Self {
            odds,
            whole,
            positives: project(positives, &features, probabilities, space.features),
            negatives: project(negatives, &features, probabilities, space.features),
            i0: Vec::new(),
        };
        expanded.find_i0(ClauseSpace { features: features.len(), ..space })?;
        Ok(expanded)
    }

    /// Lengthens clauses until the target implies them.
    fn find_i0(&mut self, space: ClauseSpace) -> Result<(), Refusal> {
        let mut shorter = vec![Cube::default()];
        let mut tests = 0;
        for _ in 0..space.longest() {
            let start = self.i0.len();
            for clause in shorter {
                let later = |literal: &Literal| clause.features() >> literal.feature == 0;
                let added =
                    space.literals().filter(later).map(|l| Cube::with(l.feature, l.negated));
                for longer in added.filter_map(|literal| clause.and(literal)) {
                    tests += self.positives.0.len() + self.negatives.0.len();
                    if tests > MAX_TESTS {
                        return Err(Refusal(format!("I₀ has {} clauses or more", self.i0.len())));
                    }
                    if self.positives.size_within(longer, &self.odds).is_zero() {
                        self.negatives = self.negatives.satisfying(longer, &self.odds);
                    } else {
                        self.i0.push(longer);
                    }
                }
            }
            shorter = self.i0[start..].to_vec();
        }
        Ok(())
    }
}

fn common_denominator(source: &Source) -> Result<UBig, Refusal> {
    let probabilities = match source {
        Source::Independent(source) => source.probabilities(),
        Source::Rows(rows) => return Ok(rows.iter().len().into()),
    };
    let denominators = probabilities.iter().map(|p| p.exact().denominator());
    if denominators.clone().map(|below| below.bit_len() - 1).sum::<usize>() > MAX_BITS {
        return Err(Refusal(format!("its fractions would have more than {MAX_BITS} bits")));
    }
    Ok(denominators.product())
}

/// The disjoint sets of the examples labelled `label`, with their sizes out of `whole`.
/// A row of a table is a set that fixes every feature.
fn sets_of(
    source: &Source,
    label: bool,
    whole: &UBig,
) -> Result<Vec<(disjoint::Set, UBig)>, Refusal> {
    let mut literals = 0;
    let mut count = |set: disjoint::Set| {
        literals += set.len();
        let reason = || format!("the disjoint sets have more than {MAX_LITERALS} literals");
        if literals > MAX_LITERALS { Err(Refusal(reason())) } else { Ok(set) }
    };
    let mut sets = Vec::new();
    match source {
        Source::Independent(source) => {
            for set in Expansion::new(source, label).sets() {
                let set = count(set)?;
                let size = narrowed(whole.clone(), set.iter().copied(), source.probabilities());
                sets.push((set, size));
            }
        }
        Source::Rows(rows) => {
            for (point, _) in rows.iter().filter(|row| row.1 == label) {
                let literal = |feature| Literal { feature, negated: !point.get(feature) };
                sets.push((count((0..rows.features()).map(literal).collect())?, UBig::ONE));
            }
        }
    }
    sets.retain(|(_, size)| !size.is_zero());
    Ok(sets)
}

/// The share of `size` on which independent `literals` all hold.
fn narrowed(size: UBig, literals: impl Iterator<Item = Literal>, ps: &[Probability]) -> UBig {
    literals
        .map(|literal| chance(literal, ps))
        .fold(size, |size, p: RBig| size / p.denominator() * magnitude(&p))
}

fn value_in(set: &disjoint::Set, feature: usize) -> Option<bool> {
    let place = set.binary_search_by_key(&feature, |literal| literal.feature).ok()?;
    Some(!set[place].negated)
}

/// Whether `literal` can hold within `set`.
fn meets(set: &disjoint::Set, literal: Literal, probabilities: &[Probability]) -> bool {
    match value_in(set, literal.feature) {
        Some(value) => value != literal.negated,
        None => !chance(literal, probabilities).is_zero(),
    }
}

/// Renumbers `features` from 0 and forgets the rest of the `all` features. Each of those is a
/// clause that the target implies, so the examples in which it is false are left out.
fn project(
    sets: Vec<(disjoint::Set, UBig)>,
    features: &[usize],
    probabilities: &[Probability],
    all: usize,
) -> Union {
    let implied = (0..all).filter(|feature| features.binary_search(feature).is_err());
    let uncertain = |&j: &usize| probabilities.get(j).is_none_or(|p| !p.is_one());
    let implied: Vec<usize> = implied.filter(uncertain).collect();
    let mut sizes = BTreeMap::<Cube, UBig>::new();
    for (set, size) in sets {
        if implied.iter().any(|&feature| value_in(&set, feature) == Some(false)) {
            continue;
        }
        let open = implied.iter().filter(|&&feature| value_in(&set, feature).is_none());
        let size = narrowed(size, open.map(|&feature| Literal::plain(feature)), probabilities);
        let fixed = features.iter().enumerate();
        let fixed = fixed.filter_map(|(place, &j)| Some(Cube::with(place, value_in(&set, j)?)));
        *sizes.entry(fixed.fold(Cube::default(), |a, b| a.and(b).unwrap_or(a))).or_default() +=
            size;
    }
    Union(sizes.into_iter().collect())
}
