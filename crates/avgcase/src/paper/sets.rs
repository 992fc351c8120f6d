//! Unions of disjoint sets with their weighted sizes, on the few features that I₀ mentions.

use boolearn_core::Probability;
use dashu_int::UBig;

use crate::count::members;
use crate::fraction::magnitude;

/// The examples at which the features in `ones` are true and those in `zeros` are false.
///
/// It also stands for the clause that exactly these examples falsify.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Cube {
    pub ones: u64,
    pub zeros: u64,
}

impl Cube {
    /// The examples at which `feature` has `value`.
    pub fn with(feature: usize, value: bool) -> Self {
        Self { ones: u64::from(value) << feature, zeros: u64::from(!value) << feature }
    }

    /// The intersection, unless it is empty.
    pub fn and(self, other: Self) -> Option<Self> {
        let both = Self { ones: self.ones | other.ones, zeros: self.zeros | other.zeros };
        (both.ones & both.zeros == 0).then_some(both)
    }

    pub fn features(self) -> u64 {
        self.ones | self.zeros
    }

    /// The features, with their values, that this set fixes and `other` leaves open.
    fn beyond(self, other: Self) -> impl Iterator<Item = (usize, bool)> {
        let features = members(self.features() & !other.features());
        features.map(move |feature| (feature, self.ones >> feature & 1 == 1))
    }
}

/// A feature's probability, as integers.
#[derive(Clone, Debug)]
pub(super) struct Odds {
    when_true: UBig,
    out_of: UBig,
}

impl From<&Probability> for Odds {
    fn from(p: &Probability) -> Self {
        Self { when_true: magnitude(p.exact()), out_of: p.exact().denominator().clone() }
    }
}

/// A₁ ⊕ A₂ ⊕ …, each with its weighted size. The sizes are numerators over a denominator that
/// every feature's own divides, so splitting a set leaves integers.
#[derive(Clone, Debug, Default)]
pub(super) struct Union(pub Vec<(Cube, UBig)>);

impl Union {
    /// The weighted size |A₁ ⊕ A₂ ⊕ …| = |A₁| + |A₂| + ….
    pub fn size(&self) -> UBig {
        self.0.iter().map(|(_, size)| size).sum()
    }

    /// The weighted size of the intersection with `other`.
    pub fn size_within(&self, other: Cube, odds: &[Odds]) -> UBig {
        let meeting = self.0.iter().filter(|(set, _)| set.and(other).is_some());
        let narrowed = meeting.map(|(set, size)| {
            other
                .beyond(*set)
                .fold(size.clone(), |size, (feature, value)| split(&size, &odds[feature], value).0)
        });
        narrowed.sum()
    }

    /// The intersection with the clause that `falsifying` falsifies: {i ∨ j} = {i} ⊕ {¬i j}.
    pub fn satisfying(&self, falsifying: Cube, odds: &[Odds]) -> Self {
        let mut union = Vec::with_capacity(self.0.len() + 4);
        for (set, size) in &self.0 {
            if set.and(falsifying).is_none() {
                // A set that already satisfies the clause is left whole.
                union.push((*set, size.clone()));
                continue;
            }
            let (mut rest, mut size) = (*set, size.clone());
            for (feature, value) in falsifying.beyond(*set) {
                let (falsified, satisfied) = split(&size, &odds[feature], value);
                let part = rest.and(Cube::with(feature, !value)).filter(|_| !satisfied.is_zero());
                union.extend(part.map(|part| (part, satisfied)));
                rest = rest.and(Cube::with(feature, value)).unwrap_or(rest);
                size = falsified;
            }
        }
        Self(union)
    }
}

/// The shares of `size` on which a feature has `value`, and has not.
fn split(size: &UBig, odds: &Odds, value: bool) -> (UBig, UBig) {
    let when_true = size / &odds.out_of * &odds.when_true;
    let when_false = size - &when_true;
    if value { (when_true, when_false) } else { (when_false, when_true) }
}
