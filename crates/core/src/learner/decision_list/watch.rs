//! Finds the next term of a long list without searching all terms again.
//!
//! As a SAT solver watches two literals of a clause, each term here watches one remaining example
//! of each class that it covers. It needs a look only when such an example goes, and then it scans
//! on from there. So a term scans the examples once in all, however long the list grows.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::decision::Decision;
use crate::boolean::{ClauseSpace, Literal};
use crate::examples::Examples;
use crate::learner::terms::{Cover, members, narrow};

/// The most terms that are watched, at about 50 bytes each.
const MAX_TERMS: u32 = 10_000_000;

pub(super) struct Watch<'a> {
    examples: &'a Examples,
    literals: Vec<Literal>,
    /// The terms in dictionary order, each as its stretch of `codes`, which index `literals`.
    starts: Vec<u32>,
    codes: Vec<u32>,
    /// For each example, the terms that watch it.
    watchers: Vec<Vec<u32>>,
    /// Whether a term has ceased to cover both classes.
    is_consistent: Vec<bool>,
    /// Those terms, by what they covered when they were last counted, then by length and order.
    queue: BinaryHeap<(usize, Reverse<(u32, u32)>)>,
}

impl<'a> Watch<'a> {
    /// Watches the terms of `space` among the `remaining` examples, unless they are too many.
    pub fn new(space: &ClauseSpace, examples: &'a Examples, remaining: &[u64]) -> Option<Self> {
        let terms = u32::try_from(space.count()).ok().filter(|&count| count <= MAX_TERMS)?;
        let mut watch = Self {
            examples,
            literals: space.literals().collect(),
            starts: vec![0],
            codes: Vec::new(),
            watchers: vec![Vec::new(); examples.len()],
            is_consistent: vec![false; terms as usize],
            queue: BinaryHeap::new(),
        };
        let signs = 1 + usize::from(space.negations);
        for (term, clause) in (0..terms).zip(space.clauses()) {
            let code = |l: &Literal| (signs * l.feature + usize::from(l.negated)) as u32;
            watch.codes.extend(clause.literals().iter().map(code));
            watch.starts.push(watch.codes.len() as u32);
            for class in [false, true] {
                watch.rewatch(term, class, 0, remaining);
            }
        }
        Some(watch)
    }

    /// The consistent term that covers the most `remaining` examples.
    pub fn widest(&mut self, remaining: &[u64]) -> Option<Decision> {
        // A term's cover only shrinks, so one whose count still holds is the best.
        loop {
            let (counted, Reverse((_, term))) = self.queue.pop()?;
            let cover = self.cover(term, remaining);
            if cover.positives + cover.negatives == counted {
                return Some(Decision {
                    term: self.term(term).collect(),
                    class: cover.positives > 0,
                });
            }
            self.enqueue(term, cover);
        }
    }

    /// Takes note that the examples `gone`, all of `class`, are no longer among the `remaining`.
    pub fn forget(&mut self, gone: &[u64], class: bool, remaining: &[u64]) {
        for example in members(gone) {
            for term in std::mem::take(&mut self.watchers[example]) {
                self.rewatch(term, class, example / 64, remaining);
            }
        }
    }

    /// Lets `term` watch its first example of `class`, which is not before the word `first`.
    fn rewatch(&mut self, term: u32, class: bool, first: usize, remaining: &[u64]) {
        if self.is_consistent[term as usize] {
            return;
        }
        let (labels, flip) = (self.examples.labels(), u64::from(class).wrapping_sub(1));
        let next = (first..remaining.len().min(labels.len())).find_map(|word| {
            let holds = |all, literal: Literal| all & self.examples.falsifying(!literal)[word];
            let covered: u64 = self.term(term).fold(remaining[word] & (labels[word] ^ flip), holds);
            (covered != 0).then(|| 64 * word + covered.trailing_zeros() as usize)
        });
        match next {
            Some(example) => self.watchers[example].push(term),
            None => {
                self.is_consistent[term as usize] = true;
                self.enqueue(term, self.cover(term, remaining));
            }
        }
    }

    fn enqueue(&mut self, term: u32, cover: Cover) {
        let (covered, length) = (cover.positives + cover.negatives, self.term(term).len() as u32);
        if covered > 0 {
            self.queue.push((covered, Reverse((length, term))));
        }
    }

    fn cover(&self, term: u32, remaining: &[u64]) -> Cover {
        let mut covered = remaining.to_vec();
        narrow(&mut covered, self.term(term), self.examples);
        Cover::of(&covered, self.examples)
    }

    fn term(&self, term: u32) -> impl ExactSizeIterator<Item = Literal> {
        let [start, end] = [term, term + 1].map(|index| self.starts[index as usize] as usize);
        self.codes[start..end].iter().map(|&code| self.literals[code as usize])
    }
}
