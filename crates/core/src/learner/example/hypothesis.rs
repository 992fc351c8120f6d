//! What a learner from examples returns.

use crate::boolean::{Clause, Cnf, Formula, Names, Point};
use crate::examples::{Examples, TestSet};
use crate::learner::terms::narrow;

/// A rule that accepts or rejects each point. Any `Fn(&Point) -> bool` is one, and so is a [`Cnf`].
pub trait Hypothesis {
    /// The examples that it accepts, in words like those of [`Examples::labels`].
    ///
    /// The answer for a point must depend on neither its label nor the other points. Bits past
    /// the last example are ignored.
    fn accepted(&self, examples: &Examples) -> Vec<u64>;

    /// Its clauses, terms or decisions as text. A trace shows which of them each example adds
    /// and removes.
    fn parts(&self, _names: &Names) -> Vec<String> {
        Vec::new()
    }

    /// The parts of its dual ¬h(¬x), as the trace of a [`Dual`](super::Dual) learner shows them.
    fn dual_parts(&self, names: &Names) -> Vec<String> {
        self.parts(names).iter().map(|part| format!("the dual of {part}")).collect()
    }
}

impl<F: Fn(&Point) -> bool> Hypothesis for F {
    fn accepted(&self, examples: &Examples) -> Vec<u64> {
        let mut accepted = vec![0; examples.words()];
        for (example, (point, _)) in examples.iter().enumerate() {
            accepted[example / 64] |= u64::from(self(&point)) << (example % 64);
        }
        accepted
    }
}

impl Hypothesis for Cnf {
    fn accepted(&self, examples: &Examples) -> Vec<u64> {
        let mut accepted: Vec<u64> = (0..examples.words()).map(|w| examples.present(w)).collect();
        let mut rejected = accepted.clone();
        for clause in &self.clauses {
            rejected.copy_from_slice(&accepted);
            narrow(&mut rejected, clause.literals().iter().map(|&literal| !literal), examples);
            accepted.iter_mut().zip(&rejected).for_each(|(word, rejected)| *word &= !rejected);
        }
        accepted
    }

    fn parts(&self, names: &Names) -> Vec<String> {
        let text = |clause: &Clause| Formula::from(clause).display(names).to_string();
        self.clauses.iter().map(text).collect()
    }

    fn dual_parts(&self, names: &Names) -> Vec<String> {
        let text = |clause: &Clause| Formula::from(clause).dual().display(names).to_string();
        self.clauses.iter().map(text).collect()
    }
}

/// The weight of each hypothesis's mistakes. One that equals the last is not scored again, since
/// late in a curve few differ, and a score may take millions of test examples.
pub(super) fn score_each<H: Hypothesis + PartialEq>(
    hypotheses: impl Iterator<Item = H>,
    tests: &TestSet,
) -> Vec<f64> {
    let (mut last, mut score) = (None, 0.0);
    let scores = hypotheses.map(|hypothesis| {
        if last.as_ref() != Some(&hypothesis) {
            score = tests.mistakes(&hypothesis.accepted(tests.examples()));
            last = Some(hypothesis);
        }
        score
    });
    scores.collect()
}
