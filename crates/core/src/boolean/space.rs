//! The clauses that a k-CNF may use.

use dashu_int::UBig;

use super::{Clause, Literal};

/// D₀ of Hirschberg and Pazzani (§2): all clauses of 1 to `k` literals on distinct features.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ClauseSpace {
    /// The number of features, m.
    pub features: usize,
    /// The most literals in a clause.
    pub k: usize,
    /// Whether a literal may be negated.
    pub negations: bool,
}

impl ClauseSpace {
    /// The length of the longest clauses: k, unless there are fewer features.
    pub fn longest(&self) -> usize {
        self.k.min(self.features)
    }

    /// |D₀|, without listing it.
    pub fn count(&self) -> UBig {
        let signs = 1 + usize::from(self.negations);
        let mut of_length = UBig::ONE;
        let mut total = UBig::ZERO;
        for length in 1..=self.longest() {
            of_length = of_length * (self.features + 1 - length) * signs / length;
            total += &of_length;
        }
        total
    }

    /// The literals, by increasing feature, each before its negation.
    pub fn literals(&self) -> impl Iterator<Item = Literal> + use<> {
        let signs: &[bool] = if self.negations { &[false, true] } else { &[false] };
        (0..self.features)
            .flat_map(move |feature| signs.iter().map(move |&negated| Literal { feature, negated }))
    }

    /// The clauses, in dictionary order. Look at [`count`](Self::count) first.
    pub fn clauses(&self) -> impl Iterator<Item = Clause> + use<> {
        let space = *self;
        let first = (space.longest() > 0).then(|| vec![Literal::plain(0)]);
        std::iter::successors(first, move |literals| space.after(literals.clone()))
            .map(Clause::from_iter)
    }

    fn after(&self, mut literals: Vec<Literal>) -> Option<Vec<Literal>> {
        let next_feature = literals.last()?.feature + 1;
        if literals.len() < self.k && next_feature < self.features {
            literals.push(Literal::plain(next_feature));
            return Some(literals);
        }
        loop {
            let last = literals.pop()?;
            if self.negations && !last.negated {
                literals.push(!last);
                return Some(literals);
            }
            if last.feature + 1 < self.features {
                literals.push(Literal::plain(last.feature + 1));
                return Some(literals);
            }
        }
    }
}
