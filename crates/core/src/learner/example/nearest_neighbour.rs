//! The nearest neighbour by Hamming distance, for 1,024 test examples at once.

use super::contract::{ExampleLearner, Theory};
use super::hypothesis::Hypothesis;
use crate::Stream;
use crate::boolean::{ClauseSpace, Literal};
use crate::examples::{Examples, TestSet};
use crate::learner::block::Block;
use crate::learner::simd::with_avx512;

/// Gives a point the label of the training example that differs from it in the fewest features.
///
/// A tie goes to the earliest example, and with no example the answer is negative.
#[derive(Clone, Copy, Debug, Default)]
pub struct NearestNeighbour;

impl ExampleLearner for NearestNeighbour {
    fn learn(&self, _: &ClauseSpace, examples: &Examples, _: &mut Stream) -> Box<dyn Hypothesis> {
        Box::new(Remembered(examples.clone()))
    }

    fn curve(
        &self,
        _: &ClauseSpace,
        training: &Examples,
        ns: &[usize],
        tests: &TestSet,
        _: &Stream,
    ) -> Vec<f64> {
        let (examples, mut mistakes) = (tests.examples(), vec![0.0; ns.len()]);
        for first in (0..examples.words()).step_by(Block::WORDS) {
            let mut nearest = Nearest::new(examples, first);
            let labels = Block::at(examples.labels(), first);
            let (mut weighed, mut weight) = (Block::EMPTY, 0.0);
            for (mistakes, &n) in mistakes.iter_mut().zip(ns) {
                nearest.see(training, n);
                let wrong = nearest.labels ^ labels;
                if !(wrong ^ weighed).is_empty() {
                    (weighed, weight) = (wrong, wrong.weight(tests, first));
                }
                *mistakes += weight;
            }
        }
        mistakes
    }

    fn is_incremental(&self) -> bool {
        true
    }

    fn theory(&self) -> Option<Theory> {
        Some(Theory::NearestNeighbour)
    }
}

struct Remembered(Examples);

impl Hypothesis for Remembered {
    fn accepted(&self, examples: &Examples) -> Vec<u64> {
        let blocks = (0..examples.words()).step_by(Block::WORDS).flat_map(|first| {
            let mut nearest = Nearest::new(examples, first);
            nearest.see(&self.0, self.0.len());
            nearest.labels.0
        });
        blocks.take(examples.words()).collect()
    }
}

/// The nearest training example so far, for each test example of a block.
///
/// A distance is kept as one block for each of its binary digits, the lowest first.
struct Nearest {
    /// For each feature, the test examples that differ from a false one, and from a true one.
    differing: Vec<[Block; 2]>,
    seen: usize,
    least: Vec<Block>,
    labels: Block,
    /// Room for the blocks that are being added up, and for their sum.
    addends: Vec<Block>,
    distance: Vec<Block>,
}

impl Nearest {
    fn new(tests: &Examples, first: usize) -> Self {
        let falsifying = |literal| Block::at(tests.falsifying(literal), first);
        let literals = (0..tests.features()).map(Literal::plain);
        // The least distance starts above all real ones, and at 0 where there is no test example.
        let digits = (tests.features() + 1).ilog2() as usize + 1;
        Self {
            differing: literals.map(|literal| [!literal, literal].map(falsifying)).collect(),
            seen: 0,
            least: vec![Block::present(tests, first); digits],
            labels: Block::EMPTY,
            addends: vec![Block::EMPTY; tests.features() / 2],
            distance: vec![Block::EMPTY; digits],
        }
    }

    /// Takes in the examples of `training` that are new among its first `n`.
    fn see(&mut self, training: &Examples, n: usize) {
        with_avx512(
            #[inline(always)]
            || {
                while self.seen < n.min(training.len()) {
                    self.see_next(training);
                }
            },
        );
    }

    #[inline(always)]
    fn see_next(&mut self, training: &Examples) {
        let (word, lane) = (self.seen / 64, self.seen % 64);
        let bit = |words: &[u64]| (words[word] >> lane & 1) as usize;
        self.seen += 1;

        let differs = |feature: usize| self.differing[feature][bit(training.values(feature))];
        let (features, addends) = (self.differing.len(), &mut self.addends[..]);
        self.distance[0] = add_up(features, addends, |_, feature| differs(feature));
        for (place, digit) in self.distance.iter_mut().enumerate().skip(1) {
            *digit = add_up(features >> place, addends, |carries, i| carries[i]);
        }

        // The highest digit at which two distances differ decides.
        let mut nearer = Block::EMPTY;
        for (&new, &old) in self.distance.iter().zip(&self.least) {
            nearer = nearer ^ ((new ^ old) & (nearer ^ old));
        }
        for (&new, old) in self.distance.iter().zip(&mut self.least) {
            *old = *old ^ ((new ^ *old) & nearer);
        }
        let is_positive = bit(training.labels()) == 1;
        self.labels = if is_positive { self.labels | nearer } else { self.labels & !nearer };
    }
}

/// The last digit of the sum of `count` blocks of bits. A chain of full adders takes them two at a
/// time, and leaves `count / 2` blocks in `carries`, whose sum is the rest.
#[inline(always)]
fn add_up(count: usize, carries: &mut [Block], addend: impl Fn(&[Block], usize) -> Block) -> Block {
    let mut sum = if count % 2 == 1 { addend(carries, count - 1) } else { Block::EMPTY };
    for pair in 0..count / 2 {
        let (a, b) = (addend(carries, 2 * pair), addend(carries, 2 * pair + 1));
        carries[pair] = (a & b) | (sum & (a ^ b));
        sum = sum ^ a ^ b;
    }
    sum
}
