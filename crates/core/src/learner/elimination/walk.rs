//! Visits the clauses.

use super::filing::{Falsifiers, Filing};
use super::leaves::Literals;
use super::lifetimes::{EARLY_WORDS, Lifetimes};
use crate::boolean::ClauseSpace;
use crate::examples::Examples;
use crate::learner::block::{Block, window};

/// A depth-first walk of the tree of clauses, in which each costs one "and" with its parent.
///
/// A clause rejects only examples that its parent rejects. So the walk turns back at a clause
/// that rejects none, as every tautology does, and at one that lives to the end.
pub(super) struct Walk<'a> {
    space: &'a ClauseSpace,
    training: &'a Examples,
    tests: &'a Examples,
    literals: Literals,
    filing: Filing<'a>,
}

/// The empty clause, or a prefix of the current one.
struct Prefix {
    clause: Falsifiers,
    lifetime: usize,
    /// The next literal to extend it with.
    next: usize,
}

impl<'a> Walk<'a> {
    #[inline(always)]
    pub fn new(
        space: &'a ClauseSpace,
        training: &'a Examples,
        checkpoints: &'a [usize],
        tests: &'a Examples,
    ) -> Self {
        let lifetimes = Lifetimes::new(training, checkpoints, tests.words() > Block::WORDS);
        let literals = Literals::with_capacity(space.features * (1 + usize::from(space.negations)));
        Self { space, training, tests, literals, filing: Filing::new(lifetimes) }
    }

    /// Files every clause, for the block of test examples that starts at the word `first`.
    #[inline(always)]
    pub fn file_clauses(&mut self, first: usize) -> &Filing<'a> {
        self.start_block(first);
        let Self { literals, filing, .. } = self;
        let mut prefixes = vec![Prefix { clause: Falsifiers::ALL, lifetime: 0, next: 0 }];
        while let Some(parent) = prefixes.last_mut() {
            let room = self.space.longest() - filing.path.len();
            if room == 2 {
                literals.file_leaves(&parent.clause, parent.lifetime, parent.next, filing);
            } else if let (1.., Some(literal)) = (room, literals.get(parent.next)) {
                parent.next += 1;
                let (clause, next) = (parent.clause.and(literal), parent.next);
                if let Some(lifetime) = filing.file(&clause, &[literal]) {
                    prefixes.push(Prefix { clause, lifetime, next });
                    filing.path.push(literal.last);
                }
                continue;
            }
            prefixes.pop();
            filing.path.pop();
        }
        filing
    }

    /// Gathers the literals that some test example of the block falsifies.
    #[inline(always)]
    fn start_block(&mut self, first: usize) {
        self.filing.restart(Block::present(self.tests, first));
        self.literals.clear();
        let positive: [u64; EARLY_WORDS] = window(self.training.labels(), 0);
        for last in self.space.literals() {
            let test = Block::at(self.tests.falsifying(last), first);
            if !test.is_empty() {
                let early: [u64; EARLY_WORDS] = window(self.training.falsifying(last), 0);
                let early = std::array::from_fn(|word| early[word] & positive[word]);
                self.literals.push(Falsifiers { test, early, last });
            }
        }
    }
}
