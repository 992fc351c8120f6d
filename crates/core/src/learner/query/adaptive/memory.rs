//! What the oracle has said.

use rustc_hash::FxHashSet;

use crate::boolean::Point;
use crate::monotone::MonotoneDnf;
use crate::oracle::Answer;

/// After this many negative vectors the memory of them starts afresh, which bounds the time
/// that a look-up takes.
const MAX_NEGATIVES: usize = 8192;

pub(super) struct Memory {
    /// The complements of negative vectors: y lies below one when this accepts y's complement.
    negatives: MonotoneDnf,
    /// How many have gone into `negatives`.
    noted: usize,
    /// Hashes of the vectors that got "I don't know". A collision only passes over one test.
    unanswered: FxHashSet<u64>,
    answered: u64,
}

impl Memory {
    pub fn new(variables: usize) -> Self {
        let negatives = MonotoneDnf::empty(variables);
        Self { negatives, noted: 0, unanswered: FxHashSet::default(), answered: 0 }
    }

    /// The membership queries so far.
    pub fn asked(&self) -> u64 {
        self.answered + self.unanswered.len() as u64
    }

    /// The number of "I don't know" for each answer: an estimate of p/(1 − p).
    pub fn silences(&self) -> f64 {
        self.unanswered.len() as f64 / (self.answered + 1) as f64
    }

    pub fn note_answer(&mut self, vector: &Point, answer: Answer) {
        if answer == Answer::Unknown {
            self.unanswered.insert(vector.keyed_hash(0));
            return;
        }
        self.answered += 1;
        if answer == Answer::No {
            self.note_negative(vector);
        }
    }

    pub fn note_negative(&mut self, vector: &Point) {
        self.noted += 1;
        if self.noted > MAX_NEGATIVES || self.negatives.insert(vector.complement()).is_err() {
            (self.negatives, self.noted) = (MonotoneDnf::empty(vector.features()), 0);
        }
    }

    /// Forgets each "no" that the positive `vector` shows to be false.
    pub fn note_positive(&mut self, vector: &Point) {
        self.negatives.remove_terms_below(&vector.complement());
    }

    pub fn is_unanswered(&self, vector: &Point) -> bool {
        self.unanswered.contains(&vector.keyed_hash(0))
    }

    /// A negative vector that proves `vector` negative.
    pub fn negative_above(&self, vector: &Point) -> Option<Point> {
        self.negatives.terms_below(&vector.complement()).next().map(Point::complement)
    }

    /// The variables without which `vector` is known to be negative.
    pub fn needed_in(&self, vector: &Point) -> Point {
        self.negatives.pivots(&vector.complement())
    }
}
