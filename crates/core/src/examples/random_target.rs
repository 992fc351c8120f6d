//! A distribution of targets, which Hirschberg and Pazzani ask for in §5.

use std::collections::BTreeSet;

use rand::RngExt;
use rand::seq::index;

use crate::Stream;
use crate::boolean::{Clause, ClauseSpace, Cnf, Literal};

/// Uniformly random CNFs with a given number of distinct clauses, all of one size.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RandomCnf {
    space: ClauseSpace,
    clauses: usize,
}

impl RandomCnf {
    /// CNFs of `clauses` clauses, each of exactly `space.k` literals. `None` if `space` has
    /// fewer such clauses.
    pub fn new(space: ClauseSpace, clauses: usize) -> Option<Self> {
        let shorter = ClauseSpace { k: space.k.checked_sub(1)?, ..space };
        (space.count() - shorter.count() >= clauses.into()).then_some(Self { space, clauses })
    }

    /// One such CNF.
    pub fn draw(&self, stream: &mut Stream) -> Cnf {
        let ClauseSpace { features, k, negations } = self.space;
        let mut clauses = BTreeSet::new();
        while clauses.len() < self.clauses {
            let features = index::sample(stream, features, k);
            let literal = |feature| Literal { feature, negated: negations && stream.random() };
            clauses.insert(features.into_iter().map(literal).collect::<Clause>());
        }
        Cnf { clauses: clauses.into_iter().collect() }
    }
}
