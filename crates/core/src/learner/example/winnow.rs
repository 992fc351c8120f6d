//! Littlestone's Winnow2 (*Learning Quickly When Irrelevant Attributes Abound*, 1988) over clauses.

use std::ops::Range;

use super::contract::ExampleLearner;
use super::falsifiers::{MAX_CLAUSES, count, falsifiers};
use super::hypothesis::Hypothesis;
use crate::Stream;
use crate::boolean::{ClauseSpace, Formula, Names};
use crate::examples::{Examples, TestSet};

/// Learns a k-CNF as a weighted vote of all N clauses, in one pass over the examples.
///
/// Each weight starts at 1, and a point is rejected when the clauses that it falsifies weigh at
/// least N. A negative example that is accepted doubles their weights, and a positive one that is
/// rejected halves them. For a target of r clauses and no noise, that happens at most
/// 2 + 3r(1 + log₂ N) times.
///
/// # Panics
/// If the space has more clauses than [`max_clauses`](ExampleLearner::max_clauses).
#[derive(Clone, Copy, Debug, Default)]
pub struct Winnow;

impl ExampleLearner for Winnow {
    fn learn(
        &self,
        space: &ClauseSpace,
        examples: &Examples,
        _: &mut Stream,
    ) -> Box<dyn Hypothesis> {
        let mut weights = Weights::new(space);
        weights.train(examples, 0..examples.len());
        Box::new(weights)
    }

    fn curve(
        &self,
        space: &ClauseSpace,
        training: &Examples,
        ns: &[usize],
        tests: &TestSet,
        _: &Stream,
    ) -> Vec<f64> {
        let mut weights = Weights::new(space);
        let mut mistakes = Vec::with_capacity(ns.len());
        let mut seen = 0;
        // The weights change only at a mistake, so all n up to the next one share a score.
        while let Some(&n) = ns.get(mistakes.len()) {
            weights.train(training, seen..n.min(training.len()));
            seen = weights.first_mistake(training, n..training.len()).unwrap_or(usize::MAX);
            let score = tests.mistakes(&weights.accepted(tests.examples()));
            mistakes.resize(ns.partition_point(|&n| n <= seen), score);
        }
        mistakes
    }

    fn uses_k(&self) -> bool {
        true
    }

    fn max_clauses(&self) -> Option<u64> {
        Some(MAX_CLAUSES)
    }
}

/// The binary places of a sum of weights. A weight below 2⁻⁹⁶ counts as 0 until it has grown again.
const PLACES: u32 = 96;

struct Weights {
    space: ClauseSpace,
    /// The logarithm of each clause's weight, which noise may halve without end. It stays below
    /// 2N, since it is doubled only while it is below N.
    exponents: Vec<i64>,
}

impl Weights {
    fn new(space: &ClauseSpace) -> Self {
        Self { space: *space, exponents: vec![0; count(space)] }
    }

    fn train(&mut self, examples: &Examples, mut range: Range<usize>) {
        while let Some(example) = self.first_mistake(examples, range.clone()) {
            let (word, lane) = (example / 64, example % 64);
            let step = if examples.labels()[word] >> lane & 1 == 1 { -1 } else { 1 };
            let falsifiers = falsifiers(&self.space, examples, word);
            for (exponent, falsifiers) in self.exponents.iter_mut().zip(falsifiers) {
                *exponent += step * (falsifiers >> lane & 1).cast_signed();
            }
            range.start = example + 1;
        }
    }

    fn first_mistake(&self, examples: &Examples, range: Range<usize>) -> Option<usize> {
        let first = (range.start / 64..range.end.div_ceil(64)).find_map(|word| {
            let wrong = self.accepted_in(examples, word) ^ examples.labels()[word];
            let wrong = wrong & u64::MAX << range.start.saturating_sub(64 * word);
            (wrong != 0).then(|| 64 * word + wrong.trailing_zeros() as usize)
        });
        first.filter(|example| range.contains(example))
    }

    /// Adds up the weights for 64 examples at once, with a word for each binary digit of the sums.
    /// They start at −N, so one that overflows has reached N.
    fn accepted_in(&self, examples: &Examples, word: usize) -> u64 {
        let start = ((self.exponents.len() as u128) << PLACES).wrapping_neg();
        let mut digits: [u64; 128] = std::array::from_fn(|i| u64::MAX * (start >> i & 1) as u64);
        let mut accepted = if start == 0 { 0 } else { examples.present(word) };
        for (exponent, falsifiers) in
            self.exponents.iter().zip(falsifiers(&self.space, examples, word))
        {
            let Ok(place) = usize::try_from(exponent + i64::from(PLACES)) else { continue };
            let mut carry = falsifiers & accepted;
            for digit in &mut digits[place..] {
                if carry == 0 {
                    break;
                }
                (*digit, carry) = (*digit ^ carry, *digit & carry);
            }
            accepted &= !carry;
        }
        accepted
    }

    fn describe(&self, text: impl Fn(Formula) -> String) -> Vec<String> {
        let part = |(clause, &exponent): (_, &i64)| {
            let weight = match exponent {
                0.. => (1u64 << exponent).to_string(),
                -16..0 => format!("1/{}", 1u64 << -exponent),
                _ => format!("2^{exponent}"),
            };
            format!("{} weighs {weight}", text(Formula::from(&clause)))
        };
        self.space.clauses().zip(&self.exponents).map(part).collect()
    }
}

impl Hypothesis for Weights {
    fn accepted(&self, examples: &Examples) -> Vec<u64> {
        (0..examples.words()).map(|word| self.accepted_in(examples, word)).collect()
    }

    fn parts(&self, names: &Names) -> Vec<String> {
        self.describe(|clause| clause.display(names).to_string())
    }

    fn dual_parts(&self, names: &Names) -> Vec<String> {
        self.describe(|clause| clause.dual().display(names).to_string())
    }
}
