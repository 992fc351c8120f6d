//! The elimination learner's whole learning curve, from one pass over the clauses.

use std::array;

use multiversion::multiversion;

use crate::boolean::{ClauseSpace, Literal};
use crate::examples::{Examples, TestSet};

/// The words of test examples that one pass scores: two AVX-512 registers, or four of AVX2.
const TEST_WORDS: usize = 16;
/// The words of training examples that are kept at hand. Few clauses outlive them.
const EARLY_WORDS: usize = 4;

/// For each n of the ascending `checkpoints`, the weight of the test examples that the learner
/// gets wrong after the first n of `training`.
///
/// No hypothesis is built. A clause lives until the first positive example that falsifies it,
/// and while it lives it rejects the test examples that falsify it. So each clause files those
/// examples under its lifetime, and the hypothesis at n rejects all that are filed under n or more.
pub fn mistake_curve(
    space: &ClauseSpace,
    training: &Examples,
    checkpoints: &[usize],
    test: &TestSet,
) -> Vec<f64> {
    vectorised(space, training, checkpoints, test)
}

#[multiversion(targets("x86_64+avx512f+avx512vl+avx512bw+bmi1+popcnt", "x86_64+avx2+bmi1+popcnt"))]
fn vectorised(space: &ClauseSpace, training: &Examples, ns: &[usize], test: &TestSet) -> Vec<f64> {
    portable(space, training, ns, test)
}

#[inline(always)]
pub(super) fn portable(
    space: &ClauseSpace,
    training: &Examples,
    checkpoints: &[usize],
    test: &TestSet,
) -> Vec<f64> {
    let lifetimes = Lifetimes::new(training, checkpoints);
    let examples = test.examples();
    // By the number of checkpoints at which an example is rejected: its weight, if positive and
    // if negative.
    let mut weights = vec![[0.0; 2]; checkpoints.len() + 1];
    let mut rejected = vec![Block::default(); checkpoints.len() + 1];
    for first in (0..examples.words()).step_by(TEST_WORDS) {
        rejected.fill(Block::default());
        rejected[0] = Block(array::from_fn(|word| examples.present(first + word)));
        let literals = space.literals().map(|literal| Falsifiers {
            test: Block(window(examples.falsifying(literal), first)),
            early: and(&window(training.falsifying(literal), 0), &window(training.labels(), 0)),
            last: literal,
        });
        let literals: Vec<_> = literals.filter(|literal| !literal.test.is_empty()).collect();
        file_clauses(&literals, space.longest(), &lifetimes, &mut rejected);

        let positive: [u64; TEST_WORDS] = window(examples.labels(), first);
        let mut counted = Block::default();
        for (weights, block) in weights.iter_mut().zip(&rejected).rev() {
            let new: [u64; TEST_WORDS] = array::from_fn(|i| block.0[i] & !counted.0[i]);
            counted.add(&new);
            weights[0] += test.weigh(first, (0..TEST_WORDS).map(|i| new[i] & positive[i]));
            weights[1] += test.weigh(first, (0..TEST_WORDS).map(|i| new[i] & !positive[i]));
        }
    }

    // Two running sums and no subtraction, so that tiny errors keep their digits.
    let mut mistakes = vec![0.0; checkpoints.len()];
    let (mut rejected_positives, mut accepted_negatives) = (0.0, 0.0);
    for (mistakes, [positives, _]) in mistakes.iter_mut().zip(&weights[1..]).rev() {
        rejected_positives += positives;
        *mistakes = rejected_positives;
    }
    for (mistakes, [_, negatives]) in mistakes.iter_mut().zip(&weights) {
        accepted_negatives += negatives;
        *mistakes += accepted_negatives;
    }
    mistakes
}

/// Walks the tree of clauses depth first, so that each costs one "and" with its parent.
///
/// A clause rejects only examples that its parent rejects. So the walk turns back at a clause
/// that rejects none, as every tautology does, and at one that lives to the end.
#[inline(always)]
fn file_clauses(
    literals: &[Falsifiers],
    longest: usize,
    lifetimes: &Lifetimes,
    rejected: &mut [Block],
) {
    let everything = Falsifiers {
        test: Block([u64::MAX; TEST_WORDS]),
        early: [u64::MAX; EARLY_WORDS],
        last: Literal::plain(0),
    };
    let first_words: Vec<u64> = literals.iter().map(|literal| literal.early[0]).collect();
    // The empty clause and the prefixes of the current one.
    let mut path = vec![Prefix { clause: everything, lifetime: 0, next: 0 }];
    while let Some(&Prefix { clause: ref parent, lifetime, next }) = path.last() {
        let depth = path.len();
        if depth < longest && next < literals.len() {
            let clause = parent.with(&literals[next]);
            path[depth - 1].next += 1;
            let lifetime = lifetimes.of(&clause, &path[1..]);
            rejected[lifetime].add(&clause.test.0);
            if lifetime + 1 < rejected.len() && !clause.test.is_empty() {
                path.push(Prefix { clause, lifetime, next: next + 1 });
            }
            continue;
        }
        if depth == longest {
            // A clause that dies by the same checkpoint as its parent adds nothing to it.
            let fatal = parent.early[0] & lifetimes.before(lifetime);
            for (last, words) in literals[next..].chunks(64).zip(first_words[next..].chunks(64)) {
                let outlives = |(i, word): (usize, &u64)| u64::from(word & fatal == 0) << i;
                let mut survivors = words.iter().enumerate().map(outlives).fold(0, |a, b| a | b);
                while survivors != 0 {
                    let clause = parent.with(&last[survivors.trailing_zeros() as usize]);
                    rejected[lifetimes.of(&clause, &path[1..])].add(&clause.test.0);
                    survivors &= survivors - 1;
                }
            }
        }
        path.pop();
    }
}

