//! The expected error by brute force: the learner's own definition, run on every history.

use std::collections::BTreeMap;

use avgcase::Problem;
use boolearn_core::boolean::{ClauseSpace, Point};
use boolearn_core::examples::{Class, Source};

/// A problem on at most five features.
#[derive(Clone, Debug)]
pub struct Case {
    pub source: Source,
    pub k: usize,
    pub negations: bool,
    pub dnf: bool,
    pub train: Class,
    pub test: Class,
}

impl Case {
    pub fn problem(&self) -> Option<Problem> {
        let Self { source, k, negations, train, test, .. } = self.clone();
        if self.dnf {
            Problem::new(source.dual(), k, negations, train.dual(), test.dual()).ok()
        } else {
            Problem::new(source, k, negations, train, test).ok()
        }
    }

    /// The error after 0, 1, …, `last` examples.
    pub fn errors(&self, last: usize) -> Vec<f64> {
        let training = self.examples(self.train);
        let mut errors = vec![0.0; last + 1];
        for (x, label, chance) in self.examples(self.test) {
            let deleted = self.deletions(&x, &training);
            let all = (1u64 << self.deciding(&x).len()) - 1;
            let mut hypotheses = BTreeMap::from([(all, 1.0)]);
            for error in &mut errors {
                let mut next = BTreeMap::new();
                for (left, likelihood) in hypotheses {
                    if ((left != 0) == self.dnf) != label {
                        *error += chance * likelihood;
                    }
                    for (deleted, (.., chance)) in deleted.iter().zip(&training) {
                        *next.entry(left & !deleted).or_default() += likelihood * chance;
                    }
                }
                hypotheses = next;
            }
        }
        errors
    }

    /// Whether the hypothesis is right everywhere once it has seen every example.
    pub fn is_learnable(&self) -> bool {
        let all = self.examples(Class::All);
        all.iter().all(|(x, label, _)| {
            let deleted = self.deletions(x, &all).iter().fold(0, |all, some| all | some);
            let some_left = (deleted.count_ones() as usize) < self.deciding(x).len();
            (some_left == self.dnf) == *label
        })
    }

    /// The clauses that reject `x`, or the terms that accept it, each as a test of points.
    fn deciding(&self, x: &Point) -> Vec<impl Fn(&Point) -> bool + use<>> {
        let dnf = self.dnf;
        let space = ClauseSpace { features: x.features(), k: self.k, negations: self.negations };
        let tests = space.clauses().map(|clause| {
            move |y: &Point| clause.literals().iter().all(|literal| literal.accepts(y) == dnf)
        });
        tests.filter(|decides| decides(x)).collect()
    }

    /// For each of `examples`, the bit set of those deciding for `x` that it deletes.
    fn deletions(&self, x: &Point, examples: &[(Point, bool, f64)]) -> Vec<u64> {
        let deciding = self.deciding(x);
        let deleted = |(y, label, _): &(Point, bool, f64)| {
            let is_wrong = deciding.iter().map(|decides| decides(y) && *label != self.dnf);
            is_wrong.fold(0, |set, is_wrong| set << 1 | u64::from(is_wrong))
        };
        examples.iter().map(deleted).collect()
    }

    /// Each possible example of `class`, with its chance within the class.
    fn examples(&self, class: Class) -> Vec<(Point, bool, f64)> {
        let mut examples: Vec<(Point, bool, f64)> = match &self.source {
            Source::Rows(rows) => rows.iter().map(|(x, label)| (x.clone(), label, 1.0)).collect(),
            Source::Independent(source) => {
                let example = |x: Point| {
                    let p = source.probabilities().iter().enumerate();
                    let p = p.map(|(j, p)| if x.get(j) { p.clone() } else { p.complement() });
                    (x.clone(), source.target().accepts(&x), p.map(|p| p.to_f64()).product())
                };
                Point::cube(self.source.features()).map(example).collect()
            }
        };
        examples.retain(|&(_, label, chance)| class.admits(label) && chance > 0.0);
        let total: f64 = examples.iter().map(|example| example.2).sum();
        examples.iter_mut().for_each(|example| example.2 /= total);
        examples
    }
}
