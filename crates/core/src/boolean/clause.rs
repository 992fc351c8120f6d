//! Literals, clauses and conjunctive normal form.

use super::{Formula, Point};

/// A feature or its negation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Literal {
    /// The feature, from 0.
    pub feature: usize,
    /// Whether the literal holds when the feature is false.
    pub negated: bool,
}

impl Literal {
    /// The literal that holds when `feature` is true.
    pub fn plain(feature: usize) -> Self {
        Self { feature, negated: false }
    }

    /// Whether the literal is true at `point`.
    pub fn accepts(self, point: &Point) -> bool {
        point.get(self.feature) != self.negated
    }
}

impl std::ops::Not for Literal {
    type Output = Self;

    fn not(self) -> Self {
        Self { negated: !self.negated, ..self }
    }
}

/// A disjunction of distinct literals, kept in order. The empty clause is false.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Clause(Vec<Literal>);

impl Clause {
    /// The literals, by increasing feature.
    pub fn literals(&self) -> &[Literal] {
        &self.0
    }

    /// Whether some literal is true at `point`.
    pub fn accepts(&self, point: &Point) -> bool {
        self.0.iter().any(|literal| literal.accepts(point))
    }
}

impl FromIterator<Literal> for Clause {
    fn from_iter<I: IntoIterator<Item = Literal>>(literals: I) -> Self {
        let mut literals: Vec<Literal> = literals.into_iter().collect();
        literals.sort_unstable();
        literals.dedup();
        Self(literals)
    }
}

/// A conjunction of clauses. With no clause it is true.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Cnf {
    /// The clauses, in no special order.
    pub clauses: Vec<Clause>,
}

impl Cnf {
    /// Whether every clause is true at `point`.
    pub fn accepts(&self, point: &Point) -> bool {
        self.clauses.iter().all(|clause| clause.accepts(point))
    }
}

impl From<Literal> for Formula {
    fn from(literal: Literal) -> Self {
        let feature = Formula::Feature(literal.feature);
        if literal.negated { !feature } else { feature }
    }
}

impl From<&Clause> for Formula {
    fn from(clause: &Clause) -> Self {
        Formula::any(clause.0.iter().map(|&literal| literal.into()))
    }
}

impl From<&Cnf> for Formula {
    fn from(cnf: &Cnf) -> Self {
        Formula::all(cnf.clauses.iter().map(Formula::from))
    }
}
