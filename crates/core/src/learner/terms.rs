//! A search through all short terms by the examples that they cover, 64 examples to a word.
//!
//! A decision list looks for terms that cover one class only. So does a k-CNF, since a clause
//! rejects the examples that its negation, a term, covers.

use super::simd::with_avx2;
use crate::boolean::Literal;
use crate::examples::Examples;

/// How many examples of each class a term covers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Cover {
    pub positives: usize,
    pub negatives: usize,
}

impl Cover {
    /// Counts the examples in `set`.
    pub fn of(set: &[u64], examples: &Examples) -> Self {
        with_avx2(
            #[inline(always)]
            || {
                let mut cover = Self::default();
                for (&word, &labels) in set.iter().zip(examples.labels()) {
                    cover = cover.plus(word, labels);
                }
                cover
            },
        )
    }

    #[inline(always)]
    fn plus(self, word: u64, labels: u64) -> Self {
        Self {
            positives: self.positives + (word & labels).count_ones() as usize,
            negatives: self.negatives + (word & !labels).count_ones() as usize,
        }
    }
}

/// What a search is looking for.
pub(super) trait Goal {
    /// Whether a term covers too much to serve. If so, any larger cover must be too much too.
    fn is_spoilt(&self, cover: Cover) -> bool;

    /// Takes note of a term that is not spoilt.
    fn offer(&mut self, term: &[Literal], cover: Cover);

    /// Whether a term of at least `length` literals that covers part of `cover` may still serve.
    fn has_hope(&self, length: usize, cover: Cover) -> bool;
}

/// Offers `goal` the terms of 1 to `k` of `literals` that are not spoilt, counting only the
/// examples in `among`. Terms of one length come in the dictionary order of `literals`.
///
/// The search is Eclat's: a term grows only by a literal that its parent could grow by, and only
/// while it is spoilt and has hope. So a term may be passed over if it has no hope, or if a part
/// of it is not spoilt or covers the same examples.
pub(super) fn search(
    literals: impl Iterator<Item = Literal>,
    k: usize,
    examples: &Examples,
    among: &[u64],
    goal: &mut impl Goal,
) {
    let whole = Cover::of(among, examples);
    let words = among.iter().zip(examples.labels()).enumerate();
    let words = words.map(|(index, (&covered, &labels))| Word { index, covered, labels });
    let mut search = Search {
        goal,
        k,
        term: Vec::new(),
        words: words.filter(|word| word.covered != 0).collect(),
        options: literals.map(|last| Growth::new(last, examples, whole)).collect(),
    };
    if k > 0 {
        search.grow(whole, 0, 0..search.options.len());
    }
}

/// Removes from `set` the examples that `term` does not cover.
pub(super) fn narrow(set: &mut [u64], term: impl Iterator<Item = Literal>, examples: &Examples) {
    for literal in term {
        set.iter_mut().zip(examples.falsifying(!literal)).for_each(|(word, holds)| *word &= holds);
    }
}

/// The examples in `set`, in order.
pub(super) fn members(set: &[u64]) -> impl Iterator<Item = usize> {
    set.iter().enumerate().filter(|(_, word)| **word != 0).flat_map(|(index, word)| {
        (0..64).filter(move |bit| word >> bit & 1 == 1).map(move |bit| 64 * index + bit)
    })
}

/// A word of the examples that a term covers. Words that are 0 are not kept.
#[derive(Clone, Copy)]
struct Word {
    index: usize,
    covered: u64,
    labels: u64,
}

/// A literal by which a term may grow.
#[derive(Clone, Copy)]
struct Growth<'a> {
    last: Literal,
    /// The examples at which the literal holds.
    holds: &'a [u64],
    /// What the grown term covers.
    cover: Cover,
}

impl<'a> Growth<'a> {
    fn new(last: Literal, examples: &'a Examples, cover: Cover) -> Self {
        Self { last, holds: examples.falsifying(!last), cover }
    }
}

/// `words` and `options` are stacks with a stretch for each prefix of `term`.
struct Search<'a, G> {
    goal: &'a mut G,
    k: usize,
    term: Vec<Literal>,
    words: Vec<Word>,
    options: Vec<Growth<'a>>,
}

impl<G: Goal> Search<'_, G> {
    /// Searches below `self.term`, which covers the words from `first_word` on.
    fn grow(&mut self, cover: Cover, first_word: usize, options: std::ops::Range<usize>) {
        let (words_end, first_child) = (self.words.len(), self.options.len());
        with_avx2(
            #[inline(always)]
            || try_each(self, cover, first_word, options),
        );
        let children_end = self.options.len();
        for child in first_child..children_end {
            let Growth { last, holds, cover } = self.options[child];
            if !self.goal.has_hope(self.term.len() + 2, cover) {
                continue;
            }
            for word in first_word..words_end {
                let word = self.words[word];
                let covered = word.covered & holds[word.index];
                if covered != 0 {
                    self.words.push(Word { covered, ..word });
                }
            }
            self.term.push(last);
            self.grow(cover, words_end, child + 1..children_end);
            self.term.pop();
            self.words.truncate(words_end);
        }
        self.options.truncate(first_child);
    }
}

/// Grows the term by each of `options` in turn, and stacks those that should grow further.
#[inline(always)]
fn try_each<G: Goal>(
    search: &mut Search<'_, G>,
    parent: Cover,
    first_word: usize,
    options: std::ops::Range<usize>,
) {
    let length = search.term.len() + 1;
    let is_longest = length == search.k;
    let taken = search.term.last().map(|literal| literal.feature);
    'options: for option in options {
        let Growth { last, holds, cover: sibling } = search.options[option];
        if Some(last.feature) == taken || !search.goal.has_hope(length, sibling) {
            continue;
        }
        let mut cover = Cover::default();
        for word in &search.words[first_word..] {
            cover = cover.plus(word.covered & holds[word.index], word.labels);
            if is_longest && search.goal.is_spoilt(cover) {
                continue 'options;
            }
        }
        if !search.goal.is_spoilt(cover) {
            search.term.push(last);
            search.goal.offer(&search.term, cover);
            search.term.pop();
        } else if cover != parent && cover != sibling {
            search.options.push(Growth { last, holds, cover });
        }
    }
}