/// A clause on the walk's path.
struct Prefix {
    clause: Falsifiers,
    lifetime: usize,
    /// The next literal to extend it with.
    next: usize,
}

/// A set of test examples.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
struct Block([u64; TEST_WORDS]);

impl Block {
    #[inline(always)]
    fn add(&mut self, other: &[u64; TEST_WORDS]) {
        self.0 = array::from_fn(|i| self.0[i] | other[i]);
    }

    #[inline(always)]
    fn is_empty(&self) -> bool {
        self.0.iter().fold(0, |any, word| any | word) == 0
    }
}

/// The examples that falsify a clause.
#[derive(Clone, Copy)]
struct Falsifiers {
    test: Block,
    /// Positive ones among the first training examples.
    early: [u64; EARLY_WORDS],
    /// The clause's last literal.
    last: Literal,
}

impl Falsifiers {
    #[inline(always)]
    fn with(&self, literal: &Self) -> Self {
        Self {
            test: Block(and(&self.test.0, &literal.test.0)),
            early: and(&self.early, &literal.early),
            last: literal.last,
        }
    }
}

/// Finds at how many checkpoints a clause is still alive.
struct Lifetimes<'a> {
    training: &'a Examples,
    checkpoints: &'a [usize],
    /// The answer for a clause that each of the early examples is the first to falsify.
    early: [u32; 64 * EARLY_WORDS],
}

impl<'a> Lifetimes<'a> {
    #[inline(always)]
    fn new(training: &'a Examples, checkpoints: &'a [usize]) -> Self {
        let mut early = [0; 64 * EARLY_WORDS];
        let mut passed = 0;
        for (example, lifetime) in early.iter_mut().enumerate() {
            passed += checkpoints[passed..].iter().take_while(|&&n| n <= example).count();
            *lifetime = passed as u32;
        }
        Self { training, checkpoints, early }
    }

    /// Those of the first 64 training examples that come before `checkpoint`.
    #[inline(always)]
    fn before(&self, checkpoint: usize) -> u64 {
        match self.checkpoints.get(checkpoint) {
            Some(&n @ 0..64) => (1 << n) - 1,
            _ => u64::MAX,
        }
    }

    #[inline(always)]
    fn of(&self, clause: &Falsifiers, prefixes: &[Prefix]) -> usize {
        for (word, &falsifiers) in clause.early.iter().enumerate() {
            if falsifiers != 0 {
                return self.early[64 * word + falsifiers.trailing_zeros() as usize] as usize;
            }
        }
        // The lifetime of a clause that rejects nothing does not matter.
        if self.training.words() <= EARLY_WORDS || clause.test.is_empty() {
            return self.checkpoints.len();
        }
        self.late(clause.last, prefixes)
    }

    #[inline(never)]
    fn late(&self, last: Literal, prefixes: &[Prefix]) -> usize {
        let literals = prefixes.iter().map(|prefix| prefix.clause.last).chain([last]);
        for word in EARLY_WORDS..self.training.words() {
            let falsifiers = literals.clone().fold(self.training.labels()[word], |all, literal| {
                all & self.training.falsifying(literal)[word]
            });
            if falsifiers != 0 {
                let example = 64 * word + falsifiers.trailing_zeros() as usize;
                return self.checkpoints.partition_point(|&n| n <= example);
            }
        }
        self.checkpoints.len()
    }
}

#[inline(always)]
fn and<const N: usize>(a: &[u64; N], b: &[u64; N]) -> [u64; N] {
    array::from_fn(|i| a[i] & b[i])
}

/// `N` words from `first` on, padded with zeros.
#[inline(always)]
fn window<const N: usize>(words: &[u64], first: usize) -> [u64; N] {
    let rest = &words[first..];
    rest.first_chunk()
        .copied()
        .unwrap_or_else(|| array::from_fn(|i| rest.get(i).copied().unwrap_or(0)))
}
